"""Unigram by listing every segmentation of every word. `scores` maps a piece to its log probability."""

import itertools
import math
from collections import Counter, defaultdict


def all_segmentations(word, scores):
    """A character that is no piece stands by itself."""
    if not word:
        return [()]
    return [
        (word[:length], *rest)
        for length in range(1, len(word) + 1)
        if length == 1 or word[:length] in scores
        for rest in all_segmentations(word[length:], scores)
    ]


def score_of(segmentation, scores):
    unknown = min(scores.values()) - 10
    return math.fsum(scores.get(piece, unknown) for piece in segmentation)


def ranked_segmentations(words, scores):
    """Every segmentation of a list of words, best first. On a tie the longer last piece wins."""
    segmentations = [
        sum(parts, ()) for parts in itertools.product(*(all_segmentations(word, scores) for word in words))
    ]
    return sorted(
        segmentations,
        key=lambda segmentation: (
            -round(score_of(segmentation, scores), 9),
            [-len(p) for p in reversed(segmentation)],
        ),
    )


def best_segmentation(word, scores):
    return ranked_segmentations([word], scores)[0]


def chances(word, scores, power=1):
    """The chance of sampling each segmentation, in proportion to this power of its probability."""
    weights = {
        segmentation: math.exp(power * score_of(segmentation, scores))
        for segmentation in all_segmentations(word, scores)
    }
    total = sum(weights.values())
    return {segmentation: weight / total for segmentation, weight in weights.items()}


def known_runs(word_counts, alphabet):
    """The words, split at each character that is not in the alphabet."""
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
        for segmentation, chance in chances(word, scores).items():
            for piece in segmentation:
                counts[piece] += count * chance
    return counts


def loss_over_all_segmentations(word_counts, scores):
    return -sum(
        count
        * math.log(
            sum(math.exp(score_of(segmentation, scores)) for segmentation in all_segmentations(word, scores))
        )
        for word, count in word_counts.items()
    )


def removal_costs(piece, counts):
    """The rise in loss if a piece's next best segmentation takes over its count: one value for each tie."""
    scores, total, own = log_shares(counts), sum(counts.values()), counts[piece]
    others = {
        segmentation: score_of(segmentation, scores)
        for segmentation in all_segmentations(piece, scores)
        if len(segmentation) > 1
    }
    best = max(others.values())
    return [
        own
        * (
            scores[piece]
            - sum(math.log((counts[p] + own) / (total + (len(segmentation) - 1) * own)) for p in segmentation)
        )
        for segmentation, score in others.items()
        if score > best - 1e-9
    ]


def loss_of_best_segmentations(word_counts, scores):
    return -sum(
        count * score_of(best_segmentation(word, scores), scores) for word, count in word_counts.items()
    )


def textbook_rounds(word_counts, longest):
    """The scores at the start and after each drop. The cheapest piece goes; then rarest, longest, first."""
    found = list(_occurrences(word_counts, longest))
    counts = {piece: 0 for piece, _, head, tail in found if head or tail or len(piece) == 1}
    for piece, count, _, _ in found:
        if piece in counts:
            counts[piece] += count
    while True:
        yield (scores := log_shares(counts))
        losses = {
            piece: round(
                loss_of_best_segmentations(word_counts, {p: scores[p] for p in scores if p != piece}), 7
            )
            for piece in scores
            if len(piece) > 1
        }
        if not losses:
            return
        del counts[min(losses, key=lambda piece: (losses[piece], counts[piece], -len(piece)))]
