import os
import stat
import subprocess
import sys
import threading

import pytest

from tests.support.platforms import needs_named_pipes, needs_symlinks, only_on_windows
from tokstudio import TokstudioError
from tokstudio.utils.atomic_files import write_files, writing_new_folder
from tokstudio.utils.progress import finish

KILLED_WHILE_WRITING = """
import os, pathlib, sys
from tokstudio.utils.atomic_files import write_files
os.fsync = lambda _: os._exit(1)
write_files({pathlib.Path(sys.argv[1]): b"lost"})
"""


def test_ctrl_c_while_writing_leaves_no_draft(tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_files({tmp_path / "a": b"new"})
    assert list(tmp_path.iterdir()) == []


def test_the_draft_of_a_killed_process_is_removed_by_the_next_write(tmp_path):
    subprocess.call([sys.executable, "-c", KILLED_WHILE_WRITING, path := tmp_path / "a"])
    assert [draft.suffix for draft in tmp_path.iterdir()] == [".tmp"]
    write_files({path: b"new"})
    assert list(tmp_path.iterdir()) == [path]


def test_two_writers_of_one_file_both_succeed(tmp_path, monkeypatch):
    def write_meanwhile(_):
        monkeypatch.setattr(os, "fsync", fsync)
        write_files({path: b"first"})

    path, fsync = tmp_path / "a", os.fsync
    monkeypatch.setattr(os, "fsync", write_meanwhile)
    write_files({path: b"last"})
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"last")


def test_writing_again_keeps_the_files_mode_and_leaves_no_temporary_file(tmp_path):
    (path := tmp_path / "a").write_bytes(b"old")
    path.chmod(0o640)
    mode = path.stat().st_mode
    write_files({path: b"new"})
    assert (path.read_bytes(), path.stat().st_mode, list(tmp_path.iterdir())) == (b"new", mode, [path])


@pytest.mark.parametrize("second", ["absent/b", "folder", "a/b", "x" * 300], ids=lambda name: name[:9])
def test_when_one_file_cannot_be_written_all_stay_as_they_were(tmp_path, second):
    (first := tmp_path / "a").write_bytes(b"old")
    (tmp_path / "folder").mkdir()
    with pytest.raises(TokstudioError, match=f"Cannot write .*{second[-1]}: "):
        write_files({first: b"new", tmp_path / second: b"new"})
    assert first.read_bytes() == b"old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "folder"]


@needs_symlinks
def test_a_link_to_itself_cannot_be_written(tmp_path):
    (first := tmp_path / "a").write_bytes(b"old")
    (loop := tmp_path / "loop").symlink_to("loop")
    with pytest.raises(TokstudioError, match=r"Cannot write .*loop: "):
        write_files({first: b"new", loop: b"new"})
    assert (first.read_bytes(), sorted(tmp_path.iterdir())) == (b"old", [first, loop])


@needs_symlinks
def test_writing_through_a_link_keeps_the_link(tmp_path):
    (target := tmp_path / "target").write_bytes(b"old")
    (link := tmp_path / "link").symlink_to(target)
    write_files({link: b"new"})
    assert link.is_symlink()
    assert target.read_bytes() == b"new"


@needs_named_pipes
def test_a_pipe_or_device_is_never_replaced_by_a_file(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    try:
        with pytest.raises(TokstudioError, match="not an ordinary file"):
            write_files({pipe: b"new"})
    finally:
        os.close(reader)
    assert stat.S_ISFIFO(pipe.stat().st_mode)


@only_on_windows
def test_a_file_that_is_open_elsewhere_is_named_and_none_is_replaced(tmp_path):
    first, second = tmp_path / "a", tmp_path / "b"
    write_files({first: b"old", second: b"old"})
    with second.open("rb"), pytest.raises(TokstudioError, match="b: another program has it open"):
        write_files({first: b"new", second: b"new"})
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old", b"old"]


def test_a_file_that_is_open_for_a_moment_is_replaced(tmp_path):
    (path := tmp_path / "a").write_bytes(b"old")
    closing = threading.Timer(0.03, path.open("rb").close)
    closing.start()
    write_files({path: b"new"})
    closing.join()
    assert path.read_bytes() == b"new"


def test_a_new_folder_takes_the_place_of_an_empty_one_only(tmp_path):
    (folder := tmp_path / "parts").mkdir()
    finish(writing_new_folder(folder, [("a", b"first")], 1))
    with pytest.raises(TokstudioError, match=r"Cannot write .*parts"):
        finish(writing_new_folder(folder, [("a", b"second")], 1))
    assert (list(tmp_path.iterdir()), (folder / "a").read_bytes()) == ([folder], b"first")
