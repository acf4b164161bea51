import pytest

from tests.support.platforms import only_on_windows
from tokstudio import TokstudioError
from tokstudio.utils.text_files import read_text


def test_a_text_is_read_just_as_it_is(tmp_path):
    (path := tmp_path / "a.txt").write_bytes(b"a\r\nb\0")
    assert read_text(path, 100) == "a\r\nb\0"


def test_a_text_over_the_limit_is_refused(tmp_path):
    (path := tmp_path / "big.txt").write_bytes(b"a" * 1_000_001)
    with pytest.raises(TokstudioError, match=r"big\.txt is over the limit of 1 MB"):
        read_text(path, 1_000_000)


@only_on_windows
def test_a_path_that_is_too_long_is_not_just_called_missing(tmp_path):
    with pytest.raises(TokstudioError, match="too long for Windows"):
        read_text(tmp_path / ("x" * 200) / ("y" * 100), 100)
