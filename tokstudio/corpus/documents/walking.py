"""Lists the files in folders, in the order of their names."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from tokstudio.corpus.documents.gitignore import Rules, is_ignored, rules_above, rules_in
from tokstudio.corpus.files import entries_of


class Entry(NamedTuple):
    path: Path
    is_left_out: bool = False
    """Whether it is .git or .gitignore names it. Such a folder is one entry, and is not entered."""


class Listing(NamedTuple):
    files: list[Path]
    left_out: list[Path]
    """The ignored files and folders. A folder is listed without its contents."""


def walk(paths: Iterable[Path], include_ignored: bool = False) -> Iterator[Entry]:
    """Yields each file once. A path that is given by name is never left out.

    Never raises. A missing path, a folder that cannot be listed, a link to a folder and a special file are
    yielded like files, and `open_document` gives the reason.
    """
    seen: set[str] = set()
    for path in paths:
        real = Path(os.path.realpath(path))
        if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises without permission)
            found = _entries(path, real, None if include_ignored else rules_above(real), include_ignored)
        else:
            found = iter([(Entry(path), os.path.join(os.path.realpath(path.parent), path.name))])  # noqa: PTH118
        for entry, identity in found:
            if entry.is_left_out or identity not in seen:
                yield entry
            if not entry.is_left_out:
                seen.add(identity)


def _entries(top: Path, real: Path, outer: Rules, include_ignored: bool) -> Iterator[tuple[Entry, str]]:
    """Yields each entry with its absolute path, which the rules are matched against."""
    pending = [(Entry(top), str(real), True, outer)]
    while pending:
        entry, absolute, is_folder, rules = pending.pop()
        if not is_folder or entry.is_left_out:
            yield entry, absolute
            continue
        try:
            inside = entries_of(absolute)
        except OSError:
            yield entry, absolute
            continue
        rules = None if include_ignored else rules_in(Path(absolute), rules)
        for name, path, is_folder in reversed(inside):
            is_left_out = not include_ignored and (name == ".git" or is_ignored(rules, path, is_folder))
            pending.append((Entry(entry.path / name, is_left_out), path, is_folder, rules))
