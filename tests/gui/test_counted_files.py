import csv
import json
import shutil
import statistics
import threading
from decimal import Decimal

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.gui.studio import CORPUS, click, click_cell, column_of, pick
from tokstudio import export
from tokstudio.analysis.costs import Pricing
from tokstudio.analysis.file_counts import batches
from tokstudio.gui.files.tokens_dialog import FileTokensDialog
from tokstudio.gui.state.view import CountInput, TabId, WorkspaceId
from tokstudio.gui.translation import tr
from tokstudio.project.counted_files import FileChoice
from tokstudio.project.file.reading import opening
from tokstudio.project.file.writing import saving
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.progress import Progress, Stage, finish

TEXTS = {"long.md": "the lower tower " * 20, "short.txt": "a quick fox"}
REQUEST = json.dumps({"messages": [{"role": "user", "content": "Hi"}]})


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "docs").mkdir()
    for name, text in TEXTS.items():
        (folder / name).write_text(text)
    return folder


@pytest.fixture
def panel(studio):
    studio.session.view.set_workspace(WorkspaceId.COUNT)
    return studio.add("byte-bpe")


def page_with(studio, *paths):
    studio.drop(studio.window.workspace.panel_list, *paths)
    return studio.window.workspace.files_page


def tokens_of(page, panel):
    return [int(each.replace(",", "")) for each in column_of(page.table, f"Tokens of {panel.name}") if each]


def test_a_dropped_folder_is_counted_and_priced_and_a_request_goes_to_the_chat(studio, panel, folder):
    session = studio.session
    (folder / "broken.pdf").write_bytes(b"%PDF-1.4 and no more")
    (request := folder.parent / "request.json").write_text(REQUEST)
    long, short = map(panel.tokenizer.count, TEXTS.values())
    session.set_pricing(panel, Pricing(Decimal(2), context=short))
    page = page_with(studio, folder, request)
    assert session.view.count_input is CountInput.FILES
    assert (session.project.chat.request.data, list(session.corpus.files)) == (REQUEST.encode(), [])
    assert column_of(page.table, "File") == ["Total of 2 files", "broken.pdf", *TEXTS]
    assert tokens_of(page, panel) == [long + short, long, short]
    _, reason, *fits = column_of(page.table, "Fits?")
    assert "damaged" in reason
    assert fits == [f"Over: {panel.name}", "Fits"]
    assert page.table.rows[0][3].exact == Decimal(2) * (long + short) / 10**6
    assert page.job.status.text() == "1 file could not be read, and is not in the total."
    assert column_of(studio.tab(TabId.COST).table, "Fits?") == ["1 file over"]


def test_sorted_rows_keep_the_total_on_top_and_open_their_own_file(studio, panel, folder):
    page, text = page_with(studio, folder), studio.session.text.data
    page.table.horizontalHeader().setSortIndicator(2, Qt.SortOrder.AscendingOrder)
    assert column_of(page.table, "File") == ["Total of 2 files", "short.txt", "long.md"]
    click_cell(page.table, 1)
    studio.settle()
    (dialog,) = studio.dialogs(FileTokensDialog)
    (tokens,) = dialog.session.analysis.excerpt.tokens.values()
    assert tokens.ids == panel.tokenizer.encode(TEXTS["short.txt"]).ids
    QTest.keyClick(dialog, Qt.Key.Key_Escape)
    studio.settle()
    assert studio.session.text.data == text
    QTest.keyClick(page.table, Qt.Key.Key_Return)
    studio.settle()
    assert studio.dialogs(FileTokensDialog), "Closing the window must end this dialog's threads too"


def test_ratios_are_to_the_baseline_and_are_copied_and_saved(studio, panel, folder):
    page = page_with(studio, folder)
    pick(page.baseline, page.baseline.findText("short.txt"))
    _, long, short = tokens_of(page, panel)
    title = f"Ratio to the baseline under {panel.name}"
    assert column_of(page.table, title) == ["–", f"{long / short:.2f}×", "1.00×"]
    menu = page.save_button.menu()
    menu.aboutToShow.emit()
    studio.choose("Copy", menu=menu)
    studio.settle()
    assert f"long.md\t–\t{long}\t" in QApplication.clipboard().text()
    studio.choose("Files as CSV", menu=menu)
    studio.pick_file(saved := folder.parent / "saved.csv")
    rows = list(csv.DictReader(saved.read_text("utf-8-sig").splitlines()))
    assert float(rows[1][title]) == pytest.approx(long / short)


def test_records_are_counted_in_the_chosen_column_and_each_must_fit_by_itself(studio, panel, tmp_path):
    answers = ["the dog " * number for number in range(1, 21)]
    (path := tmp_path / "data.csv").write_text("text,answer\n" + "".join(f"a,{each}\n" for each in answers))
    lengths = [panel.tokenizer.count(each) for each in answers]
    studio.session.set_pricing(panel, Pricing(context=lengths[-3]))
    page = page_with(studio, path)
    assert tokens_of(page, panel) == [20, 20]
    pick(page.field, page.field.findText("answer"))
    studio.settle()
    assert tokens_of(page, panel)[0] == sum(lengths)
    assert column_of(studio.tab(TabId.COST).table, "Fits?") == ["2 files or records over"]
    click(page.views.buttons[True])
    figures = [cell.order for cell in page.records.table.rows[0][1:]]
    assert figures == [20, statistics.median(lengths), lengths[18], lengths[19]]
    assert sum(bar.value for (bar,) in page.records.chart.groups.values()) == 20


def test_ignored_files_are_left_out_until_asked_for(studio, panel, folder):
    (folder / ".git").mkdir()
    (folder / ".gitignore").write_text("*.md\n")
    page = page_with(studio, folder)
    assert "long.md" not in column_of(page.table, "File")
    assert page.ignored.text() == "Include ignored files (2 left out)"
    page.ignored.click()
    studio.settle()
    assert "long.md" in column_of(page.table, "File")


def test_counts_follow_the_tokenizers_and_can_be_stopped(studio, panel, folder):
    page, session = page_with(studio, folder), studio.session
    other = studio.add("bpe")
    assert tokens_of(page, other)[1:] == list(map(other.tokenizer.count, TEXTS.values()))
    (folder / "short.txt").write_text(CORPUS, "utf-8", newline="")
    click(page.job.again_button)
    click(page.job.stop_button)
    studio.settle()
    assert (page.notice.text(), page.table.isVisible()) == ("Stopped.", False)
    assert not session.prices.tallies[CountInput.FILES].by_panel
    click(page.job.again_button)
    studio.settle()
    assert tokens_of(page, panel)[2] == panel.tokenizer.count(CORPUS)
    page.remove_button.menu().aboutToShow.emit()
    studio.choose("Remove All", menu=page.remove_button.menu())
    assert not page.table.isVisible()
    session.removals.undo()
    assert session.project.counted.choice.paths == (folder,)


def test_stop_keeps_the_files_counted_so_far_as_a_partial_total(studio, panel, folder, monkeypatch, qtbot):
    page, counting_each, is_waiting = page_with(studio, folder), Tokenizer.counting_each, threading.Event()

    def endless_on_the_second_file(tokenizer, texts, special):
        while texts == [TEXTS["short.txt"].encode()]:
            is_waiting.set()
            yield Progress(Stage.ENCODING)
        return (yield from counting_each(tokenizer, texts, special))

    monkeypatch.setattr(batches, "_BATCH_TEXTS", 1)
    monkeypatch.setattr(Tokenizer, "counting_each", endless_on_the_second_file)
    click(page.job.again_button)
    qtbot.waitUntil(is_waiting.is_set)
    click(page.job.stop_button)
    studio.settle()
    assert [row[0].plain for row in page.table.rows] == ["Total of 1 file (Partial)", *TEXTS]
    assert column_of(page.table, "Fits?")[2] == "Not counted"
    assert tokens_of(page, panel) == [long := panel.tokenizer.count(TEXTS["long.md"]), long]
    assert page.job.status.text() == "Stopped after 1 of 2 files. The totals are partial."
    assert column_of(studio.tab(TabId.COST).table, "Tokens") == [f"≥ {long}"]


def test_only_a_new_tokenizer_is_counted_unless_the_files_have_changed(studio, panel, folder):
    page, query = page_with(studio, folder), studio.session.file_counts.query
    first = query.result.files[0].counts[0]
    other = studio.add("bpe")
    assert query.result.files[0].counts[0] is first
    second = query.result.files[0].counts[1]
    studio.session.remove(panel)
    studio.settle()
    assert query.result.files[0].counts[0] is second
    (folder / "short.txt").write_text(text := "the lowest tower of all")
    third = studio.add("wordpiece")
    for each in (other, third):
        assert tokens_of(page, each)[2] == each.tokenizer.count(text)


def test_an_encoding_is_offered_for_the_files_that_are_not_utf8(studio, panel, folder):
    page = page_with(studio, folder)
    assert not page.encoding.isVisible()
    for encoding in ("gb18030", "utf-8"):
        (folder / f"{encoding}.txt").write_text("你好，世界", encoding)
    click(page.job.again_button)
    studio.settle()
    assert page.encoding.isVisible()
    pick(page.encoding, page.encoding.findText("gb18030"))
    studio.settle()
    _, old, _, _, new = tokens_of(page, panel)
    assert old == new == panel.tokenizer.count("你好，世界")
    click_cell(page.table, 1)
    studio.settle()
    (dialog,) = studio.dialogs(FileTokensDialog)
    assert dialog.session.text.data == "你好，世界".encode()


def test_a_dropped_request_in_a_code_fence_is_priced(studio, panel, folder):
    (model := folder.parent / "model").mkdir()
    export(panel.tokenizer, model / "tokenizer.json")
    (model / "chat_template.jinja").write_text("<{{ messages[0].content }}>")
    studio.session.set_pricing(studio.session.add_model(model), Pricing(Decimal(10**6), context=1))
    (request := folder / "request.json").write_text(f"```json\n{REQUEST}\n```\n")
    page_with(studio, request)
    table, tokens = studio.tab(TabId.COST).table, panel.tokenizer.count("<Hi>")
    assert column_of(table, "Cost")[0] == f"${tokens}.00"
    assert column_of(table, "Fits?") == [f"{tokens - 1} over", "Not counted"]


def test_the_paths_are_kept_in_the_project_and_move_with_it(studio, folder, tmp_path_factory):
    studio.session.project.counted.set(FileChoice((folder,), "answer", True, "big5"))
    finish(saving(studio.session.project.snapshot(), folder.parent / "work.tokstudio"))
    moved = tmp_path_factory.mktemp("moved")
    for path in (folder, folder.parent / "work.tokstudio"):
        shutil.move(path, moved)
    project, _ = finish(opening(moved / "work.tokstudio"))
    assert project.counted == FileChoice((moved / "docs",), "answer", True, "big5")
    studio.session.start([])
    assert studio.session.project.counted.choice == FileChoice()


def test_models_lead_in_the_count_workspace_with_the_context_size_of_their_files(studio, panel, folder):
    model = folder.parent / "model"
    model.mkdir()
    export(panel.tokenizer, model / "tokenizer.json")
    (model / "tokenizer_config.json").write_text('{"model_max_length": 12}')
    loaded = studio.session.add_model(model)
    page = page_with(studio, folder)
    assert page.table.columns[2].title == f"Tokens of {loaded.name}"
    assert column_of(page.table, "Fits?")[1:] == [f"Over: {loaded.name}", "Fits where known"]


def test_the_switch_keeps_the_focus_from_page_to_page(studio, panel):
    workspace = studio.window.workspace
    pages = {
        CountInput.FILES: workspace.files_page,
        CountInput.TEXT: workspace.text_pane,
        CountInput.CHAT: workspace.chat_page,
    }
    for wanted, page in pages.items():
        (button := workspace.input_switch.buttons[wanted]).setFocus()
        QTest.keyClick(button, Qt.Key.Key_Space)
        assert [each for each in pages.values() if each.isVisible()] == [page]
        assert button.hasFocus()


def test_the_cost_tab_says_why_it_is_empty_in_the_current_language(studio, panel):
    studio.session.view.set_count_input(CountInput.FILES)
    english = studio.tab(TabId.COST).notice.text()
    studio.window.choose_language("zh_CN")
    assert english == "Add files to see what they cost." != studio.tab(TabId.COST).notice.text()
    assert studio.tab(TabId.COST).notice.text() == tr("Add files to see what they cost.")
