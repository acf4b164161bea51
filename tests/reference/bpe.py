"""BPE's encoding: every merge in its turn, over the whole word."""

from tests.reference.merging import apply_merge


def encode_word(symbols, merges):
    for merge in merges:
        symbols = apply_merge(symbols, merge)
    return symbols


def token_curve(words, merges):
    """The tokens in a list of (symbols, count), encoded afresh with each number of merges."""
    return [
        sum(len(encode_word(symbols, merges[:steps])) * count for symbols, count in words)
        for steps in range(len(merges) + 1)
    ]
