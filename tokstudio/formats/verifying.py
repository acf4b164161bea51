"""Checks an export: its library loads the files and must give the same ids."""

from collections.abc import Iterator

from tokstudio.formats.format import Files, Format
from tokstudio.tokenizer.tokenizer import EncodeOptions, Tokenizer
from tokstudio.utils.display import one_line
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.libraries import library_errors
from tokstudio.utils.progress import Progress, Stage, Work
from tokstudio.utils.utf8 import chunks_of

AWKWARD = (
    "",
    " ",
    "  two spaces, a tab\tand ends \r\n\r\n\n   indented  \n ",
    "I'll, he'S, 1234567 and x²=½",
    "naïve nai\u0308ve İSTANBUL ΟΔΟΣ ﬁ ＡＢ",
    "这是一段中文，。「略」𠀀 한글 かな ไทย עברית العربية",
    "👋🏻 👨‍👩‍👧 🇨🇳 ❤️",
    "\0\x1c\x7f\x85\xa0\xad\u200b\u2028\u3000\ufeff\ufffd\U0010ffff",
    "<|endoftext|> [CLS] [UNK] <unk> <s> </w> a</w>b <0x41> ##a ▁a Ġa",
    "a" * 101 + " " + "=" * 300,
)

_TEXT_BYTES = 4000
_MOST_TEXTS = 50
_CORPUS_WORDS = 3000


def verify(tokenizer: Tokenizer, chosen: Format, files: Files, text: bytes) -> Work[Message]:
    def refused(reason: object) -> TokstudioError:
        return TokstudioError(
            "Nothing was written: {library} cannot run the export ({reason}). Try another format.",
            library=chosen.library,
            reason=reason,
        )

    yield Progress(Stage.VERIFYING)
    with library_errors(refused):
        encode = chosen.in_library(files)
    specials = " a".join(tokenizer.vocabulary.special_ids).encode()
    texts = [*map(str.encode, AWKWARD), *_parts(specials), *_parts(text), *_parts(_corpus_sample(tokenizer))]
    tokens = 0
    for number, sample in enumerate(texts):
        for special in (False, True):
            ours = (yield from tokenizer.tokenize(sample, EncodeOptions(special))).ids
            with library_errors(refused):
                theirs = encode(sample.decode(), special)
            if ours != theirs:
                raise TokstudioError(
                    "Nothing was written: {library} gives other ids for “{text}”. Try another format.",
                    library=chosen.library,
                    text=one_line(sample.decode(), 60),
                )
        tokens += len(ours)
        yield Progress(Stage.VERIFYING, number, len(texts))
    return Message(
        "Verified: {library} loads it and gives the same ids, on {texts:,} texts with {tokens:,} tokens.",
        library=chosen.library,
        texts=len(texts),
        tokens=tokens,
    )


def _parts(text: bytes) -> Iterator[bytes]:
    """The whole of a short text, and evenly spaced parts of a long one."""
    parts = list(chunks_of(text, _TEXT_BYTES))
    return iter(parts[:: -(-len(parts) // _MOST_TEXTS) or 1])


def _corpus_sample(tokenizer: Tokenizer) -> bytes:
    """The corpus's first words, and as many from all over it. Without a corpus, pieces stand in for words."""
    counted, vocabulary = tokenizer.corpus_words, tokenizer.vocabulary
    if counted is None:
        ids = range(0, len(vocabulary), 1 + len(vocabulary) // (2 * _CORPUS_WORDS))
        return b" ".join(map(vocabulary.bytes_of, ids)).decode(errors="ignore").encode()
    step = 1 + len(counted.counts) // _CORPUS_WORDS
    words = [
        *counted.words.select(slice(_CORPUS_WORDS)).tolist(),
        *counted.words.select(slice(0, None, step)).tolist(),
    ]
    return b"".join(word if word[:1].isspace() else b" " + word for word in words)
