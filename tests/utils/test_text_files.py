import os
import stat

import pytest

from tokstudio import TokstudioError
from tokstudio.utils.atomic_files import write_files
from tokstudio.utils.text_files import read_text


def test_a_text_is_read_just_as_it_is(tmp_path):
    (path := tmp_path / "a.txt").write_bytes(b"a\r\nb\0")
    assert read_text(path, 100) == "a\r\nb\0"


def test_a_text_over_the_limit_is_refused(tmp_path):
    (path := tmp_path / "big.txt").write_bytes(b"a" * 1_000_001)
    with pytest.raises(TokstudioError, match=r"big\.txt is over the limit of 1 MB"):
        read_text(path, 1_000_000)


def test_writing_again_keeps_the_files_mode_and_leaves_no_temporary_file(tmp_path):
    (path := tmp_path / "a").write_bytes(b"old")
    path.chmod(0o640)
    mode = path.stat().st_mode
    write_files({path: b"new"})
    assert (path.read_bytes(), path.stat().st_mode, list(tmp_path.iterdir())) == (b"new", mode, [path])


@pytest.mark.parametrize(
    "second", ["absent/b", "folder", "a/b", "loop", "x" * 300], ids=lambda name: name[:9]
)
def test_when_one_file_cannot_be_written_all_stay_as_they_were(tmp_path, second):
    (first := tmp_path / "a").write_bytes(b"old")
    (tmp_path / "folder").mkdir()
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(TokstudioError, match=f"Cannot write .*{second[-1]}: "):
        write_files({first: b"new", tmp_path / second: b"new"})
    assert first.read_bytes() == b"old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "folder", "loop"]


def test_writing_through_a_link_keeps_the_link(tmp_path):
    (target := tmp_path / "target").write_bytes(b"old")
    (link := tmp_path / "link").symlink_to(target)
    write_files({link: b"new"})
    assert link.is_symlink()
    assert target.read_bytes() == b"new"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_or_device_is_never_replaced_by_a_file(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    try:
        with pytest.raises(TokstudioError, match="not an ordinary file"):
            write_files({pipe: b"new"})
    finally:
        os.close(reader)
    assert stat.S_ISFIFO(pipe.stat().st_mode)
