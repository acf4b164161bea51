"""A tokenizer's extra special tokens, their roles, and what is added around a text."""

import functools
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSignalBlocker, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QWidget

from tokstudio.gui.theme import Theme, smooth_painter
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets.basics import STRETCH, Label, column, labelled, row, set_tip
from tokstudio.gui.widgets.chip_painting import CHIP_HEIGHT, draw_chips
from tokstudio.gui.widgets.fields import long_choice_field, number_field, text_field
from tokstudio.gui.widgets.parsing import parse_tokens
from tokstudio.project.export_preview import ExportPreview
from tokstudio.tokenizer.special_tokens import MOST_RESERVED
from tokstudio.utils.display import one_line
from tokstudio.utils.errors import phrase

_LARGEST_FIELD = 2**31 - 1


class _Role(NamedTuple):
    name: str
    meaning: str


_ROLES = {
    "bos_token": _Role(phrase("BOS"), phrase("Begins a text")),
    "eos_token": _Role(phrase("EOS"), phrase("Ends a text. A model stops when it writes this token.")),
    "pad_token": _Role(phrase("PAD"), phrase("Pads the shorter texts of a batch")),
    "unk_token": _Role(phrase("UNK"), phrase("Stands for unknown text")),
    "cls_token": _Role(phrase("CLS"), phrase("Begins an encoder's input")),
    "sep_token": _Role(phrase("SEP"), phrase("Separates the two texts of a pair")),
    "mask_token": _Role(phrase("MASK"), phrase("Hides a token that the model must predict")),
}


class _Example(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.labels: list[str] = []
        self._added: list[int] = []
        self.setFixedHeight(CHIP_HEIGHT + 2)
        self.setAccessibleName(tr("Example"))

    def show_preview(self, preview: ExportPreview) -> None:
        added, count = preview.tokenizer.spec.post_processor, len(preview.example)
        self.labels = [one_line(piece, 40) for piece in preview.example]
        self._added = [*range(len(added.before)), *range(count - len(added.after), count)]
        self.setAccessibleDescription(" ".join(self.labels))
        set_tip(self, self.accessibleDescription())
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            draw_chips(painter, self._theme.colours, QRectF(self.rect()), self.labels, self._added)


class TokenForm(QWidget):
    edited = Signal(str, object)
    """The name of a field of Completion or of a role, and its new value."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.special_tokens = text_field(tr("Extra tokens"), tr("Such as <|tool|> <think> </think>"))
        set_tip(self.special_tokens, tr("Separate them with spaces. They get ids after the last one."))
        self.special_tokens.editingFinished.connect(self._take_tokens)
        self.reserved = number_field(0, MOST_RESERVED, name=tr("Reserved"))
        set_tip(self.reserved, tr("Spare special tokens, for later use"))
        self.multiple_of = number_field(1, MOST_RESERVED, 1, tr("Multiple of"))
        set_tip(self.multiple_of, tr("Adds reserved tokens until the size is a multiple of this, such as 64"))
        self.max_length = number_field(0, _LARGEST_FIELD, name=tr("Maximum length"))
        self.max_length.setSpecialValueText(tr("None"))
        set_tip(self.max_length, tr("The most tokens that the model takes at once, or 0 for no limit"))
        numbers = {"reserved": self.reserved, "multiple_of": self.multiple_of}
        for name, field in (numbers | {"model_max_length": self.max_length}).items():
            field.valueChanged.connect(functools.partial(self.edited.emit, name))
        self.add_bos, self.add_eos = QCheckBox(tr("Add BOS")), QCheckBox(tr("Add EOS"))
        self.add_bos.clicked.connect(lambda: self.edited.emit("add_bos", self.add_bos.isChecked()))
        self.add_eos.clicked.connect(lambda: self.edited.emit("add_eos", self.add_eos.isChecked()))
        self.example = _Example(theme)
        self.roles = {role: self._role_field(role) for role in _ROLES}
        self._role_choices: dict[str, list[str | None]] = {}
        grid = QGridLayout()
        for index, part in enumerate(labelled(*self.roles.values())):
            grid.addWidget(part, *divmod(index, 4))
            grid.setColumnStretch(index % 4, index % 2)
        grid.addLayout(
            row(self.add_bos, self.add_eos, STRETCH, spacing=10), *divmod(2 * len(_ROLES), 4), 1, 2
        )
        counts = QGridLayout()
        label, _ = labelled(self.special_tokens)
        counts.addWidget(label, 0, 0)
        counts.addWidget(self.special_tokens, 0, 1, 1, 3)
        for index, part in enumerate(labelled(self.reserved, self.multiple_of)):
            counts.addWidget(part, 1, index)
            counts.setColumnStretch(index, index % 2)
        for layout in (grid, counts):
            layout.setHorizontalSpacing(8)
            layout.setVerticalSpacing(5)
        example = row(Label(tr("Example"), "secondary"), (self.example, 1))
        roles = row(Label(tr("Roles"), "title"), margins=(0, 6, 0, 0))
        length = row(*labelled(self.max_length), STRETCH)
        title = Label(tr("Special tokens"), "title")
        self.setLayout(column(title, counts, roles, grid, example, length, STRETCH, spacing=6))

    def show_preview(self, preview: ExportPreview) -> None:
        completion, config = preview.completed.completion, preview.tokenizer.config
        if not self.special_tokens.isModified():
            self.special_tokens.setText(" ".join(completion.special_tokens))
            self.special_tokens.setCursorPosition(0)
        length = (
            preview.defaults.model_max_length
            if completion.model_max_length is None
            else completion.model_max_length
        )
        numbers = {
            self.reserved: completion.reserved,
            self.multiple_of: completion.multiple_of,
            self.max_length: min(length or 0, _LARGEST_FIELD),
        }
        for field, value in numbers.items():
            if field.value() != value:  # Setting it would discard what is being typed.
                with QSignalBlocker(field):
                    field.setValue(value)
        for box, chosen, is_added, token in (
            (self.add_bos, completion.add_bos, config.add_bos, config.bos_token),
            (self.add_eos, completion.add_eos, config.add_eos, config.eos_token),
        ):
            box.setChecked(is_added if chosen is None else chosen)
            box.setEnabled(bool(token) or box.isChecked())
            set_tip(box, "" if box.isEnabled() else tr("Choose a token for this role first."))
        for role in self.roles:
            default = getattr(preview.defaults, role)
            self._fill(role, preview.token_titles, default, completion.roles.get(role, default))
        self.example.show_preview(preview)

    def _role_field(self, role: str) -> QComboBox:
        field = long_choice_field(tr(_ROLES[role].name))
        field.setMinimumContentsLength(6)
        set_tip(field, tr(_ROLES[role].meaning))
        field.activated.connect(lambda index: self.edited.emit(role, self._role_choices[role][index]))
        return field

    def _fill(self, role: str, tokens: dict[str, str], default: str | None, chosen: str | None) -> None:
        """A chosen token that the tokenizer no longer has stays listed, so that the user sees the cause."""
        titles: dict[str | None, str] = {default: one_line(default or "", 60), None: tr("None")}
        titles.update(tokens.items())
        titles.setdefault(chosen, one_line(chosen or "", 60))
        if default and default != chosen:
            titles[default] = tr("{token} (default)", token=titles[default])
        field, self._role_choices[role] = self.roles[role], list(titles)
        field.clear()
        field.addItems(list(titles.values()))
        field.setCurrentIndex(self._role_choices[role].index(chosen))

    def _take_tokens(self) -> None:
        if self.special_tokens.isModified():
            self.special_tokens.setModified(False)
            self.edited.emit("special_tokens", parse_tokens(self.special_tokens.text()))
