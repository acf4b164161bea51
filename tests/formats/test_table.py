import csv
import json
from collections import Counter

import pytest

import tokstudio
from tests.support.recipes import DEFAULTS, Setup
from tests.support.texts import PROSE


def rows_of(model, path):
    tokstudio.export(model, path)
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


@pytest.mark.parametrize("setup", DEFAULTS, ids=str)
def test_the_table_has_each_piece_with_its_frequency_in_the_corpus(setup, tmp_path):
    model = setup.train([PROSE])
    tokstudio.export(model, tmp_path / "table.json", format="table")
    used = Counter(model.encode(PROSE).ids)
    rows = json.loads((tmp_path / "table.json").read_bytes())
    expected = [(place, piece, used[place]) for place, piece in enumerate(model.vocabulary.pieces)]
    assert [(row["id"], row["piece"], row["frequency"]) for row in rows] == expected


def test_a_spreadsheet_shows_pieces_that_look_like_formulas_as_text(tmp_path):
    rows = rows_of(Setup("word").train("=1+1 +x -2 @a '=b a=b"), tmp_path / "table.csv")
    assert [row["piece"] for row in rows[1:]] == ["'=1+1", "'+x", "'-2", "'@a", "''=b", "a=b"]


def test_pieces_that_hold_line_ends_commas_and_quotes_keep_to_their_rows(tmp_path):
    rows = rows_of(Setup("character").train('\n,"\t 你\0'), tmp_path / "table.csv")
    assert [bytes.fromhex(row["bytes"]).decode() for row in rows] == ["[UNK]", *'\n,"\t 你\0']
    assert [row["piece"] for row in rows[1:4]] == [*'\n,"']
