"""What every algorithm in the registry promises, with each of its options."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.reference.fidelity import without_spaces
from tests.support.checks import assert_only_spaces_are_in_no_token, assert_sane_spans
from tests.support.libraries import exports
from tests.support.recipes import COMBINATIONS, DEFAULTS, SPECIALS, VARIATIONS, Setup, trained
from tests.support.slices import slices_of
from tests.support.texts import CORPUS, LOOKALIKES, PROSE, TRICKY, texts
from tokstudio import TokstudioError
from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.counting import count_text
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.progress import finish

EXACT = {"super-bpe", "parity-bpe", "byte-bpe", "unigram", "sentencepiece-bpe"}
"""The algorithms that give any text back, unless they are told to normalize it or to follow a textbook."""
MATCH_ANY_PIECE = ("wordpiece", "unigram")
"""Their libraries would find a special token such as `low` in ordinary text."""

each_algorithm = pytest.mark.parametrize("setup", DEFAULTS, ids=str)
each_variation = pytest.mark.parametrize("setup", VARIATIONS, ids=str)


def normalizes(setup):
    return any(value and name in ("lowercase", "normalization") for name, value in setup.options)


def is_exact(setup):
    return setup.algorithm in EXACT and not normalizes(setup) and ("textbook", True) not in setup.options


def prunes_by_share(setup):
    """Such a run estimates its probabilities afresh at the size that it is asked for."""
    return setup.algorithm == "unigram" and ("textbook", True) not in setup.options


def marks_spaces(model):
    return model.history.words.preprocessor.plan.spaces.has_metaspace


def behaviour(model):
    return model.vocabulary.pieces, model.merges, model.encode(TRICKY, special=True).ids


def combinations_of(setup):
    return st.sampled_from([each for each in COMBINATIONS if each.algorithm == setup.algorithm])


@each_algorithm
@settings(max_examples=3 * settings().max_examples)
@given(data=st.data(), text=texts, special=st.booleans(), add_special=st.booleans())
def test_spans_are_ordered_and_cover_all_but_white_space(setup, data, text, special, add_special):
    tokens = trained(data.draw(combinations_of(setup))).encode(text, special, add_special)
    assert_sane_spans(tokens, text)
    assert_only_spaces_are_in_no_token(tokens, text)


@pytest.mark.parametrize("setup", [setup for setup in VARIATIONS if not normalizes(setup)], ids=str)
def test_a_known_token_covers_the_text_that_it_spells(setup):
    model = trained(setup)
    text = TRICKY.replace("▁", " ") if marks_spaces(model) else TRICKY
    tokens, starts_document = model.encode(text, special=True), True
    for token, (start, end) in zip(tokens.ids, tokens.byte_spans, strict=True):
        is_special = token in model.vocabulary.special_ids.values()
        added = b" " * (marks_spaces(model) and starts_document and not is_special)
        if token != model.vocabulary.unknown_id:
            assert model.vocabulary.bytes_of(token) == added + text.encode()[start:end]
        starts_document = is_special


@each_algorithm
def test_spans_point_into_the_original_text_after_normalization(setup):
    model = setup.with_options(lowercase=True, normalization="NFKC").train(["ﬁ İ Ｅ\u0301", "Z"] * 2)
    text = "ﬁ İ Ｅ\u0301 Z"
    start, end = model.encode(text).spans[-1]
    assert text[start:end].strip() == "Z"
    assert model.encode(text).ids == model.encode("fi i\u0307 é z").ids


@pytest.mark.parametrize("setup", [setup for setup in VARIATIONS if is_exact(setup)], ids=str)
@given(text=texts, special=st.booleans())
def test_an_exact_algorithm_gives_any_text_back(setup, text, special):
    model = trained(setup)
    expected = text.replace("▁", " ") if marks_spaces(model) else text
    assert model.decode(model.encode(text, special).ids) == expected


@each_algorithm
def test_the_corpus_comes_back_but_for_its_spacing(setup):
    text = PROSE + " ".join(["a</w>b", "x<y<z", "<0x41>x"] * 3)
    model = setup.train([text])
    assert without_spaces(model.decode(model.encode(text).ids)) == without_spaces(text)


@each_variation
def test_the_model_does_not_depend_on_the_size_of_the_slices(setup):
    expected = behaviour(trained(setup))
    with slices_of(61):
        assert behaviour(setup.train(CORPUS)) == expected


@each_algorithm
def test_training_on_two_threads_exports_the_same_bytes_as_on_one(setup, tmp_path):
    with ThreadPoolExecutor(2) as pool:
        models = [trained(setup), *pool.map(setup.train, [CORPUS, CORPUS])]
    written = [[path.read_bytes() for _, path in exports(model, tmp_path)] for model in models]
    assert written[0] == written[1] == written[2]


@each_algorithm
def test_pasted_text_and_a_file_give_the_same_model(setup, tmp_path):
    text = "ab\n\n\n\n" * 20
    (path := tmp_path / "corpus.txt").write_bytes(text.encode())
    assert behaviour(setup.train(path)) == behaviour(setup.train(text))


@each_algorithm
def test_a_word_count_is_a_document_that_occurs_so_often(setup):
    counted, repeated = {"low er": 3, "newest": 2, "w": 1}, ["low er"] * 3 + ["newest"] * 2 + ["w"]
    assert behaviour(setup.train(counted)) == behaviour(setup.train(repeated))


@pytest.mark.parametrize("setup", [setup for setup in VARIATIONS if not prunes_by_share(setup)], ids=str)
def test_a_smaller_size_of_a_run_equals_training_to_that_size(setup):
    model = trained(setup)
    for size in (model.history.smallest, (model.history.smallest + model.vocab_size) // 2, model.vocab_size):
        assert len(model.at_size(size).vocabulary) == size
        if setup.algorithm == "super-bpe":  # The transition stays at its size, and so is another share.
            setup = setup.with_options(transition=min(1, model.history.within_words.largest / size))
        assert behaviour(model.at_size(size)) == behaviour(setup.train(CORPUS, size))


@each_algorithm
def test_a_size_outside_the_run_is_refused(setup):
    model = trained(setup)
    for size in (model.history.smallest - 1, model.vocab_size + 1, 1.5):
        with pytest.raises(TokstudioError, match=f"to {model.vocab_size:,}"):
            model.at_size(size)


@each_algorithm
def test_a_run_that_is_stopped_leaves_usable_models_and_harms_no_later_run(setup):
    with slices_of(200):
        steps = list(setup.recipe().run(Corpus.of(CORPUS)))
        stopped = setup.recipe().run(Corpus.of(CORPUS))
        seen = [next(stopped) for _ in range(len(steps) * 9 // 10)]
        stopped.close()
    assert len(seen) > 2
    whole = setup.train(CORPUS)
    assert behaviour(whole) == behaviour(trained(setup))
    histories = [step.history for step in seen if getattr(step, "history", None)]
    assert histories or not whole.merges
    for history in histories[::10]:
        so_far = Tokenizer.trained(setup.algorithm, history, history.largest)
        assert behaviour(so_far) == behaviour(whole.at_size(history.largest))


@each_variation
def test_the_curve_counts_the_tokens_that_encoding_gives(setup):
    model = trained(setup)
    words = finish(count_text(TRICKY.encode(), model.history.words.preprocessor))
    curve = finish(model.history.token_curve(words))
    some = np.linspace(0, len(curve.x) - 1, 4).astype(int)
    assert curve.y[some].tolist() == [len(model.at_size(size).encode(TRICKY)) for size in curve.x[some]]
    assert (curve.x[0], curve.x[-1]) == (model.history.smallest, model.vocab_size)


@pytest.mark.parametrize("setup", [*DEFAULTS, Setup("unigram").with_options(textbook=True)], ids=str)
def test_no_learned_piece_spells_a_special_token_or_a_mark(setup):
    plain = () if setup.algorithm in MATCH_ANY_PIECE else ("low", "▁low")
    words = [*LOOKALIKES, "low", *(f"x{name}" for name in LOOKALIKES)]
    model = setup.with_options(special_tokens=(*SPECIALS, *plain)).train([" ".join(words * 5)])
    pieces = model.vocabulary.pieces
    learned = set(pieces) - set(model.at_size(model.history.smallest).vocabulary.pieces)
    assert len(set(pieces)) == len(pieces)
    assert learned
    assert not [piece for piece in learned if re.fullmatch(r"</w>|<0x[0-9A-F]{2}>", piece)]


@pytest.mark.parametrize("algorithm", MATCH_ANY_PIECE)
@pytest.mark.parametrize("token", ["low", "##low", "▁low", "<>", "12"])
def test_a_special_token_that_ordinary_text_would_match_is_refused(algorithm, token):
    with pytest.raises(TokstudioError, match="name in brackets"):
        Setup(algorithm).with_options(special_tokens=(token,)).recipe()


@each_algorithm
def test_text_that_spells_a_special_token_is_ordinary_until_the_switch_is_on(setup):
    model, text = trained(setup.with_options(special_tokens=SPECIALS)), "a[CLS]<|endoftext|>b"
    assert not set(model.encode(text).pieces) & set(SPECIALS)
    tokens = model.encode(text, special=True)
    found = [(p, span) for p, span in zip(tokens.pieces, tokens.spans, strict=True) if p in SPECIALS]
    assert found == [("[CLS]", (1, 6)), ("<|endoftext|>", (6, 19))]


@each_algorithm
def test_bos_and_eos_are_added_only_when_asked_for(setup):
    model = trained(setup.with_options(special_tokens=SPECIALS))
    framed = model.encode("low", add_special=True)
    assert framed.pieces == ["[CLS]", *model.encode("low").pieces, "[SEP]"]
    assert (framed.spans[0], framed.spans[-1]) == ((0, 0), (3, 3))


@each_algorithm
def test_a_lone_surrogate_counts_as_the_replacement_character(setup):
    model = setup.train(["a\ud800b\0"] * 2)
    assert model.encode("a\udfffb\0").ids == model.encode("a\ufffdb\0").ids
    assert model.decode(model.encode("a\ud800b\0").ids) == "a\ufffdb\0"


@each_algorithm
@pytest.mark.parametrize("text", ["a" * 100_000, " " * 1_000_000 + "a"], ids=["letters", "spaces"])
def test_a_very_long_run_can_be_learned_from_and_encoded(setup, text):
    """Quadratic work would not end."""
    spans = setup.train([text], learned=12).encode(text).byte_spans
    assert spans[-1, 1] == len(text)
    assert (np.diff(spans.ravel()) >= 0).all()


@pytest.mark.parametrize(
    ("algorithm", "size", "left_out"),
    [
        ("bpe", 1000, 1502),
        ("wordpiece", 1000, 1505),
        ("unigram", 2000, 1258),
        ("sentencepiece-bpe", 2000, 1258),
    ],
)
def test_a_large_alphabet_can_be_fitted_to_half_the_size(algorithm, size, left_out):
    recipe = Setup(algorithm).recipe(size)
    recipe = replace(recipe, goal=replace(recipe.goal, fit_alphabet=True))
    model = finish(recipe.run(Corpus.of([" ".join(map(chr, range(0x4E00, 0x4E00 + 2000)))])))
    assert (model.history.smallest, model.history.characters_left_out) == (size // 2, left_out)
