"""Times encoding, counting and loading against the peers, and checks that the ids are the libraries' own.

Each run is a process of its own. It warms up on one part of a corpus and is timed on another, so no cache has
seen the text. A peer gets the text in blocks wherever that lets it use every core.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import build_corpora
import contenders

sys.path.insert(0, str(Path(__file__).parent.parent))
from scripts.fetch_test_tokenizers import FILES, FOLDER

os.environ.update(HF_HUB_CACHE=str(FOLDER / "hub"), TIKTOKEN_CACHE_DIR=str(FOLDER / "tiktoken-cache"))
CORES = os.cpu_count()
WARM_UP_BLOCKS = 3
LINES = 100_000
ENCODINGS = {"gpt-4": "cl100k_base", "gpt-4o": "o200k_base"}
ON_THE_HUB = ("gpt-2", "bert-multilingual", "xlm-r")
CONTESTS = {
    "encode": [
        *((model, "tiktoken") for model in ENCODINGS),
        ("trained", "tiktoken, one call"),
        *((model, "tokenizers") for model in ON_THE_HUB),
        ("mistral", "sentencepiece"),
    ],
    "count": [("gpt-4", "gigatoken", "fastokens"), ("trained", "gigatoken", "fastokens")],
    "batch": [("gpt-4", "tiktoken"), ("gpt-2", "tokenizers")],
    "load": [
        *((model, "tiktoken") for model in ENCODINGS),
        *((model, "tokenizers") for model in ON_THE_HUB),
        ("mistral", "sentencepiece"),
    ],
}


def file_of(model, folder):
    return FILES["mistral"].path if model == "mistral" else folder / f"{model}.json"


def with_tokstudio(work, model, folder):
    import tokstudio

    tokenizer = tokstudio.load(file_of(model, folder) if model in ("trained", "mistral") else model)
    if work == "batch":
        return lambda _, lines: sum(map(len, tokenizer.encode_batch(lines)))
    return lambda text, _: tokenizer.count(text) if work == "count" else len(tokenizer.encode(text))


def tiktoken_encoding(model, folder):
    import tiktoken.load

    if model in ENCODINGS:
        return tiktoken.get_encoding(ENCODINGS[model])
    os.environ["TIKTOKEN_CACHE_DIR"] = ""
    ranks = tiktoken.load.load_tiktoken_bpe(str(folder / "trained.tiktoken"))
    return tiktoken.Encoding("", pat_str=contenders.GPT4, mergeable_ranks=ranks, special_tokens={})


def with_tiktoken(work, model, folder):
    encoding = tiktoken_encoding(model, folder)
    return lambda _, parts: sum(map(len, encoding.encode_ordinary_batch(parts, num_threads=CORES)))


def with_tiktoken_in_one_call(work, model, folder):
    encoding = tiktoken_encoding(model, folder)
    return lambda text, _: len(encoding.encode_to_numpy(text, disallowed_special=()))


def with_tokenizers(work, model, folder):
    import tokenizers

    tokenizer = tokenizers.Tokenizer.from_file(str(file_of(model, folder)))
    return lambda _, parts: sum(map(len, tokenizer.encode_batch(parts, add_special_tokens=False)))


def with_sentencepiece(work, model, folder):
    import sentencepiece

    processor = sentencepiece.SentencePieceProcessor(model_file=str(file_of(model, folder)))
    return lambda _, parts: sum(
        len(each["ids"]) for each in processor.encode(parts, return_type="offset_mapping", num_threads=CORES)
    )


def with_gigatoken(work, model, folder):
    import gigatoken

    tokenizer = gigatoken.Tokenizer(str(file_of(model, folder)))
    return lambda _, parts: sum(map(len, tokenizer.encode_batch(parts)))


def with_fastokens(work, model, folder):
    import fastokens

    tokenizer = fastokens.Tokenizer.from_file(str(file_of(model, folder)))
    return lambda text, _: len(tokenizer.encode(text))


CONTENDERS = {
    "tokstudio": with_tokstudio,
    "tiktoken": with_tiktoken,
    "tiktoken, one call": with_tiktoken_in_one_call,
    "tokenizers": with_tokenizers,
    "sentencepiece": with_sentencepiece,
    "gigatoken": with_gigatoken,
    "fastokens": with_fastokens,
}


def time_one(work, model, contender, corpus, folder):
    blocks = list(contenders.blocks(Path(corpus)))
    warm_up, parts = blocks[:WARM_UP_BLOCKS], blocks[len(blocks) // 2 :]
    if work == "batch":
        warm_up, parts = (
            [line for line in "".join(each).splitlines() if line.strip()][:LINES]
            for each in (warm_up, blocks[WARM_UP_BLOCKS:])
        )
    if work == "load":
        # The first load imports the library. The second is timed, up to its first token.
        CONTENDERS[contender](work, model, Path(folder))("Hello", ["Hello"])
        if contender == "tiktoken":
            sys.modules["tiktoken.registry"].ENCODINGS.clear()
        parts, started = ["Hello"], time.perf_counter()
    run, text = CONTENDERS[contender](work, model, Path(folder)), "".join(parts)
    if work != "load":
        run("".join(warm_up), warm_up)
        started = time.perf_counter()
    run(text, parts)
    print(json.dumps([time.perf_counter() - started, len(text.encode()), contenders.peak_bytes()]))


def prepare(corpora, folder):
    import tokstudio

    trained = tokstudio.train(corpora / "mixed.txt", "byte-bpe", 32_000, keep_crlf=True)
    tokstudio.export(trained, folder / "trained.tiktoken")
    tokstudio.export(trained, folder / "trained.json")
    for model in ON_THE_HUB:
        tokstudio.export(tokstudio.load(model), folder / f"{model}.json")
    # The peers that count know GPT-4's pattern only in its usual spelling.
    tokstudio.export(tokstudio.load(FILES["cl100k"].path, pattern="gpt-4"), folder / "gpt-4.json")
    # fastokens takes no gaps among the ids.
    document = json.loads((folder / "gpt-4.json").read_bytes())
    ids = document["model"]["vocab"]
    ids |= {f"<gap {gap}>": gap for gap in set(range(max(ids.values()))) - set(ids.values())}
    (folder / "gpt-4.json").write_text(json.dumps(document))


def race(works, corpora, folder, runs):
    print(
        "| Work | Tokenizer | Corpus | Peer | Seconds | MB/s | Times as fast | Peak MB |\n|---|---|---|---|"
        + "--:|" * 4
    )
    for work in works:
        for model, *peers in CONTESTS[work]:
            for corpus in ("english", "chinese") if work in ("encode", "count") else ("english",):
                results = {name: [] for name in ("tokstudio", *peers)}
                for name in list(results) * runs:
                    command = [
                        sys.executable,
                        __file__,
                        "--one",
                        work,
                        model,
                        name,
                        corpora / f"{corpus}.txt",
                        folder,
                    ]
                    results[name].append(json.loads(subprocess.check_output(command)))
                (seconds, size, peak), *others = (
                    list(map(statistics.median, zip(*each, strict=True))) for each in results.values()
                )
                for peer, (their_seconds, _, their_peak) in zip(peers, others, strict=True):
                    speed = "" if work == "load" else f"{size / seconds / 1e6:.0f}"
                    figures = f"{seconds:.3f} / {their_seconds:.3f} | {speed} | {their_seconds / seconds:.1f}"
                    print(
                        f"| {work} | {model} | {corpus} | {peer} | {figures} | {peak / 1e6:.0f} / "
                        f"{their_peak / 1e6:.0f} |",
                        flush=True,
                    )


def check_ids(corpora, folder):
    """Block by block, as tokenizers needs some 100 bytes of memory for each byte of a text."""
    import sentencepiece
    import tokenizers

    import tokstudio

    for model, library in CONTESTS["encode"]:
        ours = tokstudio.load(file_of(model, folder) if model in ("trained", "mistral") else model)
        if library == "tokenizers":
            tokenizer = tokenizers.Tokenizer.from_file(str(file_of(model, folder)))
            tokenizer.encode_special_tokens = True

            def encode(parts, tokenizer=tokenizer):
                return [each.ids for each in tokenizer.encode_batch_fast(parts, add_special_tokens=False)]
        elif library == "sentencepiece":
            encode = sentencepiece.SentencePieceProcessor(model_file=str(file_of(model, folder))).encode
        else:
            encode = tiktoken_encoding(model, folder).encode_ordinary_batch
        # large.txt holds the other three corpora.
        blocks, differing = list(contenders.blocks(corpora / "large.txt")), 0
        for start in range(0, len(blocks), 64):
            parts = blocks[start : start + 64]
            differing += sum(
                each.ids != ids for each, ids in zip(ours.encode_batch(parts), encode(parts), strict=True)
            )
        print(
            f"{model}: {differing} of {len(blocks):,} blocks differ from {library.partition(',')[0]}",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, default=build_corpora.DEFAULT_FOLDER, metavar="DIR")
    parser.add_argument("--work", nargs="+", choices=[*CONTESTS, "ids"], default=[*CONTESTS, "ids"])
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--one", nargs=5, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.one:
        time_one(*options.one)
        return
    with tempfile.TemporaryDirectory() as scratch:
        prepare(options.corpora, Path(scratch))
        race(
            [work for work in options.work if work in CONTESTS], options.corpora, Path(scratch), options.runs
        )
        if "ids" in options.work:
            check_ids(options.corpora, Path(scratch))


if __name__ == "__main__":
    main()
