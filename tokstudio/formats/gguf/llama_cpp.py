"""Runs a GGUF vocabulary in llama.cpp's own llama-tokenize."""

import json
import subprocess
import tempfile
from pathlib import Path

PROGRAM = "llama-tokenize"
TEXT_FILE = "text.txt"
"""On Windows the program reads standard input in text mode, which drops the CR of CR LF. It also opens this
file by an ANSI path, so it is run in the file's folder."""
FLAGS = ("-f", TEXT_FILE, "--ids", "--no-escape", "--log-disable")
_SECONDS = 120


def llama_cpp_ids(
    program: str, content: bytes, text: str, special: bool, add_special: bool = False
) -> list[int]:
    """Raises RuntimeError if the program fails."""
    flags = [*FLAGS, *["--no-parse-special"] * (not special), *["--no-bos"] * (not add_special)]
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "vocabulary.gguf").write_bytes(content)
        Path(scratch, TEXT_FILE).write_bytes(text.encode())
        done = subprocess.run(
            [Path(program).absolute(), "-m", "vocabulary.gguf", *flags],
            cwd=scratch,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_SECONDS,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    if done.returncode:
        lines = done.stderr.decode(errors="replace").strip().splitlines()
        raise RuntimeError(lines[-1] if lines else f"exit status {done.returncode}")
    return list(json.loads(done.stdout))
