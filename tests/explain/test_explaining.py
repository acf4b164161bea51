import math

import pytest
import tokenizers

import tokstudio
from tests.support.texts import CORPUS, PROSE, TRICKY
from tokstudio.explain.why_this_token import Lattice, Matches, MergeTrees, explaining
from tokstudio.trainers import ALGORITHMS
from tokstudio.utils.progress import finish

pytestmark = pytest.mark.filterwarnings("ignore:Training stopped")
HUGS = {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}


def why(tokenizer, text, index=0, **options):
    return finish(explaining(tokenizer, tokenizer.encode(text, **options), index))


def merges_in(node):
    return [*(merge for part in node.parts for merge in merges_in(part)), node] if node.parts else []


def test_bpe_shows_only_the_chosen_tokens_merges_in_the_order_in_which_they_applied():
    model = tokstudio.train({"low": 5, "lower": 2, "newest": 6, "widest": 3}, "bpe", merges=10)
    trees = why(model, "a lowest b", 3).details
    merges = sorted((node.order, node.rank, node.piece) for tree in trees.tokens for node in merges_in(tree))
    assert merges == [(1, 0, "es"), (2, 1, "est"), (3, 2, "est</w>")]
    assert [tree.piece for tree in trees.tokens] == ["low", "est</w>"]


def test_wordpiece_shows_each_attempt():
    model = tokstudio.train(["low lower lowest"], "wordpiece")
    assert why(model, "lowest", 1).details.attempts == [
        [("lowest", False), ("lowes", False), ("lowe", True)],
        [("##st", False), ("##s", True)],
        [("##t", True)],
    ]
    assert str(why(model, "lowx").sentence) == "Not even ##x is in the vocabulary, so all of lowx is unknown."
    assert "over 100" in str(why(model, "l" * 101).sentence)


def test_unigram_shows_the_lattice_and_a_tie_as_a_tie():
    model = tokstudio.train(HUGS, "unigram", 100, textbook=True)
    lattice = why(model, "unhug").details
    assert [edge.piece for edge in lattice.edges] == ["u", "un", "n", "h", "hu", "u", "hug", "ug", "g"]
    assert (math.exp(lattice.segmentations[0][0]), lattice.segmentations[0][1]) == (
        pytest.approx(0.0054422, abs=1e-7),
        ["un", "hug"],
    )
    assert "p ug ties" in str(why(model, "pug").sentence)


def test_the_viterbi_table_holds_the_best_segmentation_up_to_each_position():
    lattice = why(tokstudio.train(HUGS, "unigram", 100, textbook=True), "unhug", 1).details
    assert [row.pieces for row in lattice.viterbi] == [
        ["u"],
        ["un"],
        ["un", "h"],
        ["un", "hu"],
        ["un", "hug"],
    ]
    assert [math.exp(row.last_score) * 210 for row in lattice.viterbi] == pytest.approx([36, 16, 15, 15, 15])
    assert [math.exp(row.score_before) * 210 for row in lattice.viterbi] == pytest.approx(
        [210, 210, 16, 16, 16]
    )
    assert lattice.asked == 2


@pytest.mark.parametrize(
    "name", [*ALGORITHMS, "cl100k", "llama3", "mistral", "gpt-2", "bert-base-uncased", "t5", "t5-spiece"]
)
def test_every_explanation_arrives_at_the_real_token(name, real_tokenizer):
    tokenizer = tokstudio.train(CORPUS, name, 700) if name in ALGORITHMS else real_tokenizer(name)
    tokens, detailed = tokenizer.encode(PROSE + TRICKY[-60:], special=True, add_special=True), 0
    for index in range(0, len(tokens), 3):
        sentence, details = finish(explaining(tokenizer, tokens, index))
        assert str(sentence).endswith(".")
        if isinstance(details, MergeTrees):
            assert details.tokens[details.asked].piece == tokens.vocabulary.readable(tokens.ids[index])
            assert "no merge leads" not in str(sentence)
        elif isinstance(details, Matches) and tokens.ids[index] != tokens.vocabulary.unknown_id:
            assert (tokens.pieces[index], True) in [row[-1] for row in details.attempts]
        elif isinstance(details, Lattice) and not tokens.pieces[index].startswith("<0x"):
            assert tokens.pieces[index] in details.segmentations[0][1]
        detailed += details is not None
    assert detailed > 10 or name in ("word", "character")


@pytest.mark.parametrize(
    ("times", "said"), [(2.34, "about 2.3"), (25_664.9, "about 26,000"), (255_664_091.9, "over a million")]
)
def test_the_lead_of_the_best_segmentation_is_rounded(times, said, tmp_path):
    pieces = [("a", -12.0), ("b", -12.0), ("ab", math.log(times) - 24)]
    tokenizers.Tokenizer(tokenizers.models.Unigram(pieces)).save(str(path := tmp_path / "tokenizer.json"))
    assert f", {said} times as probable" in str(why(tokstudio.load(path), "ab").sentence)
