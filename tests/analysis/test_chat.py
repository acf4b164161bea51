import json

import pytest

import tokstudio
from tests.support.chats import CALL, CHAT, FUNCTION, TOOL_CHAT, TOOLS
from tokstudio.analysis.chat import (
    ChatRequest,
    NoChatTemplateError,
    can_count_chat,
    count_chat,
    parse_request,
    parse_requests,
)
from tokstudio.cli.app import run

TAGS = "{% for m in messages %}<{{ m.role }}>{{ m.content | trim }}{% endfor %}"
HI = [{"role": "user", "content": "Hi"}]
IMAGE = {"type": "image_url", "image_url": {"url": "data:,"}}
WITH_IMAGE = [{"role": "user", "content": [{"type": "text", "text": "Hi"}, IMAGE]}]


@pytest.fixture(scope="module")
def plain():
    return tokstudio.train(["low"], merges=0)


def parsed(value):
    return parse_request(json.dumps(value))


def texts(count, spans):
    return [count.encoding.text[start:end].decode() for start, end in spans]


@pytest.mark.parametrize(
    "shape", ["```json\n{}\n```", "\ufeff\r\n```\r\n{}\r\n```\r\n", "~~~ JSON\n{}\n~~~\n"]
)
@pytest.mark.parametrize("indent", [None, 2])
def test_a_code_fence_around_a_request_is_ignored(shape, indent):
    messages = [{"role": "user", "content": "```py\nx\n```"}]
    text = shape.format(json.dumps(messages, indent=indent))
    assert parse_request(text).messages == messages
    assert list(parse_requests(text.splitlines(keepends=True))) == [parse_request(text)]


def test_both_shapes_give_the_same_request():
    call = CALL | {"function": {"name": "weather", "arguments": '{"city": "北京"}'}}
    openai = [*TOOL_CHAT[:2], {"role": "assistant", "content": None, "tool_calls": [call]}, TOOL_CHAT[3]]
    use = {"type": "tool_use", "id": CALL["id"], "name": "weather", "input": {"city": "北京"}}
    result = {
        "type": "tool_result",
        "tool_use_id": CALL["id"],
        "content": [{"type": "text", "text": "21 degrees"}],
    }
    tool = {"name": "weather", "description": FUNCTION["description"], "input_schema": FUNCTION["parameters"]}
    anthropic = {
        "model": "m",
        "system": [{"type": "text", "text": "Be brief.", "cache_control": {"type": "ephemeral"}}],
        "messages": [
            TOOL_CHAT[1],
            {"role": "assistant", "content": [use]},
            {"role": "user", "content": [result]},
        ],
        "tools": [tool],
    }
    expected = ChatRequest(TOOL_CHAT, TOOLS, "m")
    assert parsed({"model": "m", "messages": openai, "tools": TOOLS}) == parsed(anthropic) == expected
    assert parsed({"model": "m", "messages": openai, "functions": [FUNCTION]}) == expected


@pytest.mark.parametrize("value", [HI, {"body": {"messages": HI}}, {"params": {"messages": HI}}])
def test_a_bare_list_and_a_line_of_a_batch_are_requests(value):
    assert parsed(value) == ChatRequest(HI)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("\ufeff" + json.dumps({"messages": HI}, indent=2), 1),
        (f"\n{json.dumps({'messages': HI})}\r\n\r\n{json.dumps(HI)}", 2),
        (json.dumps([{"messages": HI}] * 3, indent=1), 3),
        (json.dumps([{"messages": HI}] * 3), 3),
    ],
)
def test_a_file_holds_one_request_or_several(text, count):
    assert list(parse_requests(text.splitlines(keepends=True))) == [ChatRequest(HI)] * count


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not valid JSON"),
        ('\n{\n"messages": [,]}', "line 3, column 14"),
        ('{"prompt": "Hi"}', "not a chat request"),
        ('{"messages": []}', "not a chat request"),
        ('{"messages": [{"content": "Hi"}]}', r"`role`.*messages\[0\]"),
        ('{"messages": [{"role": "user", "content": 3}]}', "content"),
        ('[{"role": "user", "Content": "Hi"}]', 'Message 1 has no key "content"'),
        ('{"messages": [{"role": "user", "content": ""}], "tools": [{}]}', "`name`"),
        (f"{json.dumps(HI)}\n\n3", "Line 3"),
        pytest.param("[" * 100_000, "malformed", id="deep"),
    ],
)
def test_a_bad_request_gets_its_cause(text, message):
    with pytest.raises(tokstudio.TokstudioError, match=message):
        list(parse_requests(text.splitlines(keepends=True)))


def test_content_is_told_from_a_role_that_it_spells(plain):
    messages = [{"role": "user", "content": " user\n"}, {"role": "assistant", "content": "好"}]
    count = count_chat(plain.with_config(chat_template=TAGS), ChatRequest(messages))
    assert count.text == "<user>user<assistant>好"
    assert count.content_spans == ((6, 10), (21, 24))
    assert (count.total, count.content, count.overhead, count.is_estimate) == (24, 7, 17, False)


@pytest.mark.parametrize(
    ("expression", "content"),
    [("m.content.split('</think>')[-1]", "Yes"), ("m.content ~ m.content | length", "Hm</think>Yes")],
)
def test_content_is_found_when_the_template_cuts_or_inspects_it(plain, expression, content):
    template = "{% for m in messages %}<{{ " + expression + " }}>{% endfor %}"
    request = ChatRequest([{"role": "assistant", "content": "Hm</think>Yes"}])
    count = count_chat(plain.with_config(chat_template=template), request)
    assert (texts(count, count.content_spans), count.uncounted) == ([content], ())


def test_descriptions_and_arguments_are_content(plain, llama_cpp_files):
    qwen = plain.with_config(chat_template=llama_cpp_files / "templates" / "Qwen-Qwen2.5-7B-Instruct.jinja")
    count = count_chat(qwen, ChatRequest(TOOL_CHAT, TOOLS))
    expected = ["Be brief.", FUNCTION["description"], "Its name", "Warm?", "北京", "21 degrees"]
    assert (texts(count, count.content_spans), count.uncounted) == (expected, ())
    assert count.encoding.ids == qwen.encode_chat(TOOL_CHAT, TOOLS).ids


def test_whatever_is_left_out_is_listed(plain):
    tools = [*TOOLS, {"type": "web_search_20250305", "name": "web_search"}]
    request = parsed({"messages": [*WITH_IMAGE, CHAT[0]], "tools": tools, "response_format": {"type": "x"}})
    count = count_chat(plain.with_config(chat_template="{{ messages[0].content }}"), request)
    assert count.is_estimate
    assert list(map(str, count.uncounted)) == [
        "image_url in message 1",
        "The tool web_search",
        "The request's response_format",
        "Message 2 (system), which the chat template leaves out",
        "The tools, which the chat template leaves out",
    ]


def test_a_tokenizer_without_a_template_or_a_rule_counts_no_chat(plain):
    assert not can_count_chat(plain)
    with pytest.raises(NoChatTemplateError):
        count_chat(plain, ChatRequest(HI))


@pytest.mark.parametrize(("name", "model", "per_function"), [("cl100k", "gpt-4", 10), ("o200k", "gpt-4o", 7)])
def test_openai_models_follow_the_published_rule(real_tokenizer, name, model, per_function):
    tokenizer = real_tokenizer(name)
    messages = [CHAT[0], {"role": "user", "name": "ann_b", "content": "Is <|endoftext|> 北京 warm?"}]
    values = sum(tokenizer.count(value) for message in messages for value in message.values())
    count = count_chat(tokenizer, ChatRequest(messages, model=model))
    assert (count.total, count.is_estimate) == (2 * 3 + 1 + values + 3, False)
    assert texts(count, count.content_spans) == [message["content"] for message in messages]
    assert count.content == sum(tokenizer.count(message["content"]) for message in messages)

    unit = {"type": "string", "description": "The unit.", "enum": ["celsius", "kelvin"]}
    function = {"name": "f", "description": "Gets it.", "parameters": {"properties": {"unit": unit}}}
    with_tools = count_chat(tokenizer, ChatRequest(messages, [{"function": function}], model))
    words = sum(map(tokenizer.count, ["f:Gets it", "unit:string:The unit", "celsius", "kelvin"]))
    assert with_tools.total == count.total + per_function + 3 + 3 - 3 + 2 * 3 + words + 12
    assert with_tools.is_estimate


@pytest.mark.parametrize(
    ("chosen", "asked", "is_estimate"),
    [
        ("GPT-4o", None, False),
        ("gpt-5", "gpt-4o", True),
        ("mine", "gpt-4o", False),
        (None, None, True),
        (None, "gpt-4", True),
    ],
)
def test_a_model_without_a_published_rule_gets_an_estimate(real_tokenizer, chosen, asked, is_estimate):
    assert (
        count_chat(real_tokenizer("o200k"), ChatRequest(HI, model=asked), chosen).is_estimate == is_estimate
    )


def test_a_preset_knows_whether_the_rule_is_published_for_it(real_file):
    real_file("o200k")
    assert not count_chat(tokstudio.load("gpt-4o"), ChatRequest(HI)).is_estimate
    assert count_chat(tokstudio.load("gpt-5"), ChatRequest(HI, model="gpt-4o")).is_estimate


def test_the_encode_command_prints_a_line_for_each_request(plain, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    tokstudio.export(plain, "plain.json")
    (tmp_path / "chat.jinja").write_text(TAGS)
    (tmp_path / "in.jsonl").write_text(
        f"{json.dumps({'messages': HI})}\n{json.dumps({'messages': WITH_IMAGE})}"
    )
    command = ["encode", "plain.json", "in.jsonl", "--chat", "--json"]
    assert run(command) != 0
    assert "--chat-template FILE" in capsys.readouterr().err
    assert run([*command, "--chat-template", "chat.jinja"]) == 0
    printed = capsys.readouterr()
    first, second = map(json.loads, printed.out.splitlines())
    assert (first["text"], first["ids"], first["tokens"]) == ("<user>Hi", list(b"<user>Hi"), 8)
    assert (first["content_tokens"], first["overhead_tokens"], first["uncounted"]) == (2, 6, [])
    assert second["uncounted"] == ["image_url in message 1"]
    assert printed.err == "Not counted: image_url in message 1\n"
