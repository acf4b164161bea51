import pytest
import tiktoken

import tokstudio
from tokstudio.hub.fetching import Mirror
from tokstudio.hub.loading import cached_presets, loading
from tokstudio.hub.presets import PRESETS, search_presets
from tokstudio.utils.progress import finish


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


def test_a_preset_is_cached_once_it_is_downloaded(hub, tmp_path):
    tokstudio.export(tokstudio.train("low low", merges=1), path := tmp_path / "tokenizer.json")
    hub.repositories["Qwen/Qwen3-8B"] = {path.name: path.read_bytes()}
    before = finish(cached_presets())
    finish(loading("qwen-3", mirror=Mirror(hub.address)))
    requests = hub.requests
    assert finish(cached_presets()) - before == {"qwen-3"}
    assert hub.requests == requests
