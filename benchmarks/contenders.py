"""The trainers that race. Run as a script, it times one of them once and prints the result as JSON.

A contender imports its library and returns a trainer, so that no import is timed.
"""

import io
import json
import os
import re
import resource
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

Counter: TypeAlias = Callable[[str], int]
Trainer: TypeAlias = Callable[[Path, int], tuple[int, Counter]]
"""From a file and a size to the size reached, and a function that counts the tokens of a text."""

GPT4 = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}"
    r"| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)
BERT_TOKENS = ["[UNK]", "[CLS]", "[SEP]", "[PAD]", "[MASK]"]
BLOCK = 1 << 16
WARM_UP_SIZE = 4000
"""Large enough for the alphabet of some pages of Chinese."""
_LAST_LINE_START = re.compile(r"(?s).*\n(?=\S)")


def blocks(path: Path) -> Iterator[str]:
    """The peers count in parallel only across documents, and pay for each, so a file is fed in blocks.

    A block ends before a line that starts with no white space, where a word ends anyway.
    """
    pending = ""
    with path.open(encoding="utf-8", newline="") as stream:
        while text := stream.read(BLOCK):
            pending += text
            if whole_lines := _LAST_LINE_START.match(pending):
                yield whole_lines[0]
                pending = pending[whole_lines.end() :]
    yield pending


def tokstudio(algorithm: str, min_frequency: int = 1) -> Trainer:
    from tokstudio import train as train_model

    def train(path: Path, size: int) -> tuple[int, Counter]:
        model = train_model(path, algorithm, size, min_frequency=min_frequency, keep_crlf=True)
        return len(model.vocabulary), lambda text: len(model.encode(text))

    return train


def rustbpe() -> Trainer:
    from rustbpe import Tokenizer

    def train(path: Path, size: int) -> tuple[int, Counter]:
        model = Tokenizer()
        model.train_from_iterator(blocks(path), size, pattern=GPT4)
        return model.vocab_size, lambda text: len(model.encode(text))

    return train


def tokenizers_byte_bpe() -> Trainer:
    from tokenizers import Regex, Tokenizer, models, pre_tokenizers, trainers

    def train(path: Path, size: int) -> tuple[int, Counter]:
        model: Any = Tokenizer(models.BPE())
        to_bytes = pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False)
        model.pre_tokenizer = pre_tokenizers.Sequence(
            [pre_tokenizers.Split(Regex(GPT4), "isolated"), to_bytes]
        )
        trainer = trainers.BpeTrainer(
            vocab_size=size, initial_alphabet=to_bytes.alphabet(), show_progress=False
        )
        model.train_from_iterator(blocks(path), trainer)
        return model.get_vocab_size(), lambda text: len(model.encode(text))

    return train


def tokenizers_wordpiece() -> Trainer:
    from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, trainers

    def train(path: Path, size: int) -> tuple[int, Counter]:
        model: Any = Tokenizer(models.WordPiece(unk_token="[UNK]"))
        # All that is left of this normaliser is the cut around each CJK character.
        model.normalizer = normalizers.BertNormalizer(clean_text=False, strip_accents=False, lowercase=False)
        model.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
        trainer = trainers.WordPieceTrainer(vocab_size=size, special_tokens=BERT_TOKENS, show_progress=False)
        model.train_from_iterator(blocks(path), trainer)
        model.encode_special_tokens = True
        return model.get_vocab_size(), lambda text: len(model.encode(text))

    return train


def sentencepiece(model_type: str) -> Trainer:
    """It reads lines, so that a line end is one token of the held-out text, as it is for tokstudio.

    Fed whole blocks it would join line ends to their neighbours, and need fewer tokens.
    """
    from sentencepiece import SentencePieceProcessor, SentencePieceTrainer

    def train(path: Path, size: int) -> tuple[int, Counter]:
        written = io.BytesIO()
        SentencePieceTrainer.train(
            input=str(path),
            # It would otherwise learn a space in front of each line, which the held-out text lacks.
            add_dummy_prefix=False,
            model_writer=written,
            model_type=model_type,
            vocab_size=size,
            hard_vocab_limit=False,
            normalization_rule_name="identity",
            byte_fallback=True,
            character_coverage=1.0,
            max_sentence_length=1 << 30,
            remove_extra_whitespaces=False,
            allow_whitespace_only_pieces=True,
            bos_id=-1,
            eos_id=-1,
            num_threads=os.cpu_count(),
            minloglevel=2,
        )
        model = SentencePieceProcessor(model_proto=written.getvalue())
        return model.vocab_size(), lambda text: len(model.encode(text))

    return train


CONTESTS: dict[str, dict[str, Callable[[], Trainer]]] = {
    "byte-bpe": {
        "tokstudio": partial(tokstudio, "byte-bpe"),
        "rustbpe": rustbpe,
        "tokenizers": tokenizers_byte_bpe,
    },
    "wordpiece": {"tokstudio": partial(tokstudio, "wordpiece"), "tokenizers": tokenizers_wordpiece},
    "unigram": {
        # sentencepiece, too, starts only from substrings that occur twice.
        "tokstudio": partial(tokstudio, "unigram", min_frequency=2),
        "sentencepiece": partial(sentencepiece, "unigram"),
    },
    "sentencepiece-bpe": {
        "tokstudio": partial(tokstudio, "sentencepiece-bpe"),
        "sentencepiece": partial(sentencepiece, "bpe"),
    },
}
"""Each contest's first contender is the one that the others are compared with."""


def peak_bytes() -> int:
    # Linux's getrusage would count the memory of the parent that started this process.
    if (status := Path("/proc/self/status")).exists():
        return 1024 * int(status.read_text().partition("VmHWM:")[2].split()[0])
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def main(contest: str, contender: str, size: str, warm_up: str, corpus: str, held_out: str) -> None:
    started = time.perf_counter()
    train = CONTESTS[contest][contender]()
    # A first use loads the compiled kernels, or starts a pool of threads.
    with warnings.catch_warnings(action="ignore"):
        train(Path(warm_up), WARM_UP_SIZE)
    ready = time.perf_counter()
    pieces, count_tokens = train(Path(corpus), int(size))
    seconds, peak = time.perf_counter() - ready, peak_bytes()
    tokens = sum(map(count_tokens, blocks(Path(held_out))))
    print(
        json.dumps(
            {"start": ready - started, "seconds": seconds, "peak": peak, "pieces": pieces, "tokens": tokens}
        )
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
