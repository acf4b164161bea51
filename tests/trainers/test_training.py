import re

import pytest

import tokstudio
from tests.support.recipes import Setup, trained
from tokstudio import TokstudioError
from tokstudio.trainers import ALGORITHMS

each_algorithm = pytest.mark.parametrize("algorithm", ALGORITHMS)


@each_algorithm
@pytest.mark.parametrize("corpus", ["", [], [""], {}, {"a": 0}], ids=repr)
def test_an_empty_corpus_gets_a_plain_message(algorithm, corpus):
    with pytest.raises(TokstudioError, match="no words"):
        tokstudio.train(corpus, algorithm)


@each_algorithm
def test_only_white_space_gives_a_message_or_a_model_of_it(algorithm):
    try:
        model = Setup(algorithm).train(" \n\t")
    except TokstudioError as error:
        assert "no words" in str(error)
    else:
        assert model.decode(model.encode(" \n\t").ids) == " \n\t"


@each_algorithm
@pytest.mark.parametrize("corpus", ["a", "low lower lowest"])
@pytest.mark.filterwarnings("ignore:With one source")
def test_a_size_beyond_the_corpus_stops_early_and_says_so(algorithm, corpus):
    with pytest.warns(UserWarning, match="Training stopped") as translate:
        model = tokstudio.train(corpus, algorithm, 50_000)
    assert f"at {model.vocab_size:,} pieces" in str(translate[0].message)
    assert model.decode(model.encode(corpus).ids) == corpus


@pytest.mark.filterwarnings("ignore:With one source")
@each_algorithm
@pytest.mark.filterwarnings("error")
def test_a_size_that_is_too_small_names_the_smallest_that_works(algorithm):
    def train(size):
        return tokstudio.train("the quick brown fox", algorithm, size, special_tokens=["<s>", "</s>"])

    with pytest.raises(TokstudioError, match="smallest size that works") as refusal:
        train(1)
    smallest = int(re.search(r"works is (\d+)", str(refusal.value))[1])
    assert train(smallest).vocab_size == smallest
    with pytest.raises(TokstudioError):
        train(smallest - 1)


def test_an_alphabet_that_does_not_fit_points_to_character_coverage():
    with pytest.raises(TokstudioError, match="character coverage"):
        tokstudio.train("the quick brown fox", "bpe", 10)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"algorithm": "lzw"}, "Choose one of byte-bpe"),
        ({"vocab_size": -1}, "whole number"),
        ({"vocab_size": 300.5}, "whole number"),
        ({"vocab_size": "300"}, "whole number"),
        ({"vocab_size": 10**12}, "at most"),
        ({"vocab_size": 300, "merges": 3}, "not both"),
        ({"algorithm": "word", "merges": 3}, "makes no merges"),
        ({"end_mark": False}, "no option 'end_mark'"),
        ({"min_frequency": 0}, "min_frequency is a whole number"),
        ({"lowercase": "yes"}, "True or False"),
        ({"normalization": "NFX"}, "NFC, NFD"),
        ({"algorithm": "bpe", "character_coverage": float("nan")}, "above 0"),
        ({"algorithm": "bpe", "split": "bert"}, "whitespace, punctuation"),
        ({"split": "(a{1"}, "not a valid regular expression"),
        ({"special_tokens": "<s>"}, "list of tokens"),
        ({"special_tokens": ["a"]}, "cannot be a special token"),
        ({"special_tokens": ["</w>"]}, "cannot be a special token"),
        ({"special_tokens": ["<0x41>"]}, "cannot be a special token"),
    ],
    ids=str,
)
def test_a_bad_setting_says_what_would_work(arguments, message):
    with pytest.raises(TokstudioError, match=message):
        tokstudio.train("low lower", **arguments)


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda model: model.encode(b"a"), "Only a str"),
        (lambda model: model.encode("a", dropout=2), "from 0 to 1"),
        (lambda model: model.encode("a", dropout=0.1, seed="x"), "whole number"),
        (lambda model: model.decode([-1]), "not an id"),
        (lambda model: model.decode([model.vocab_size]), "not an id"),
        (lambda model: model.decode(["1"]), "not an id"),
    ],
)
def test_a_bad_use_of_a_model_gets_a_plain_message(use, message):
    with pytest.raises(TokstudioError, match=message):
        use(trained(Setup("byte-bpe")))
