"""SuperBPE as its paper describes it, with the tokenizers library to split and every pair counted anew."""

from collections import Counter

from tokenizers import Regex
from tokenizers.pre_tokenizers import Split

from tests.reference.initial_symbols import as_bytes
from tests.reference.merging import apply_merge, candidates, frequency, learn_merges
from tests.reference.splitting import split

PATTERN = r"\p{N}{1,3}| ?[^\s\p{L}\p{N}]{2,}[\r\n/]*| +(?!\S)"


def phrases_of(text):
    return [phrase for phrase, _ in Split(Regex(PATTERN), "isolated").pre_tokenize_str(text)]


def learn(documents, within_words, steps, min_frequency=2, max_piece_length=None, whole_characters=False):
    """The merges as pairs of names, of which the first `within_words` are learned from words."""
    phrases = [phrase for document in documents for phrase in phrases_of(document)]
    words = Counter(word for phrase in phrases for word in split(phrase, "tekken/left"))
    corpus = [(as_bytes(word), count) for word, count in words.items()]
    merges = learn_merges(
        corpus, within_words, frequency, min_frequency, max_piece_length, (), whole_characters
    )
    corpus = [(as_bytes(phrase), count) for phrase, count in Counter(phrases).items()]
    for merge in merges:
        corpus = [(apply_merge(symbols, merge), count) for symbols, count in corpus]
    while len(merges) < steps:
        ranked = candidates(corpus, frequency, min_frequency, max_piece_length, (), whole_characters)
        if not (best := next(filter(_is_allowed, ranked), None)):
            break
        merges.append(best)
        corpus = [(apply_merge(symbols, best), count) for symbols, count in corpus]
    return [(merge.left.name, merge.right.name) for merge in merges]


def _is_allowed(merge):
    text = merge.left.text + merge.right.text
    return b": " not in text and len([word for word in text.split(b" ") if word]) <= 4
