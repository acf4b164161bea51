"""Counts a chat request with the tokenizer's chat template, or by OpenAI's rule."""

import dataclasses

from tokstudio.analysis.chat.content import find_content
from tokstudio.analysis.chat.openai_rule import count_by_rule, rule_for
from tokstudio.analysis.chat.requests import ChatRequest
from tokstudio.analysis.chat.result import ChatCount
from tokstudio.tokenizer.chat.templates import has_chat_template, render_chat
from tokstudio.tokenizer.pipeline.windows import check_text_size
from tokstudio.tokenizer.spec import ModelConfig
from tokstudio.tokenizer.tokenizer import EncodeOptions, Tokenizer
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work, finish
from tokstudio.utils.utf8 import to_utf8


def can_count_chat(tokenizer: Tokenizer) -> bool:
    return has_chat_template(tokenizer.spec.config) or rule_for(tokenizer) is not None


def count_chat(tokenizer: Tokenizer, request: ChatRequest, model: str | None = None) -> ChatCount:
    """The tokens of the request, and of the prompt for the reply.

    OpenAI's models share tokenizers, and only some have a published rule. The model is `model`, or else the
    name that the tokenizer was loaded by, or else the request's. Raises NoChatTemplateError unless
    `can_count_chat`, and TokstudioError if the template fails.
    """
    return finish(counting_chat(tokenizer, request, model))


def counting_chat(tokenizer: Tokenizer, request: ChatRequest, model: str | None = None) -> Work[ChatCount]:
    """`count_chat` as work that can be stopped."""
    yield Progress(Stage.ENCODING)
    if not has_chat_template(tokenizer.spec.config) and (rule := rule_for(tokenizer)):
        count = count_by_rule(tokenizer, request, rule, model)
    else:
        count = yield from _counting_by_template(tokenizer, request)
    if request.uncounted and not count.is_estimate:
        reason = Message("Some parts of the request cannot be counted, so the true count is higher.")
        return dataclasses.replace(count, estimate_reason=reason)
    return count


def _counting_by_template(tokenizer: Tokenizer, request: ChatRequest) -> Work[ChatCount]:
    config = tokenizer.spec.config
    text = render_chat(config, request.messages, request.tools, request.add_generation_prompt)
    check_text_size(len(data := to_utf8(text)))
    encoding = yield from tokenizer.tokenize(data, EncodeOptions(special=True))
    content = find_content(config, request, data)
    left_out = [
        Message(
            "Message {number:,} ({role}), which the chat template leaves out",
            number=index + 1,
            role=request.messages[index].get("role"),
        )
        for index in content.missing_messages
    ]
    if request.tools and _ignores_tools(config, request, text):
        left_out.append(Message("The tools, which the chat template leaves out"))
    return ChatCount(encoding, content.spans, (*request.uncounted, *left_out))


def _ignores_tools(config: ModelConfig, request: ChatRequest, text: str) -> bool:
    try:
        return render_chat(config, request.messages, None, request.add_generation_prompt) == text
    except TokstudioError:
        return False
