import io
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pyarrow.parquet
import pytest

import tokstudio
from tests.support.pdfs import PASSWORD, SCAN, page, pdf
from tokstudio.cli.app import run
from tokstudio.corpus.corpus import Corpus, Reading
from tokstudio.corpus.documents import columns_of, open_document
from tokstudio.corpus.readers import word
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.text_files import OLD_OFFICE_SIGNATURE, read_text


def paragraph(text):
    return f"<p><pPr><tabs><tab/></tabs></pPr><r><t>{text}</t></r></p>"


def docx(**parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, xml in parts.items():
            namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
            archive.writestr(f"word/{name}.xml", f'<part xmlns="{namespace}">{xml}</part>')
    return data.getvalue()


TABLE = f"<tbl><tr><tc>{paragraph('单元格')}</tc></tr></tbl>"
BOX = f"<Choice>{paragraph('Box')}</Choice><Fallback>{paragraph('Box')}</Fallback>"
WORD = docx(
    footer1=paragraph("Foot"),
    footnotes=paragraph("Note"),
    document=paragraph("Body") + TABLE + BOX + "<del><delText>gone</delText></del>",
    header1=paragraph("Head"),
)
PAGE = """<!doctype html><title>T</title><style>p {}</style><script>if (a<b) "</p>"</script><!-- no -->
<p>A <b>mo</b>le\r\n  &amp; 鼹鼠<br>digs<ul><li>x<li>y</ul>
<table><tr><td>1<td>2<tr><td>3</table><pre>a\n  b</pre>"""
CELLS = [{"source": ["# T\n", "text"]}, {"source": "print(1)", "outputs": [{"y": float("nan")}]}]
DOCUMENTS = [
    (
        "pdf",
        "a.PDF",
        pdf(page("A mole", "di-", "gs."), "", page("你好", font="Han")),
        "A mole\ndigs.\n\n你好",
    ),
    ("docx", "a.docx", WORD, "Head\n\nBody\n\n单元格\n\nBox\n\nNote\n\nFoot"),
    ("html", "a.html", PAGE, "T\n\nA mole & 鼹鼠\ndigs\nx\ny\n\n1\t2\n3\n\na\n  b"),
    ("html", "a.htm", '<meta charset="gb2312"><p>你好𠀀'.encode("gb18030"), "你好𠀀"),
    ("notebook", "a.ipynb", json.dumps({"nbformat": 4, "cells": CELLS}), "# T\ntext\n\nprint(1)"),
    ("notebook", "a.ipynb", '{"nbformat": 3, "worksheets": [{"cells": [{"input": ["a"]}]}]}', "a"),
    ("csv", "a.csv", 'id;Text\r\n1;"a;b"\r\n', "a;b"),
]


@pytest.mark.filterwarnings("ignore:The outputs")
@pytest.mark.parametrize(("kind", "name", "content", "text"), DOCUMENTS, ids=[each[1] for each in DOCUMENTS])
def test_a_document_gives_its_text_to_counting_and_on_request_to_a_corpus(file, kind, name, content, text):
    path, other = file(name, content), file("other.txt", "other")
    document = open_document(path)
    assert (document.kind, "".join(chunk.text for chunk in document.chunks())) == (kind, text)
    corpus = Corpus.of(path.parent, Reading(read_as=kind))
    assert "".join(chunk.text for source in corpus.sources for chunk in source.chunks()) == text
    assert corpus.left_out == (other,)


def test_by_default_a_corpus_reads_markup_as_it_is_and_leaves_a_pdf_out(file, tmp_path):
    file("a.html", PAGE)
    left_out = file("a.pdf", pdf(page("a")))
    corpus = Corpus.of(tmp_path)
    assert "".join(chunk.text for source in corpus.sources for chunk in source.chunks()) == PAGE
    assert corpus.left_out == (left_out,)


UNREADABLE = [
    ("a.pdf", pdf(SCAN, SCAN), "is scanned"),
    ("a.pdf", pdf(""), "has no text"),
    ("a.pdf", pdf(page("a"), trailer=PASSWORD), "is encrypted"),
    ("a.pdf", pdf(page("a"))[:90], "is damaged"),
    ("a.pdf", "<html>", "not a PDF"),
    ("a.docx", WORD[:-40], "is damaged"),
    ("a.docx", docx(document="<p>"), "is damaged"),
    ("a.docx", docx(other=""), "not a Word document"),
    (
        "a.docx",
        OLD_OFFICE_SIGNATURE + bytes(500) + "EncryptedPackage".encode("utf-16le"),
        "a.docx is encrypted",
    ),
    ("a.doc", OLD_OFFICE_SIGNATURE + bytes(500), "old Office format"),
    ("a.ipynb", '{"cells": [', "is damaged"),
    ("a.ipynb", "[]", "not a Jupyter notebook"),
    ("a.webp", b"RIFF\xff\0\0\0WEBP", "an image"),
    ("a.mp4", b"\0\0\0\x18ftypmp42", "audio or video"),
    ("a.7z", b"7z\xbc\xaf\x27\x1c", "an archive"),
    ("a.zip", WORD, "zip archive"),
    ("a.so", b"\x7fELF\x02\0\xff\xfe", "binary file"),
    ("a.txt", "你好".encode("gbk"), "another encoding"),
    ("a.txt", "", "is empty"),
]


@pytest.mark.parametrize(("name", "content", "reason"), UNREADABLE, ids=[each[2] for each in UNREADABLE])
def test_an_unreadable_file_gets_its_true_reason(file, name, content, reason):
    with pytest.raises(TokstudioError, match=reason):
        open_document(file(name, content)).text(100)


def test_a_document_opened_as_text_is_named_and_not_blamed_on_its_encoding(file):
    for name, content, reason in [("a", pdf(""), "is a PDF"), ("a.docx", WORD, "is a Word document")]:
        with pytest.raises(TokstudioError, match=reason):
            read_text(file(name, content), 10**6)


def test_scanned_pages_among_others_are_named(file, tmp_path, capsys):
    path = file("a.pdf", pdf(page("aaa"), SCAN, "", SCAN))
    document = open_document(path)
    assert document.text(100) == "aaa"
    assert list(map(str, document.notes)) == ["a.pdf has scanned pages, which give no text (2 of 4): 2, 4."]
    with pytest.warns(UserWarning, match="scanned pages"):
        tokenizer = tokstudio.train(path, "byte-bpe", 257, read_as="pdf")
    assert len(tokenizer.encode("aa").ids) == 1
    tokstudio.export(tokenizer, model := tmp_path / "model.json")
    assert run(["compare", "-t", str(model), str(path), "--read-as", "pdf"]) == 0
    assert capsys.readouterr().err.count("scanned pages") == 1


def test_pdfs_can_be_read_on_several_threads(file):
    path = file("a.pdf", pdf(*[page("mole")] * 20))
    with ThreadPoolExecutor(4) as threads:
        texts = set(threads.map(lambda _: open_document(path).text(1000), range(20)))
    assert texts == {"\n\n".join(["mole"] * 20)}


def test_a_word_file_that_unpacks_to_too_much_is_refused(file, monkeypatch):
    monkeypatch.setattr(word, "LARGEST_XML", 10**6)
    with pytest.raises(TokstudioError, match="limit of 1 MB"):
        open_document(file("a.docx", docx(document=" " * 10**6))).text(100)


def test_a_chosen_column_gives_one_document_for_each_record(file, tmp_path):
    rows = [{"q": "一", "a": "one"}, {"q": "二", "a": "two"}]
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), parquet := tmp_path / "a.parquet")
    lines = file("a.jsonl", "\n".join(map(json.dumps, rows)))
    for path in (parquet, lines, file("a.json", json.dumps(rows)), file("a.tsv", "q\ta\n一\tone\n二\ttwo")):
        assert columns_of(path) == ["q", "a"]
        assert open_document(path, field="A").text(100) == "one\ntwo\n"
    for path, is_records, note in [
        (lines, False, "is read whole"),
        (file("b.csv", "q,text\na,b"), True, "Only “text”"),
    ]:
        document = open_document(path)
        document.text(100)
        assert document.is_records == is_records
        assert note in str(*document.notes)
    with pytest.raises(TokstudioError, match="fields are: q, a"):
        open_document(lines, field="b").text(100)
    assert open_document(file("package.json", '{"text": "x"}'), field="a").text(100) == '{"text": "x"}'
    chat = file("chat.jsonl", '{"messages": [{"content": "a"}, {"content": "b"}]}')
    assert [chunk[:2] for chunk in open_document(chat).chunks()] == [("a\nb", True)]
