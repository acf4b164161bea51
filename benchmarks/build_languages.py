"""Builds text in twenty languages from LibreOffice's translations. Needs `apt-get update` to have run.

train/LANGUAGE.txt     the translated messages that are in neither part below
dev/LANGUAGE.txt       parallel text: a line is the same message in every language
held-out/LANGUAGE.txt  more parallel text

The messages are by LibreOffice's authors and translators, under the Mozilla Public License 2.0, and
come from Debian's libreoffice-l10n packages.
"""

import argparse
import gettext
import random
import re
import sys
import tempfile
from pathlib import Path

from build_corpora import unpack

DEFAULT_FOLDER = Path(__file__).resolve().parent.parent / "data" / "languages"
LANGUAGES = "en zh hi th ta ar ru ja ko bn te el he de fr es tr vi pl id".split()  # noqa: SIM905
PARALLEL_LINES = 500
FEWEST_PARALLEL_WORDS = 5
SHORTCUT_MARK = re.compile(r"\([~_]\w\)|[~_]")
PLACEHOLDER = re.compile(r"[%$<{#]")


def build(folder: Path) -> None:
    packages = [f"libreoffice-l10n-{_locale(language).lower()}" for language in LANGUAGES[1:]]
    with tempfile.TemporaryDirectory() as scratch:
        resources = unpack([name.replace("_", "-") for name in packages], Path(scratch))
        resources /= "usr/lib/libreoffice/program/resource"
        messages = {language: _messages(resources / _locale(language)) for language in LANGUAGES[1:]}
    messages["en"] = {english: english for english in sorted(set().union(*messages.values()))}
    parallel = [
        english
        for english in messages["en"]
        if len(english.split()) >= FEWEST_PARALLEL_WORDS
        and all(english in each for each in messages.values())
    ]
    parallel = random.Random(0).sample(parallel, 2 * PARALLEL_LINES)
    for language, translated in messages.items():
        kept_out = [translated[english] for english in parallel]
        training = sorted(set(translated.values()) - set(kept_out))
        random.Random(0).shuffle(training)  # so that the start of a file is a fair sample of it
        parts = {"train": training, "dev": kept_out[:PARALLEL_LINES], "held-out": kept_out[PARALLEL_LINES:]}
        for part, lines in parts.items():
            (folder / part).mkdir(parents=True, exist_ok=True)
            size = (folder / part / f"{language}.txt").write_bytes("\n".join([*lines, ""]).encode())
            print(f"{part}/{language}.txt  {size / 1e3:.0f} kB", file=sys.stderr)


def _locale(language: str) -> str:
    return "zh_CN" if language == "zh" else language


def _messages(folder: Path) -> dict[str, str]:
    """The translation of each English message that has one, and has no placeholder."""
    found = {}
    for path in sorted(folder.rglob("*.mo")):
        with path.open("rb") as file:
            catalogue = vars(gettext.GNUTranslations(file))["_catalog"]  # gettext has no call that lists it
        for key, translation in catalogue.items():
            if key and isinstance(key, str):  # the empty key is the header, and a tuple is a plural
                english, translation = _plain(key.rpartition("\x04")[2]), _plain(translation)
                if translation not in ("", english) and not PLACEHOLDER.search(english):
                    found[english] = translation
    return found


def _plain(message: str) -> str:
    return " ".join(SHORTCUT_MARK.sub("", message).split())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "folder", nargs="?", type=Path, default=DEFAULT_FOLDER, help="default: data/languages"
    )
    build(parser.parse_args().folder)
