from collections import Counter

import pytest

import tokstudio
from tokstudio.analysis.held_out import DividedCorpus
from tokstudio.analysis.size_advice import sweeping_sizes
from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.counting import count_corpus
from tokstudio.corpus.samples import SAMPLES
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.trainers.training import Recipe
from tokstudio.utils.progress import finish

TEXT = SAMPLES["english"].read()


def as_counter(counted):
    return Counter(dict(zip(counted.words.tolist(), counted.counts.tolist(), strict=True)))


@pytest.mark.parametrize("given", [[TEXT], Counter(TEXT.split())], ids=["text", "counts"])
def test_a_tenth_is_held_out_and_nothing_is_lost(given):
    corpus, recipe = Corpus.of(given), Recipe.of("byte-bpe", 300, None, {})
    training, held_out = finish(DividedCorpus(corpus).count(recipe))
    whole = finish(count_corpus(corpus, recipe.options.preprocessor()))
    assert as_counter(training) + as_counter(held_out) == as_counter(whole)
    assert training.text_bytes + held_out.text_bytes == whole.text_bytes
    assert held_out.text_bytes / whole.text_bytes == pytest.approx(0.1, abs=0.01)


def test_the_advice_is_the_smallest_size_that_is_enough():
    trial = finish(sweeping_sizes(Recipe.of("byte-bpe", 64_000, None, {}), Corpus.of([TEXT])))

    def uses(size, counted):
        model, found = Tokenizer.trained("byte-bpe", trial.history, size), Counter()
        for word, count in as_counter(counted).items():
            found.update(model.encode(word.decode()).ids * count)
        return found

    advice = tokstudio.advise([TEXT], share=0.9, width=100)
    size = advice.vocab_size
    fewest, tokens, one_less = (
        uses(each, trial.held_out).total() for each in (trial.history.largest, size, size - 1)
    )
    assert fewest / one_less < 0.9 <= fewest / tokens == advice.share_of_best
    assert advice.bytes_per_token == trial.held_out.text_bytes / tokens
    assert advice.attention_cost == pytest.approx(tokens**2 / fewest**2)
    assert (advice.balance, advice.embedding_parameters) == (1 / (size + tokens), 100 * size)
    common = sum(count >= 10 for count in uses(size, trial.history.words).values())
    assert advice.rare_share == pytest.approx(1 - common / size)
    assert f"{size:,} pieces" in advice.reason
    assert "runs out" in advice.caution


@pytest.mark.parametrize("algorithm", ["bpe", "wordpiece", "unigram", "sentencepiece-bpe"])
def test_a_larger_share_asks_for_a_larger_vocabulary(algorithm):
    modest, keen = (
        tokstudio.advise([TEXT], algorithm, share=share, max_vocab_size=1500) for share in (0.8, 0.97)
    )
    assert modest.vocab_size < keen.vocab_size <= 1500
    assert modest.share_of_best >= 0.8
    assert keen.share_of_best >= 0.97


@pytest.mark.parametrize(
    ("corpus", "keywords", "message"),
    [
        ("a few words", {}, "too small for advice"),
        ([TEXT], {"algorithm": "word"}, "subword"),
        ([TEXT], {"share": 95}, "at most 1"),
        ([SAMPLES["chinese"].read()[:300] * 100], {}, "repeats itself"),
        (
            [("acgt" * 60 + "\n") * 250],
            {"algorithm": "wordpiece"},
            "100% of the held-out text becomes unknown",
        ),
        (["a" * 100_000], {}, "too long to hold a tenth"),
    ],
    ids=["small", "words", "share", "repeated", "unknown", "long words"],
)
def test_what_cannot_be_advised_on_says_why(corpus, keywords, message):
    with pytest.raises(tokstudio.TokstudioError, match=message):
        tokstudio.advise(corpus, **keywords)


def test_advice_says_that_it_understates_superbpe():
    advice = tokstudio.advise([TEXT], "super-bpe", max_vocab_size=1000)
    assert "understates SuperBPE" in advice.caution
    assert "after 900 pieces" in advice.caution
