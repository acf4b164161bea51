"""Audits the chosen tokenizer as it would be exported."""

import functools

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from tokstudio.analysis.audit import auditing
from tokstudio.analysis.audit.findings import CHECKS, SEVERITIES, Audit, Finding
from tokstudio.corpus.corpus import Corpus
from tokstudio.gui.results.tab import ResultTab
from tokstudio.gui.state.session import Session
from tokstudio.gui.state.view import PiecesRequest
from tokstudio.gui.translation import tr, translate, trn
from tokstudio.gui.widgets.basics import (
    STRETCH,
    Button,
    ElidedLabel,
    Label,
    column,
    in_frame,
    row,
    scroll_area,
    separator,
    set_tip,
)
from tokstudio.gui.widgets.panel_picker import PanelPicker
from tokstudio.gui.widgets.table import Cell, Column, TableContent, number
from tokstudio.gui.workers.query import Query
from tokstudio.project.completed import Completed
from tokstudio.utils.progress import Work

_LABEL_ROLES = {"error": "problem", "warning": "caution", "note": "secondary"}
_SEVERITY_WIDTH = 56


def _auditing(completed: Completed, corpus: Corpus | None) -> Work[Audit]:
    """A generator, so that the tokenizer is completed on the worker thread too."""
    return (yield from auditing(completed.tokenizer, corpus))


class AuditTab(ResultTab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._audit: Query[Audit] = self.new_query(self._show)
        self._completed: Completed | None = None
        self._corpus: Corpus | None = None
        self.picker = PanelPicker(session, tr("Tokenizer")).share_choice()
        self.uses_corpus = QCheckBox(tr("Check against the corpus"))
        self.uses_corpus.setChecked(True)
        set_tip(self.uses_corpus, tr("Also finds the pieces that the corpus never or hardly uses"))
        self.summary = ElidedLabel(role="secondary")
        self.buttons: dict[str, Button] = {}
        """By check, for the findings that have pieces."""
        self._list = scroll_area(column())
        self._list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._list.setAccessibleName(tr("Findings"))
        self.arrange((self.picker, self.uses_corpus, (self.summary, 1)), column(self._list))
        self.watch(self.picker.changed, self.uses_corpus.toggled, session.corpus.changed)
        self.watch(session.panels.tokenizer_changed, session.panels.panel_changed)
        self._show()

    def refresh(self) -> None:
        completed = self.picker.panel.completed if self.picker.panel else None
        texts = self._session.corpus.corpus
        corpus = texts if self.uses_corpus.isChecked() and texts.size else None
        if completed is self._completed and corpus == self._corpus and not self._audit.was_stopped:
            return
        self._completed, self._corpus = completed, corpus
        self._audit.clear()  # One tokenizer's findings must never stand under the name of another.
        if completed:
            self._audit.ask(_auditing(completed, corpus))

    def saved_tables(self) -> dict[str, TableContent]:
        if not (self._audit.result and (findings := self._audit.result.findings)):
            return {}
        titles = (tr("Tokenizer"), tr("Check"), tr("Severity"), tr("Finding"))
        rows = []
        for each in findings:
            texts = (self.picker.currentText(), each.check, each.severity, translate(each.message))
            rows.append([*map(Cell, texts), number(len(each.ids))])
        return {tr("Audit"): TableContent([*map(Column, titles), Column(tr("Pieces"), is_number=True)], rows)}

    def _show(self) -> None:
        audit = self._audit.result
        waiting = tr("Auditing…") if self.picker.panel else tr("Add or train a tokenizer to audit it.")
        self.show_outcome(self._audit, waiting)
        self.summary.setText(translate(audit.summary) if audit else "")
        set_tip(self.summary, self.summary.text())
        self.buttons = {}
        if audit is None:
            return
        if not audit.findings:
            self.set_notice(translate(audit.summary))
        entries = [part for each in audit.findings for part in (separator(), self._entry(audit, each))]
        self._list.setWidget(in_frame(column(*entries, STRETCH, spacing=6, margins=(0, 0, 8, 0)), "scrolled"))

    def _entry(self, audit: Audit, finding: Finding) -> QWidget:
        title = tr(CHECKS[finding.check])
        severity = Label(tr(SEVERITIES[finding.severity]), _LABEL_ROLES[finding.severity])
        severity.setFixedWidth(_SEVERITY_WIDTH)
        # The isolates keep right-to-left pieces in the order of their ids.
        examples = "    ".join(f"\u2068{each}\u2069" for each in finding.examples(audit.vocabulary))
        heading = row(severity, Label(title, "title"), (ElidedLabel(examples, "secondary"), 1), spacing=12)
        if finding.ids:
            text = trn("Show {count} piece", "Show {count:,} pieces", len(finding.ids))
            button = self.buttons[finding.check] = Button(self._session.theme, text, role="link")
            button.setAccessibleName(f"{title}: {text}")
            heading.addWidget(button.on_click(functools.partial(self._browse, finding)))
        message = Label(translate(finding.message), wraps=True).selectable()
        return in_frame(column(heading, row(message, margins=(_SEVERITY_WIDTH + 12, 0, 0, 0)), spacing=2))

    def _browse(self, finding: Finding) -> None:
        if (panel := self.picker.panel) and self._completed:
            title = tr(CHECKS[finding.check])
            self._session.view.browse(PiecesRequest(panel, self._completed, title, finding.ids))
