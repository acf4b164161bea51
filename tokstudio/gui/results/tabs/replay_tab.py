"""Plays a training run, or shows any one of its steps."""

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QSlider

from tokstudio.explain.replay import replay_of
from tokstudio.explain.replay.frames import Frame, Replay
from tokstudio.explain.replay.pruning import PruningReplay
from tokstudio.gui.results.replay_view import ReplayView
from tokstudio.gui.results.tab import ResultTab
from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import tr, translate
from tokstudio.gui.widgets.basics import Button, ElidedLabel, Label, column, icon_button, row, set_tip
from tokstudio.gui.widgets.fields import choice_field, number_field
from tokstudio.gui.widgets.panel_picker import PanelPicker
from tokstudio.gui.workers.query import Query
from tokstudio.project.panel import Panel
from tokstudio.trainers.history import History
from tokstudio.utils.display import one_line

_STEP_MS = 1200


class ReplayTab(ResultTab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        theme = session.theme
        self._asked: tuple[History, int] | None = None
        self._replay: Replay | None = None
        self._following: Panel | None = None
        self._wanted_step = 1
        self.frames: Query[Frame] = self.new_query(self._show)
        self.picker = PanelPicker(
            session, tr("Tokenizer"), lambda panel: panel.replay_source is not None
        ).share_choice(lambda: session.teaching_panel)
        self.slider, self.step = QSlider(Qt.Orientation.Horizontal), number_field(0, 0, 0, tr("Step"))
        self.slider.setAccessibleName(tr("Step"))
        self.step.setFixedWidth(62)
        self._of = Label(role="secondary")
        self.speed = choice_field(tr("Speed"), [(f"{times}×", times) for times in (1, 3, 10)])
        self.follow = QCheckBox(tr("Views follow"))
        set_tip(
            self.follow,
            tr("While Replay is open, the token view shows the tokenizer as it was at this step."),
        )
        # A lesson's text quotes the finished tokenizer.
        self.follow.setChecked(not session.is_lesson)
        self.outdated = ElidedLabel(role="caution")
        self.play_button = Button(theme, image="play", role="primary", name=tr("Play or pause"))
        self.buttons = (
            icon_button(theme, "first", tr("First step")).on_click(lambda: self.go_to(0)),
            icon_button(theme, "previous", tr("Previous step")).on_click(self.step.stepDown),
            self.play_button.on_click(self.toggle_playing),
            icon_button(theme, "next", tr("Next step")).on_click(self.step.stepUp),
            icon_button(theme, "last", tr("Last step")).on_click(lambda: self.go_to(self.slider.maximum())),
        )
        self.sentence, self.view = Label(role="banner", wraps=True), ReplayView(theme)
        content = column(self.sentence, (self.view, 1))
        transport = row(*self.buttons, spacing=2)
        choices = row(self.picker, (self.outdated, 1), self.follow, self.speed)
        self.arrange(
            (column(choices, row(transport, (self.slider, 1), self.step, self._of), spacing=4),), content
        )
        self._clock = QTimer(self, interval=_STEP_MS)
        self._clock.timeout.connect(self._tick)
        self.speed.currentIndexChanged.connect(
            lambda: self._clock.setInterval(_STEP_MS // self.speed.currentData())
        )
        for field in (self.slider, self.step):
            field.valueChanged.connect(self.go_to)
        self.follow.toggled.connect(self._lead_views)
        self.watch(self.picker.changed, session.panels.panel_changed)
        session.panels.panel_changed.connect(self._notice_release)

    def go_to(self, step: int) -> None:
        """A step beyond the run is remembered, and shown once training reaches it."""
        self._wanted_step = step
        if self._replay:
            step = min(step, self._replay.steps)
            self._of.setText(tr("of {count:,}", count=self._replay.steps))
            for field in (self.slider, self.step):
                with QSignalBlocker(field):
                    field.setRange(0, self._replay.steps)
                    field.setValue(step)
            self.frames.ask(self._replay.frame(step))

    def toggle_playing(self) -> None:
        if self._clock.isActive():
            self._pause_playing()
        elif self._replay:
            self.go_to(0 if self.step.value() == self._replay.steps else self.step.value() + 1)
            self._clock.start()
            self.play_button.set_image("pause")

    def refresh(self) -> None:
        panel = self.picker.panel
        asked = panel.replay_source if panel else None
        warning = tr("Out of date: this run is from an earlier corpus or options.")
        self.outdated.setText(warning if panel and panel.is_outdated else "")
        set_tip(self.outdated, self.outdated.text())
        if asked is None or asked != self._asked:
            self._asked, self._replay = asked, replay_of(*asked) if asked else None
            self._of.clear()
            for control in (*self.buttons, self.slider, self.step, self.speed, self.follow):
                control.setEnabled(self._replay is not None)
            if self._replay:
                self.go_to(self._wanted_step)
            else:
                self.frames.clear()

    def start_again(self) -> None:
        self.go_to(self._wanted_step)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self.toggle_playing()
        else:
            super().keyPressEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not self.frames.is_busy:
            self._lead_views()

    def hideEvent(self, event: QHideEvent) -> None:
        self._pause_playing()
        self._lead_views()

    def _tick(self) -> None:
        if self.step.value() == self.step.maximum():
            self._pause_playing()
        elif not self.frames.is_busy:
            self.step.stepUp()

    def _pause_playing(self) -> None:
        self._clock.stop()
        self.play_button.set_image("play")

    def _show(self) -> None:
        self.show_outcome(
            self.frames, tr("Add BPE, WordPiece or Unigram, and train it, to replay how it learned.")
        )
        if frame := self.frames.result:
            self.sentence.setText(one_line(translate(frame.sentence), 300))
            self.view.show_frame(frame, isinstance(self._replay, PruningReplay))
            if self._replay and self._replay.steps != self.step.maximum():
                self.go_to(self._wanted_step)
        self._lead_views()

    def _lead_views(self) -> None:
        frame = self.frames.result
        earlier, self._following = self._following, None
        panel = self.picker.panel if self.follow.isChecked() and frame and self.isVisible() else None
        if earlier and earlier is not panel and earlier in self._session.panels:
            earlier.follow_replay(None)
        if panel and frame and panel.replay_source == self._asked:
            panel.follow_replay(frame.size)
            self._following = panel

    def _notice_release(self) -> None:
        """Choosing a size stops the views from following. After training again they follow the new run."""
        panel = self._following
        if panel and panel.replayed_size is None:
            self._following, source = None, panel.replay_source
            if source and self._asked and source[0] is self._asked[0]:
                self.follow.setChecked(False)
