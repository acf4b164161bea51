"""Runs a chat template, which is untrusted code, within limits on time, memory and output.

Jinja's sandbox keeps a template away from Python's objects, but one expression such as `9**9**9` can still
take hours, and no thread can interrupt it. So templates run in a child process, which is killed at a limit.
"""

import atexit
import contextlib
import functools
import json
import os
import subprocess
import threading
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor, wait

import psutil

from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.processes import start_module

# Each limit grows with the request, so that a long conversation is not taken for a runaway template.
PROCESSOR_SECONDS, _SECONDS_PER_BYTE = 2.0, 1e-6
MEMORY_BYTES, _MEMORY_PER_BYTE = 256 << 20, 20
OUTPUT_CHARACTERS, _OUTPUT_PER_BYTE = 1_000_000, 8
_POLL_SECONDS = 0.01


def render(source: str, variables: Mapping[str, object]) -> str:
    """Raises TokstudioError if the template fails, refuses the variables or passes a limit."""
    listed = json.dumps(variables)
    longest = OUTPUT_CHARACTERS + _OUTPUT_PER_BYTE * len(listed)
    seconds = PROCESSOR_SECONDS + _SECONDS_PER_BYTE * len(listed)
    memory = MEMORY_BYTES + _MEMORY_PER_BYTE * len(listed)
    question = f"[{json.dumps(source)}, {listed}, {longest}]\n".encode()
    outcome, text = _renderer_of(os.getpid()).ask(question, seconds, memory)
    match outcome:
        case "text":
            return text
        case "refusal":
            raise TokstudioError("The chat template refuses this request: {reason}", reason=text)
        case "syntax":
            raise TokstudioError("The chat template is not valid Jinja. Line {reason}", reason=text)
        case "time":
            raise TokstudioError(
                "The chat template was stopped after {seconds:.0f} seconds. Use another template.",
                seconds=seconds,
            )
        case "memory":
            raise TokstudioError(
                "The chat template was stopped, as it needs over {size:,} MB. Use another template.",
                size=memory >> 20,
            )
        case "output":
            raise TokstudioError(
                "The chat template was stopped, as it writes over {most:,} characters. Use another template.",
                most=longest,
            )
        case "ended":
            raise TokstudioError("The process that renders the chat template ended without an answer.")
    raise TokstudioError("The chat template fails on this request: {reason}", reason=text)


class _Renderer:
    """The child process. It starts when it is first needed, and serves one thread at a time."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pipe_thread = ThreadPoolExecutor(1, "chat template")
        self._child: subprocess.Popen[bytes] | None = None
        self._processes: list[psutil.Process] = []
        atexit.register(self._stop)

    def ask(self, question: bytes, seconds: float, memory: int) -> tuple[str, str]:
        with self._lock:
            outcome, text = "ended", ""
            try:
                # A closed pipe is a BrokenPipeError, but on Windows a plain OSError.
                with contextlib.suppress(OSError, psutil.NoSuchProcess):
                    if self._child is None or self._child.poll() is not None:
                        self._start()
                    outcome, text = self._watch(question, seconds, memory)
            finally:
                if outcome in ("ended", "time", "memory"):
                    self._stop()
            return outcome, text

    def _start(self) -> None:
        self._stop()
        pipe = subprocess.PIPE
        self._child = start_module("tokstudio.tokenizer.chat.renderer", [], {}, stdout=pipe, stdin=pipe)
        self._exchange(b'["", {}, 0]\n')  # So that no template is charged for the imports.
        # On Windows, a virtual environment's python.exe starts the real one as its child.
        process = psutil.Process(self._child.pid)
        self._processes = [process, *process.children()]

    def _watch(self, question: bytes, seconds: float, memory: int) -> tuple[str, str]:
        deadline = self._processor_seconds() + seconds
        answer = self._pipe_thread.submit(self._exchange, question)
        while not wait([answer], _POLL_SECONDS).done:
            if sum(each.memory_info().rss for each in self._processes) > memory:
                return "memory", ""
            if self._processor_seconds() > deadline:
                return "time", ""
        return answer.result()

    def _processor_seconds(self) -> float:
        """Unlike the clock, this does not count against a template on a busy machine."""
        return sum(sum(each.cpu_times()[:2]) for each in self._processes)

    def _exchange(self, question: bytes) -> tuple[str, str]:
        child = self._child
        assert child and child.stdin and child.stdout
        child.stdin.write(question)
        child.stdin.flush()
        line = child.stdout.readline()
        outcome, text = json.loads(line) if line.endswith(b"\n") else ("ended", "")
        return outcome, text

    def _stop(self) -> None:
        child, self._child = self._child, None
        if child:
            with contextlib.suppress(OSError), child:  # Closes the pipes, and waits.
                child.kill()


@functools.cache
def _renderer_of(process_id: int) -> _Renderer:
    """A forked process must not share its parent's pipes."""
    return _Renderer()
