import math

import pytest

import tokstudio
from tokstudio.analysis.composition import PieceClassifier
from tokstudio.analysis.curves import run_curves
from tokstudio.tokenizer.vocabulary import Notation, Vocabulary
from tokstudio.utils.progress import finish

pytestmark = pytest.mark.filterwarnings("ignore:Training stopped at")

TEXT = "the lower tower is slower than the newest, and the widest 2024\n分词器把句子切成小块，句子。\n" * 5
TEXT += "th " + "then there they " * 9


def composition_of(tokenizer):
    return finish(PieceClassifier(tokenizer.history.words).of_run(tokenizer.history))


def groups_of(composition, breakdown):
    pieces = map(composition.vocabulary.readable, composition.order.tolist())
    return {piece: breakdown.names[group] for piece, group in zip(pieces, breakdown.groups, strict=True)}


@pytest.mark.parametrize("algorithm", ["byte-bpe", "bpe", "wordpiece", "unigram", "word", "character"])
def test_the_first_pieces_in_order_are_the_vocabulary_at_each_size(algorithm):
    tokenizer = tokstudio.train([TEXT], algorithm, 330)
    composition, history = composition_of(tokenizer), tokenizer.history
    for size in range(history.smallest, history.largest + 1):
        pieces = {composition.vocabulary.pieces[each] for each in composition.order[:size]}
        assert pieces == set(history.model_at(size).vocabulary.pieces)
        assert composition.by_kind.counts_at(size).sum() == size


@pytest.mark.parametrize(
    ("notation", "kinds"),
    [
        (
            Notation.METASPACE,
            {
                "<0x41>": "Bytes",
                "▁t": "Characters",
                "句": "Characters",
                "▁th": "Word parts",
                "lower": "Word parts",
                "▁lower": "Whole words",
                "句子": "Whole words",
                "▁the▁lower": "Several words",
                "2024": "Other",
            },
        ),
        (Notation.END_MARK, {"lower</w>": "Whole words", "lower": "Word parts", "est</w>": "Word parts"}),
        (Notation.CONTINUATION, {"lower": "Whole words", "##lower": "Word parts", "##r": "Characters"}),
    ],
)
def test_pieces_are_sorted_by_kind(notation, kinds):
    words = tokstudio.train([TEXT], "word", 100).history.words
    composition = finish(PieceClassifier(words).of_vocabulary(Vocabulary(tuple(kinds), notation)))
    assert groups_of(composition, composition.by_kind) == kinds


@pytest.mark.parametrize(
    ("pieces", "size"),
    [("甲 甲乙 乙甲 乙 a 乙乙 甲甲", 6), ("甲 乙 甲乙 乙甲", None), ("a b", None)],
)
def test_chinese_words_overtake_where_they_take_the_lead_for_good(pieces, size):
    composition = finish(PieceClassifier().of_vocabulary(Vocabulary(tuple(pieces.split()), Notation.PLAIN)))
    assert composition.chinese_words_overtake_at() == size


def test_the_rarest_scripts_count_as_other():
    vocabulary = Vocabulary(("a", "b", "c", "д", "ж", "α", "あ"), Notation.PLAIN)
    composition = finish(PieceClassifier().of_vocabulary(vocabulary))
    groups = groups_of(composition, composition.by_script.limited_to(3))
    assert list(groups.values()) == ["Latin"] * 3 + ["Cyrillic"] * 2 + ["Other"] * 2


@pytest.mark.parametrize("algorithm", ["byte-bpe", "bpe", "wordpiece", "unigram", "word", "character"])
@pytest.mark.parametrize("text", ["the lower tower", "the ß tower"])
def test_a_curve_is_lossy_at_the_sizes_that_give_unknown_tokens(algorithm, text):
    history = tokstudio.train([TEXT], algorithm, 330).history
    curves = finish(run_curves(history, text.encode()))
    for curve, measured in ((curves.text_compression, text), (curves.corpus_compression, TEXT)):
        edge = [] if math.isinf(curve.lossless_from) else [curve.lossless_from - 1, curve.lossless_from]
        for size in {history.smallest, history.largest, *(max(history.smallest, each) for each in edge)}:
            tokenizer = tokstudio.Tokenizer.trained(algorithm, history, size)
            has_unknown = tokenizer.vocabulary.unknown_id in tokenizer.encode(measured).ids
            assert curve.is_lossy_at(size) == has_unknown, size
