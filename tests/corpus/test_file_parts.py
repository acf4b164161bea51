import gzip
import json
import random

import pyarrow
import pyarrow.parquet
import pytest

from tokstudio.corpus.file_parts import divided
from tokstudio.corpus.files import SourceFile
from tokstudio.utils.errors import TokstudioError

_RANDOM = random.Random(0)
_WORDS = ["low ", "lower ", "我爱你，", "é\r\n", "}\n{", '"', "12 ", "😀"]
TEXTS = ["".join(_RANDOM.choices(_WORDS, k=_RANDOM.randrange(80))) for _ in range(300)]
RECORDS = [{"id": "a", "Text": text} for text in TEXTS]
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)


def documents(sources):
    found = [""]
    for chunk in (chunk for source in sources for chunk in source.chunks()):
        found[-1] += chunk.text
        found += [""] * chunk.ends_document
    return found


def parts_of(path, can_cut=lambda before, after: True, encoding="utf-8"):
    file = SourceFile.at(path, encoding)
    parts = divided(file, 4000, can_cut)
    assert documents(parts) == documents([file])
    assert sum(part.size for part in parts) == file.size
    return parts


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "\ufeff" + "".join(TEXTS)),
        ("chinese.txt", "我爱你，我爱学习。" * 3000),
        ("a.jsonl", LINES),
        ("windows.jsonl", "\ufeff" + LINES.replace("\n", "\r\n\r\n")),
        ("indented.json", "\n".join(json.dumps(record, indent=0) for record in RECORDS)),
        ("raw-line-ends.jsonl", LINES.replace("\\n", "\n")),
    ],
    ids=["text", "chinese", "lines", "windows", "indented", "raw"],
)
def test_the_parts_of_a_file_give_its_documents(tmp_path, name, text):
    (path := tmp_path / name).write_bytes(text.encode())
    assert len(parts_of(path)) > 5


def test_parquet_is_divided_by_row_group(tmp_path):
    path = tmp_path / "a.parquet"
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(RECORDS), path, row_group_size=20)
    assert len(parts_of(path)) > 3


def test_files_that_cannot_be_divided_stay_whole(tmp_path):
    files = {
        "a.jsonl.gz": gzip.compress(LINES.encode()),
        "compressed.txt": gzip.compress(LINES.encode()),
        "array.json": json.dumps(RECORDS, indent=0).encode(),
        "utf-16.txt": "".join(TEXTS).encode("utf-16"),
    }
    for name, data in files.items():
        (path := tmp_path / name).write_bytes(data)
        assert len(parts_of(path)) == 1
    path.write_bytes("".join(TEXTS).encode("gb18030"))
    assert len(parts_of(path, encoding="gb18030")) == 1
    path.write_bytes("".join(TEXTS).encode())
    assert len(parts_of(path, None)) == len(parts_of(path, lambda before, after: False)) == 1


def test_a_fault_in_a_part_says_where_its_lines_are_counted_from(tmp_path):
    (path := tmp_path / "a.jsonl").write_bytes(LINES.encode() + b"{broken\n")
    last = divided(SourceFile.at(path), 4000)[-1]
    line = LINES.encode()[last.start :].count(b"\n") + 1
    with pytest.raises(TokstudioError, match=f"Line {line} of a.jsonl .* from byte {last.start:,} "):
        list(last.chunks())
