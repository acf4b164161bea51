import pytest
import tiktoken

from tokstudio.hub.presets import PRESETS, search_presets


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("GPT 5", ["gpt-5"]),
        ("gpt4", ["gpt-4"]),
        ("ＧＰＴ‑４ｏ", ["gpt-4o"]),
        ("llama_3.3 70B", ["llama-3.3"]),
        ("Qwen3", ["qwen-3"]),
        ("bert", ["bert-base-uncased"]),
        ("t5", ["t5"]),
        ("Qwen 3.8", []),
    ],
)
def test_a_model_is_found_by_the_name_that_people_use(text, first):
    assert search_presets(text)[:1] == first


def test_each_openai_preset_has_the_encoding_that_tiktoken_gives_its_model():
    sources = {name: preset.source for name, preset in PRESETS.items() if "tiktoken:" in preset.source}
    assert sources == {name: f"tiktoken:{tiktoken.encoding_name_for_model(name)}" for name in sources} != {}
