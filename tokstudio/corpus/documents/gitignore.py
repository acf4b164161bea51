"""The rules of .gitignore files and .git/info/exclude, applied as git applies them."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeAlias

from tokstudio.utils.libraries import load_library

_TRAILING_SPACES = re.compile(r"(?<!\\) +$")


class _Pattern(NamedTuple):
    matches: Callable[[str], object]
    is_negated: bool
    is_for_folders: bool
    is_anchored: bool
    """Whether it is matched against the whole path, and not just the name."""

    @classmethod
    def of(cls, line: str) -> "_Pattern":
        library = load_library("wcmatch.glob")
        glob = line.removeprefix("!").removesuffix("/")
        if glob.endswith("/**"):
            glob += "/*"  # Everything inside the folder, but not the folder itself.
        flags = library.GLOBSTAR | library.DOTGLOB | library.FORCEUNIX
        (regex,), _ = library.translate(glob.removeprefix("/"), flags=flags)
        return cls(re.compile(regex).match, line.startswith("!"), line.endswith("/"), "/" in glob)


class IgnoreFile:
    """The patterns of one file, which apply below `folder`."""

    def __init__(self, folder: Path, text: str) -> None:
        self._prefix = len(os.path.join(folder, ""))  # noqa: PTH118 (Path drops the last separator)
        lines = [_TRAILING_SPACES.sub("", line) for line in re.split(r"\r?\n", text)]
        self._patterns = [
            _Pattern.of(line) for line in lines if line.removeprefix("!").strip("/") and line[0] != "#"
        ]

    def ignores(self, path: str, is_folder: bool) -> bool | None:
        """The last pattern that names the path decides. None if there is none."""
        inside = path[self._prefix :].replace(os.sep, "/")
        name = inside.rpartition("/")[2]
        for matches, is_negated, is_for_folders, is_anchored in reversed(self._patterns):
            if (is_folder or not is_for_folders) and matches(inside if is_anchored else name):
                return not is_negated
        return None


Rules: TypeAlias = tuple[IgnoreFile, ...] | None
"""The files that apply in a folder, the nearest first. None outside a repository."""


def is_ignored(rules: Rules, path: str, is_folder: bool) -> bool:
    for file in rules or ():
        if (verdict := file.ignores(path, is_folder)) is not None:
            return verdict
    return False


def rules_in(folder: Path, outer: Rules) -> Rules:
    """The rules for a folder's entries, given those of its parent. A nested repository starts afresh."""
    if os.path.lexists(folder / ".git"):
        outer = _read(folder, _shared_git_folder(folder / ".git") / "info" / "exclude")
    return None if outer is None else (*_read(folder, folder / ".gitignore"), *outer)


def rules_above(folder: Path) -> Rules:
    """The rules that an absolute folder inherits. An ignored one inherits none, since it was asked for."""
    rules = None
    for step in reversed([folder, *folder.parents][:-1]):
        rules = rules_in(step.parent, rules)
        if is_ignored(rules, str(step), True):
            rules = None
    return rules


def _shared_git_folder(git: Path) -> Path:
    """In a worktree or submodule, .git is a file that names the real folder."""
    if link := _text_of(git):
        git = git.parent / link.removeprefix("gitdir:").strip()
    return git / _text_of(git / "commondir").strip()


def _read(folder: Path, file: Path) -> tuple[IgnoreFile, ...]:
    return (IgnoreFile(folder, text),) if (text := _text_of(file)) else ()


def _text_of(file: Path) -> str:
    """Like git, takes a file that cannot be read as empty."""
    try:
        return file.read_bytes().decode("utf-8-sig", "surrogateescape") if file.is_file() else ""
    except (OSError, ValueError):
        return ""
