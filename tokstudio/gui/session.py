"""The state of one window. Panels show it and call its methods, and know nothing of each other."""

import dataclasses
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from tokstudio.adapt.adaptation import AdaptationKind, adaptable
from tokstudio.analysis.costs import Terms
from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.files import SourceFile
from tokstudio.corpus.samples import first_text
from tokstudio.corpus.sources import Utf8Text
from tokstudio.gui.jobs import Pause, Worker, WorkerThread
from tokstudio.gui.settings import PassingSettings, Settings
from tokstudio.gui.state.adapter import Adapter
from tokstudio.gui.state.analysis import Analysis
from tokstudio.gui.state.chart_data import ChartData
from tokstudio.gui.state.comparison import Comparison
from tokstudio.gui.state.corpus import CorpusState, find_files
from tokstudio.gui.state.differences import Differences
from tokstudio.gui.state.loader import Loader
from tokstudio.gui.state.panel import AdaptedPanel, LoadedPanel, Panel, Status, TrainingPanel
from tokstudio.gui.state.task_queue import TaskQueue
from tokstudio.gui.state.text_buffer import TextBuffer
from tokstudio.gui.state.trainer import Trainer
from tokstudio.gui.state.view import Mode, ViewState
from tokstudio.gui.theme import Theme
from tokstudio.gui.wording import tr, translate, trn
from tokstudio.hub.loading import title_of
from tokstudio.tokenizer.pipeline.windows import check_text_size
from tokstudio.tokenizer.tokenizer import LONGEST_PASTED, Tokenizer
from tokstudio.trainers import ALGORITHMS
from tokstudio.utils.display import one_line
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work
from tokstudio.utils.text_files import read_chunks
from tokstudio.utils.utf8 import to_utf8
from tokstudio.warm_up.compiler import Compiler

T = TypeVar("T")

FIRST_ALGORITHMS = ("byte-bpe", "bpe", "wordpiece", "unigram")
FIRST_SIZE = 5000
FIRST_ADDITION = 8000


class Session(QObject):
    noticed = Signal(str)
    """Something to mention in passing."""
    warned = Signal(str)
    """Something that the user asked for could not be done."""
    table_files_changed = Signal()

    def __init__(self, settings: Settings, compiler: Compiler, host: "Session | None" = None) -> None:
        super().__init__(host)
        self._host = host
        self.settings = settings
        self.theme: Theme = host.theme if host else Theme(self, settings.theme)
        self.view = ViewState(
            self, Mode.__members__.get(settings.mode.upper(), Mode.TEXT), settings.show_spaces, settings.zoom
        )
        self.corpus = CorpusState(self)
        self.text = TextBuffer(self, to_utf8(first_text()))
        self.text_file: Path | None = None
        self.table_files: Corpus | None = None
        """What the table measures in place of the text."""
        self.panels = Comparison(self, settings.prices)
        self._compiler = compiler
        self._background, self.tasks = WorkerThread(self, gives_way=True), TaskQueue(self)
        self.results_lane = WorkerThread(self)
        self.tasks.failed.connect(self.warn)
        self.loader = Loader(self, settings, compiler)
        self.trainer = Trainer(self, self.corpus, compiler)
        self.adapter = Adapter(self, self.corpus, compiler)
        self.analysis = Analysis(self, self.text, self.panels, self._background)
        self.chart_data = ChartData(self, self.text, self.panels, self._background)
        self._workers: list[Worker] = [
            self.trainer,
            self.loader,
            self.adapter,
            self.analysis,
            self.chart_data,
            self._background,
            self.results_lane,
            self.tasks,
        ]
        self._view_workers: list[Worker] = []
        self.differences = Differences(self, self.analysis, self.view, self.results_lane)
        self.text.edited.connect(self._forget_mark)
        self.corpus.changed.connect(self._review_panels)
        self.analysis.excerpt_changed.connect(self._forget_hover)

    @property
    def is_idle(self) -> bool:
        return all(part.is_idle for part in (*self._workers, *self._view_workers))

    def start(self, files: list[Path]) -> None:
        """Sets up the first comparison: on these files, or else on a sample."""
        for old in self.panels:
            self.remove(old)
        self.corpus.restore(Corpus((Utf8Text(b""),)), None)
        self.text.reset(to_utf8(first_text()))
        if not files:
            self.corpus.use_sample("mixed", chosen=False)
        for name in FIRST_ALGORITHMS:
            self.add_algorithm(name)
        if files:
            self.stop()
            self.add_files(files)
        else:
            for panel in self.panels.trainable:
                self.trainer.train(panel)

    def close(self) -> None:
        self.dismiss_views()
        for part in self._workers:
            part.close()
        if self._host:
            return
        self._compiler.close()
        self.settings.theme = self.theme.choice
        self.settings.mode = self.view.mode.name.lower()
        self.settings.show_spaces, self.settings.zoom = self.view.show_spaces, self.view.zoom
        self.settings.save()

    def guest(self) -> "Session":
        """An empty session that looks like this one, and leaves nothing behind."""
        return Session(
            PassingSettings(
                folder=self.settings.folder, hub_mirror=self.settings.hub_mirror, zoom=self.view.zoom
            ),
            self._compiler,
            self,
        )

    def dismiss_views(self) -> None:
        """Ends the work of widgets that are about to go."""
        while self._view_workers:
            self._view_workers.pop().close()
        for panel in self.panels:
            panel.follow_replay(None)

    def when_compiled(self, work: Work[T]) -> Work[T]:
        """For work that may need any algorithm's kernels."""
        for name in ALGORITHMS:
            yield from self._compiler.ready(name)
        return (yield from work)

    def new_lane(self) -> WorkerThread:
        self._view_workers.append(lane := WorkerThread(self))
        return lane

    def new_pause(self, milliseconds: int) -> Pause:
        self._view_workers.append(pause := Pause(self, milliseconds))
        return pause

    def set_terms(self, panel: Panel, terms: Terms) -> None:
        """A panel that is added later for the same model, or under the same name, starts with them."""
        panel.terms = self.settings.prices[panel.price_key] = terms
        self.settings.save()
        panel.changed.emit()

    def set_table_files(self, files: Corpus | None) -> None:
        self.table_files = files
        self.table_files_changed.emit()

    @property
    def compared_texts(self) -> Corpus:
        return self.table_files or Corpus((Utf8Text(self.text.data),))

    def warn(self, problem: Message) -> None:
        self.warned.emit(translate(problem))

    def add_algorithm(self, name: str) -> TrainingPanel:
        algorithm = ALGORITHMS[name]
        title, colour = self.panels.free_name(tr(algorithm.title)), self.panels.free_colour()
        panel = TrainingPanel(self.panels, title, colour, algorithm, algorithm.options(), FIRST_SIZE)
        self.panels.add(panel)
        self.trainer.review(panel)
        return panel

    def add_model(self, source: str | Path) -> LoadedPanel:
        title = self.panels.free_name(one_line(title_of(source), 60) or tr("Model"))
        panel = LoadedPanel(self.panels, title, self.panels.free_colour(), source)
        self.panels.add(panel)
        self.loader.load(panel)
        return panel

    def adapt(self, original: Panel, way: AdaptationKind) -> None:
        """Adds a panel beside the original, or says why it cannot be adapted."""

        def add(base: Tokenizer) -> None:
            size = base.vocab_size + FIRST_ADDITION if way is AdaptationKind.EXTEND else base.vocab_size // 2
            name = (
                tr("{name} extended", name=title)
                if way is AdaptationKind.EXTEND
                else tr("{name} shrunk", name=title)
            )
            panel = AdaptedPanel(
                self.panels, self.panels.free_name(name), self.panels.free_colour(), way, base, size
            )
            self.add_adapted(panel, after=original if original in self.panels else None)
            self.adapter.adapt(panel)
            if way is AdaptationKind.EXTEND:
                self.view.tab_wanted.emit("savings")

        assert original.tokenizer
        title = original.name
        self.tasks.run(adaptable(original.tokenizer, way), add)

    def add_adapted(self, panel: AdaptedPanel, after: Panel | None = None) -> None:
        panel.size_wanted.connect(lambda: self.adapter.show_size(panel))
        self.panels.add(panel, after)

    def duplicate(self, original: TrainingPanel) -> TrainingPanel:
        title, colour = self.panels.free_name(original.name), self.panels.free_colour()
        panel = TrainingPanel(self.panels, title, colour, original.algorithm, original.options, original.size)
        if original.run:
            panel.adopt(original.run)
        self.panels.add(panel, after=original)
        self.trainer.review(panel)
        return panel

    def remove(self, panel: Panel) -> None:
        self.stop([panel])
        self.panels.remove(panel)

    def rename(self, panel: Panel, name: str) -> None:
        """Charts and menus tell panels apart by name, so a name that is taken gets a number."""
        name = " ".join(name.split())
        if name and name != panel.name:
            panel.rename(self.panels.free_name(name, besides=panel))

    def set_hidden(self, panel: Panel, hidden: bool) -> None:
        self.panels.set_hidden(panel, hidden)
        if isinstance(panel, TrainingPanel) and not hidden and not panel.is_busy:
            self.trainer.review(panel)

    def set_option(self, panel: TrainingPanel, name: str, value: object) -> Message | None:
        """Returns why the value was not taken."""
        try:
            self.trainer.set_options(panel, dataclasses.replace(panel.options, **{name: value}))  # type: ignore[arg-type]
        except TokstudioError as error:
            return error.message
        return None

    def train(self, panels: list[Panel] | None = None) -> None:
        """Trains these panels, or all that are shown and need it. Files are looked at again first."""

        def begin(found: tuple[list[SourceFile], list[Path]]) -> None:
            known = {file.path for file in self.corpus.files}
            self.corpus.add_files(file for file in found[0] if file.path in known)
            for panel in self.panels:
                needs_it = not panel.hidden and panel.status not in (Status.READY, Status.WORKING)
                if not (needs_it if panels is None else panel in panels):
                    continue
                if isinstance(panel, TrainingPanel):
                    self.trainer.train(panel)
                elif isinstance(panel, AdaptedPanel):
                    self.adapter.adapt(panel)

        self.tasks.run(find_files([file.path for file in self.corpus.files], kind="text"), begin)

    def stop(self, panels: list[Panel] | None = None) -> None:
        for panel in self.panels if panels is None else panels:
            if isinstance(panel, TrainingPanel):
                self.trainer.stop(panel)
            elif isinstance(panel, LoadedPanel):
                self.loader.stop(panel)
            elif isinstance(panel, AdaptedPanel):
                self.adapter.stop(panel)

    def add_files(self, paths: list[Path]) -> None:
        def add(found: tuple[list[SourceFile], list[Path]]) -> None:
            files, left_out = found
            self.corpus.add_files(files)
            if left_out:
                notice = trn(
                    "Left out {count} entry that is hidden or not text: {names}",
                    "Left out {count:,} entries that are hidden or not text: {names}",
                    len(left_out),
                    names=one_line(", ".join(path.name for path in left_out), 300),
                )
                self.noticed.emit(notice)
            elif not files:
                self.noticed.emit(tr("That folder is empty."))

        self.tasks.run(find_files(paths), add)

    def open_text(self, path: Path, encoding: str = "utf-8") -> None:
        def show(data: bytes) -> None:
            self.text.set(data)
            self.view.tokens_scrolled.emit(0)
            self.view.editor_scrolled.emit(0)

        self.text_file = path
        self.tasks.run(_read_text(path, encoding), show)

    def open_first(self, paths: list[Path]) -> None:
        self.open_text(paths[0])
        if len(paths) > 1:
            self.noticed.emit(tr("The text is one file at a time, so the first was opened."))

    def reopen_text(self, encoding: str) -> None:
        if self.text_file:
            self.open_text(self.text_file, encoding)

    def _review_panels(self) -> None:
        for panel in self.panels.trainable:
            self.trainer.review(panel)
        for adapted in self.panels.adapted:
            self.adapter.review(adapted)

    def _forget_mark(self) -> None:
        self.view.set_mark(None)

    def _forget_hover(self) -> None:
        self.view.set_hover(None)


def _read_text(path: Path, encoding: str) -> Work[bytes]:
    parts, size = [], 0
    for chunk, _ in read_chunks(path, encoding):
        parts.append(to_utf8(chunk))
        size += len(parts[-1])
        check_text_size(size, LONGEST_PASTED)
        yield Progress(Stage.READING)
    return b"".join(parts)
