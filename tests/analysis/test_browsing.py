import numpy as np
import pytest

import tokstudio
from tokstudio.analysis.vocabulary_browser import (
    SCRIPTS,
    Browser,
    Filter,
    frequency_histogram,
    length_histogram,
)
from tokstudio.corpus.corpus import Corpus
from tokstudio.utils.progress import finish

pytestmark = pytest.mark.filterwarnings("ignore:Training stopped")


@pytest.mark.parametrize(
    ("wanted", "pieces"),
    [
        (Filter(), "[UNK] Low 北京 lowest 42"),
        (Filter(search="LOW"), "Low lowest"),
        (Filter(search="3"), "lowest"),
        (Filter(script=SCRIPTS.index("Han")), "北京"),
        (Filter(script=SCRIPTS.index("Digits")), "42"),
        (Filter(only_unused=True), "[UNK] Low lowest"),
        (Filter(order="length", is_descending=True), "lowest [UNK] Low 北京 42"),
        (Filter(order="frequency", is_descending=True), "42 北京 [UNK] Low lowest"),
        (Filter(is_shared=True), "[UNK] lowest"),
        (Filter(is_shared=False), "Low 北京 42"),
    ],
)
def test_pieces_are_searched_filtered_and_sorted(wanted, pieces):
    own, other = tokstudio.train("Low 北京 lowest 42", "word"), tokstudio.train({"lowest": 2}, "wordpiece")
    selection = finish(Browser().select(own, Corpus.of(["42 42 北京"]), other, wanted))
    assert [own.vocabulary.pieces[place] for place in selection.ids] == pieces.split()


def test_histograms_count_every_piece_once():
    assert length_histogram(np.array([1, 1, 3, 12, 40])).counts == [2, 0, 1, *[0] * 8, 2]
    assert frequency_histogram(np.array([0, 1, 9, 10, 999])) == (["0", "1+", "10+", "100+"], [1, 2, 1, 1])
