"""The editable state of an open project. `Project` is its immutable snapshot, which files store."""

from collections.abc import Mapping

from tokstudio.analysis.costs import Pricing
from tokstudio.project.chat_state import Chat, ChatState
from tokstudio.project.corpus_state import CorpusState
from tokstudio.project.counted_files import CountedFiles
from tokstudio.project.file.source_locations import SourceLocations
from tokstudio.project.panel import AdaptedPanel, LoadedPanel, Panel, Status, TrainingPanel
from tokstudio.project.panels import Panels
from tokstudio.project.project import Adapted, Entry, Loaded, Project, Trained
from tokstudio.project.signals import StateSignal
from tokstudio.project.text_buffer import TextBuffer


class ProjectState:
    def __init__(self, prices: Mapping[str, Pricing]) -> None:
        self.corpus, self.text, self.panels = CorpusState(), TextBuffer(), Panels(prices)
        self.changed = StateSignal[()]()
        panels = self.panels
        for signal in (self.text.changed, self.corpus.changed, panels.members_changed, panels.panel_changed):
            signal.connect(self.changed.emit)
        self.chat = ChatState()
        self.chat.changed.connect(self.changed.emit)
        self.counted = CountedFiles()
        self.counted.changed.connect(self.changed.emit)

    def snapshot(self) -> Project:
        corpus = self.corpus.corpus
        entries = tuple(
            Entry(each.name, each.colour, each.hidden, each.pricing, _content_of(each))
            for each in self.panels
        )
        templates = tuple((each.name, each.chat_template) for each in self.panels if each.chat_template)
        return Project(
            corpus,
            corpus.memory_budget,
            self.corpus.origin,
            self.text.data,
            entries,
            chat=Chat(self.chat.request.data, self.chat.add_generation_prompt, templates),
            counted=self.counted.choice,
        )

    def restore(self, project: Project) -> None:
        for panel in self.panels:
            self.panels.remove(panel)
        self.counted.set(project.counted)
        self.corpus.restore(project.corpus, project.origin)
        self.text.reset(project.text)
        self.chat.restore(project.chat)
        for entry in project.entries:
            panel = _panel_for(entry)
            panel.hidden, panel.pricing = entry.hidden, entry.terms
            panel.chat_template = dict(project.chat.templates).get(entry.name)
            if isinstance(panel, TrainingPanel | AdaptedPanel):
                panel.status = panel.idle_status(self.corpus.corpus)
            self.panels.add(panel)

    def relocate(self, found: SourceLocations) -> None:
        """Takes the new paths of moved corpus files. If no file changed, the runs on them stay current."""
        before = self.corpus.corpus
        self.corpus.set_files(found.files)
        if found.changed:
            return
        for panel in self.panels.trainable:
            if panel.run and panel.run.corpus == before:
                panel.run = panel.run._replace(corpus=self.corpus.corpus)
        for adapted in self.panels.adapted:
            if adapted.plan and adapted.plan.corpus == before:
                adapted.plan = adapted.plan._replace(corpus=self.corpus.corpus)


def _content_of(panel: Panel) -> Trained | Loaded | Adapted:
    if isinstance(panel, TrainingPanel):
        return Trained(panel.algorithm, panel.options, panel.size, panel.run)
    if isinstance(panel, AdaptedPanel):
        return Adapted(panel.kind, panel.base, panel.size, panel.plan, options=panel.options)
    assert isinstance(panel, LoadedPanel)
    return Loaded(panel.source, panel.pattern, panel.tokenizer)


def _panel_for(entry: Entry) -> Panel:
    content, common = entry.content, (entry.name, entry.colour)
    if isinstance(content, Trained):
        trained = TrainingPanel(*common, content.algorithm, content.options, content.size)
        if content.run:
            trained.adopt(content.run)
        return trained
    if isinstance(content, Adapted):
        adapted = AdaptedPanel(*common, content.way, content.base, content.size)
        adapted.plan, adapted.tokenizer, adapted.options = content.plan, content.tokenizer, content.options
        return adapted
    loaded = LoadedPanel(*common, content.source)
    loaded.pattern, loaded.tokenizer = content.pattern, content.tokenizer
    loaded.status = Status.READY if content.tokenizer else Status.STOPPED
    return loaded
