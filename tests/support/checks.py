"""Assertions that several test files make."""

import numpy as np

from tests.reference.fidelity import characters_lost


def assert_same(found, expected):
    """For long sequences, whose whole difference would take pytest minutes to print."""
    if found != expected:
        pairs = enumerate(zip(found, expected, strict=False))
        place = next((n for n, (a, b) in pairs if a != b), min(len(found), len(expected)))
        near = slice(max(0, place - 5), place + 5)
        raise AssertionError(f"At {place}: {found[near]!r} is not {expected[near]!r}")


def assert_sane_spans(tokens, text):
    assert tokens.byte_spans.shape == (len(tokens.ids), 2)
    assert (np.diff([0, *tokens.byte_spans.ravel(), len(text.encode())]) >= 0).all()
    assert all(0 <= start <= end <= len(text) for start, end in tokens.spans)


def assert_only_spaces_are_in_no_token(tokens, text):
    assert characters_lost(text, tokens.byte_spans.tolist(), [False] * len(tokens)) == 0
