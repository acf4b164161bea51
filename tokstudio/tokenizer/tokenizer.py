"""The one class that encodes and decodes, whether its spec was trained, loaded or adapted."""

import dataclasses
import functools
import itertools
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from typing import NamedTuple, Protocol, Unpack, cast

import numpy as np

from tokstudio.kernels.models.word_tokens import NO_DROPOUT, Dropout
from tokstudio.tokenizer.chat.templates import ChatEncoding, Objects, render_chat
from tokstudio.tokenizer.config import ConfigChanges, TokenizerConfig, configured
from tokstudio.tokenizer.decoders import decoding
from tokstudio.tokenizer.encoding import Encoding
from tokstudio.tokenizer.models.bpe import BPE
from tokstudio.tokenizer.models.nbest import MOST_PATHS, Segmentation, best_segmentations
from tokstudio.tokenizer.models.unigram import Unigram
from tokstudio.tokenizer.normalizers import Prepend, SentencePieceNormalizer
from tokstudio.tokenizer.pipeline.encoder import Encoder
from tokstudio.tokenizer.pipeline.library import encode_in_library
from tokstudio.tokenizer.pipeline.windows import (
    LONGEST_TEXT,
    WindowedCounter,
    WindowedEncoder,
    check_text_size,
)
from tokstudio.tokenizer.provenance import Provenance
from tokstudio.tokenizer.spec import Library, TokenizerSpec
from tokstudio.tokenizer.special_tokens import with_special_tokens
from tokstudio.tokenizer.vocabulary import BYTE_PIECES, Vocabulary
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.utils.arrays import Int32Array, Int64Array, bounds_of
from tokstudio.utils.cached import Cached
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import Work, finish
from tokstudio.utils.utf8 import SEPARATOR, to_utf8

LONGEST_PASTED = 50_000_000
_BATCH_BYTES = 1 << 25
_COUNT_WINDOW = 1 << 23


@dataclass(frozen=True)
class EncodeOptions:
    special: bool = False
    add_special: bool = False
    dropout: float = 0.0
    seed: int | None = None

    def __post_init__(self) -> None:
        if not (isinstance(self.dropout, Real) and 0 <= self.dropout <= 1):
            raise TokstudioError("Dropout is a number from 0 to 1, not {value!r}.", value=self.dropout)
        if not (self.seed is None or isinstance(self.seed, Integral)):
            raise TokstudioError("A seed is a whole number, not {value!r}.", value=self.seed)


class TrainingHistory(Protocol):
    """A training run, which holds a spec for every size in its range."""

    @property
    def words(self) -> WordCounts: ...

    @property
    def smallest(self) -> int: ...

    @property
    def largest(self) -> int: ...

    def spec_at(self, size: int) -> TokenizerSpec: ...

    def merges_at(self, size: int) -> Int32Array | None: ...


class IdTable(NamedTuple):
    """How the ids of an adapted tokenizer relate to those of its base. It is exported beside it."""

    name: str
    rows: Mapping[int, object]


@dataclass(frozen=True, eq=False, repr=False)
class Tokenizer(Cached):
    """Turns text into tokens and back. `train`, `load`, `extend` and `shrink` return one.

    It never changes, may be used from several threads, and can be pickled.
    """

    name: str
    vocab_size: int
    """The number of pieces, special tokens and the alphabet included."""
    given_spec: TokenizerSpec | None = None
    history: TrainingHistory | None = None
    """The training run. A trained tokenizer's spec is made from it when it is first needed."""
    corpus_words: WordCounts | None = None
    id_table: IdTable | None = None
    provenance: Provenance = dataclasses.field(default_factory=Provenance)

    @classmethod
    def of(cls, spec: TokenizerSpec, name: str) -> "Tokenizer":
        return cls(name, len(spec.vocabulary), spec)

    @classmethod
    def trained(cls, algorithm: str, history: TrainingHistory, size: int) -> "Tokenizer":
        return cls(algorithm, size, None, history, history.words)

    def __repr__(self) -> str:
        return f"<{self.name} tokenizer of {self.vocab_size:,} pieces>"

    @functools.cached_property
    def spec(self) -> TokenizerSpec:
        return self.given_spec or cast(TrainingHistory, self.history).spec_at(self.vocab_size)

    @property
    def vocabulary(self) -> Vocabulary:
        return self.spec.vocabulary

    @property
    def config(self) -> TokenizerConfig:
        """The special token in each role, `add_bos`, `add_eos`, `chat_template` and `model_max_length`."""
        return TokenizerConfig.of(self.spec)

    def with_config(self, **changes: Unpack[ConfigChanges]) -> "Tokenizer":
        """A new tokenizer with these fields of `config` changed. None unsets one.

        A role takes one of the special tokens. `add_bos` and `add_eos` decide what `add_special` adds.
        `chat_template` is Jinja or the Path of a file, and replaces any named templates too. Raises
        TokstudioError for an unknown field or a wrong value.

        >>> from tokstudio import train
        >>> plain = train(["low"], merges=0, special_tokens=["<end>"])
        >>> plain.with_config(eos_token="<end>", add_eos=True).encode("a", add_special=True).pieces
        ['a', '<end>']
        """
        return dataclasses.replace(self, given_spec=configured(self.spec, changes))

    def with_special_tokens(
        self, tokens: Iterable[str] = (), reserved: int = 0, multiple_of: int = 1
    ) -> "Tokenizer":
        """A new tokenizer with these special tokens after its last id. Every old id stays.

        `reserved` more follow, named <|reserved_0|> and so on, and then as many as make the size a multiple
        of `multiple_of`. A token that it already has keeps its id. Call `at_size` first, as the result holds
        only one size. Raises TokstudioError for a blank token or a number out of range.

        >>> from tokstudio import train
        >>> grown = train(["low"], merges=0).with_special_tokens(["<end>"], multiple_of=64)
        >>> grown.encode("<end>", special=True).ids, grown.vocab_size
        ([256], 320)
        """
        spec = with_special_tokens(self.spec, tokens, reserved, multiple_of)
        if spec is self.spec:
            return self
        return dataclasses.replace(self, vocab_size=len(spec.vocabulary), given_spec=spec, history=None)

    @property
    def has_dropout(self) -> bool:
        """Whether it can segment one text in more than one way."""
        return self.spec.model.has_dropout and self._encoder.can_encode(special=True)

    @property
    def is_unigram(self) -> bool:
        return isinstance(self.spec.model, Unigram) and self._encoder.can_encode(special=False)

    def encode(
        self,
        text: str,
        special: bool = False,
        add_special: bool = False,
        dropout: float = 0.0,
        seed: int | None = None,
    ) -> Encoding:
        """The tokens of a text of up to 100 MB: their `ids`, `pieces`, `spans` and `byte_spans`.

        `special` reads text that spells a special token as that token, and `add_special` adds BOS and EOS.
        `dropout` segments words at random, and `seed` makes that repeatable. Raises TokstudioError if the
        text is too long, or if the model has no dropout.

        >>> from tokstudio import train
        >>> train({"low": 5, "lowest": 2}, "bpe", merges=2).encode("slow").pieces
        ['s', 'low', '</w>']
        """
        data, options = _checked(text), EncodeOptions(special, add_special, dropout, seed)
        if dropout and not self.has_dropout:
            raise TokstudioError("This tokenizer segments a text in only one way. Leave dropout at 0.")
        tokens = finish(self.tokenize(data, options))
        return self.spec.post_processor.apply(tokens) if add_special else tokens

    def encode_batch(
        self, texts: Iterable[str], special: bool = False, add_special: bool = False
    ) -> list[Encoding]:
        """The result of `encode` for each text, but much faster for many short ones. It uses all cores.

        >>> from tokstudio import train
        >>> [each.ids for each in train(["low"], merges=0).encode_batch(["a", "bc"])]
        [[97], [98, 99]]
        """
        if isinstance(texts, str) or not isinstance(texts, Iterable):
            raise TokstudioError("Give a list of texts, not {kind}.", kind=type(texts).__name__)
        if not self._encoder.can_encode(special):
            return [self.encode(text, special, add_special) for text in texts]
        listed, encodings = list(map(_checked, texts)), []
        lengths, vocabulary = np.fromiter(map(len, listed), np.int64, len(listed)), self.vocabulary
        starts, first = bounds_of(lengths + 1), 0
        while first < len(listed):
            last = max(first + 1, int(np.searchsorted(starts, starts[first] + _BATCH_BYTES)) - 1)
            group, offsets = listed[first:last], (starts[first : last + 1] - starts[first]).astype(np.int32)
            ids, spans = finish(self._encoder.encode(SEPARATOR.join(group), special))
            bounds = np.searchsorted(spans[:, 0], offsets)
            spans -= np.repeat(offsets[:-1], np.diff(bounds))[:, None]
            if add_special:
                ids, spans, bounds = self.spec.post_processor.apply_to_all(
                    ids, spans, bounds, lengths[first:last]
                )
            edges = itertools.pairwise(bounds.tolist())
            encodings += [
                Encoding(text, vocabulary, ids[low:high], spans[low:high])
                for text, (low, high) in zip(group, edges, strict=True)
            ]
            first = last
        return encodings

    def encode_chat(
        self, messages: Objects, tools: Objects | None = None, add_generation_prompt: bool = True
    ) -> ChatEncoding:
        """The `text` that the chat template renders, and its `ids`, as transformers' apply_chat_template.

        `tools` are JSON schemas. `add_generation_prompt` ends the text with the start of the assistant's
        reply. Raises TokstudioError if there is no template, or if it fails or passes a limit.

        >>> from tokstudio import train
        >>> chat = train(["low"], merges=0).with_config(chat_template="[{{ messages[0].content }}]")
        >>> chat.encode_chat([{"role": "user", "content": "hi"}]).text
        '[hi]'
        """
        text = render_chat(self.spec.config, messages, tools, add_generation_prompt)
        return ChatEncoding(text, self.encode(text, special=True))

    def count(self, text: str, special: bool = False) -> int:
        """The number of tokens that `encode` gives, without building their offsets. It uses all cores.

        >>> from tokstudio import train
        >>> train(["low"], merges=0).count("low")
        3
        """
        return finish(self.counting(_checked(text), special))

    def counting(self, text: bytes, special: bool = False) -> Work[int]:
        """`count` for UTF-8, as work that can be stopped."""
        if self._encoder.can_encode(special):
            return (yield from self._encoder.count(text, special))
        return len((yield from self.tokenize(text, EncodeOptions(special))))

    def counting_each(self, texts: Sequence[bytes], special: bool = False) -> Work[Int64Array]:
        """`counting` for each of many short texts, in one pass over all of them."""
        if len(texts) < 2 or not self._encoder.can_encode(special):
            counts = np.zeros(len(texts), np.int64)
            for index, text in enumerate(texts):
                counts[index] = yield from self.counting(text, special)
            return counts
        return (yield from self._encoder.count_each(texts, special))

    def stream_counter(self, special: bool = False) -> WindowedCounter:
        """`counting` for one text of any length, which is fed a part at a time."""
        return WindowedCounter(
            functools.partial(self.tokenize, options=EncodeOptions(special)),
            functools.partial(self.counting, special=special),
            LONGEST_TEXT if self.needs_whole_text(special) else _COUNT_WINDOW,
            self.open_number_start,
        )

    def encoding_each(self, texts: Sequence[bytes]) -> Work[tuple[Int32Array, Int64Array]]:
        """The ids of one or more texts, end to end, and how many each text has."""
        if self._encoder.can_encode(special=False):
            return (yield from self._encoder.encode_each(texts))
        parts = []
        for text in texts:
            parts.append((yield from self.tokenize(text, EncodeOptions())).id_array)
        return np.concatenate(parts), np.fromiter(map(len, parts), np.int64, len(parts))

    def stream_encoder(self, take: Callable[[Int32Array], None], window: int, known: int) -> WindowedEncoder:
        """Gives `take` the ids of one text of any length, which is fed a part at a time."""
        return WindowedEncoder(
            functools.partial(self.tokenize, options=EncodeOptions()),
            LONGEST_TEXT + 1 if self.needs_whole_text(special=False) else window,
            lambda _, new: take(new.id_array),
            self.open_number_start,
            known,
        )

    def needs_whole_text(self, special: bool) -> bool:
        """Whether its tokens can depend on text that is any distance before them."""
        if self._encoder.can_encode(special):
            return self._encoder.has_running_sums
        return self._library.needs_whole_text

    def open_number_start(self, text: bytes) -> int:
        """Where a final number starts that more digits would group differently; else the text's length."""
        return self._encoder.preprocessor.open_number_start(text)

    def tokenize(self, text: bytes, options: EncodeOptions) -> Work[Encoding]:
        """`encode` for UTF-8, as work that can be stopped, and without the post-processor."""
        if not self._encoder.can_encode(options.special):
            ids, spans = yield from encode_in_library(self._library, self.spec, text, options.special)
            return Encoding(text, self.vocabulary, ids, spans)
        dropout = NO_DROPOUT
        if options.dropout and self.has_dropout:
            seed = None if options.seed is None else int(options.seed)
            dropout = Dropout(float(options.dropout), random.Random(seed).getrandbits(62))
        ids, spans = yield from self._encoder.encode(text, options.special, dropout)
        return Encoding(text, self.vocabulary, ids, spans)

    def decode(self, ids: Iterable[int]) -> str:
        """The text of these ids. Bytes that are no whole character become U+FFFD.

        Raises TokstudioError for an id that the tokenizer lacks.

        >>> from tokstudio import train
        >>> train(["low"], merges=0).decode([104, 105])
        'hi'
        """
        if isinstance(ids, str) or not isinstance(ids, Iterable):
            raise TokstudioError(
                "decode takes a list of ids, such as [3], not {kind}.", kind=type(ids).__name__
            )
        listed, pieces = list(ids), self.vocabulary.pieces
        for token_id in listed:
            if not (isinstance(token_id, Integral) and 0 <= token_id < len(pieces) and pieces[token_id]):
                raise TokstudioError(
                    "{id} is not an id of this tokenizer, whose ids run from 0 to {last:,}.",
                    id=token_id,
                    last=len(pieces) - 1,
                )
        return self.decode_bytes(np.array(listed, np.int32)).decode(errors="replace")

    def decode_bytes(self, ids: Int32Array) -> bytes:
        """Takes away the space that a normalizer put in front of the text after each added token."""
        if not self._ids_before_a_prefix:
            return self._decode(ids)
        parts, start = [], 0
        for index in np.flatnonzero(np.isin(ids, self._ids_before_a_prefix)).tolist():
            parts += [self._decode(ids[start:index]), self.vocabulary.bytes_of(ids[index])]
            start = index + 1
        return b"".join([*parts, self._decode(ids[start:])])

    @property
    def merges(self) -> list[tuple[str, str]]:
        """The pairs that were joined, in order, as the vocabulary spells them. Empty for Unigram."""
        if not self.history:
            return self.spec.model.merge_list() if isinstance(self.spec.model, BPE) else []
        pairs, pieces = self.history.merges_at(self.vocab_size), self.vocabulary.pieces
        return [] if pairs is None else [(pieces[left], pieces[right]) for left, right in pairs.tolist()]

    def nbest(self, text: str, n: int = 5) -> list[Segmentation]:
        """Unigram's `n` most probable segmentations of a text, each as the pair (pieces, probability).

        Raises TokstudioError for any other model.

        >>> from tokstudio import train
        >>> train({"hug": 10, "pug": 5}, "unigram", 6, textbook=True).nbest("hug", 1)[0].pieces
        ['h', 'ug']
        """
        return finish(self.best_segmentations(_checked(text), n))

    def best_segmentations(self, text: bytes, count: int) -> Work[list[Segmentation]]:
        if not self.is_unigram:
            raise TokstudioError("Only a Unigram model gives its segmentations probabilities.")
        if not (isinstance(count, Integral) and count > 0 and count * max(1, len(text)) <= MOST_PATHS):
            raise TokstudioError(
                "Ask for at least one segmentation, and keep their number times the text's bytes within "
                "{most:,}.",
                most=MOST_PATHS,
            )
        words = (
            word.decode() for batch in self._encoder.preprocessor.words([text]) for word in batch.tolist()
        )
        return (yield from best_segmentations(cast(Unigram, self.spec.model), words, int(count)))

    def at_size(self, size: int) -> "Tokenizer":
        """The same training run at a smaller size. Raises TokstudioError for a size that the run lacks.

        >>> from tokstudio import train
        >>> train({"low": 5}, merges=2).at_size(257).encode("low").pieces
        ['lo', 'w']
        """
        if not self.history:
            raise TokstudioError("Only a trained tokenizer holds smaller sizes. Shrink this one instead.")
        if not (isinstance(size, Integral) and self.history.smallest <= size <= self.history.largest):
            raise TokstudioError(
                "This run holds the sizes from {smallest:,} to {largest:,}, not {size!r}. For a larger "
                "one, train again.",
                smallest=self.history.smallest,
                largest=self.history.largest,
                size=size,
            )
        smaller = dataclasses.replace(self, vocab_size=int(size), given_spec=None)
        if not self.given_spec:
            return smaller
        settings = {name: getattr(self.config, name) for name in ConfigChanges.__annotations__}
        return smaller.with_config(**settings)

    @functools.cached_property
    def _encoder(self) -> Encoder:
        return Encoder(self.spec)

    @functools.cached_property
    def _library(self) -> Library:
        assert self.spec.file and self.spec.file.open_in_library, (
            "Only a file can have stages that the kernels lack."
        )
        return self.spec.file.open_in_library(self.spec)

    @functools.cached_property
    def _decode(self) -> Callable[[Int32Array], bytes]:
        return decoding(self.spec.decoders, self.vocabulary) or (
            lambda ids: self._library.decode(ids.tolist()).encode()
        )

    @functools.cached_property
    def _ids_before_a_prefix(self) -> list[int]:
        if not any(isinstance(each, Prepend | SentencePieceNormalizer) for each in self.spec.normalizers):
            return []
        # Without byte fallback the unknown token stands for text, and a space after it is the user's own.
        inside = None if BYTE_PIECES[0] in self.vocabulary.model_ids else self.vocabulary.unknown_id
        return [
            token.id
            for token in self.spec.added_tokens
            if token.id != inside and (token.special or not self.spec.has_opaque_model)
        ]


def _checked(text: str) -> bytes:
    if not isinstance(text, str):
        raise TokstudioError("Only a str can be encoded, not {kind}.", kind=type(text).__name__)
    check_text_size(len(data := to_utf8(text)))
    return data
