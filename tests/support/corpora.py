"""Counts the words of a corpus, for the tests of its readers."""

from tests.support.recipes import preprocessor_for
from tokstudio.corpus.corpus import Corpus, Reading
from tokstudio.corpus.counting import count_corpus
from tokstudio.utils.progress import finish


def counted(corpus, **reading):
    found = finish(count_corpus(Corpus.of(corpus, Reading(**reading)), preprocessor_for("whitespace")))
    return dict(zip(map(bytes.decode, found.words.tolist()), found.counts.tolist(), strict=True))
