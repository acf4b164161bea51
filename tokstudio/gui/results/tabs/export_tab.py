"""Completes the chosen tokenizer with special tokens, roles and a chat template, and exports it."""

import dataclasses
from typing import Any

from PySide6.QtWidgets import QCheckBox

from tokstudio.gui.dialogs.chat_template import choose_template
from tokstudio.gui.dialogs.exporting import export_panel
from tokstudio.gui.dialogs.tokenize_corpus import TokenizeDialog
from tokstudio.gui.export.format_list import FormatList
from tokstudio.gui.export.template_form import TemplateForm
from tokstudio.gui.export.token_form import TokenForm
from tokstudio.gui.results.tab import ResultTab
from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import tr, translate
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.basics import Button, FiguresLabel, Label, column, row, scroll_area, set_tip
from tokstudio.gui.widgets.panel_picker import PanelPicker
from tokstudio.gui.workers.query import Query
from tokstudio.gui.workers.threads import WorkerThread
from tokstudio.project.export_preview import ExportPreview, previewing_export
from tokstudio.tokenizer.completion import Completion
from tokstudio.tokenizer.vocabulary import ROLE_NAMES


class ExportTab(ResultTab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        theme = session.theme
        self._preview: Query[ExportPreview] = self.new_query(self._show)
        self.picker = PanelPicker(session, tr("Tokenizer")).share_choice()
        self.pieces = FiguresLabel(role="secondary")
        self.reset_button = Button(theme, tr("Reset"), role="link").on_click(self._reset)
        self.manifest = QCheckBox(tr("Write a manifest"))
        self.manifest.setChecked(session.settings.writes_manifest)
        set_tip(self.manifest, tr("A small file that says how the tokenizer was made"))
        self.manifest.toggled.connect(lambda writes: setattr(session.settings, "writes_manifest", writes))
        self.export_button = Button(theme, tr("Export…"), "save", "primary").on_click(self._export)
        self.tokenize_button = Button(theme, tr("Tokenize a Corpus…")).on_click(self._tokenize)
        self._shard_worker = WorkerThread(session.view_workers)
        self.problem = Label(role="problem", wraps=True)
        self.tokens, self.template, self.formats = TokenForm(theme), TemplateForm(theme), FormatList(theme)
        self.tokens.edited.connect(self._edit)
        self.template.chosen.connect(self._set_template)
        self.template.file_button.on_click(self._choose_template)
        self.formats.changed.connect(self._enable_export)
        parts = row(
            (self.tokens, 11), (self.template, 8), (self.formats, 10), spacing=22, margins=(0, 4, 0, 2)
        )
        controls = (
            self.picker,
            (self.pieces, 1),
            self.reset_button,
            self.tokenize_button,
            self.manifest,
            self.export_button,
        )
        self.arrange(controls, column(self.problem, (scroll_area(parts), 1), spacing=2))
        self.watch(session.panels.tokenizer_changed, session.panels.panel_changed)
        self.picker.changed.connect(self._follow_panel)
        self._show()

    def refresh(self) -> None:
        completed = self.picker.panel.completed if self.picker.panel else None
        shown = self._preview.result
        if completed is None:
            self._preview.clear()
        elif self._preview.is_busy or not (shown and shown.completed is completed):
            self._preview.ask(previewing_export(completed))

    def _follow_panel(self) -> None:
        """An edit must never reach one panel through the form of another."""
        shown, panel = self._preview.result, self.picker.panel
        if not (shown and panel and shown.completed is panel.completed):
            self._preview.clear()
        self.mark_stale()

    def _show(self) -> None:
        preview = self._preview.result
        waiting = tr("Preparing…") if self.picker.panel else tr("Add or train a tokenizer to export it.")
        self.show_outcome(self._preview, waiting)
        self.pieces.setText(_size_text(preview) if preview else "")
        self.reset_button.setVisible(bool(preview and preview.completed.completion != Completion()))
        if preview:
            self.problem.show_text(translate(preview.problem))
            self.tokens.show_preview(preview)
            self.template.show_preview(preview)
            self.formats.show_fits(preview.fits)
        self._enable_export()

    def _enable_export(self) -> None:
        preview, fit = self._preview.result, self.formats.chosen
        obstacle = (preview.problem or fit.why_not) if preview and fit else None
        self.export_button.setEnabled(bool(preview and not obstacle))
        set_tip(self.export_button, translate(obstacle))
        self.tokenize_button.setEnabled(bool(preview and not preview.problem))
        set_tip(self.tokenize_button, translate(preview.problem) if preview and preview.problem else "")

    def _edit(self, name: str, value: Any) -> None:
        if not ((panel := self.picker.panel) and panel.tokenizer):
            return
        completion = panel.completion
        # A default stays unset, so that it follows the tokenizer when that is trained again.
        if name in ROLE_NAMES:
            roles = completion.roles | {name: value}
            if value == getattr(panel.tokenizer.spec.config, name):
                del roles[name]
            name, value = "roles", roles
        panel.set_completion(dataclasses.replace(completion, **{name: value}))
        self.refresh()

    def _set_template(self, template: str | None) -> None:
        if panel := self.picker.panel:
            panel.set_chat_template(template)
            self.refresh()

    def _choose_template(self) -> None:
        if panel := self.picker.panel:
            choose_template(self, self._session, panel)

    def _reset(self) -> None:
        if panel := self.picker.panel:
            self._session.reset_completion(panel)
            self.refresh()

    def _tokenize(self) -> None:
        """The click may have committed an edit, which the shown preview does not have yet."""

        def show(preview: ExportPreview) -> None:
            if panel and not preview.problem:
                dialogs.show(TokenizeDialog(self, self._session, self._shard_worker, panel, preview))

        if (panel := self.picker.panel) and panel.completed:
            self._shard_worker.submit(self, previewing_export(panel.completed), show, self._session.warn)

    def _export(self) -> None:
        if (panel := self.picker.panel) and (fit := self.formats.chosen):
            export_panel(self.window(), self._session, panel, fit.format)


def _size_text(preview: ExportPreview) -> str:
    own, size = preview.completed.original.vocab_size, preview.tokenizer.vocab_size
    if size == own:
        return tr("{size:,} pieces", size=size)
    return tr("{own:,} + {added:,} special = {size:,} pieces", own=own, added=size - own, size=size)
