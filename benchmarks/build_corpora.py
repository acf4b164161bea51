"""Builds the benchmark corpora from Debian's documentation packages. Needs `apt-get update` to have run.

english.txt  Python's manual, about 11 MB
chinese.txt  manual pages, sayings and kernel documents in Chinese, about 9 MB
mixed.txt    the kernel's documents: English, code, some CJK, about 24 MB
large.txt    the three above and a dictionary, about 85 MB
"""

import argparse
import gzip
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

DEFAULT_FOLDER = Path(__file__).resolve().parent.parent / "data" / "corpora"
NAMES = ("english", "chinese", "mixed", "large")
PACKAGES = ("python3.11-doc", "linux-doc-6.1", "manpages-zh", "fortunes-zh", "dict-gcide")
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


def build(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        corpora = _corpora(unpack(PACKAGES, Path(scratch)) / "usr/share")
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in corpora.items():
        size = (folder / f"{name}.txt").write_bytes(text.encode())
        print(f"{name}.txt  {size / 1e6:.1f} MB", file=sys.stderr)


def unpack(packages: Iterable[str], scratch: Path) -> Path:
    """Downloads Debian packages and extracts them into `scratch`, which it returns."""
    try:
        subprocess.run(["apt-get", "-qq", "download", *packages], cwd=scratch, check=True)
        for package in scratch.glob("*.deb"):
            subprocess.run(["dpkg-deb", "-x", package, scratch], check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Cannot fetch the packages ({error}). This needs Debian 12, after `apt-get update`.")
    return scratch


def _corpora(share: Path) -> dict[str, str]:
    kernel = share / "doc/linux-doc-6.1/html/_sources"
    chinese = [
        *(share / "man/zh_CN").rglob("*.gz"),
        *(share / "games/fortunes" / name for name in ("chinese", "song100", "tang300")),
        *(kernel / "translations/zh_CN").rglob("*.txt"),
    ]
    corpora = {
        "english": _joined((share / "doc/python3.11/html/_sources").rglob("*.txt")),
        "chinese": _joined(chinese),
        "mixed": _joined(kernel.rglob("*.txt")),
    }
    return corpora | {"large": "\n".join([*corpora.values(), _read(share / "dictd/gcide.dict.dz")])}


def _joined(paths: Iterable[Path]) -> str:
    return "\n".join(_read(path) for path in sorted(paths) if path.is_file() and not path.is_symlink())


def _read(path: Path) -> str:
    raw = gzip.decompress(path.read_bytes()) if path.suffix in (".gz", ".dz") else path.read_bytes()
    return COLOUR_CODE.sub("", raw.decode(errors="ignore"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=DEFAULT_FOLDER, help="default: data/corpora")
    build(parser.parse_args().folder)
