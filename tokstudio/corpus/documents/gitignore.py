"""The rules of .gitignore files and .git/info/exclude, applied as git applies them."""

import os
import re
from pathlib import Path
from typing import TypeAlias

from tokstudio.utils.libraries import load_library

_TRAILING_SPACES = re.compile(r"(?<!\\) +$")


class IgnoreFile:
    """The patterns of one file, which apply below `folder`."""

    def __init__(self, folder: Path, text: str) -> None:
        self._prefix = len(os.path.join(folder, ""))  # noqa: PTH118 (Path drops the last separator)
        for_files, for_folders = [], []
        # The last pattern that matches decides, so it becomes the first alternative.
        for number, line in enumerate(reversed(re.split(r"\r?\n", text))):
            pattern = _TRAILING_SPACES.sub("", line).removeprefix("!")
            if pattern.strip("/") and not line.startswith("#"):
                verdict = "keep" if line.startswith("!") else "ignore"
                for_folders.append(f"(?P<{verdict}{number}>{_regex_of(pattern.removesuffix('/'))})")
                if not pattern.endswith("/"):
                    for_files.append(for_folders[-1])
        self._files, self._folders = (
            re.compile("|".join(each) or "(?!)") for each in (for_files, for_folders)
        )

    def ignores(self, path: str, is_folder: bool) -> bool | None:
        """None if no pattern names the path."""
        inside = path[self._prefix :].replace(os.sep, "/")
        found = (self._folders if is_folder else self._files).match(inside)
        return str(found.lastgroup).startswith("ignore") if found else None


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


def _regex_of(pattern: str) -> str:
    glob = load_library("wcmatch.glob")
    pattern = pattern.removeprefix("/") if "/" in pattern else f"**/{pattern}"
    if pattern.endswith("/**"):
        pattern += "/*"  # Everything inside the folder, but not the folder itself.
    regexes, _ = glob.translate(pattern, flags=glob.GLOBSTAR | glob.DOTGLOB | glob.FORCEUNIX)
    return str(regexes[0])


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
