"""Parity-aware BPE in the window."""

import shlex

import tokstudio
from tests.gui.studio import click
from tokstudio.cli.app import run
from tokstudio.corpus.files import SourceFile
from tokstudio.gui.results.tabs.charts_tab import GrowthView
from tokstudio.gui.sidebar.dev_texts import DevTextsDialog
from tokstudio.gui.state.view import TabId
from tokstudio.project.calls.call import call_of
from tokstudio.project.calls.writing import Syntax, writing_call
from tokstudio.utils.progress import finish

MERGES = [("y", "z"), ("a", "b"), ("x", "yz"), ("Ġ", "ab")]


def test_dev_files_are_paired_with_sources_and_then_charted_and_copied(studio, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"x.txt": "xyz xyz", "dev-a.txt": "ab", "dev-x.txt": "xyz"}.items():
        (tmp_path / name).write_text(text)
    studio.session.corpus.set_text(b"ab ab ab ab")
    studio.session.corpus.add_files([SourceFile.at(tmp_path / "x.txt")])
    panel = studio.add("parity-bpe")
    assert panel.options.split == "multilingual"
    assert "Without dev texts" in studio.card(panel).remarks()

    field = studio.options(panel).fields["dev"]
    studio.until(field.isVisible)
    click(field)
    (dialog,) = studio.dialogs(DevTextsDialog)
    for button, name in zip(dialog.choose_buttons, ("dev-a.txt", "dev-x.txt"), strict=True):
        assert not dialog.use_button.isEnabled()
        click(button)
        studio.pick_file(tmp_path / name)
    click(dialog.use_button)
    studio.settle()
    assert panel.tokenizer.merges == MERGES
    assert "dev texts" not in studio.card(panel).remarks()

    charts = studio.tab(TabId.CHARTS)
    charts.picker.pick(panel)
    charts.growth_view.setCurrentIndex(charts.growth_view.findData(GrowthView.LANGUAGE))
    expected = {"Pasted text": [2, 2, 1, 1, 1], "x.txt": [3, 2, 2, 1, 1]}
    studio.until(lambda: {each.name: each.solid.y.tolist() for each in charts.growth.series} == expected)

    call = call_of(panel, studio.session.panels)
    exec(finish(writing_call(call, Syntax.PYTHON)).text, names := {})
    words = shlex.split(finish(writing_call(call, Syntax.POSIX, tmp_path / "pasted.txt")).text)
    assert not run(words[1:])
    assert names["tokenizer"].merges == tokstudio.load(words[-1]).merges == MERGES
