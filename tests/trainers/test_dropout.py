import pytest

from tests.support.recipes import DEFAULTS, Setup, trained
from tests.support.slices import slices_of
from tests.support.texts import PROSE
from tokstudio import TokstudioError


@pytest.mark.parametrize("setup", DEFAULTS, ids=str)
def test_dropout_changes_only_the_segmentations_and_repeats_with_its_seed_or_is_refused(setup):
    model = trained(setup)
    if not model.has_dropout:
        with pytest.raises(TokstudioError, match="only one way"):
            model.encode(PROSE, dropout=0.5)
        return
    # On its own small corpus one segmentation dominates, so Unigram needs much dropout to vary.
    dropout = 0.9 if setup.algorithm == "unigram" else 0.5
    first = model.encode(PROSE, dropout=dropout, seed=1).ids
    with slices_of(5):
        assert model.encode(PROSE, dropout=dropout, seed=1).ids == first
    assert model.encode(PROSE, dropout=dropout, seed=2).ids != first
    assert model.decode(first) == model.decode(model.encode(PROSE).ids)


def test_each_occurrence_of_a_merge_is_dropped_as_often_as_asked():
    model = Setup("byte-bpe").train(["ab", "ab"])
    assert model.encode("ab", dropout=1).pieces == ["a", "b"]
    assert model.encode("ab\n" * 10_000, dropout=0.3, seed=1).pieces.count("a") == pytest.approx(
        3000, abs=150
    )
