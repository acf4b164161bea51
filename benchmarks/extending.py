"""Extends Mistral v1 and cl100k_base from nine tenths of chinese.txt, and counts the other tenth.

The usual recipe trains a separate vocabulary and appends the pieces that the base lacks.
"""

import base64
import io
import statistics
import sys
import tempfile
import time
from pathlib import Path

import build_corpora
import contenders
import race
import sentencepiece
import tiktoken
from sentencepiece import sentencepiece_model_pb2

sys.path.insert(0, str(Path(__file__).parent.parent))

import tokstudio
from scripts.fetch_test_tokenizers import FILES

ADDED = 8000


def appended_to_sentencepiece(base, corpus):
    model = sentencepiece_model_pb2.ModelProto.FromString(base.read_bytes())
    known, size, new = {each.piece for each in model.pieces}, ADDED, []
    while len(new) < ADDED:
        size, written = size + ADDED - len(new), io.BytesIO()
        sentencepiece.SentencePieceTrainer.train(
            input=str(corpus),
            model_writer=written,
            model_type="bpe",
            vocab_size=size,
            normalization_rule_name="identity",
            split_digits=True,
            minloglevel=2,
        )
        own = sentencepiece_model_pb2.ModelProto.FromString(written.getvalue())
        new = [each.piece for each in own.pieces if each.piece not in known]
    for piece in new[:ADDED]:
        model.pieces.add(piece=piece, score=0)
    return sentencepiece.SentencePieceProcessor(model_proto=model.SerializeToString()).encode


def appended_to_ranks(base, corpus):
    ranks = {
        base64.b64decode(piece): int(rank) for piece, rank in map(bytes.split, base.read_bytes().splitlines())
    }
    own = tokstudio.train(corpus, "byte-bpe", 4 * ADDED).vocabulary
    new = [piece for piece in own.piece_bytes.tolist() if piece not in ranks][:ADDED]
    ranks |= {piece: rank for rank, piece in enumerate(new, len(ranks))}
    return tiktoken.Encoding(
        "", pat_str=contenders.GPT4, mergeable_ranks=ranks, special_tokens={}
    ).encode_ordinary


def timed(job):
    started = time.perf_counter()
    return job(), time.perf_counter() - started


def main():
    english = build_corpora.DEFAULT_FOLDER / "english.txt"
    print(
        "| Base | Tokenizer | Held-out Chinese | english.txt | Time | Training byte-bpe |\n|---|---|"
        + "--:|" * 4
    )
    with tempfile.TemporaryDirectory() as scratch:
        _, corpus, held_out = race.divide(english.with_name("chinese.txt"), Path(scratch))
        for name, recipe in (("mistral", appended_to_sentencepiece), ("cl100k", appended_to_ranks)):
            ours, plain = [], []
            for _ in range(5):
                base = tokstudio.load(FILES[name].path)
                extended, seconds = timed(lambda base=base: tokstudio.extend(base, corpus, ADDED))
                ours.append(seconds)
                plain.append(timed(lambda: tokstudio.train(corpus, "byte-bpe", ADDED).vocabulary)[1])
            rows = (
                ("As published", base.encode, " | "),
                ("The usual recipe", recipe(FILES[name].path, corpus), " | "),
                (
                    "tokstudio",
                    extended.encode,
                    " | ".join(f"{statistics.median(each):.2f} s" for each in (ours, plain)),
                ),
            )
            for title, encode, times in rows:
                counts = [
                    sum(len(encode(block)) for block in contenders.blocks(path))
                    for path in (held_out, english)
                ]
                print(f"| {name} | {title} | {counts[0]:,} | {counts[1]:,} | {times} |", flush=True)


if __name__ == "__main__":
    main()
