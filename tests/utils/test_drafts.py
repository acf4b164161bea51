import os
import subprocess
import sys

import pytest

from tokstudio.utils.atomic_files import write_files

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
