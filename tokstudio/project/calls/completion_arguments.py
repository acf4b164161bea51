"""A panel's roles, chat template and special tokens, as a command's flags or as Python."""

import dataclasses

from tokstudio.tokenizer.chat.chatml import CHATML_END, CHATML_TEMPLATE, CHATML_TOKENS
from tokstudio.tokenizer.completion import Completion
from tokstudio.tokenizer.tokenizer import Tokenizer

TEMPLATE_FILE = "chat_template.jinja"


def completion_flags(completion: Completion, original: Tokenizer) -> dict[str, object]:
    """By keyword. An empty text removes a role or the template."""
    defaults = dataclasses.asdict(Completion())
    flags = {name: value for name, value in dataclasses.asdict(completion).items() if value != defaults[name]}
    flags |= {role: token or "" for role, token in flags.pop("roles", {}).items()}
    if completion.chat_template == CHATML_TEMPLATE:
        # The name brings ChatML's tokens and EOS with it.
        flags["chat_template"] = "chatml"
        if completion.special_tokens == CHATML_TOKENS:
            del flags["special_tokens"]
        if flags.setdefault("eos_token", original.config.eos_token or "") == CHATML_END:
            del flags["eos_token"]
    elif completion.chat_template:
        flags["chat_template"] = TEMPLATE_FILE
    return flags


def completion_code(completion: Completion) -> str:
    """Statements that complete the variable `tokenizer`."""
    code = ""
    tokens = list(completion.special_tokens)
    reserved, multiple_of = completion.reserved, completion.multiple_of
    if tokens or reserved or multiple_of > 1:
        numbers = f", {reserved=}" * bool(reserved) + f", {multiple_of=}" * (multiple_of > 1)
        code += f"tokenizer = tokenizer.with_special_tokens({tokens!r}{numbers})\n"
    if changes := completion.config_changes:
        lines = "".join(f"    {name}={value!r},\n" for name, value in changes.items())
        code += f"tokenizer = tokenizer.with_config(\n{lines})\n"
    return code
