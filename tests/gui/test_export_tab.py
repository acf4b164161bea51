import hashlib
import json

import pytest
from PySide6.QtWidgets import QMessageBox

import tokstudio
from tests.gui.studio import CORPUS, click, column_of, pick, type_into
from tests.support.libraries import unverified
from tokstudio.adapt.adaptation import AdaptationKind
from tokstudio.formats import FORMATS
from tokstudio.gui.dialogs.exported import ExportedDialog
from tokstudio.gui.state.view import CountInput, TabId, WorkspaceId
from tokstudio.gui.widgets.dialogs import Answer
from tokstudio.project.file.reading import opening
from tokstudio.project.file.writing import saving
from tokstudio.tokenizer.chat.chatml import CHATML_TEMPLATE
from tokstudio.tokenizer.completion import Completion
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import finish

CHAT = [{"role": "user", "content": "the tower"}]


@pytest.fixture
def panel(studio):
    panel = studio.add("byte-bpe")
    studio.session.set_option(panel, "special_tokens", ("<s>", "</s>"))
    studio.session.trainer.set_size(panel, 300)
    studio.session.trainer.train(panel)
    studio.settle()
    return panel


@pytest.fixture
def tab(studio, panel):
    return studio.tab(TabId.EXPORT)


def choose(studio, box, title):
    pick(box, box.findText(title))
    studio.settle()


def choose_format(tab, name):
    tab.formats.table.selectRow(list(FORMATS).index(name))


def export(studio, tab, path):
    click(tab.export_button)
    studio.pick_file(path)


def test_the_guess_is_shown_and_the_example_follows_a_change(studio, tab):
    form = tab.tokens
    assert [form.roles[role].currentText() for role in ("bos_token", "eos_token")] == ["<s>", "</s>"]
    assert (form.example.labels[0], form.example.labels[-1]) == ("<s>", "</s>")
    click(form.add_eos)
    choose(studio, form.roles["bos_token"], "</s>")
    assert (form.example.labels[0], form.example.labels[-1]) == ("</s>", "o")
    assert form.roles["bos_token"].itemText(0) == "<s> (default)"


def test_a_chat_tokenizer_is_exported_as_the_tab_shows_it(studio, panel, tab, tmp_path):
    type_into(tab.tokens.special_tokens, "<think>, </think>")
    choose(studio, tab.template.choice, "ChatML")
    for field, value in (
        (tab.tokens.reserved, "17"),
        (tab.tokens.multiple_of, "64"),
        (tab.tokens.max_length, "99"),
    ):
        type_into(field, value)
    click(tab.manifest)
    studio.settle()
    assert tab.pieces.text() == "300 + 84 special = 384 pieces"
    assert tab.template.rendered.toPlainText().startswith("<|im_start|>user\nHello!<|im_end|>\n")
    export(studio, tab, tmp_path / "out")
    loaded = tokstudio.load(tmp_path / "out")
    assert (loaded.vocab_size, loaded.config.eos_token, loaded.config.model_max_length) == (
        384,
        "<|im_end|>",
        99,
    )
    assert loaded.encode("<think></think>", special=True).ids == [300, 301]
    (dialog,) = studio.dialogs(ExportedDialog)
    assert "chat_template" in dialog.verdict.text() and "AutoTokenizer" in dialog.code.toPlainText()
    (step,) = json.loads((tmp_path / "out" / "tokenizer.manifest.json").read_bytes())["steps"]
    assert step["corpus"][0]["sha256"] == hashlib.sha256(CORPUS.encode()).hexdigest()
    assert (step["options"]["vocab_size"], step["corpus"][0]["bytes"]) == (300, len(CORPUS.encode()))


def test_the_formats_and_the_chat_page_follow_the_chosen_template(studio, panel, tab):
    choose(studio, tab.template.choice, "ChatML")
    status = dict(zip(FORMATS, column_of(tab.formats.table, "Status"), strict=True))
    assert [status[name] for name in ("transformers", "huggingface", "sentencepiece")] == [
        "Complete",
        "Partial",
        "Cannot",
    ]
    choose_format(tab, "huggingface")
    assert "chat_template" in tab.formats.notes.text() and tab.export_button.isEnabled()
    choose_format(tab, "sentencepiece")
    assert "SentencePiece" in tab.formats.notes.text() and not tab.export_button.isEnabled()
    studio.session.view.set_workspace(WorkspaceId.COUNT)
    studio.session.view.set_count_input(CountInput.CHAT)
    studio.session.set_chat(json.dumps(CHAT).encode())
    studio.settle()
    assert studio.session.chat_counts.results[panel].encoding.ids[0] == 300


def test_another_template_is_replaced_only_after_asking(studio, panel, tab, tmp_path):
    folder = tmp_path / "model"
    tokstudio.export(panel.tokenizer.with_config(chat_template="{{ 1 }}"), folder, format="transformers")
    choose(studio, tab.template.choice, "ChatML")
    for answer, template in ((Answer.No, "{{ 1 }}"), (Answer.Yes, CHATML_TEMPLATE)):
        export(studio, tab, folder)
        (box,) = studio.dialogs(QMessageBox)
        click(box.button(answer))
        studio.settle()
        assert tokstudio.load(folder).config.chat_template == template


def test_the_completion_survives_resizing_retraining_adapting_and_saving(studio, panel, tab, tmp_path):
    session = studio.session
    choose(studio, tab.template.choice, "ChatML")
    session.trainer.set_size(panel, 280)
    session.corpus.text.set(CORPUS.upper().encode())
    session.trainer.train(panel)
    studio.settle()
    assert tab.pieces.text() == "280 + 2 special = 282 pieces"
    session.adapt(session.duplicate(panel), AdaptationKind.EXTEND)
    studio.settle()
    finish(saving(session.project.snapshot(), path := tmp_path / "work.tokstudio"))
    opened = tokstudio.open_project(path).tokenizers
    assert [each.config.eos_token for each in opened.values()] == ["<|im_end|>"] * 3
    assert opened[panel.name].encode_chat(CHAT).ids[0] == 280
    session.restore(finish(opening(path))[0])
    assert [each.completion for each in session.panels] == [Completion().with_chatml()] * 3


def test_a_role_whose_token_is_gone_is_named_and_blocks_the_export(studio, panel, tab, tmp_path):
    type_into(tab.tokens.special_tokens, "<p>")
    studio.settle()
    choose(studio, tab.tokens.roles["pad_token"], "<p>")
    type_into(tab.tokens.special_tokens, "<q>")
    studio.settle()
    assert "'<p>' is not" in tab.problem.text() and not tab.export_button.isEnabled()
    finish(saving(studio.session.project.snapshot(), path := tmp_path / "work.tokstudio"))
    with pytest.raises(TokstudioError, match=f"{panel.name} on the window's Export tab"):
        tokstudio.open_project(path)
    choose(studio, tab.tokens.roles["pad_token"], "<q>")
    assert tab.export_button.isEnabled() and not tab.problem.isVisible()


def test_leaving_chatml_takes_its_tokens_away_and_a_reset_can_be_undone(studio, panel, tab):
    choose(studio, tab.template.choice, "ChatML")
    choose(studio, tab.template.choice, "None")
    assert panel.completion == Completion()
    type_into(tab.tokens.reserved, "5")
    studio.settle()
    click(tab.reset_button)
    assert panel.completion == Completion()
    studio.session.removals.undo()
    studio.settle()
    assert tab.tokens.reserved.value() == 5


def test_dropped_tokenizer_files_get_panels_and_other_files_join_the_corpus(studio, tmp_path):
    tokenizer = tokstudio.train([CORPUS], merges=9, special_tokens=["<s>"], special_tokens_first=True)
    paths = [unverified(tokenizer, name, tmp_path) for name in ("gguf", "tekken")]
    (text := tmp_path / "corpus.txt").write_bytes(CORPUS.encode())
    studio.drop(studio.window.workspace.panel_list, *paths, text)
    assert [each.tokenizer.vocab_size for each in studio.session.panels] == [tokenizer.vocab_size] * 2
    assert [file.path for file in studio.session.corpus.files] == [text]
