import json

import pytest
from transformers import AutoTokenizer

import tokstudio
from tests.support.recipes import DEFAULTS, trained

CHAT = [{"role": "user", "content": "hi"}]
TEMPLATE = "{% for each in messages %}[{{ each.content }}]{% endfor %}"


@pytest.mark.parametrize(
    "template", [TEMPLATE, [{"name": "default", "template": TEMPLATE}, {"name": "rag", "template": "r"}]]
)
def test_an_exported_folder_keeps_the_settings_of_the_folder_that_was_loaded(template, tmp_path):
    tokstudio.export(trained(DEFAULTS[0]), tmp_path / "first", "transformers")
    config = tmp_path / "first" / "tokenizer_config.json"
    own = {"chat_template": template, "model_max_length": 512, "padding_side": "left"}
    config.write_text(json.dumps(json.loads(config.read_bytes()) | own))
    tokstudio.export(tokstudio.load(tmp_path / "first"), tmp_path / "second", "transformers")
    first, second = (AutoTokenizer.from_pretrained(tmp_path / name) for name in ("first", "second"))
    assert (second.model_max_length, second.padding_side) == (512, "left")
    assert second.chat_template == first.chat_template
    assert second.apply_chat_template(CHAT, tokenize=False) == "[hi]"
