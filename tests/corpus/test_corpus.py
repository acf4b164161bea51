import bz2
import codecs
import gzip
import lzma
import os
import sys
import threading

import pytest

from tests.support.slices import slices_of
from tokstudio import TokstudioError
from tokstudio.corpus.corpus import Corpus, Reading
from tokstudio.utils.text_files import CHUNK_SIZE
from tokstudio.utils.utf8 import SEPARATOR

TEXT = "low lower\n\n你好 👋🏻 café\n" * 3
SAVED = {
    "plain": TEXT.encode(),
    "utf-8 mark": TEXT.encode("utf-8-sig"),
    "utf-16le": codecs.BOM_UTF16_LE + TEXT.encode("utf-16le"),
    "utf-16be": codecs.BOM_UTF16_BE + TEXT.encode("utf-16be"),
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "gzip": gzip.compress(TEXT.encode()),
    "bzip2": bz2.compress(TEXT.encode()),
    "xz": lzma.compress(TEXT.encode()),
    "gzip of utf-16 with crlf": gzip.compress(TEXT.replace("\n", "\r\n").encode("utf-16")),
}
LEGACY = {"gb18030": "你好世界", "big5": "繁體中文", "shift_jis": "こんにちは", "windows-1252": "café “x”"}


def documents_of(given, **settings):
    corpus = Corpus.of(given, Reading(**settings))
    data = b"".join(chunk for source in corpus.parts() for chunk, *_ in corpus.encoded(source))
    return [document.decode() for document in data.split(SEPARATOR)[:-1]]


def saved(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


@pytest.mark.parametrize("size", [None, 1, 5])
@pytest.mark.parametrize("how", SAVED)
def test_a_corpus_is_the_same_however_it_was_saved(tmp_path, how, size):
    with slices_of(size):
        assert documents_of(saved(tmp_path / "corpus.txt", SAVED[how])) == [TEXT]


def test_crlf_can_be_kept(tmp_path):
    assert documents_of(saved(tmp_path / "a.txt", b"a\r\nb\r"), keep_crlf=True) == ["a\r\nb\r"]


def test_a_line_end_does_not_reach_across_documents():
    assert documents_of(["a\r", "\nb\r\n"]) == ["a\n", "\nb\n"]


@pytest.mark.parametrize("encoding", LEGACY)
def test_a_legacy_encoding_is_reported_with_its_line_and_then_works_when_chosen(tmp_path, encoding):
    text = f"one\ntwo\n{LEGACY[encoding]}\n"
    path = saved(tmp_path / "old.txt", text.encode(encoding))
    with pytest.raises(TokstudioError, match=rf"old\.txt is not utf-8 text at line 3\..*{encoding}"):
        documents_of(path)
    assert documents_of(path, encoding=encoding) == [text]


def test_a_bad_byte_far_into_a_file_is_named_by_its_line(tmp_path):
    with pytest.raises(TokstudioError, match="line 200,001"):
        documents_of(saved(tmp_path / "a.txt", b"word\n" * 200_000 + b"\xe9 \n"))


def test_a_wrongly_chosen_encoding_is_named_as_the_user_named_it(tmp_path):
    with pytest.raises(TokstudioError, match="is not windows-1252 text"):
        documents_of(saved(tmp_path / "a.txt", b"caf\x81"), encoding="windows-1252")


def test_an_unknown_encoding_is_answered_with_some_known_ones(tmp_path):
    with pytest.raises(TokstudioError, match=r"klingon.*gb18030"):
        documents_of(saved(tmp_path / "a.txt", b"a"), encoding="klingon")


def test_utf16_without_its_mark_is_not_silently_misread(tmp_path):
    path = saved(tmp_path / "a.txt", "low lower".encode("utf-16le"))
    with pytest.raises(TokstudioError, match="utf-16le"):
        documents_of(path)
    assert documents_of(path, encoding="utf-16le") == ["low lower"]


@pytest.mark.parametrize("damage", ["cut off", "garbled"])
@pytest.mark.parametrize("how", ["gzip", "bzip2", "xz"])
def test_a_damaged_archive_is_named(tmp_path, how, damage):
    content = SAVED[how][:30] + (b"" if damage == "cut off" else b"\xff" * 200)
    with pytest.raises(TokstudioError, match=r"broken\.txt"):
        documents_of(saved(tmp_path / "broken.txt", content))


@pytest.mark.parametrize("content", [b"\x1f\x8b\x08" + bytes(7), b"\x28\xb5\x2f\xfd"], ids=["gzip", "zstd"])
def test_an_archive_with_only_garbage_after_its_header_is_named(tmp_path, content):
    with pytest.raises(TokstudioError, match=r"Cannot read .*broken\.txt"):
        documents_of(saved(tmp_path / "broken.txt", content + b"\xff" * 200))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(TokstudioError, match=r"Cannot read .*absent\.txt"):
        Corpus.of(tmp_path / "absent.txt")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_corpus_can_come_through_a_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_bytes, args=[SAVED["gzip"]], daemon=True).start()
    assert documents_of(pipe) == [TEXT]


def test_a_big_file_is_read_in_chunks_with_rising_progress(tmp_path):
    corpus = Corpus.of(saved(tmp_path / "big.txt", b"word " * CHUNK_SIZE))
    chunks, done, _ = zip(*corpus.encoded(corpus.sources[-1]), strict=True)
    assert max(map(len, chunks)) <= 2 * CHUNK_SIZE
    assert list(done) == sorted(done)
    assert done[0] < done[-1] == corpus.size


def test_pasted_text_comes_first_and_then_the_files_as_listed(tmp_path):
    first, second = saved(tmp_path / "z.txt", b"z"), saved(tmp_path / "a.txt", b"")
    assert documents_of([first, "pasted", second, "more"]) == ["pasted", "more", "z", ""]


def test_a_folder_is_read_by_sorted_path_and_what_is_not_text_is_listed(tmp_path):
    for name in ("b.txt", "a/z.md", "a/b", "photo.PNG", "paper.pdf", ".git/config"):
        saved(tmp_path / name, name.encode())
    assert documents_of(tmp_path) == ["a/b", "a/z.md", "b.txt"]
    assert [path.name for path in Corpus.of(tmp_path).left_out] == [".git", "paper.pdf", "photo.PNG"]


def test_a_folder_is_read_alike_on_every_system(tmp_path):
    for name in ("a.txt", "B.txt", "_c.txt", "desktop.ini"):
        saved(tmp_path / name, name.encode())
    assert documents_of(tmp_path) == ["B.txt", "_c.txt", "a.txt"]


@pytest.mark.parametrize("read_as", [None, "csv"])
def test_a_row_of_a_single_column_is_not_taken_for_the_header(tmp_path, read_as):
    path = saved(tmp_path / "a.csv", b'Text\r\nIt digs; it sleeps.\r\n"low, lower"\r\n')
    assert documents_of(path, read_as=read_as) == ["It digs; it sleeps.", "low, lower"]


@pytest.mark.parametrize("title", [b"A\fB", b"Text"])
def test_a_title_above_the_header_costs_no_row(tmp_path, title):
    assert documents_of(saved(tmp_path / "a.csv", title + b"\nid,text\n1,low\n2,high\n")) == ["low", "high"]


def test_a_folder_that_links_to_itself_is_read_once(tmp_path):
    saved(tmp_path / "a.txt", b"a")
    if sys.platform == "win32":  # Unlike a symbolic link, a junction needs no privilege.
        try:
            pytest.importorskip("_winapi").CreateJunction(str(tmp_path), str(tmp_path / "again"))
        except OSError:
            pytest.skip("This file system has no junctions, as under Wine.")
    else:
        (tmp_path / "again").symlink_to(tmp_path)
    assert documents_of(tmp_path) == ["a"]


def test_a_str_that_names_a_file_is_not_taken_for_text(tmp_path):
    name = str(saved(tmp_path / "a.txt", b"a"))
    with pytest.raises(TokstudioError, match=r"Path\(\.\.\.\).*\[text\]"):
        Corpus.of(name)
    with pytest.warns(UserWarning, match="used as text"):
        assert documents_of([name]) == [name]


@pytest.mark.parametrize("text", ["x" * 5000, "a\0b"], ids=["long", "nul"])
def test_a_str_that_no_file_could_be_called_is_text(text):
    assert documents_of(text) == [text]


def test_a_word_that_is_counted_zero_times_is_not_in_the_corpus():
    assert documents_of({"a": 2, "b": 0}) == ["a"]


@pytest.mark.parametrize("counts", [{"a": -1}, {"a": 1.5}, {"a": "2"}, {1: 1}, {"a": 10**30}], ids=str)
def test_a_bad_word_count_is_named(counts):
    with pytest.raises(TokstudioError, match="Word counts"):
        Corpus.of(counts)


def test_word_counts_too_large_to_add_up_are_refused():
    with pytest.raises(TokstudioError, match="Word counts"):
        Corpus.of({"ab" * 10_000: 10**15})


@pytest.mark.parametrize("given", [b"bytes", [b"bytes"], 7, None, [["nested"]]], ids=str)
def test_what_is_no_corpus_gets_a_plain_message(given):
    with pytest.raises(TokstudioError, match="texts or Paths"):
        Corpus.of(given)
