"""From a session to a project, and back."""

from tokstudio.corpus.files import SourceFile
from tokstudio.gui.session import Session
from tokstudio.gui.state.panel import AdaptedPanel, LoadedPanel, Panel, Status, TrainingPanel
from tokstudio.project.project import Adapted, Entry, Loaded, Project, Trained


def snapshot_of(session: Session) -> Project:
    corpus = session.corpus.corpus
    entries = tuple(
        Entry(each.name, each.colour, each.hidden, each.terms, _content_of(each)) for each in session.panels
    )
    return Project(corpus, corpus.memory_budget, session.corpus.origin, session.text.data, entries)


def restore(session: Session, project: Project) -> None:
    """Only a panel that has never been trained may start training."""
    for panel in session.panels:
        session.remove(panel)
    session.text_file = None
    session.set_table_files(None)
    session.corpus.restore(project.corpus, project.origin)
    session.text.reset(project.text)
    for entry in project.entries:
        panel = _panel_for(session, entry)
        panel.hidden, panel.terms = entry.hidden, entry.terms
        if isinstance(panel, AdaptedPanel):
            session.add_adapted(panel)
            session.adapter.review(panel)
        else:
            session.panels.add(panel)
        if isinstance(panel, TrainingPanel):
            _review_without_training(session, panel)


def relocate(session: Session, files: list[SourceFile], are_unchanged: bool) -> None:
    """What was trained on the files in their old places stays current."""
    before = session.corpus.corpus
    session.corpus.set_files(files)
    after = session.corpus.corpus
    for panel in session.panels.trainable:
        if are_unchanged and panel.run and panel.run.corpus == before:
            panel.run = panel.run._replace(corpus=after)
        _review_without_training(session, panel)
    for adapted in session.panels.adapted:
        if are_unchanged and adapted.plan and adapted.plan.corpus == before:
            adapted.plan = adapted.plan._replace(corpus=after)
        session.adapter.review(adapted)


def _review_without_training(session: Session, panel: TrainingPanel) -> None:
    if panel.run is None:
        session.trainer.review(panel)
        return
    session.trainer.cancel(panel)
    if panel.is_current(session.corpus.corpus):
        panel.set_status(Status.READY if panel.run_holds_size else Status.STOPPED)
    else:
        panel.set_status(Status.OUT_OF_DATE)


def _content_of(panel: Panel) -> Trained | Loaded | Adapted:
    if isinstance(panel, TrainingPanel):
        return Trained(panel.algorithm, panel.options, panel.size, panel.run)
    if isinstance(panel, AdaptedPanel):
        return Adapted(panel.way, panel.base, panel.size, panel.plan)
    assert isinstance(panel, LoadedPanel)
    return Loaded(panel.source, panel.pattern, panel.tokenizer)


def _panel_for(session: Session, entry: Entry) -> Panel:
    content, common = entry.content, (session.panels, entry.name, entry.colour)
    if isinstance(content, Trained):
        trained = TrainingPanel(*common, content.algorithm, content.options, content.size)
        if content.run:
            trained.adopt(content.run)
        return trained
    if isinstance(content, Adapted):
        adapted = AdaptedPanel(*common, content.way, content.base, content.size)
        adapted.plan, adapted.tokenizer = content.plan, content.tokenizer
        return adapted
    loaded = LoadedPanel(*common, content.source)
    loaded.pattern, loaded.tokenizer = content.pattern, content.tokenizer
    loaded.status = Status.READY if content.tokenizer else Status.STOPPED
    return loaded
