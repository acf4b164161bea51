"""A model's folder in the window, and in a saved project."""

import json

import pytest

import tokstudio
from tokstudio.project.file.writing import saving
from tokstudio.utils.progress import finish


@pytest.mark.filterwarnings("ignore:tokstudio does not know")
def test_a_folders_warning_is_shown_and_is_saved_with_its_settings(studio, tmp_path):
    (tmp_path / "vocab.txt").write_text("[UNK]\n[CLS]\n[SEP]\na\n")
    settings = {"tokenizer_class": "OwnTokenizer", "chat_template": "A", "pad_token": "<p>", "own": [1]}
    (tmp_path / "tokenizer_config.json").write_text(json.dumps(settings | {"model_max_length": 9}))
    panel = studio.session.add_model(tmp_path)
    studio.settle()
    assert "OwnTokenizer" in studio.card(panel).note.text()
    finish(saving(studio.session.project.snapshot(), path := tmp_path / "work.tokstudio"))
    (opened,) = tokstudio.open_project(path).tokenizers.values()
    assert opened.spec.config == panel.tokenizer.spec.config
    assert (opened.spec.config.chat_template, opened.spec.config.model_max_length) == ("A", 9)
    assert list(map(str, opened.spec.warnings)) == [studio.card(panel).note.text()]
    assert opened.encode("a<p>", special=True, add_special=True).ids == [1, 3, 4, 2]
