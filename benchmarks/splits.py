"""Measures what the multilingual split and whole_characters change. Run build_languages.py first.

A premium is a language's tokens over English's, on held-out parallel text. cl100k is downloaded if it is
not in the cache.
"""

import argparse
import codecs
from pathlib import Path

from build_languages import DEFAULT_FOLDER, LANGUAGES

import tokstudio

SIZE = 8192


def premiums(tokenizer: tokstudio.Tokenizer, folder: Path) -> dict[str, float]:
    tokens = {each: tokenizer.count((folder / f"{each}.txt").read_text("utf-8")) for each in LANGUAGES}
    return {language: count / tokens["en"] for language, count in tokens.items()}


def mixes_characters(piece: bytes) -> bool:
    """Whether it is neither a single byte, whole characters, nor the start of one character."""
    decoder = codecs.getincrementaldecoder("utf-8")()
    try:
        return bool(decoder.decode(piece) and decoder.getstate()[0])
    except UnicodeDecodeError:
        return len(piece) > 1


def mixed_pieces(tokenizer: tokstudio.Tokenizer) -> int:
    return sum(map(mixes_characters, tokenizer.vocabulary.piece_bytes.tolist()))


def main(folder: Path, cl100k: str) -> None:
    corpus = [folder / "train" / f"{language}.txt" for language in LANGUAGES]
    megabytes = sum(path.stat().st_size for path in corpus) / 1e6
    print(f"{len(LANGUAGES)} languages, {megabytes:.0f} MB, {SIZE:,} pieces\n")
    print("| Split | Whole characters | Worst premium | Hindi | Thai | Tamil | Mixed pieces |")
    print("|---|---|---|---|---|---|---|")
    for split in ("gpt-4", "multilingual"):
        for whole in (False, True):
            tokenizer = tokstudio.train(corpus, vocab_size=SIZE, split=split, whole_characters=whole)
            found = premiums(tokenizer, folder / "held-out")
            worst = max(found, key=found.__getitem__)
            marked = " | ".join(f"{found[language]:.2f}" for language in ("hi", "th", "ta"))
            print(
                f"| {split} | {'yes' if whole else 'no'} | {found[worst]:.2f} ({worst}) | {marked} "
                f"| {mixed_pieces(tokenizer)} |"
            )
    print(f"\nMixed pieces in cl100k: {mixed_pieces(tokstudio.load(cl100k))}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "folder", nargs="?", type=Path, default=DEFAULT_FOLDER, help="default: data/languages"
    )
    parser.add_argument("--cl100k", default="gpt-4", help="its file, in place of the preset gpt-4")
    main(**vars(parser.parse_args()))
