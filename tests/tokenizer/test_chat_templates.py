import datetime
import json
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

import tokstudio
from tests.support.chats import CHAT, TOOL_CHAT, TOOLS
from tokstudio.tokenizer.chat import sandbox


@pytest.fixture(scope="module")
def plain():
    return tokstudio.train(["low"], merges=0)


@pytest.fixture(scope="module")
def smol(real_folder):
    from transformers import AutoTokenizer

    folder = real_folder("HuggingFaceTB/SmolLM2-135M-Instruct")
    return tokstudio.load(folder), AutoTokenizer.from_pretrained(folder)


def rendered(tokenizer, template, messages=CHAT):
    return tokenizer.with_config(chat_template=template).encode_chat(messages).text


@pytest.mark.parametrize(
    "name",
    [
        None,
        "meta-llama-Llama-3.1-8B-Instruct",
        "Qwen-Qwen2.5-7B-Instruct",
        "Qwen-Qwen3-0.6B",
        "mistralai-Mistral-Nemo-Instruct-2407",
        "HuggingFaceTB-SmolLM3-3B",
    ],
)
def test_the_ids_are_those_of_transformers(smol, llama_cpp_files, name):
    ours, theirs = smol
    template = name and (llama_cpp_files / "templates" / f"{name}.jinja").read_text("utf-8")
    ours = ours.with_config(chat_template=template) if template else ours
    for messages, tools, prompt in ((CHAT, None, True), (CHAT, TOOLS, False), (TOOL_CHAT, TOOLS, True)):
        options = {"tools": tools, "add_generation_prompt": prompt}
        found = ours.encode_chat(messages, **options)
        options["chat_template"] = template
        assert found.text == theirs.apply_chat_template(messages, tokenize=False, **options)
        assert found.ids == theirs.apply_chat_template(messages, **options)["input_ids"]


@pytest.mark.parametrize(
    "template",
    [
        "{% for m in messages %}\n  {% if loop.last %}{% break %}{% endif %}\n{{ m }}\n{% endfor %}\n",
        "{% set a = 1 %}{% generation %}{% set a = 2 %}{{ a }}{% endgeneration %}{{ a }}",
        "{{ messages | tojson(indent=1) }}{{ dict(b=1, a='é') | tojson(ensure_ascii=true, sort_keys=true) }}",
        "{{ [bos_token, eos_token, pad_token, unk_token, mask_token is defined, tools, documents] }}",
    ],
)
def test_a_template_has_what_transformers_gives_it(smol, template):
    ours, theirs = smol
    messages = [*CHAT, {"role": "assistant", "content": None, "reasoning": "Hm."}]
    expected = theirs.apply_chat_template(messages, chat_template=template, tokenize=False)
    assert rendered(ours, template, messages) == expected


def test_a_template_can_read_the_date(plain):
    before = datetime.date.today()
    text = rendered(plain, "{{ strftime_now('%Y-%m-%d, %Y年%-m月%-d日 100%%') }}")
    assert text in (
        f"{day}, {day.year}年{day.month}月{day.day}日 100%" for day in (before, datetime.date.today())
    )


def test_a_renderer_that_dies_as_it_is_asked_gives_a_message_and_starts_again(plain, monkeypatch):
    rendered(plain, "{{ 1 }}")
    renderer = sandbox._renderer_of(os.getpid())
    watch = renderer._watch

    def kill_and_watch(*arguments):
        renderer._child.kill()
        renderer._child.wait()
        renderer._processes = []
        return watch(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(renderer, "_watch", kill_and_watch)
        with pytest.raises(tokstudio.TokstudioError, match="without an answer"):
            rendered(plain, "{{ 1 }}")
    assert rendered(plain, "{{ 1 }}") == "1"


def test_tools_choose_the_tool_use_template(plain, tmp_path):
    tokstudio.export(plain, tmp_path / "model", format="transformers")
    named = [{"name": "default", "template": "A"}, {"name": "tool_use", "template": "B"}]
    (tmp_path / "model" / "tokenizer_config.json").write_text(json.dumps({"chat_template": named}))
    loaded = tokstudio.load(tmp_path / "model")
    assert (loaded.encode_chat(CHAT).text, loaded.encode_chat(CHAT, TOOLS).text) == ("A", "B")
    assert loaded.with_config(chat_template="{{ 'C' }}").encode_chat(CHAT, TOOLS).text == "C"


def test_without_a_template_the_error_says_what_to_do(plain):
    with pytest.raises(tokstudio.TokstudioError, match=r"no chat template.*with_config"):
        plain.encode_chat(CHAT)


@pytest.mark.parametrize("messages", ["hi", [], ["hi"], CHAT[0], [{"role": "user", "content": b"hi"}]])
def test_wrong_messages_are_refused(plain, messages):
    with pytest.raises(tokstudio.TokstudioError, match=r"(?i)messages"):
        rendered(plain, "{{ 1 }}", messages)


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("{{ raise_exception('Roles must {alternate}') }}", "refuses this request: Roles must {alternate}"),
        ("\n{% if %}", "not valid Jinja. Line 2"),
        ("{{ 1 / 0 }}", "division by zero"),
        ("{{ messages.__class__.__mro__ }}", "unsafe"),
        ("{{ messages.append(1) }}", "unsafe"),
        ("{% include 'other.jinja' %}", "no loader"),
        ("{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}", "recursion"),
        ("{% for a in range(99999) %}{{ messages }}{% endfor %}", "writes over"),
        ("{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}", "seconds"),
        ("{{ 9 ** (9 ** 9) }}", "seconds"),
        ("{{ 'a' * 10 ** 10 }}", "stopped"),
        ("{{ '%2000000000d' % 1 }}", "stopped"),
    ],
)
def test_a_template_that_fails_or_runs_away_gives_a_message(plain, monkeypatch, template, message):
    monkeypatch.setattr(sandbox, "PROCESSOR_SECONDS", 0.2 if message == "seconds" else 2)
    monkeypatch.setattr(sandbox, "MEMORY_BYTES", 100 << 20)
    with pytest.raises(tokstudio.TokstudioError, match=message):
        rendered(plain, template)
    assert rendered(plain, "{{ 1 }}") == "1"


def test_memory_is_limited_even_if_nothing_is_written(plain, monkeypatch):
    monkeypatch.setattr(sandbox, "MEMORY_BYTES", 100 << 20)
    template = "{% set n = namespace(s='a') %}{% for _ in range(31) %}{% set n.s = n.s ~ n.s %}{% endfor %}"
    with pytest.raises(tokstudio.TokstudioError, match="needs over 100 MB"):
        rendered(plain, template)


def test_threads_get_their_own_answers(plain):
    echo, texts = plain.with_config(chat_template="{{ messages[0].content }}"), list(map(str, range(40)))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda text: echo.encode_chat([{"content": text}]).text, texts)) == texts
