"""Explains a token: by its merges (BPE), its match attempts (WordPiece) or its lattice (Unigram)."""

import math
from typing import NamedTuple, TypeAlias

from tokstudio.explain.piece_names import piece_name
from tokstudio.tokenizer.byte_letters import from_byte_letters, readable_bytes
from tokstudio.tokenizer.encoding import Encoding
from tokstudio.tokenizer.models.bpe import BPE
from tokstudio.tokenizer.models.nbest import PieceLattice
from tokstudio.tokenizer.models.unigram import TIE, Unigram
from tokstudio.tokenizer.models.wordpiece import WordPiece
from tokstudio.tokenizer.normalizers import METASPACE, Normalizer
from tokstudio.tokenizer.stages import library_stage
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.tokenizer.vocabulary import BYTE_PIECE, CONTINUATION, Notation
from tokstudio.utils.display import one_line
from tokstudio.utils.errors import Message
from tokstudio.utils.progress import Progress, Stage, Work
from tokstudio.utils.utf8 import character_start

_MOST_BYTES = 18
"""The most bytes of a word to show around the explained token."""
_MOST_ATTEMPTS = 200
_SEGMENTATIONS_SHOWN = 8


class Node(NamedTuple):
    piece: str
    parts: tuple["Node", ...] = ()
    order: int = 0
    """When this merge was applied within the token, counting from 1."""
    rank: int = 0


class MergeTrees(NamedTuple):
    tokens: list[Node]
    """The tokens of the word. Only the one that was asked about has its parts."""
    asked: int


class Attempt(NamedTuple):
    piece: str
    is_found: bool


class Matches(NamedTuple):
    attempts: list[list[Attempt]]
    """The pieces tried at each start position, longest first."""
    asked: int


class Edge(NamedTuple):
    start: int
    end: int
    piece: str
    score: float


class ViterbiRow(NamedTuple):
    """The best segmentation of a word up to one position. The scores are log probabilities."""

    pieces: list[str]
    score_before: float
    last_score: float
    is_tie: bool


class Lattice(NamedTuple):
    word: str
    edges: list[Edge]
    segmentations: list[tuple[float, list[str]]]
    """The most probable segmentations, each with its log probability."""
    viterbi: list[ViterbiRow]
    asked: int
    """The position in the word at which the explained token starts."""


Details: TypeAlias = MergeTrees | Matches | Lattice | None


class Explanation(NamedTuple):
    sentence: Message
    details: Details = None


def explaining(tokenizer: Tokenizer, tokens: Encoding, index: int) -> Work[Explanation]:
    """Explains the token at this index of the encoding."""
    yield Progress(Stage.PREPARING)
    model, token_id = tokenizer.spec.model, int(tokens.id_array[index])
    vocabulary, name = tokens.vocabulary, piece_name(tokens.vocabulary, token_id)
    if token_id == vocabulary.unknown_id:
        if not isinstance(model, WordPiece):
            return Explanation(
                Message("The vocabulary has no piece for this text, so it becomes {piece}.", piece=name)
            )
    elif vocabulary.pieces[token_id] in vocabulary.special_ids:
        return Explanation(
            Message(
                "{piece} is a special token. It is matched whole, before the rest of the text is encoded.",
                piece=name,
            )
        )
    match model:
        case BPE():
            return _merge_trees(model, tokens, index)
        case WordPiece():
            return _matches(model, tokenizer.spec.normalizers, tokens, index)
        case Unigram():
            return _lattice(model, tokens, index)
    return Explanation(
        Message("{piece} is looked up whole. This tokenizer has no intermediate steps to show.", piece=name)
    )


def _word_around(tokens: Encoding, index: int) -> range:
    """The tokens of the word around this index, limited to about _MOST_BYTES of whole characters."""
    vocabulary, text, spans = tokens.vocabulary, tokens.text, tokens.byte_spans

    def is_joined(left: int) -> bool:
        if not 0 <= left < len(tokens) - 1:
            return False
        first, second = tokens.id_array[left : left + 2].tolist()
        is_special = any(vocabulary.pieces[each] in vocabulary.special_ids for each in (first, second))
        is_spaced = vocabulary.bytes_of(second)[:1].isspace() or vocabulary.bytes_of(first).endswith(b"\n")
        return not (is_special or is_spaced) and bool(spans[left, 1] == spans[left + 1, 0])

    def fits(low: int, high: int, edge: int) -> bool:
        return bool(spans[high, 1] - spans[low, 0] <= _MOST_BYTES) or character_start(text, edge) != edge

    low = high = index
    while is_joined(low - 1) and fits(low - 1, high, int(spans[low, 0])):
        low -= 1
    while is_joined(high) and fits(low, high + 1, int(spans[high, 1])):
        high += 1
    return range(low, high + 1)


def _merge_trees(model: BPE, tokens: Encoding, index: int) -> Explanation:
    """No merge crosses a token's boundary, so one token's merges can be replayed alone."""

    def shown(piece: str) -> str:
        is_byte_level = tokens.vocabulary.notation is Notation.BYTES
        return readable_bytes(from_byte_letters(piece)) if is_byte_level else piece

    word = _word_around(tokens, index)
    pieces = tokens.part(slice(word.start, word.stop)).pieces
    asked = index - word.start
    symbols = model.initial_symbols(pieces[asked])
    nodes, merges = [Node(shown(symbol)) for symbol in symbols], list(model.merge_steps(symbols))
    trees = [Node(shown(piece)) for piece in pieces]
    for order, (rank, at, result) in enumerate(merges, 1):
        nodes[at : at + 2] = [Node(shown(result), tuple(nodes[at : at + 2]), order, rank)]
    if len(nodes) == 1:
        trees[asked] = nodes[0]
    name = piece_name(tokens.vocabulary, int(tokens.id_array[index]))
    if trees[asked].parts:
        sentence = Message(
            "{piece} is built by merges, the earliest learned first. They end when no learned merge fits "
            "any pair of neighbours in the word.",
            piece=name,
        )
    elif len(model.initial_symbols(pieces[asked])) > 1:
        sentence = Message(
            "{piece} is in the vocabulary as a whole word, and no merge leads to it.", piece=name
        )
    elif BYTE_PIECE.fullmatch(pieces[asked]):
        sentence = Message(
            "The vocabulary lacks this character, so it is encoded as bytes such as {piece}.", piece=name
        )
    else:
        sentence = Message(
            "{piece} is an initial symbol. No learned merge joins it to a neighbour in its word.", piece=name
        )
    return Explanation(sentence, MergeTrees(trees, asked))


def _matches(
    model: WordPiece, normalizers: tuple[Normalizer, ...], tokens: Encoding, index: int
) -> Explanation:
    prefix = model.continuing_subword_prefix

    def continues(at: int) -> bool:
        return at < len(tokens) and tokens.vocabulary.pieces[tokens.id_array[at]].startswith(
            prefix or CONTINUATION
        )

    first, last = index, index + 1
    while first and continues(first):
        first -= 1
    while continues(last):
        last += 1
    part = tokens.part(slice(first, last))
    word = "".join(piece.removeprefix(prefix) for piece in part.pieces)
    if part.ids == [tokens.vocabulary.unknown_id]:
        word = tokens.text[slice(*part.byte_spans[0])].decode(errors="ignore")
        word = (library_stage("normalizer", normalizers).normalize_str(word) if normalizers else word).strip()
    if len(word) > model.max_input_chars_per_word:
        return Explanation(
            Message(
                "A word of over {most} characters is not tried, and is unknown as a whole.",
                most=model.max_input_chars_per_word,
            )
        )
    attempts: list[list[Attempt]] = []
    start = 0
    for text in [*(text for _, text in model.matches(word, model.every_piece)), ""]:
        # Every longer prefix was tried before the match. With no match, every prefix was tried.
        ends = range(len(word), start + max(1, len(text)) - 1, -1)[-_MOST_ATTEMPTS:]
        if ends:
            attempts.append(
                [Attempt(prefix * bool(start) + word[start:end], end == start + len(text)) for end in ends]
            )
        start += len(text)
    if start < len(word):
        sentence = Message(
            "Not even {piece} is in the vocabulary, so all of {word} is unknown.",
            piece=one_line(attempts[-1][-1].piece),
            word=one_line(word),
        )
    else:
        sentence = Message(
            "From the start of {word}, the longest piece that fits is taken, and then the same for the rest.",
            word=one_line(word),
        )
    return Explanation(sentence, Matches(attempts, index - first))


def _lattice(model: Unigram, tokens: Encoding, index: int) -> Explanation:
    around, pieces = _word_around(tokens, index), PieceLattice(model.piece_scores)
    text = b"".join(map(tokens.vocabulary.bytes_of, tokens.id_array[around.start : around.stop].tolist()))
    word = text.decode(errors="replace").replace(" ", METASPACE)
    edges = [
        Edge(start, end, piece, score)
        for end in range(1, len(word) + 1)
        for start, piece, score in pieces.ending_at(word, end)
    ]
    best = pieces.best(word, _SEGMENTATIONS_SHOWN)
    values = {"pieces": one_line(" ".join(best[0][1]), 60), "word": one_line(word)}
    if any(character not in pieces.scores for character in word):
        sentence = Message(
            "The vocabulary lacks a character of {word}, which is encoded as bytes. The rest takes its most"
            " probable segmentation.",
            **values,
        )
    elif len(best) == 1:
        sentence = Message("{pieces} is the only segmentation of {word} with this vocabulary.", **values)
    elif best[0][0] - best[1][0] < TIE:
        sentence = Message(
            "{pieces} ties for the most probable segmentation of {word}. On a tie, the longer last piece "
            "wins.",
            **values,
        )
    elif best[0][0] - best[1][0] > math.log(1_000_000):
        sentence = Message(
            "{pieces} is the most probable segmentation of {word}, over a million times as probable as the "
            "next.",
            **values,
        )
    else:
        times = float(f"{math.exp(best[0][0] - best[1][0]):.2g}")
        sentence = Message(
            "{pieces} is the most probable segmentation of {word}, about {times} times as probable as the "
            "next.",
            times=f"{times:.1f}" if times < 10 else f"{times:,.0f}",
            **values,
        )
    skipped = sum(
        len(tokens.vocabulary.bytes_of(each)) for each in tokens.id_array[around.start : index].tolist()
    )
    asked = len(text[: character_start(text, skipped)].decode(errors="replace"))
    return Explanation(sentence, Lattice(word, edges, best, _viterbi_rows(pieces, word), asked))


def _viterbi_rows(lattice: PieceLattice, word: str) -> list[ViterbiRow]:
    rows, scores = [], [0.0]
    for end in range(1, len(word) + 1):
        (score, pieces), *others = lattice.best(word[:end], 2)
        before = scores[end - len(pieces[-1])]
        rows.append(
            ViterbiRow(pieces, before, score - before, any(score - other < TIE for other, _ in others))
        )
        scores.append(score)
    return rows
