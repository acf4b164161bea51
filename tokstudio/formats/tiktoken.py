"""Lines of `base64 rank`, for tiktoken. The pattern and the special tokens are in a side file."""

import base64
import binascii
import dataclasses
import itertools
import re
import string
import unicodedata
from pathlib import Path
from typing import Any, cast

import msgspec
import numpy as np

from tokstudio.formats.format import Files, Format, LibraryCalls, json_bytes, own_file, why_not_names_alone
from tokstudio.formats.input_file import InputFile
from tokstudio.formats.known_ranks import known_settings
from tokstudio.formats.side_files import SIDE_FILE_VERSION, RankSettings, side_file
from tokstudio.kernels.int_map import ABSENT
from tokstudio.kernels.text.normalizing import SpaceRules
from tokstudio.tokenizer.byte_letters import BYTE_LETTERS, all_to_byte_letters
from tokstudio.tokenizer.models.bpe import BPE, MERGED_ID
from tokstudio.tokenizer.models.model import ids_of
from tokstudio.tokenizer.normalizers import FORMS
from tokstudio.tokenizer.patterns import (
    GPT_PATTERNS,
    PATTERN_NAMES,
    PATTERNS,
    PHRASES_FOR_TIKTOKEN,
    from_tiktoken_dialect,
    named_pattern,
    pattern_name,
)
from tokstudio.tokenizer.pipeline.preprocessor import Preprocessor
from tokstudio.tokenizer.pipeline.scanners import CompiledScanner
from tokstudio.tokenizer.post_processor import Template
from tokstudio.tokenizer.pre_tokenizers import PHRASE_SPLIT, ByteLevel, Split, TiktokenSplit
from tokstudio.tokenizer.spec import TokenizerFile, TokenizerSpec
from tokstudio.tokenizer.vocabulary import LARGEST_ID, AddedToken, Notation, Vocabulary
from tokstudio.utils.errors import Message, TokstudioError, phrase
from tokstudio.utils.libraries import load_library

_BASE64 = f"{string.ascii_letters}{string.digits}+/=".encode()
_RANK_LINE = re.compile(r"([A-Za-z0-9+/]+=*|=)[ \t]+\d+\s")


class PatternNeededError(TokstudioError):
    """A file of ranks is neither a known one, nor has its settings beside it."""


class TiktokenRanks(Format):
    name = "tiktoken"
    title = phrase("tiktoken ranks")
    suffixes = (".tiktoken",)
    library = "tiktoken"
    holds_aliases = True

    def detect(self, file: InputFile) -> bool:
        return bool(_RANK_LINE.match(file.start))

    def read(self, file: InputFile, pattern: str | None) -> TokenizerSpec:
        settings = file.side_file(RankSettings) or known_settings(file.text)
        if pattern:
            regex = PATTERNS[name] if (name := named_pattern(pattern)) else pattern
            settings = msgspec.structs.replace(
                settings or RankSettings(SIDE_FILE_VERSION, "", {}), pattern=regex
            )
        if settings is None:
            raise PatternNeededError(
                "{name} holds only ranks. Say which pattern splits its text ({known}, or a regular "
                "expression), or keep {beside} in the same folder.",
                name=file.path.name,
                known=", ".join(PATTERN_NAMES),
                beside=side_file(file.path).name,
            )
        return self.parse(file.text.encode(), json_bytes(settings))

    def parse(self, content: bytes, side_file: bytes = b"") -> TokenizerSpec:
        settings = msgspec.json.decode(side_file, type=RankSettings)
        spec = spec_of_ranks(*_parse_ranks(content), settings, TokenizerFile(self.name, content, side_file))
        if spec.config.bos_token == "<|begin_of_text|>":  # Llama 3 adds no EOS.
            return dataclasses.replace(spec, post_processor=Template(spec.post_processor.before))
        return spec

    def why_not(self, spec: TokenizerSpec) -> Message | None:
        if own_file(spec, self.name):
            return None
        if reason := why_not_ranks(spec):
            return reason
        for shorter, longer in itertools.pairwise(sorted(spec.vocabulary.special_ids)):
            if longer.startswith(shorter):
                return Message(
                    "tiktoken could read the special token {longer} as {shorter}. Rename one of them.",
                    longer=longer,
                    shorter=shorter,
                )
        return None

    def write(self, spec: TokenizerSpec, path: Path) -> Files:
        file = own_file(spec, self.name)
        if file and not spec.is_edited and file.content.endswith(b"\n") and b"\r" not in file.content:
            content = file.content
        else:
            texts = spec.vocabulary.piece_bytes.tolist()
            content = b"".join(
                b"%s %d\n" % (base64.b64encode(texts[rank]), rank)
                for rank in spec.vocabulary.ordinary_ids.values()
            )
        return {path: content, side_file(path): json_bytes(_settings(spec))}

    def in_library(self, files: Files) -> LibraryCalls:
        content, beside = files.values()
        settings = msgspec.json.decode(beside, type=RankSettings)
        encoding = load_library("tiktoken").Encoding(
            "exported",
            pat_str=settings.pattern,
            mergeable_ranks=dict(zip(*_parse_ranks(content), strict=True)),
            special_tokens=settings.special_tokens,
        )

        def encode(text: str, special: bool) -> list[int]:
            if settings.normalization:
                text = unicodedata.normalize(cast(Any, settings.normalization), text)
            return list(
                encoding.encode(text, allowed_special="all") if special else encoding.encode_ordinary(text)
            )

        return LibraryCalls(encode, encoding.decode)

    def snippet(self, spec: TokenizerSpec, path: Path) -> str:
        form = _settings(spec).normalization
        text = f"unicodedata.normalize({form!r}, text)" if form else "text"
        return f"""\
import base64, json{", unicodedata" * bool(form)}
from pathlib import Path

import tiktoken

# tiktoken's own load_tiktoken_bpe caches by path, and would miss a later export to the same file.
fields = Path({str(path)!r}).read_bytes().split()
ranks = {{base64.b64decode(token): int(rank) for token, rank in zip(fields[::2], fields[1::2])}}
settings = json.loads(Path({str(side_file(path))!r}).read_bytes())
tokenizer = tiktoken.Encoding(
    "mine", pat_str=settings["pattern"], mergeable_ranks=ranks, special_tokens=settings["special_tokens"]
)
ids = tokenizer.encode_ordinary({text})
"""


def spec_of_ranks(
    tokens: list[bytes], ranks: list[int], settings: RankSettings, file: TokenizerFile
) -> TokenizerSpec:
    """A tokenizer that merges as tiktoken does. The rank of each token is also its id."""
    added = tuple(AddedToken(index, name) for name, index in settings.special_tokens.items())
    ids = np.array([*ranks, *settings.special_tokens.values()])
    if (
        not 0 <= ids.min() <= ids.max() < LARGEST_ID
        or np.bincount(ranks).max() > 1
        or len(set(tokens)) < len(tokens)
    ):
        raise ValueError("its ranks are repeated or out of range")
    lengths, pieces = np.fromiter(map(len, tokens), np.int32), np.full(ids.max() + 1, "", object)
    if np.count_nonzero(lengths == 1) < len(BYTE_LETTERS):
        raise ValueError("some of the 256 bytes have no rank")
    pieces[ids[: len(tokens)]] = all_to_byte_letters(tokens)
    for token in reversed(added):  # An id with two names is shown and decoded as the first.
        pieces[token.id] = token.content
    first_merged = int(ids[: len(tokens)][lengths > 1].min(initial=len(pieces)))
    piece_ranks = np.maximum(0, np.arange(len(pieces), dtype=np.int32) - first_merged)
    model = BPE.ranked(
        Vocabulary(tuple(pieces.tolist()), Notation.BYTES, added), piece_ranks, ignore_merges=True
    )
    name = pattern_name(from_tiktoken_dialect(settings.pattern))
    split = Split.by(name) if name in GPT_PATTERNS else TiktokenSplit(settings.pattern)
    if settings.pattern == PHRASES_FOR_TIKTOKEN:
        split = PHRASE_SPLIT
    stages = ((FORMS[settings.normalization],) if settings.normalization else (), (split, ByteLevel()))
    _ = Preprocessor(*stages).plan  # Raises for an invalid pattern.
    return TokenizerSpec.around(model, *stages, file)


def why_not_ranks(spec: TokenizerSpec) -> Message | None:
    """Why tiktoken, given the pieces and their ids, would encode differently."""
    model = spec.model
    if not (isinstance(model, BPE) and spec.vocabulary.notation is Notation.BYTES and model.runs_on_kernels):
        return Message("tiktoken holds only byte-level BPE.")
    if spec.normalizers:
        return Message("tiktoken cannot lower-case or normalize text.")
    if tiktoken_pattern(spec) is None:
        return Message(
            "tiktoken would drop the text between the matches of your own pattern, or split it differently."
        )
    if ABSENT in ids_of(spec.vocabulary, BYTE_LETTERS):
        return Message("tiktoken needs all 256 bytes, and this tokenizer lacks some.")
    merged = model.merges[:, MERGED_ID]
    has_unmerged = len(np.unique(merged)) + len(BYTE_LETTERS) < len(spec.vocabulary.ordinary_ids)
    if (np.diff(merged) < 0).any() or (has_unmerged and not model.ignore_merges):
        return Message("tiktoken merges in the order of the ids, and this tokenizer does not.")
    return why_not_names_alone(spec)


def tiktoken_pattern(spec: TokenizerSpec) -> str | None:
    """The split pattern as tiktoken takes it, unless tiktoken cannot split alike."""
    match spec.pre_tokenizers:
        case (TiktokenSplit(regex=regex), last) if last == ByteLevel():
            return regex
        case (split, last) if (split, last) == (PHRASE_SPLIT, ByteLevel()):
            return PHRASES_FOR_TIKTOKEN
    plan = Preprocessor((), spec.pre_tokenizers).plan
    is_plain = plan.has_all_pre_tokenizers and plan.spaces == SpaceRules()
    found = (PATTERNS[name] for name in GPT_PATTERNS if plan.scanner == CompiledScanner(name))
    return next(found, None) if is_plain else None


def _settings(spec: TokenizerSpec) -> RankSettings:
    file, special_tokens = own_file(spec, TiktokenRanks.name), spec.vocabulary.special_ids
    if file:
        return msgspec.structs.replace(
            msgspec.json.decode(file.side_file, type=RankSettings), special_tokens=special_tokens
        )
    return RankSettings(SIDE_FILE_VERSION, tiktoken_pattern(spec) or "", special_tokens)


def _parse_ranks(content: bytes) -> tuple[list[bytes], list[int]]:
    fields = content.split()
    if len(fields) % 2 or b"".join(fields[::2]).translate(None, _BASE64):
        raise ValueError("a line is not a piece in base64 and its rank")
    return list(map(binascii.a2b_base64, fields[::2])), list(map(int, fields[1::2]))
