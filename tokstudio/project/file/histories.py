"""Stores the histories of runs, and reads them back."""

import numpy as np

from tokstudio.kernels.text.words import Words
from tokstudio.kernels.training.merge_state import MergeRules
from tokstudio.project.file import layout
from tokstudio.project.file.archive import Packer, Unpacker, require
from tokstudio.tokenizer.byte_letters import BYTE_LETTERS
from tokstudio.tokenizer.pipeline.preprocessor import Preprocessor
from tokstudio.tokenizer.vocabulary import BYTE_PIECES, Notation, Vocabulary
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers.history import History
from tokstudio.trainers.merging.base_vocabulary import BaseVocabulary
from tokstudio.trainers.merging.history import MergeHistory
from tokstudio.trainers.options import Options
from tokstudio.trainers.ranking import RankingHistory
from tokstudio.trainers.unigram.history import UnigramHistory
from tokstudio.trainers.unigram.pruner import Round
from tokstudio.trainers.wordpiece import WordPieceHistory
from tokstudio.utils.arrays import bounds_of

_NOTATIONS = {
    "plain": Notation.PLAIN,
    "words": Notation.WORDS,
    "bytes": Notation.BYTES,
    "end_mark": Notation.END_MARK,
    "continuation": Notation.CONTINUATION,
    "space_mark": Notation.METASPACE,
}
_STORED_NAMES = {notation: name for name, notation in _NOTATIONS.items()}


def stored_history(packer: Packer, history: History, has_alphabet: bool = True) -> layout.History:
    """An extension has no alphabet of its own, as it starts from its base."""
    counted = history.words
    words = packer.once(
        counted,
        lambda: layout.Counts(
            _stored_words(packer, counted.words), packer.add_numbers(counted.counts, "i8"), counted.text_bytes
        ),
    )
    steps = packer.once(history, lambda: _stored_steps(packer, history, has_alphabet))
    return layout.History(words, steps, history.exhausted, history.characters_left_out)


def restored_history(unpacker: Unpacker, stored: layout.History, options: Options) -> History:
    words, steps = restored_counts(unpacker, stored.words, options.preprocessor()), stored.steps
    notation, specials = _NOTATIONS[steps.notation], options.special_tokens
    require((notation is Notation.BYTES) == (options.unknown_token is None), "the notation")
    if isinstance(steps, layout.Ranking):
        require(len(set(steps.pieces) - {"", *specials}) == len(steps.pieces), "the ranking")
        return RankingHistory(words, notation, specials, tuple(steps.pieces), stored.exhausted)
    start = Vocabulary.of(steps.alphabet, notation, specials)
    needed = BYTE_LETTERS if notation is Notation.BYTES else BYTE_PIECES * start.has_byte_pieces
    require(steps.alphabet[: len(needed)] == list(needed) and all(steps.alphabet), "the alphabet")
    if isinstance(steps, layout.Merges):
        return restored_merges(unpacker, stored, words, BaseVocabulary.of(start))
    pool, characters = _restored_words(unpacker, steps.pool), len(start) - start.first_ordinary_id
    rounds = []
    for each in steps.rounds:
        pieces = unpacker.numbers(each.pieces, "i4")
        require(((pieces >= 0) & (pieces < len(pool.spans))).all(), each.pieces)
        scores = unpacker.numbers(each.scores, "f8", characters + len(pieces))
        rounds.append(Round(pieces, scores, unpacker.numbers(each.costs, "f8"), each.loss))
    require(0 == len(rounds[-1].pieces) <= steps.largest - len(start) <= len(rounds[0].pieces), "the rounds")
    return UnigramHistory(
        words, start, pool, rounds, steps.largest, stored.exhausted, stored.characters_left_out
    )


def restored_counts(unpacker: Unpacker, stored: layout.Counts, preprocessor: Preprocessor) -> WordCounts:
    def read() -> WordCounts:
        words = _restored_words(unpacker, stored.words)
        counts = unpacker.numbers(stored.counts, "i8", len(words.spans))
        require(len(counts) and counts.min() > 0, stored.counts)
        return WordCounts(preprocessor, words, counts, stored.text_bytes)

    return unpacker.once((stored.counts, preprocessor), read)


def restored_merges(
    unpacker: Unpacker, stored: layout.History, words: WordCounts, basis: BaseVocabulary
) -> MergeHistory:
    steps = stored.steps
    assert isinstance(steps, layout.Merges)
    pairs = unpacker.numbers(steps.pairs, "i4").reshape(-1, 2)
    made = basis.vocabulary.first_learned_id + np.arange(len(pairs))
    require(((pairs >= 0) & (pairs < made[:, None])).all(), steps.pairs)
    widths = [1] * basis.vocabulary.first_learned_id
    for left, right in pairs.tolist():
        widths.append(widths[left] + widths[right])
        require(widths[-1] <= 2 * len(words.words.text), steps.pairs)
    return (WordPieceHistory if steps.by_longest_match else MergeHistory)(
        words,
        basis,
        MergeRules(steps.min_frequency, steps.max_length, steps.scoring),
        basis.merged_pieces(pairs),
        pairs,
        unpacker.numbers(steps.counts, "i8", len(pairs)),
        unpacker.numbers(steps.scores, "f8", len(pairs)),
        unpacker.numbers(steps.tokens, "i8", len(pairs) + 1),
        stored.exhausted,
        stored.characters_left_out,
    )


def _stored_steps(
    packer: Packer, history: History, has_alphabet: bool
) -> layout.Merges | layout.Prunings | layout.Ranking:
    if isinstance(history, RankingHistory):
        return layout.Ranking(list(history.ranked), _STORED_NAMES[history.notation])
    assert isinstance(history, MergeHistory | UnigramHistory), (
        "A new kind of history needs a place in the layout."
    )
    start, add = history.start, packer.add_numbers
    alphabet = [piece for piece in start.pieces if piece not in start.special_ids] if has_alphabet else []
    if isinstance(history, MergeHistory):
        return layout.Merges(
            alphabet,
            _STORED_NAMES[start.notation],
            isinstance(history, WordPieceHistory),
            *history.rules,  # type: ignore[arg-type]
            *(
                add(history.pairs, "i4"),
                add(history.counts, "i8"),
                add(history.scores, "f8"),
                add(history.tokens, "i8"),
            ),
        )
    rounds = [
        layout.Round(add(each.pieces, "i4"), add(each.scores, "f8"), add(each.costs, "f8"), each.loss)
        for each in history.rounds
    ]
    return layout.Prunings(
        alphabet, _STORED_NAMES[start.notation], _stored_words(packer, history.pool), rounds, history.largest
    )


def _stored_words(packer: Packer, words: Words) -> layout.WordList:
    """The words of a count or a pool lie one after the other."""
    return layout.WordList(packer.add(words.text.data, "txt"), packer.add_numbers(words.lengths, "i4"))


def _restored_words(unpacker: Unpacker, stored: layout.WordList) -> Words:
    text, lengths = unpacker.read(stored.text), unpacker.numbers(stored.lengths, "i4")
    text.decode()
    require(lengths.min(initial=1) > 0 and lengths.sum() == len(text), stored.lengths)
    words = Words.between(text, bounds_of(lengths))
    require((words.text[words.spans[:, 0]] & 0xC0 != 0x80).all(), stored.lengths)
    return words
