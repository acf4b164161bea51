import contextlib
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMenu, QMessageBox

from tests.gui.studio import CORPUS, click, column_of
from tokstudio.analysis.costs import Pricing
from tokstudio.gui.error_reports import ErrorReporter
from tokstudio.gui.state.settings import Settings
from tokstudio.gui.state.working_copies import unclaimed_copies
from tokstudio.project.file.reading import opening
from tokstudio.project.panel import Status
from tokstudio.utils import paths
from tokstudio.utils.progress import finish

Answer = QMessageBox.StandardButton
only_posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and signals")


def settle(studio):
    studio.until(lambda: studio.window.store._worker.is_idle)
    studio.settle()


def save_as(studio, path):
    studio.choose("File", "Save As")
    studio.pick_file(path)
    settle(studio)


def answer(studio, button):
    (box,) = studio.dialogs(QMessageBox)
    box.button(button).click()
    return box.text()


def started(open_studio, *arguments):
    studio = open_studio()
    studio.window.store.start(list(arguments))
    settle(studio)
    return studio


@contextlib.contextmanager
def files_limited_to(size):
    """Writes then fail part of the way, as on a full disk."""
    import resource

    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


def test_a_project_is_saved_and_opens_from_recent_without_training(studio, open_studio, tmp_path):
    panel, hidden = studio.add("unigram", "bpe")
    studio.session.set_hidden(hidden, True)
    studio.session.set_pricing(panel, Pricing().with_price("3"))
    studio.show_text("the lower\r\n分词")
    assert studio.window.windowTitle().startswith("Untitled •")
    save_as(studio, tmp_path / "mine")
    assert studio.window.windowTitle() == "mine – tokstudio"

    other = open_studio()
    other.choose("File", "Open Recent", str(tmp_path / "mine.tokstudio"))
    settle(other)
    again, still_hidden = other.session.panels
    assert (again.status, again.run.seconds, again.pricing) == (
        Status.READY,
        panel.run.seconds,
        panel.pricing,
    )
    assert (other.labels(again), still_hidden.hidden) == (studio.labels(panel), True)
    assert (other.session.corpus.text.data, other.window.store.is_modified) == (CORPUS.encode(), False)


def test_new_asks_before_it_gives_up_changes(studio, tmp_path):
    studio.choose("File", "New")
    answer(studio, Answer.Cancel)
    assert studio.session.corpus.text.data == CORPUS.encode()
    studio.choose("File", "New")
    answer(studio, Answer.Save)
    studio.pick_file(tmp_path / "kept.tokstudio")
    settle(studio)
    assert finish(opening(tmp_path / "kept.tokstudio"))[0].corpus.size == len(CORPUS.encode())
    assert (studio.session.corpus.origin.sample, studio.window.windowTitle()) == (
        "mixed",
        "Untitled – tokstudio",
    )


def test_missing_files_are_named_and_found_again(studio, open_studio, tmp_path):
    (file := tmp_path / "own.txt").write_text("moved words " * 9)
    studio.session.add_files([file])
    studio.settle()
    seconds = studio.add("byte-bpe").run.seconds
    save_as(studio, path := tmp_path / "p.tokstudio")
    (tmp_path / "new" / "deep").mkdir(parents=True)
    file.rename(moved := tmp_path / "new" / "deep" / "own.txt")

    other = started(open_studio, path)
    (dialog,), (panel,) = other.dialogs(), other.session.panels
    assert (column_of(dialog.table, "File"), column_of(dialog.table, "State")) == (["own.txt"], ["Missing"])
    click(dialog.find_button)
    other.pick_file(tmp_path / "new")
    assert [each.path for each in other.session.corpus.files] == [moved]
    assert (panel.status, panel.run.seconds) == (Status.READY, seconds)


def test_the_work_of_two_windows_comes_back_after_quitting(open_studio):
    windows = [open_studio(), open_studio()]
    for studio, name in zip(windows, ("first", "second"), strict=True):
        studio.session.text.set(name.encode())
        studio.session.set_pricing(studio.session.add_algorithm("word"), Pricing().with_price("1"))
        studio.session.panels.rename(next(iter(studio.session.panels)), name)
        studio.session.set_pricing(next(iter(studio.session.panels)), Pricing().with_price("2"))
    for studio in windows:
        studio.window.close()
        time.sleep(0.02)
    assert set(Settings.load().prices) == {"Words", "first", "second"}
    again = [started(open_studio), started(open_studio)]
    assert [studio.session.text.data for studio in again] == [b"second", b"first"]
    assert all(studio.window.store.is_modified for studio in again)


def test_a_window_does_not_save_over_what_another_has_saved(studio, open_studio, tmp_path):
    save_as(studio, path := tmp_path / "shared.tokstudio")
    other = started(open_studio, path)
    for each, text in ((other, b"one"), (other, b"two"), (studio, b"late")):
        each.session.text.set(text)
        each.choose("File", "Save")
    assert "changed by another window" in studio.warning()
    settle(other)
    assert (finish(opening(path))[0].text, studio.window.store.is_modified, other.dialogs()) == (
        b"two",
        True,
        [],
    )


@only_posix
def test_a_full_disk_leaves_the_old_file_and_keeps_the_window_open(studio, tmp_path):
    save_as(studio, path := tmp_path / "p.tokstudio")
    stored = path.read_bytes()
    studio.session.text.set(os.urandom(10**6).hex().encode())
    with files_limited_to(500_000):
        studio.choose("File", "Save")
        assert "Cannot write" in studio.warning()
        assert not studio.window.close()
        assert "cannot be kept" in answer(studio, Answer.Cancel)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], stored)
    assert studio.window.close()
    assert finish(opening(Path(unclaimed_copies()[0].path)))[0].text == studio.session.text.data


@only_posix
def test_a_read_only_folder_is_named_and_the_work_stays(studio, tmp_path):
    tmp_path.chmod(0o555)
    # The superuser may write anywhere but in the kernel's own folders.
    folder = Path("/sys") if os.access(tmp_path, os.W_OK) else tmp_path
    studio.window.store.save(folder / "p.tokstudio")
    assert f"Cannot write {folder}" in studio.warning()
    assert (studio.window.store.is_modified, studio.window.store.home) == (True, None)


SAVING_FOR_EVER = """
import itertools
from tokstudio.warm_up.compiler import Compiler
from tokstudio.gui.app import MainWindow, Session, Settings, create_application
application = create_application()
window = MainWindow(Session(Settings.load(), Compiler([])))
for number in itertools.count():
    window.session.text.reset(b"%d\\n" % (number % 10) * 4_000_000)
    window.store.autosave_now()
    print(flush=True)
"""


@only_posix
def test_a_kill_while_saving_leaves_the_last_whole_copy(open_studio):
    with subprocess.Popen([sys.executable, "-c", SAVING_FOR_EVER], stdout=subprocess.PIPE) as child:
        try:
            assert child.stdout.readline()
            assert unclaimed_copies() == []
            while True:
                if list(paths.data_folder().glob("work/*/.*.tmp")):
                    child.send_signal(signal.SIGSTOP)
                    os.waitpid(child.pid, os.WUNTRACED)
                    if drafts := list(paths.data_folder().glob("work/*/.*.tmp")):
                        break
                    child.send_signal(signal.SIGCONT)
                assert child.poll() is None
        finally:
            child.kill()
    text = started(open_studio).session.text.data
    assert text == text[:2] * 4_000_000
    assert not drafts[0].exists()


def test_work_is_autosaved_without_being_asked(studio):
    studio.until(lambda: list(paths.data_folder().glob("work/*/*.tokstudio")))
    (copy,) = paths.data_folder().glob("work/*/*.tokstudio")
    assert finish(opening(copy))[0].corpus.sources[0].data == CORPUS.encode()


def test_damaged_settings_are_set_aside_and_their_prices_kept(settings_file):
    damaged = json.dumps({"theme": 3, "prices": {"gpt-4": {"price": "2.5"}}})
    settings_file.write_text(damaged)
    Settings.load().save()
    assert str(Settings.load().prices["gpt-4"].price) == "2.5"
    assert [path.read_text() for path in paths.config_folder().glob("settings-damaged-*")] == [damaged]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_with_a_byte_order_mark_are_read(settings_file, encoding):
    settings_file.write_text('{"folder": "语料"}', encoding)
    assert Settings.load().folder == "语料"
    assert list(paths.config_folder().glob("settings-damaged-*")) == []


@pytest.mark.parametrize(
    ("button", "text", "copies"),
    [(Answer.Yes, b"edited", 0), (Answer.No, b"saved", 1), (Answer.Discard, b"saved", 0)],
)
def test_an_unsaved_edit_is_offered_under_the_name_of_its_project(
    studio, open_studio, tmp_path, button, text, copies
):
    studio.session.text.set(b"saved")
    save_as(studio, path := tmp_path / "mine.tokstudio")
    studio.session.text.set(b"edited")
    studio.window.close()
    other = started(open_studio, path)
    other.window.projects.fill_recent_menu(menu := QMenu(other.window))
    assert menu.actions()[-1].text().startswith("mine, autosaved at")
    assert "“mine” has changes" in answer(other, button)
    settle(other)
    assert (other.session.text.data, len(unclaimed_copies())) == (text, copies)
    assert other.window.windowTitle() == f"mine{' •' * (text == b'edited')} – tokstudio"


def test_an_unchanged_project_leaves_no_working_copy_and_is_resumed(studio, open_studio, tmp_path):
    studio.window.store.autosave_now()
    save_as(studio, path := tmp_path / "mine.tokstudio")
    studio.window.close()
    for arguments in ([path], []):
        other = started(open_studio, *arguments)
        assert (other.window.windowTitle(), other.dialogs()) == ("mine – tokstudio", [])
        other.window.close()
    assert list(paths.data_folder().glob("work/*")) == []


@pytest.mark.parametrize("has_file", [True, False])
def test_saving_during_the_save_that_new_asked_for_saves_once(studio, tmp_path, has_file):
    path, store, notices = tmp_path / "p.tokstudio", studio.window.store, []
    if has_file:
        save_as(studio, path)
    studio.session.text.set(b"edited")
    studio.session.notified.connect(notices.append)
    store.save(None if has_file else path, store.begin_new)
    studio.window.projects.save()
    settle(studio)
    assert (studio.dialogs(), notices.count(f"Saved {path}"), store.home) == ([], 1, None)
    assert finish(opening(path))[0].text == b"edited"


def test_a_damaged_working_copy_is_set_aside_after_one_warning(studio, open_studio):
    studio.window.close()
    (copy,) = paths.data_folder().glob("work/*/*.tokstudio")
    copy.write_bytes(damaged := copy.read_bytes()[:100])
    first = started(open_studio)
    (kept,) = paths.data_folder().glob("work-damaged-*")
    assert str(kept) in first.warning()
    first.window.close()
    assert (kept.read_bytes(), started(open_studio).dialogs()) == (damaged, [])


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_error_is_shown_and_logged_and_the_window_lives_on(studio, caplog):
    reporter = ErrorReporter(studio.window)
    QTimer.singleShot(0, lambda: {}["<b>lost"])
    try:
        assert "KeyError('<b>lost')" in studio.warning()
    finally:
        reporter.close()
    assert "Traceback" in (paths.log_folder() / "tokstudio.log").read_text("utf-8")
    caplog.clear()
    assert studio.add("bpe").status is Status.READY


def test_new_asks_again_about_what_was_typed_while_it_saved(studio, tmp_path):
    save_as(studio, tmp_path / "p.tokstudio")
    studio.session.text.set(b"saved")
    studio.choose("File", "New")
    (question,) = studio.dialogs(QMessageBox)
    question.button(Answer.Save).click()
    studio.session.text.set(b"typed meanwhile")
    studio.until(lambda: studio.dialogs(QMessageBox))
    answer(studio, Answer.Cancel)
    assert studio.session.text.data == b"typed meanwhile"
