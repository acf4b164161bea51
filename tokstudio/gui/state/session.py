"""The state of one window. Widgets show it and call its methods, and know nothing of each other."""

import dataclasses
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from tokstudio.adapt.adaptation import AdaptationKind, adaptable
from tokstudio.analysis.costs import Pricing
from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.files import SourceFile
from tokstudio.corpus.samples import first_text
from tokstudio.corpus.sources import Utf8Text
from tokstudio.gui.state.adapter import Adapter
from tokstudio.gui.state.analysis import Analysis
from tokstudio.gui.state.chart_data import ChartData
from tokstudio.gui.state.chat_counts import ChatCounts
from tokstudio.gui.state.chunks import Chunks
from tokstudio.gui.state.differences import Differences
from tokstudio.gui.state.file_counts import FileCounts
from tokstudio.gui.state.loader import Loader
from tokstudio.gui.state.prices import Prices
from tokstudio.gui.state.removals import Removals
from tokstudio.gui.state.settings import Settings, UnsavedSettings
from tokstudio.gui.state.trainer import Trainer
from tokstudio.gui.state.view import TabId, ViewState, WorkspaceId
from tokstudio.gui.theme import Theme
from tokstudio.gui.translation import tr, trn
from tokstudio.gui.workers.query import Query
from tokstudio.gui.workers.task_queue import TaskQueue
from tokstudio.gui.workers.threads import WorkerGroup, WorkerThread
from tokstudio.hub.loading import title_of
from tokstudio.project.chat_state import Chat
from tokstudio.project.corpus_state import FoundFiles, find_files
from tokstudio.project.counted_files import FileChoice
from tokstudio.project.file.source_locations import SourceLocations
from tokstudio.project.panel import AdaptedPanel, LoadedPanel, Panel, Status, TrainingPanel
from tokstudio.project.project import Project
from tokstudio.project.state import ProjectState
from tokstudio.tokenizer.completion import Completion
from tokstudio.tokenizer.pipeline.windows import check_text_size
from tokstudio.tokenizer.tokenizer import LONGEST_PASTED, Tokenizer
from tokstudio.trainers import ALGORITHMS
from tokstudio.trainers.training import Recipe
from tokstudio.utils.atomic_files import write_files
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
    notified = Signal(str)
    """A message for the status bar."""
    warned = Signal(Message)
    """An error message for a dialog."""
    kind_wanted = Signal(object, object)
    """Doubts about how files are read, and a function that takes the chosen kind or None."""
    table_files_changed = Signal()
    compiling_changed = Signal()

    def __init__(self, settings: Settings, compiler: Compiler, main: "Session | None" = None) -> None:
        super().__init__(main)
        self.is_lesson = main is not None
        """True for any scratch session: that of a lesson, or of the dialog with a file's tokens."""
        self.settings = settings
        self.theme: Theme = main.theme if main else Theme(self, settings.theme)
        self.view = ViewState(self, settings)
        self.project = ProjectState(settings.prices)
        self.corpus, self.text, self.panels = self.project.corpus, self.project.text, self.project.panels
        self.text.reset(to_utf8(first_text()))
        self.text_file: Path | None = None
        self.table_files: Corpus | None = None
        """The files that the Table tab measures instead of the text."""
        self.removals = Removals(self)
        self._compiler = compiler
        self._workers = workers = WorkerGroup(self)
        self.view_workers = WorkerGroup(self)
        """The threads and timers of widgets, which end when the widgets are replaced."""
        background, self.results_worker = WorkerThread(workers, low_priority=True), WorkerThread(workers)
        self.tasks = TaskQueue(workers, self.warn)
        self.loader = Loader(workers, settings, compiler, self.warn)
        self.prices = Prices(workers)
        self.trainer = Trainer(workers, self.corpus, compiler)
        self.adapter = Adapter(workers, self.corpus, compiler)
        self.analysis = Analysis(workers, self.text, self.panels, background)
        self.chart_data = ChartData(workers, self.text, self.panels, background)
        self.chunks = Chunks(workers, self.text, self.analysis, self.view)
        self.chat_counts = ChatCounts(workers, self.project, self.view, self.prices)
        self.differences = Differences(self, self.analysis, self.view, self.results_worker)
        self.file_counts = FileCounts(workers, self.project, self.view, self.analysis, self.prices)
        self._compiling: Query[None] = Query(self, WorkerThread(workers), self.compiling_changed.emit)
        self._compiling.progressed.connect(self.compiling_changed)
        self._compiling.ask(self._compiled())
        self.text.changed.connect(lambda: self.view.set_mark(None))
        self.corpus.changed.connect(self._review_panels)
        self.panels.size_wanted.connect(self.adapter.show_size)
        self.analysis.excerpt_changed.connect(lambda: self.view.set_hover(None))

    @property
    def is_idle(self) -> bool:
        return self._workers.is_idle and self.view_workers.is_idle

    @property
    def shows_one_panel(self) -> bool:
        return self.view.workspace in (WorkspaceId.BUILD, WorkspaceId.LEARN) and not self.is_lesson

    @property
    def panels_in_view(self) -> list[Panel]:
        """The panels whose tokens the current workspace shows."""
        shown = self.panels.models_first if self.view.workspace is WorkspaceId.COUNT else self.panels.shown
        if not self.shows_one_panel:
            return shown
        wanted = (self.view.chosen, self.teaching_panel if self.view.workspace is WorkspaceId.LEARN else None)
        return [panel for panel in wanted if panel and panel in shown][:1] or shown[:1]

    @property
    def teaching_panel(self) -> Panel | None:
        """Learn starts with classic BPE, which merges letters. Byte-level BPE often merges spaces first."""
        shown = (panel for panel in self.panels.trainable if not panel.hidden)
        return next((panel for panel in shown if panel.algorithm.name == "bpe"), None)

    def restore(self, project: Project) -> None:
        self._leave_project()
        self.project.restore(project)
        self._review_panels(retrain=False)

    def relocate(self, found: SourceLocations) -> None:
        self.project.relocate(found)
        self._review_panels(retrain=False)

    def start(self, files: list[Path]) -> None:
        """Sets up the first comparison: on these files, or else on a sample."""
        self._leave_project()
        for old in self.panels:
            self.remove(old)
        self.project.counted.set(FileChoice())
        self.corpus.restore(Corpus((Utf8Text(b""),)), None)
        self.text.reset(to_utf8(first_text()))
        self.project.chat.restore(Chat())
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
        self.close_view_workers()
        self._workers.close()
        if self.is_lesson:
            return
        self._compiler.close()
        self.settings.theme = self.theme.choice
        self.view.store_in(self.settings)
        self.settings.save()

    def scratch_session(self) -> "Session":
        """An empty session with this one's theme and zoom, whose settings are never saved."""
        own = self.settings
        settings = UnsavedSettings(
            workspace="learn",
            folder=own.folder,
            hub_mirror=own.hub_mirror,
            mirror_gets_token=own.mirror_gets_token,
            zoom=self.view.zoom,
        )
        return Session(settings, self._compiler, self)

    def close_view_workers(self) -> None:
        """Stops the threads and timers of widgets that are about to be deleted."""
        self.view_workers.close()
        self.view_workers = WorkerGroup(self)
        for panel in self.panels:
            panel.follow_replay(None)

    def when_compiled(self, work: Work[T]) -> Work[T]:
        """Runs `work` once the kernels of every algorithm are compiled."""
        yield from self._compiled()
        return (yield from work)

    @property
    def is_compiling(self) -> bool:
        return self._compiling.progress is not None

    def set_pricing(self, panel: Panel, pricing: Pricing) -> None:
        """Also saves the pricing, as the default for later panels with the same model or name."""
        panel.pricing = self.settings.prices[panel.price_key] = pricing
        self.settings.save()
        panel.changed.emit()
        self.prices.changed.emit()

    def set_table_files(self, files: Corpus | None) -> None:
        self.table_files = files
        self.table_files_changed.emit()

    @property
    def compared_texts(self) -> Corpus:
        return self.table_files or Corpus((Utf8Text(self.text.data),))

    def warn(self, problem: Message) -> None:
        self.warned.emit(problem)

    def run_saving(self, writing: Work[Path]) -> None:
        """Runs work that writes a file or folder and returns its path, and says where it was saved."""
        self.tasks.run(
            writing,
            lambda path: self.notified.emit(tr("Saved {path}", path=path)),
            tr("Saving…"),
            writes=True,
        )

    def save_file(self, content: Work[bytes], path: Path) -> None:
        def writing() -> Work[Path]:
            write_files({path: (yield from content)})
            return path

        self.run_saving(writing())

    def add_algorithm(self, name: str) -> TrainingPanel:
        algorithm = ALGORITHMS[name]
        title, colour = self.panels.free_name(tr(algorithm.title)), self.panels.free_colour()
        options = algorithm.options_from(algorithm.panel_defaults)
        panel = TrainingPanel(title, colour, algorithm, options, FIRST_SIZE)
        self.panels.add(panel)
        self.trainer.review(panel)
        return panel

    def add_chosen_algorithm(self, name: str) -> None:
        """A workspace that shows one tokenizer turns to the new one."""
        panel = self.add_algorithm(name)
        if self.shows_one_panel:
            self.view.choose(panel)

    def add_trained(self, name: str, recipe: Recipe) -> None:
        """Adds a panel with these settings, chooses it, and trains it whatever the size of the corpus."""
        title, colour = self.panels.free_name(name), self.panels.free_colour()
        size = recipe.goal.vocab_size or FIRST_SIZE
        panel = TrainingPanel(title, colour, recipe.algorithm, recipe.options, size)
        self.panels.add(panel)
        self.view.choose(panel)
        self.train([panel])

    def add_model(self, source: str | Path) -> LoadedPanel:
        title = self.panels.free_name(one_line(title_of(source), 60) or tr("Model"))
        panel = LoadedPanel(title, self.panels.free_colour(), source)
        self.panels.add(panel)
        self.loader.load(panel, discard=lambda: self.remove(panel))
        return panel

    @property
    def sample_panels(self) -> list[TrainingPanel]:
        """The visible panels that train on the first sample, which the user did not choose."""
        origin = self.corpus.origin
        is_first_sample = origin and not origin.was_chosen and not self.corpus.files
        return [panel for panel in self.panels.trainable if is_first_sample and not panel.hidden]

    def add_models(self, sources: Iterable[str | Path], hide: Iterable[Panel] = ()) -> None:
        """Hides the `hide` panels once a model has loaded, so a failed download leaves them in view."""
        waiting = list(hide)

        def make_room() -> None:
            if hidden := [panel for panel in waiting if panel in self.panels]:
                for panel in hidden:
                    self.set_hidden(panel, True)
                names = one_line(", ".join(panel.name for panel in hidden), 120)
                self.notified.emit(tr("Hidden, and still in the list of tokenizers: {names}", names=names))
            waiting.clear()

        def choose_first() -> None:
            loaded = [panel for panel in to_choose if panel.tokenizer]
            if loaded:
                to_choose.clear()
                self.view.choose(loaded[0])

        added = [self.add_model(source) for source in sources]
        # Build would otherwise go on to audit and export another tokenizer than the one just added.
        to_choose = list(added) if self.view.workspace is WorkspaceId.BUILD else []
        for panel in added:
            panel.tokenizer_changed.connect(make_room)
            panel.tokenizer_changed.connect(choose_first)

    def adapt(self, original: Panel, kind: AdaptationKind) -> None:
        """Adds a panel beside the original, or says why it cannot be adapted."""

        def add(base: Tokenizer) -> None:
            extends = kind is AdaptationKind.EXTEND
            size = base.vocab_size + FIRST_ADDITION if extends else base.vocab_size // 2
            name = tr("{name} extended", name=title) if extends else tr("{name} shrunk", name=title)
            panel = AdaptedPanel(self.panels.free_name(name), self.panels.free_colour(), kind, base, size)
            panel.completion = original.completion
            self.panels.add(panel, after=original if original in self.panels else None)
            self.adapter.adapt(panel)
            self.view.choose(panel)
            if extends:
                self.view.tab_wanted.emit(TabId.SAVINGS)

        assert original.tokenizer
        title = original.name
        self.tasks.run(adaptable(original.tokenizer, kind), add)

    def duplicate(self, original: TrainingPanel) -> TrainingPanel:
        title, colour = self.panels.free_name(original.name), self.panels.free_colour()
        panel = TrainingPanel(title, colour, original.algorithm, original.options, original.size)
        panel.completion = original.completion
        if original.run:
            panel.adopt(original.run)
        self.panels.add(panel, after=original)
        self.trainer.review(panel)
        return panel

    def remove(self, panel: Panel) -> None:
        self.stop([panel])
        self.panels.remove(panel)

    def remove_with_undo(self, panel: Panel) -> None:
        def undo() -> None:
            self.panels.put_back(panel, index)
            if isinstance(panel, TrainingPanel):
                self.trainer.review(panel)
            elif isinstance(panel, AdaptedPanel):
                self.adapter.review(panel)

        index = list(self.panels).index(panel)
        self.remove(panel)
        self.removals.add(panel.name, undo)

    def reset_completion(self, panel: Panel) -> None:
        earlier = panel.completion
        panel.set_completion(Completion())
        self.removals.add(tr("your export settings"), lambda: panel.set_completion(earlier))

    def remove_files(self, files: list[SourceFile]) -> None:
        if not files:
            return
        gone = set(files)
        places = {index: file for index, file in enumerate(self.corpus.files) if file in gone}
        self.corpus.remove_files(files)
        self.removals.add(_name_of([file.path for file in files]), lambda: self.corpus.put_back(places))

    def remove_counted(self, paths: list[Path]) -> None:
        gone, counted = set(paths), self.project.counted
        kept = tuple(path for path in counted.choice.paths if path not in gone)
        counted.set(dataclasses.replace(counted.choice, paths=kept))
        self.removals.add(_name_of(paths), lambda: counted.add(paths))

    def use_sample(self, name: str) -> None:
        """Replaces the corpus's text. If that was the user's own, it can be brought back."""
        own = b"" if self.corpus.origin else self.corpus.text.data
        reads_counts = self.corpus.reads_counts
        self.corpus.use_sample(name)
        if own:
            self.removals.add(tr("your corpus text"), lambda: self.corpus.set_text(own, reads_counts))

    def set_hidden(self, panel: Panel, hidden: bool) -> None:
        self.panels.set_hidden(panel, hidden)
        if isinstance(panel, TrainingPanel) and not hidden and not panel.is_busy:
            self.trainer.review(panel)

    def set_option(self, panel: TrainingPanel, name: str, value: object) -> Message | None:
        """Returns an error message if the value is invalid."""
        try:
            self.trainer.set_options(panel, dataclasses.replace(panel.options, **{name: value}))  # type: ignore[arg-type]
        except TokstudioError as error:
            return error.message
        return None

    def train(self, panels: list[Panel] | None = None) -> None:
        """Trains these panels, or all visible ones that need it, after checking the files for changes."""

        def begin(found: FoundFiles) -> None:
            known = {file.path for file in self.corpus.files}
            self.corpus.add_files(file for file in found.files if file.path in known)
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
        self.open_files(paths, self.corpus.add_files)

    def open_files(self, paths: list[Path], use: Callable[[list[SourceFile]], object]) -> None:
        """Finds the text files at these paths, and asks how to read those with several plausible readings."""

        def ask(found: FoundFiles) -> None:
            if found.doubts:
                self.kind_wanted.emit(found.next_doubts, lambda kind: ask(found.answered(kind)))
            elif found.files:
                use(found.files)

        def add(found: FoundFiles) -> None:
            files, left_out, _ = found
            ask(found)
            if left_out:
                notice = trn(
                    "Left out {count} entry that is hidden or not text: {names}",
                    "Left out {count:,} entries that are hidden or not text: {names}",
                    len(left_out),
                    names=one_line(", ".join(path.name for path in left_out), 300),
                )
                self.notified.emit(notice)
            elif not files:
                self.notified.emit(tr("That folder is empty."))

        self.tasks.run(find_files(paths), add)

    def open_text(self, paths: list[Path], encoding: str = "utf-8") -> None:
        def show(data: bytes) -> None:
            self.text.set(data)
            self.view.tokens_scrolled.emit(0)
            self.view.editor_scrolled.emit(0)

        self.text_file = paths[0]
        self.tasks.run(_read_text(paths[0], encoding), show)
        if len(paths) > 1:
            self.notified.emit(tr("The text is one file at a time, so the first was opened."))

    def set_chat(self, data: bytes) -> None:
        """Replaces the chat request. The earlier one can be brought back."""
        request = self.project.chat.request
        earlier = request.data
        request.set(data)
        if earlier and earlier != data:
            self.removals.add(tr("your earlier chat"), lambda: request.set(earlier))

    def open_chat(self, paths: list[Path]) -> None:
        self.tasks.run(_read_text(paths[0], "utf-8"), self.set_chat)
        if len(paths) > 1:
            self.notified.emit(tr("The chat is one request at a time, so the first file was opened."))

    def reopen_text(self, encoding: str) -> None:
        if self.text_file:
            self.open_text([self.text_file], encoding)

    def _leave_project(self) -> None:
        """Stops the project's jobs, and forgets the state that refers to it."""
        self.stop()
        self.removals.clear()
        self.text_file = None
        self.set_table_files(None)
        self.file_counts.stop()

    def _compiled(self) -> Work[None]:
        for name in ALGORITHMS:
            yield from self._compiler.ready(name)

    def _review_panels(self, retrain: bool = True) -> None:
        """Without `retrain`, only a panel that has never been trained may start training."""
        for panel in self.panels.trainable:
            if retrain or panel.run is None:
                self.trainer.review(panel)
            else:
                self.trainer.cancel(panel)
                panel.set_status(panel.idle_status(self.corpus.corpus))
        for adapted in self.panels.adapted:
            self.adapter.review(adapted)


def _name_of(paths: list[Path]) -> str:
    return one_line(paths[0].name, 60) if len(paths) == 1 else tr("{count:,} files", count=len(paths))


def _read_text(path: Path, encoding: str) -> Work[bytes]:
    parts, size = [], 0
    for chunk, _ in read_chunks(path, encoding):
        parts.append(to_utf8(chunk))
        size += len(parts[-1])
        check_text_size(size, LONGEST_PASTED)
        yield Progress(Stage.READING)
    return b"".join(parts)
