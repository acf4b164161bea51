"""`tokstudio` opens the window, and `tokstudio COMMAND` never touches Qt."""

import contextlib
import gc
import os
import sys
from pathlib import Path

from tokstudio.cli import COMMANDS, INTERRUPTED
from tokstudio.cli.wildcards import expanded
from tokstudio.utils.screen import has_display


def main() -> int:
    try:
        status = _start(sys.argv[1:])
    except KeyboardInterrupt:
        status = INTERRUPTED
    if status == INTERRUPTED:
        print("tokstudio: Interrupted.", file=sys.stderr)
    return status


def window() -> int:
    """`tokstudio-gui` has no console on Windows, so it leaves every message to the window."""
    return _start(sys.argv[1:], window_only=True)


def _start(arguments: list[str], window_only: bool = False) -> int:
    # Nothing here uses BLAS, whose threads would spin on the other cores while NumPy is imported.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # What is neither a command nor a file is best answered by the command line's "no such command".
    first = [] if window_only else expanded(arguments[:1])
    if first and (first[0] in COMMANDS or not os.path.lexists(first[0])):
        return _run_command(arguments)
    if not has_display():
        print(
            "tokstudio: there is no display to open the window on. "
            "The command line works without one: see `tokstudio --help`.",
            file=sys.stderr,
        )
        return 1
    try:
        from tokstudio.gui.app import open_window

        return open_window([Path(argument) for argument in expanded(arguments)])
    except Exception as error:
        _show_without_console(f"tokstudio could not start: {error}\n\n`tokstudio doctor` may show why.")
        raise


def _show_without_console(text: str) -> None:
    """Under pythonw nobody sees a traceback, and it may be Qt that failed."""
    if sys.platform == "win32" and Path(sys.executable).stem.lower() == "pythonw":
        import ctypes

        error_icon = 0x10
        ctypes.windll.user32.MessageBoxW(None, text, "tokstudio", error_icon)


def _run_command(arguments: list[str]) -> int:
    # Most objects come from imports and live to the end, so searching them for garbage is wasted time.
    gc.set_threshold(200_000)
    from tokstudio.cli.app import run

    status = run(arguments)
    if status and sys.stdout:
        # Python would try again to write what a full disk or a closed pipe refused, and print the error.
        with contextlib.suppress(OSError):
            sys.stdout.close()
    gc.freeze()  # Python would search once more as it exits.
    return status


if __name__ == "__main__":
    sys.exit(main())
