"""Writes a corpus's token ids as shards, with the tokenizer as the Export tab completes it."""

import datetime
import time

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QWidget

from tokstudio.gui.export.shard_form import ShardForm
from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import file_size, tr, translate, trn
from tokstudio.gui.widgets.basics import STRETCH, Button, Label, column, separator, set_role
from tokstudio.gui.widgets.code_view import CodeView
from tokstudio.gui.widgets.dialogs import Dialog
from tokstudio.gui.widgets.install_button import InstallButton
from tokstudio.gui.workers.query import Query
from tokstudio.gui.workers.threads import WorkerThread
from tokstudio.project.export_preview import ExportPreview
from tokstudio.project.panel import LoadedPanel, Panel
from tokstudio.project.shard_request import WrittenShards
from tokstudio.shards.snippets import reading_code
from tokstudio.tokenizer.completion import Completion
from tokstudio.utils.errors import Message
from tokstudio.utils.progress import Stage

_EXPORTED = "tokenizer.json"


class TokenizeDialog(Dialog):
    def __init__(
        self, parent: QWidget, session: Session, worker: WorkerThread, panel: Panel, preview: ExportPreview
    ) -> None:
        explanation = tr(
            "Writes the ids that {name} gives. Each record or plain file is one document, which the "
            "separator follows. Weights, shares and sampling apply only to training.",
            name=panel.name,
        )
        super().__init__(parent, tr("Tokenize a Corpus"), explanation)
        self._session, theme = session, session.theme
        is_as_loaded = preview.completed.completion == Completion()
        self._loaded = panel if isinstance(panel, LoadedPanel) and is_as_loaded else None
        self._job: Query[WrittenShards] = Query(self, worker, self._show_outcome)
        self._command: Query[str] = Query(self, worker, self._take_command)
        self._began: tuple[float, int] | None = None
        """When this run began to encode, and at which byte."""
        self.form = ShardForm(session, preview)
        self.bar = QProgressBar(textVisible=False, maximum=1000)
        self.bar.setAccessibleName(tr("Progress"))
        self.status = Label(wraps=True).selectable()
        self.code = CodeView(theme, tr("To load it in Python"))
        self.command_button = Button(theme, tr("Copy as Command")).on_click(self._write_command)
        self.start_button = Button(theme, tr("Tokenize"), role="primary").on_click(self._start_or_stop)
        self.install_button = InstallButton()
        outcome = column(self.bar, self.status, self.install_button, (self.code, 100), STRETCH)
        self.code.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        buttons = (self.command_button, self.code.copy_button)
        self.arrange(self.form, separator(), outcome, buttons=buttons, main=self.start_button)
        self.close_button.setText(tr("Close"))
        self._job.progressed.connect(self._show_progress)
        self.form.changed.connect(self._job.clear)
        self.finished.connect(self._stop_work)
        self._show_outcome()
        if panel.is_outdated or panel.is_busy:
            self._say(
                tr("{name} is out of date, so its earlier vocabulary is used.", name=panel.name), "caution"
            )
        self.resize(760, 560)
        self.form.folder.setFocus()

    def _start_or_stop(self) -> None:
        if self._job.is_busy:
            self._job.stop()
        elif request := self.form.request:
            self._began = None
            self._job.ask(self._session.when_compiled(request.writing()))
            self._show_outcome()

    def _stop_work(self) -> None:
        if self._job.is_busy:
            self._session.notified.emit(tr("Stopped. Run the same job again to resume it."))
        self._job.clear()
        self._command.clear()

    def _say(self, text: str, role: str, problem: Message | None = None) -> None:
        self.install_button.offer(problem)
        self.status.setText(text)
        set_role(self.status, role)

    def _show_outcome(self) -> None:
        job, is_ready = self._job, self.form.request is not None
        written = None if job.is_busy else job.result
        self.form.setEnabled(not job.is_busy)
        self.bar.setVisible(job.is_busy or job.was_stopped)
        self.code.setVisible(bool(written))
        self.code.copy_button.setVisible(bool(written))
        self.command_button.setEnabled(is_ready and not job.is_busy)
        self.start_button.setEnabled(is_ready)
        title = tr("Stop") if job.is_busy else tr("Resume") if job.was_stopped else tr("Tokenize")
        self.start_button.setText(title)
        self.start_button.setAccessibleName(title)
        if job.is_busy:
            self.bar.setValue(0)
            self._say(tr("Preparing…"), "busy")
            self.start_button.setFocus()
        elif written:
            self._say(_summary(written), "title")
            self.code.setPlainText(reading_code(written.folder, written.tokenized.manifest.job).rstrip())
        elif job.problem:
            self._say(translate(job.problem), "problem", job.problem)
        elif job.was_stopped:
            self._say(tr("Stopped. Run the same job again to resume it."), "secondary")
        else:
            self._say("" if is_ready else tr("Choose an output folder."), "secondary")

    def _show_progress(self) -> None:
        if not (progress := self._job.progress) or progress.stage is not Stage.ENCODING:
            return
        self._began = self._began or (time.monotonic(), progress.done)
        seconds, done = time.monotonic() - self._began[0], progress.done - self._began[1]
        self.bar.setValue(round(progress.share * self.bar.maximum()))
        if done > 0 and seconds > 0:
            left = datetime.timedelta(seconds=round((progress.total - progress.done) * seconds / done))
            rate = file_size(round(done / seconds))
            self._say(
                tr("{share:.0%} · {rate}/s · {left} left", share=progress.share, rate=rate, left=left), "busy"
            )

    def _write_command(self) -> None:
        if request := self.form.request:
            source, pattern = (
                (self._loaded.source, self._loaded.pattern) if self._loaded else (_EXPORTED, None)
            )
            self._command.ask(request.command(source, pattern))

    def _take_command(self) -> None:
        if self._command.problem:
            self._say(translate(self._command.problem), "problem", self._command.problem)
        elif self._command.result:
            QGuiApplication.clipboard().setText(self._command.result)
            reminder = tr(
                "Copied the command. Export the tokenizer as {name} before you run it.", name=_EXPORTED
            )
            notice = tr("Copied the command.") if self._loaded else reminder
            written = self._job.result
            self._say(f"{_summary(written)}\n{notice}" if written else notice, "title")


def _summary(written: WrittenShards) -> str:
    manifest, caution = written.tokenized.manifest, written.tokenized.caution
    figures = (
        trn("{count} token", "{count:,} tokens", manifest.tokens),
        trn("{count} document", "{count:,} documents", manifest.documents),
        trn("{count} shard", "{count:,} shards", len(manifest.shards)),
        file_size(written.size),
    )
    return " · ".join(figures) + (f"\n{translate(caution)}" if caution else "")
