"""Stores the histories of runs, and reads them back."""

import dataclasses

import numpy as np
from msgspec import UNSET

from tokstudio.corpus.languages import PASTED, Language, LanguageCounts
from tokstudio.kernels.text.words import Words
from tokstudio.kernels.training.merge_state import MergeSettings
from tokstudio.project.file import layout
from tokstudio.project.file.archive import ArchiveReader, ArchiveWriter, require
from tokstudio.tokenizer.byte_letters import BYTE_LETTERS
from tokstudio.tokenizer.pipeline.preprocessor import Preprocessor
from tokstudio.tokenizer.vocabulary import BYTE_PIECES, Notation, Vocabulary
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers.byte_bpe import ByteLevelOptions
from tokstudio.trainers.history import History
from tokstudio.trainers.merging.base_vocabulary import BaseVocabulary
from tokstudio.trainers.merging.history import MergeHistory
from tokstudio.trainers.merging.learning import MergeOptions
from tokstudio.trainers.options import Options
from tokstudio.trainers.parity_bpe.history import ParityHistory
from tokstudio.trainers.ranking import RankingHistory
from tokstudio.trainers.super_bpe import SuperBpeOptions
from tokstudio.trainers.super_bpe.history import SuperBpeHistory
from tokstudio.trainers.super_bpe.phrases import WORD_STAGES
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


def stored_history(writer: ArchiveWriter, history: History, has_alphabet: bool = True) -> layout.History:
    """Adds a history to the archive. An extension stores no alphabet, as it starts from its base."""
    words = _stored_counts(writer, history.words)
    steps = writer.once(history, lambda: _stored_steps(writer, history, has_alphabet))
    within = stored_history(writer, history.within_words) if isinstance(history, SuperBpeHistory) else UNSET
    return layout.History(words, steps, history.exhausted, history.characters_left_out, within)


def restored_history(reader: ArchiveReader, stored: layout.History, options: Options) -> History:
    words, steps = restored_counts(reader, stored.words, options.preprocessor()), stored.steps
    notation, specials = _NOTATIONS[steps.notation], options.special_tokens
    require((notation is Notation.BYTES) == (options.unknown_token is None), "the notation")
    if isinstance(steps, layout.Ranking):
        require(len(set(steps.pieces) - {"", *specials}) == len(steps.pieces), "the ranking")
        return RankingHistory(words, notation, specials, tuple(steps.pieces), stored.exhausted)
    before_bytes = isinstance(options, ByteLevelOptions) and options.special_tokens_first
    start = Vocabulary.of(steps.alphabet, notation, specials, before_bytes)
    needed = BYTE_LETTERS if notation is Notation.BYTES else BYTE_PIECES * start.has_byte_pieces
    require(steps.alphabet[: len(needed)] == list(needed) and all(steps.alphabet), "the alphabet")
    if isinstance(steps, layout.Merges):
        base = BaseVocabulary.of(start)
        base = options.constrained(base) if isinstance(options, MergeOptions) else base
        merges = restored_merges(reader, stored, words, base)
        return _with_first_stage(reader, stored, merges) if isinstance(options, SuperBpeOptions) else merges
    pool, characters = _restored_words(reader, steps.pool), len(start) - start.first_ordinary_id
    rounds = []
    for each in steps.rounds:
        pieces = reader.numbers(each.pieces, "i4")
        require(((pieces >= 0) & (pieces < len(pool.spans))).all(), each.pieces)
        scores = reader.numbers(each.scores, "f8", characters + len(pieces))
        rounds.append(Round(pieces, scores, reader.numbers(each.costs, "f8"), each.loss))
    require(0 == len(rounds[-1].pieces) <= steps.largest - len(start) <= len(rounds[0].pieces), "the rounds")
    return UnigramHistory(
        words, start, pool, rounds, steps.largest, stored.exhausted, stored.characters_left_out
    )


def restored_counts(reader: ArchiveReader, stored: layout.Counts, preprocessor: Preprocessor) -> WordCounts:
    def read() -> WordCounts:
        words = _restored_words(reader, stored.words)
        counts = reader.numbers(stored.counts, "i8", len(words.spans))
        require(len(counts) and counts.min() > 0, stored.counts)
        return WordCounts(preprocessor, words, counts, stored.text_bytes)

    return reader.once((stored.counts, preprocessor), read)


def restored_merges(
    reader: ArchiveReader, stored: layout.History, words: WordCounts, base_vocabulary: BaseVocabulary
) -> MergeHistory:
    steps = stored.steps
    if not isinstance(steps, layout.Merges):
        raise ValueError("merges are missing")
    pairs = reader.numbers(steps.pairs, "i4").reshape(-1, 2)
    made = base_vocabulary.vocabulary.first_learned_id + np.arange(len(pairs))
    require(((pairs >= 0) & (pairs < made[:, None])).all(), steps.pairs)
    widths = [1] * base_vocabulary.vocabulary.first_learned_id
    for left, right in pairs.tolist():
        widths.append(widths[left] + widths[right])
        require(widths[-1] <= 2 * len(words.words.text), steps.pairs)
    merges = (WordPieceHistory if steps.by_longest_match else MergeHistory)(
        words,
        base_vocabulary,
        MergeSettings(steps.min_frequency, steps.max_length, steps.scoring),
        base_vocabulary.merged_pieces(pairs),
        pairs,
        reader.numbers(steps.counts, "i8", len(pairs)),
        reader.numbers(steps.scores, "f8", len(pairs)),
        reader.numbers(steps.tokens, "i8", len(pairs) + 1),
        stored.exhausted,
        stored.characters_left_out,
    )
    return merges if steps.parity is UNSET else _with_languages(reader, steps.parity, merges)


def _with_first_stage(reader: ArchiveReader, stored: layout.History, whole: MergeHistory) -> SuperBpeHistory:
    if stored.within_words is UNSET:
        raise ValueError("the first stage is missing")
    words = restored_counts(reader, stored.within_words.words, WORD_STAGES)
    within = restored_merges(reader, stored.within_words, words, whole.base)
    require(np.array_equal(within.pairs, whole.pairs[: len(within.pairs)]), "the first stage")
    return SuperBpeHistory(**vars(whole), within_words=within)


def _stored_steps(
    writer: ArchiveWriter, history: History, has_alphabet: bool
) -> layout.Merges | layout.Prunings | layout.Ranking:
    if isinstance(history, RankingHistory):
        return layout.Ranking(list(history.ranked), _STORED_NAMES[history.notation])
    assert isinstance(history, MergeHistory | UnigramHistory), (
        "A new kind of history needs a place in the layout."
    )
    start, add = history.start, writer.add_numbers
    alphabet = [piece for piece in start.pieces if piece not in start.special_ids] if has_alphabet else []
    if isinstance(history, MergeHistory):
        return layout.Merges(
            alphabet,
            _STORED_NAMES[start.notation],
            isinstance(history, WordPieceHistory),
            *history.rules,  # type: ignore[arg-type]
            add(history.pairs, "i4"),
            add(history.counts, "i8"),
            add(history.scores, "f8"),
            add(history.tokens, "i8"),
            _stored_parity(writer, history) if isinstance(history, ParityHistory) else UNSET,
        )
    rounds = [
        layout.Round(add(each.pieces, "i4"), add(each.scores, "f8"), add(each.costs, "f8"), each.loss)
        for each in history.rounds
    ]
    return layout.Prunings(
        alphabet, _STORED_NAMES[start.notation], _stored_words(writer, history.pool), rounds, history.largest
    )


def _stored_counts(writer: ArchiveWriter, counted: WordCounts) -> layout.Counts:
    return writer.once(
        counted,
        lambda: layout.Counts(
            _stored_words(writer, counted.words), writer.add_numbers(counted.counts, "i8"), counted.text_bytes
        ),
    )


def _stored_parity(writer: ArchiveWriter, history: ParityHistory) -> layout.Parity:
    languages = [
        layout.Language(
            name if isinstance(name, str) else None,
            _stored_counts(writer, words),
            _stored_counts(writer, dev) if dev else None,
        )
        for name, words, dev in history.languages
    ]
    return layout.Parity(languages, writer.add_numbers(history.chosen[: len(history.pairs)], "i4"))


def _with_languages(reader: ArchiveReader, stored: layout.Parity, merges: MergeHistory) -> ParityHistory:
    stages = merges.words.preprocessor
    languages = [
        Language(
            each.name or PASTED,
            restored_counts(reader, each.words, stages),
            restored_counts(reader, each.dev, stages) if each.dev else None,
        )
        for each in stored.languages
    ]
    chosen = reader.numbers(stored.chosen, "i4", len(merges.pairs))
    require(((chosen >= 0) & (chosen < len(languages))).all(), stored.chosen)
    words = LanguageCounts.around(merges.words, languages)
    return dataclasses.replace(ParityHistory(**vars(merges), chosen=chosen), words=words)


def _stored_words(writer: ArchiveWriter, words: Words) -> layout.WordList:
    """Stores only text and lengths, since the words of word counts and of a pool are contiguous."""
    return layout.WordList(writer.add(words.text.data, "txt"), writer.add_numbers(words.lengths, "i4"))


def _restored_words(reader: ArchiveReader, stored: layout.WordList) -> Words:
    text, lengths = reader.read(stored.text), reader.numbers(stored.lengths, "i4")
    text.decode()
    require(lengths.min(initial=1) > 0 and lengths.sum() == len(text), stored.lengths)
    words = Words.between(text, bounds_of(lengths))
    require((words.text[words.spans[:, 0]] & 0xC0 != 0x80).all(), stored.lengths)
    return words
