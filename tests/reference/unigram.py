"""Unigram by listing every cut of every word. `scores` maps each piece to its log probability."""

import itertools
import math
from collections import Counter, defaultdict


def all_cuts(word, scores):
    """A character that is no piece stands by itself."""
    if not word:
        return [()]
    return [
        (word[:length], *rest)
        for length in range(1, len(word) + 1)
        if length == 1 or word[:length] in scores
        for rest in all_cuts(word[length:], scores)
    ]


def score_of(cut, scores):
    unknown = min(scores.values()) - 10
    return math.fsum(scores.get(piece, unknown) for piece in cut)


def ranked_cuts(words, scores):
    """Every cut of a row of words, best first. On a tie the longer last piece wins."""
    cuts = [sum(parts, ()) for parts in itertools.product(*(all_cuts(word, scores) for word in words))]
    return sorted(cuts, key=lambda cut: (-round(score_of(cut, scores), 9), [-len(p) for p in reversed(cut)]))


def best_cut(word, scores):
    return ranked_cuts([word], scores)[0]


def chances(word, scores, power=1):
    """Each cut's share, in proportion to this power of its probability."""
    weights = {cut: math.exp(power * score_of(cut, scores)) for cut in all_cuts(word, scores)}
    total = sum(weights.values())
    return {cut: weight / total for cut, weight in weights.items()}


def known_runs(word_counts, alphabet):
    """The words, cut at each character that is not in the alphabet."""
    runs = Counter()
    for word, count in word_counts.items():
        for is_known, run in itertools.groupby(word, alphabet.__contains__):
            if is_known:
                runs["".join(run)] += count
    return runs


def _occurrences(word_counts, longest):
    """Each substring, with its word's count and the text before and after it."""
    for word, count in word_counts.items():
        for length in range(1, longest + 1):
            for start in range(len(word) - length + 1):
                yield word[start : start + length], count, word[:start], word[start + length :]


def seeds(word_counts, min_frequency, longest):
    """Counts of the characters, and of frequent substrings that are not always part of a longer one."""
    counts, before, after = Counter(), defaultdict(set), defaultdict(set)
    for piece, count, head, tail in _occurrences(word_counts, longest):
        counts[piece] += count
        before[piece].add(head[-1:])
        after[piece].add(tail[:1] if len(piece) < longest else "")

    def is_free(neighbours):
        return len(neighbours) > 1 or neighbours == {""}

    return {
        piece: count
        for piece, count in counts.items()
        if len(piece) == 1 or (count >= min_frequency and is_free(before[piece]) and is_free(after[piece]))
    }


def log_shares(counts):
    total = sum(counts.values())
    return {piece: math.log(count / total) for piece, count in counts.items()}


def expected_counts(word_counts, scores):
    """The E step."""
    counts = dict.fromkeys(scores, 0.0)
    for word, count in word_counts.items():
        for cut, chance in chances(word, scores).items():
            for piece in cut:
                counts[piece] += count * chance
    return counts


def loss_over_all_cuts(word_counts, scores):
    return -sum(
        count * math.log(sum(math.exp(score_of(cut, scores)) for cut in all_cuts(word, scores)))
        for word, count in word_counts.items()
    )


def removal_costs(piece, counts):
    """The rise in loss if a piece hands its count to the parts of its next best cut, for each tied cut."""
    scores, total, own = log_shares(counts), sum(counts.values()), counts[piece]
    others = {cut: score_of(cut, scores) for cut in all_cuts(piece, scores) if len(cut) > 1}
    best = max(others.values())
    return [
        own * (scores[piece] - sum(math.log((counts[p] + own) / (total + (len(cut) - 1) * own)) for p in cut))
        for cut, score in others.items()
        if score > best - 1e-9
    ]


def loss_of_best_cuts(word_counts, scores):
    return -sum(count * score_of(best_cut(word, scores), scores) for word, count in word_counts.items())


def textbook_rounds(word_counts, longest):
    """The scores at the start, and after each piece that goes: the cheapest, rarest, longest and first."""
    found = list(_occurrences(word_counts, longest))
    counts = {piece: 0 for piece, _, head, tail in found if head or tail or len(piece) == 1}
    for piece, count, _, _ in found:
        if piece in counts:
            counts[piece] += count
    while True:
        yield (scores := log_shares(counts))
        losses = {
            piece: round(loss_of_best_cuts(word_counts, {p: scores[p] for p in scores if p != piece}), 7)
            for piece in scores
            if len(piece) > 1
        }
        if not losses:
            return
        del counts[min(losses, key=lambda piece: (losses[piece], counts[piece], -len(piece)))]
