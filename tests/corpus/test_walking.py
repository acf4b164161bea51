import os
import random
import shutil
import subprocess

import pytest

from tokstudio.corpus.documents import Listing, open_document, walk
from tokstudio.utils.errors import TokstudioError

NAMES = ["a", "b.log", ".c", "文 档", "#d"]
PATTERNS = [
    "a", "a/", "/a", "*.log", "*", "*/", "a/*", "a/**", "**/a", "a/**/b.log", "**/a/", ".*", "[ab]*",
    "[!a]", "?", "文 档", "文 档/", "#d", "\\#d", "a  ", " a", "/*", "**", "a/b.log",
    "[[:alpha:]]", "[a", "a/**/", "",
]  # fmt: skip
needs_git = pytest.mark.skipif(not shutil.which("git"), reason="Needs git.")


def find_documents(paths, include_ignored=False):
    listing = Listing([], [])
    for path, is_left_out in walk(paths, include_ignored):
        (listing.left_out if is_left_out else listing.files).append(path)
    return listing


def git(folder, *arguments):
    """Runs git without the user's own configuration and ignore file."""
    command = ["git", "-c", f"core.excludesFile={os.devnull}", "-c", "core.ignoreCase=false", *arguments]
    environment = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull}
    return subprocess.run(
        command, cwd=folder, env=environment, check=True, capture_output=True
    ).stdout.decode()


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


def names(paths, folder):
    return [path.relative_to(folder).as_posix() for path in paths]


@needs_git
def test_the_files_are_those_that_git_does_not_ignore(tmp_path):
    git(tmp_path, "init")
    folders = ["", "a/", "a/a/", "文 档/", "文 档/.c/"]
    write(tmp_path, {f"{at}{name}": "x" for at in folders for name in NAMES if f"{at}{name}/" not in folders})
    for seed in range(100):
        chance = random.Random(seed)
        rules = {
            name: chance.choice(["\n", "\r\n"]).join(
                chance.choice(["", "!"]) + pattern for pattern in chance.sample(PATTERNS, chance.randrange(4))
            )
            for name in (".gitignore", "a/.gitignore", "a/a/.gitignore", ".git/info/exclude")
        }
        write(tmp_path, rules)
        kept = sorted(git(tmp_path, "ls-files", "-z", "--others", "--exclude-standard").split("\0")[:-1])
        assert sorted(names(find_documents([tmp_path]).files, tmp_path)) == kept, rules
        if inside := [name for name in kept if name.startswith("a/")]:
            assert sorted(names(find_documents([tmp_path / "a"]).files, tmp_path)) == inside, rules


def test_what_is_left_out_is_listed_and_can_be_asked_for(tmp_path):
    write(
        tmp_path,
        {".git/HEAD": "x", ".gitignore": "\ufeffout\n*.log", "out/a.log": "x", "b.log": "x", "c": "x"},
    )
    files, left_out = find_documents([tmp_path])
    assert names(files, tmp_path) == [".gitignore", "c"]
    assert names(left_out, tmp_path) == [".git", "b.log", "out"]
    assert len(find_documents([tmp_path], include_ignored=True).files) == 5
    assert names(find_documents([tmp_path / "out", tmp_path / "b.log"]).files, tmp_path) == [
        "out/a.log",
        "b.log",
    ]


@needs_git
def test_a_worktree_shares_its_repositorys_exclude_file(tmp_path):
    git(tmp_path, "init")
    git(tmp_path, "-c", "user.name=a", "-c", "user.email=a@example.org", "commit", "--allow-empty", "-m", "a")
    git(tmp_path, "worktree", "add", "tree")
    write(tmp_path, {".git/info/exclude": "a", ".gitignore": "b", "tree/a": "x", "tree/b": "x"})
    assert names(find_documents([tmp_path / "tree"]).files, tmp_path) == ["tree/b"]


@pytest.mark.skipif(os.name == "nt", reason="Needs symbolic links and named pipes.")
def test_loops_and_pipes_get_a_reason_and_never_hang(tmp_path):
    (tmp_path / "back").symlink_to(tmp_path)
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "self").symlink_to(tmp_path / "self")
    reasons = ["link to a folder", "named pipe", "Cannot read"]
    for path, reason in zip(find_documents([tmp_path]).files, reasons, strict=True):
        with pytest.raises(TokstudioError, match=reason):
            open_document(path)


def test_many_files_are_each_listed_once_in_order(tmp_path):
    expected = [tmp_path / f"{number // 100:02}" / f"{number % 100:02}.md" for number in range(10_000)]
    for path in expected[::100]:
        path.parent.mkdir()
    for path in expected:
        path.touch()
    assert find_documents([tmp_path, tmp_path / "07", expected[3]]).files == expected
