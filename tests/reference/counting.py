"""Word counts, in order of first appearance."""

import re
from collections import Counter

from tests.reference.normalizing import normalize
from tests.reference.splitting import split


def count_words(documents, how, form=None, lowercase=False, space_mark=False):
    """`documents` is a list of texts, or maps each to the number of times that it occurs."""
    counts = Counter()
    for document in documents:
        for word in split(normalize(document, form, lowercase, space_mark), how):
            counts[word] += documents[document] if isinstance(documents, dict) else 1
    return counts


def covered_characters(word_counts, coverage):
    """The most frequent characters, until they reach this share. Equal counts go by code point."""
    counts = Counter()
    for word, count in word_counts.items():
        for character in word:
            counts[character] += count
    kept = set()
    for character in sorted(counts, key=lambda character: (-counts[character], character)):
        if sum(counts[known] for known in kept) / counts.total() < coverage:
            kept.add(character)
    return kept


def split_at(documents, special_tokens):
    pattern = "|".join(map(re.escape, sorted(special_tokens, key=len, reverse=True)))
    parts = Counter()
    for text in documents:
        for part in re.split(pattern, text) if pattern else [text]:
            parts[part] += documents[text] if isinstance(documents, dict) else 1
    return parts
