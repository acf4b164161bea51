"""Measures how responsive the real window is. It needs a display: `xvfb-run -s "-screen 0 1440x900x24"`."""

import argparse
import compileall
import contextlib
import functools
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

KEYS = "the quick brown fox jumps over the lazy dog " * 4
KEY_SECONDS = 0.08
MIXED_TEXT_BYTES = 10_000_000
PRESETS = ("gpt-4o", "xlm-r")
EMOJI = [*map(chr, range(0x1F600, 0x1F640)), "👍🏽", "🇯🇵", "❤\ufe0f", "👩\u200d💻"]
EMOJI_IN_LINE = 100_000
EDITING_ROWS = ("load", "short", "paste", "long", "emoji")
ROWS = ("start", "first-start", *EDITING_ROWS, "train")


class Driver:
    """Runs a window as `tokstudio` does, and watches its token views being painted."""

    def __init__(self):
        from PySide6.QtCore import QEvent, QObject
        from PySide6.QtWidgets import QApplication

        from tokstudio.gui.app import create_application, create_window

        self.application = QApplication.instance() or create_application()
        self.window = create_window([])
        self.session = self.window.session
        self.painted = {}
        driver = self

        class Watcher(QObject):
            def eventFilter(self, view, event):
                if event.type() == QEvent.Type.Paint and view.rows:
                    driver.painted[view.panel] = driver.session.analysis.excerpt.text
                return False

        self.watcher = Watcher()
        self.watch()

    def watch(self):
        for view in self.window.workspace.grid.views:
            view.installEventFilter(self.watcher)

    def until(self, condition):
        """Returns after the round of events in which the condition came true, and so after any painting."""
        from PySide6.QtCore import QEventLoop, QTimer

        waker = QTimer(interval=5)
        waker.start()
        while not condition():
            self.application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    def pause(self, seconds):
        end = time.perf_counter() + seconds
        self.until(lambda: time.perf_counter() > end)

    def settle(self):
        self.until(lambda: self.session.is_idle)
        self.pause(0.3)

    def is_coloured(self, panels=None):
        return all(self.painted.get(each) is self.session.text.data for each in panels or self.session.panels)

    def to_colour(self, action):
        start = time.perf_counter()
        action()
        self.until(self.is_coloured)
        return 1000 * (time.perf_counter() - start)


def percentiles(times):
    high = statistics.quantiles(times, n=20)[-1]
    return f"{statistics.median(times):.1f} ms median, {high:.1f} ms at the 95th"


def typing(driver, keys):
    from PySide6.QtTest import QTest

    from tokstudio.analysis.text.segments import segment_at

    editor, text = driver.window.workspace.text_pane.editor, driver.session.text.data
    middle = text.find(b"\n", len(text) // 2)
    if middle < 0:
        middle = segment_at(text, len(text) // 2)[0]
    editor.select(middle, middle)
    driver.pause(1)
    times = []
    for number, key in enumerate(keys):
        times.append(driver.to_colour(lambda key=key: QTest.keyClick(editor, key)))
        # After each few words the pause is long enough for the totals to start in the background.
        driver.pause(0.3 if number % 20 == 19 else KEY_SECONDS)
    return percentiles(times)


def pasting(driver, text):
    editor, times = driver.window.workspace.text_pane.editor, []
    driver.application.clipboard().setText(text)
    for _ in range(5):
        driver.session.text.set(b"")
        driver.settle()
        times.append(driver.to_colour(editor.paste))
    return f"{statistics.median(times):.0f} ms"


def longest_stall(driver, action):
    from PySide6.QtCore import Qt, QTimer

    ticks = [time.perf_counter()]
    clock = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    clock.timeout.connect(lambda: ticks.append(time.perf_counter()))
    clock.start()
    action()
    driver.settle()
    clock.stop()
    return f"{1000 * max(map(float.__sub__, ticks[1:], ticks)):.0f} ms"


def stopping(driver):
    """Stops each panel early, half way and late in its run."""
    session, times = driver.session, []
    for panel in session.panels.trainable:
        for delay in [share * panel.run.seconds for share in (0.1, 0.5, 0.8)]:
            session.trainer.train(panel)
            driver.pause(delay)
            start = time.perf_counter()
            session.stop()
            driver.until(lambda: session.trainer.is_idle)
            times.append(1000 * (time.perf_counter() - start))
            driver.settle()
    return f"{max(times):.0f} ms at worst"


def training(driver, corpora):
    session = driver.session
    session.remove(session.panels.shown[1])
    session.add_files([corpora / "large.txt"])
    driver.settle()
    for panel in session.panels.trainable:
        session.trainer.set_size(panel, 32_000)
    yield "Longest stall while training three panels on large.txt", longest_stall(driver, session.train)
    yield "Stop, to stopped", stopping(driver)


def editing(driver, corpora, wanted, keys):
    """The four views are byte-level BPE, Unigram and the presets."""
    session = driver.session
    for panel in session.panels.shown[1:3]:
        session.remove(panel)
    for preset in PRESETS:
        stall = longest_stall(driver, functools.partial(session.add_model, preset))
        if problem := session.panels.shown[-1].problem:
            sys.exit(f"{preset} could not be loaded: {problem}")
        if "load" in wanted:
            yield f"Longest stall while loading {preset}", stall
    driver.watch()
    if "short" in wanted:
        yield "Key to colour, four views, a short text", typing(driver, keys)
    half = MIXED_TEXT_BYTES // 2
    parts = [(corpora / name).read_bytes()[:half] for name in ("english.txt", "chinese.txt")]
    text = b"".join(parts).decode(errors="ignore")
    if "paste" in wanted:
        yield "Pasting 10 MB, to first colours", pasting(driver, text)
    if "long" in wanted:
        session.text.set(text.encode())
        yield "Key to colour, four views, a text of 10 MB", typing(driver, keys)
    if "emoji" in wanted:
        session.text.set("".join(random.Random(0).choices(EMOJI, k=EMOJI_IN_LINE)).encode())
        yield "Key to colour, four views, a line of 100,000 emoji", typing(driver, keys)


@contextlib.contextmanager
def settled_window():
    """A window with the default panels, whatever an earlier one saved."""
    with tempfile.TemporaryDirectory() as settings:
        os.environ.update(TOKSTUDIO_CONFIG_DIR=settings, TOKSTUDIO_DATA_DIR=settings)
        driver = Driver()
        try:
            driver.settle()
            yield driver
        finally:
            driver.window.close()


def soak(rounds):
    """Each round stands for a minute of work: typing, retraining, and a panel that comes and goes."""
    from PySide6.QtCore import QEvent
    from PySide6.QtTest import QTest

    from tokstudio.trainers import ALGORITHMS

    driver, resident = Driver(), []
    session, workspace = driver.session, driver.window.workspace
    for number in range(rounds):
        panel = session.add_algorithm(list(ALGORITHMS)[number % len(ALGORITHMS)])
        for editor in (workspace.text_pane.editor, workspace.corpus_pane.editor):
            for key in f"round {number} " + KEYS[:20]:
                QTest.keyClick(editor, key)
                driver.pause(0.005)
        driver.settle()
        session.remove(panel)
        driver.application.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        resident.append(int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE"))
    driver.window.close()
    quarters = [resident[start : start + rounds // 4] for start in range(0, rounds, rounds // 4)]
    return ", ".join(f"{statistics.median(part) / 1e6:.0f} MB" for part in quarters)


def report_start():
    """Runs in a fresh process, and prints the times of day at which it got so far."""
    driver = Driver()
    driver.until(driver.window.windowHandle().isExposed)
    driver.application.processEvents()
    moments = [time.time()]
    for panels in (driver.session.panels.shown[:1], None):
        driver.until(lambda panels=panels: driver.is_coloured(panels))
        moments.append(time.time())
    driver.window.close()
    print(json.dumps(moments))


def starts(runs, fresh_cache):
    measured = []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as cache:
            environment = os.environ | ({"TOKSTUDIO_CACHE_DIR": cache} if fresh_cache else {})
            start = time.time()
            output = subprocess.check_output([sys.executable, __file__, "--start"], env=environment)
        measured.append([moment - start for moment in json.loads(output)])
    return [f"{statistics.median(column):.1f} s" for column in zip(*measured, strict=True)]


def rows(corpora, wanted, keys):
    # An installed package has its bytecode ready.
    compileall.compile_dir(Path(__file__).parent.parent / "tokstudio", quiet=1)
    subprocess.run([sys.executable, "-m", "tokstudio.warm_up.compiler"], check=True)
    if "start" in wanted:
        usable, first, _ = starts(5, fresh_cache=False)
        yield "Start, to a usable window", usable
        yield "Start, to coloured BPE tokens", first
    if "first-start" in wanted:
        _, first, everything = starts(3, fresh_cache=True)
        yield "With nothing compiled yet, to coloured BPE tokens", first
        yield "With nothing compiled yet, to every default panel", everything
    if set(wanted) & set(EDITING_ROWS):
        with settled_window() as driver:
            yield from editing(driver, corpora, wanted, keys)
    if "train" in wanted:
        with settled_window() as driver:
            yield from training(driver, corpora)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, default=Path("data/corpora"), help="from build_corpora.py")
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=ROWS, help="measure only these")
    parser.add_argument("--keys", type=int, default=len(KEYS), help="type at most so many keys for a row")
    parser.add_argument("--start", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("--soak", type=int, metavar="ROUNDS", help="measure only memory over so many rounds")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as settings:
        os.environ.update(TOKSTUDIO_CONFIG_DIR=settings, TOKSTUDIO_DATA_DIR=settings)
        if arguments.start:
            report_start()
            return
        if arguments.soak:
            print(f"Resident memory by quarter: {soak(arguments.soak)}")
            return
        print("| What | Measured |\n|---|---|")
        for what, measured in rows(arguments.corpora, arguments.rows, KEYS[: arguments.keys]):
            print(f"| {what} | {measured} |", flush=True)


if __name__ == "__main__":
    main()
