"""Sets up a lesson's session and workspace for each step."""

from tokstudio.analysis.costs import Pricing
from tokstudio.explain.lessons import EXAMPLE_CONTEXT, Step
from tokstudio.gui.lessons.lesson_code import LessonCode
from tokstudio.gui.lessons.lesson_table import LessonTable
from tokstudio.gui.results.tabs.replay_tab import ReplayTab
from tokstudio.gui.state.view import Mode, TabId, WhyRequest
from tokstudio.gui.translation import tr
from tokstudio.gui.workspaces.workspace import Workspace
from tokstudio.project.panel import TrainingPanel
from tokstudio.utils.utf8 import to_utf8


class LessonDriver:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._session = workspace, workspace.session
        self.panels: dict[str, TrainingPanel] = {}

    def set_up(self, step: Step) -> None:
        """Also undoes any change that the user made since the last step."""
        session, results = self._session, self._workspace.results
        if step.sample:
            session.corpus.use_sample(step.sample)
        else:
            session.corpus.set_text(to_utf8(step.corpus))
        session.corpus.set_files(step.source_files)
        session.text.set(to_utf8(step.text))
        session.view.set_mode(Mode[step.mode.upper()])
        self._set_up_panels(step)
        if step.python:
            self._workspace.show_page(LessonCode(session.theme, step.python))
            return
        self._workspace.show_page(LessonTable(step.table) if step.table else None)
        results.enlarge_button.setChecked(False)
        tab = results.open(TabId[step.shown_tab.upper()])
        if step.replay and isinstance(tab, ReplayTab):
            tab.picker.pick(self.panels[step.replay[0]])
            tab.go_to(step.replay[1])
        if step.why:
            start = session.text.data.index(asked := step.why[1].encode())
            session.view.ask_why(WhyRequest(self.panels[step.why[0]], start, start + len(asked)))

    def _set_up_panels(self, step: Step) -> None:
        session, earlier = self._session, self.panels
        recipes = {key: setup.recipe for key, setup in step.panels.items()}
        present = [(key, panel.recipe) for key, panel in earlier.items() if panel in session.panels.shown]
        if present != list(recipes.items()) or len(present) != len(list(session.panels)):
            for old in session.panels:
                session.remove(old)
            self.panels = {}
            for key, setup in step.panels.items():
                panel = self.panels[key] = session.add_algorithm(setup.algorithm)
                panel.options, panel.size, panel.pricing = (
                    recipes[key].options,
                    setup.size,
                    Pricing(setup.price, context=EXAMPLE_CONTEXT, is_context_entered=True),
                )
                session.panels.rename(panel, tr(setup.name))
        for panel in self.panels.values():
            panel.follow_replay(None)
            if not panel.is_current(session.corpus.corpus):
                session.trainer.train(panel)
