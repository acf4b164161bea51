"""A form for any algorithm's options, built from their descriptions."""

import functools
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSizePolicy, QWidget

from tokstudio.gui.sidebar.dev_texts import DevTextsButton
from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import tr, translate
from tokstudio.gui.widgets.basics import Label, column, form_layout, in_frame, set_tip
from tokstudio.gui.widgets.fields import choice_field, number_field
from tokstudio.gui.widgets.parsing import parse_decimal, parse_tokens
from tokstudio.project.panel import TrainingPanel
from tokstudio.trainers.options import LARGEST_COUNT, Kind, Option
from tokstudio.utils.errors import Message

Setter = Callable[[object], None]
_OWN_PATTERN = "own pattern"


class OptionsForm(QWidget):
    def __init__(self, session: Session, panel: TrainingPanel) -> None:
        super().__init__()
        self._session, self._panel = session, panel
        self.fields: dict[str, QWidget] = {}
        self._problems: dict[str, str] = {}
        self.problem = Label(role="problem", wraps=True)
        self.problem.hide()
        form = form_layout(8, 6)
        makers = _FIELDS | {Kind.TEXTS: lambda _, texts, set_value: DevTextsButton(session, texts, set_value)}
        described = panel.options.described()
        for name in sorted(described, key=lambda name: described[name].kind is Kind.SWITCH):
            option = described[name]
            field = makers[option.kind](
                option, getattr(panel.options, name), functools.partial(self._set, name)
            )
            field.setAccessibleName(tr(option.label))
            field.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            set_tip(field, tr(option.help))
            self.fields[name] = field
            if option.kind is Kind.SWITCH:
                form.addRow(field)
            else:
                form.addRow(Label(tr(option.label), "secondary"), field)
        self.setLayout(column(form, self.problem, spacing=6, margins=(0, 2)))

    def show_choice(self, name: str, value: str) -> None:
        """Shows a choice that was made outside the form."""
        field = self.fields[name]
        box = field if isinstance(field, QComboBox) else field.findChild(QComboBox)
        assert box is not None
        box.setCurrentIndex(box.findData(value))

    def _set(self, name: str, value: object) -> None:
        problem = self._session.set_option(self._panel, name, value)
        self._problems.pop(name, None)
        if problem:
            # The message names the option by its keyword, so put the form's label in.
            label = tr(self._panel.options.described()[name].label)
            self._problems[name] = translate(Message(problem.template, **problem.values | {"name": label}))
        self.problem.show_text("\n".join(self._problems.values()))


def _switch(option: Option, value: bool, set_value: Setter) -> QWidget:
    box = QCheckBox(tr(option.label))
    box.setChecked(value)
    box.toggled.connect(set_value)
    return box


def _count(option: Option, value: int | None, set_value: Setter) -> QWidget:
    if option.unset:
        return _line(str(value or ""), tr(option.unset), lambda text: set_value(_number(text, int)))
    field = number_field(1, LARGEST_COUNT)
    field.setAlignment(Qt.AlignmentFlag.AlignLeft)
    field.setValue(value or 1)
    field.valueChanged.connect(set_value)
    return field


def _share(option: Option, value: float | None, set_value: Setter) -> QWidget:
    placeholder = tr(option.unset) if option.unset else ""
    return _line(str(value or ""), placeholder, lambda text: set_value(_number(text, _parse_share)))


def _tokens(option: Option, value: tuple[str, ...], set_value: Setter) -> QWidget:
    return _line(" ".join(value), tr("None"), lambda text: set_value(parse_tokens(text)))


def _choice(option: Option, value: str | None, set_value: Setter) -> QComboBox:
    box = choice_field(tr(option.label), [(tr(option.choices[choice]), choice) for choice in option.choices])
    if option.unset:
        box.insertItem(0, tr(option.unset), None)
    box.setCurrentIndex(max(0, box.findData(value)))
    box.currentIndexChanged.connect(lambda: set_value(box.currentData()))
    return box


def _choice_or_pattern(option: Option, value: str, set_value: Setter) -> QWidget:
    def take(choice: object) -> None:
        pattern.setVisible(choice == _OWN_PATTERN)
        if chosen := pattern.text() if choice == _OWN_PATTERN else choice:
            set_value(chosen)

    is_own = value not in option.choices
    pattern = _line(value if is_own else "", tr("Regular expression"), lambda _: take(box.currentData()))
    pattern.setAccessibleName(tr("Regular expression"))
    box = _choice(option, value, take)
    box.addItem(tr("Your own pattern"), _OWN_PATTERN)
    field = in_frame(column(box, pattern, spacing=4))
    pattern.setVisible(is_own)
    if is_own:
        box.setCurrentIndex(box.count() - 1)
    return field


def _line(text: str, placeholder: str, take: Callable[[str], None]) -> QLineEdit:
    line = QLineEdit(text, placeholderText=placeholder, cursorPosition=0)
    line.editingFinished.connect(lambda: take(line.text()))
    return line


def _parse_share(text: str) -> float:
    return parse_decimal(text, "%") / (100 if text.endswith(("%", "％")) else 1)


def _number(text: str, parse: Callable[[str], object]) -> object:
    """Text that is not a number is passed on unchanged, so that the option reports the error."""
    try:
        return parse(text.strip()) if text.strip() else None
    except ValueError:
        return text


_FIELDS: dict[Kind, Callable[[Option, Any, Setter], QWidget]] = {
    Kind.SWITCH: _switch,
    Kind.COUNT: _count,
    Kind.SHARE: _share,
    Kind.TOKENS: _tokens,
    Kind.CHOICE: _choice,
    Kind.CHOICE_OR_PATTERN: _choice_or_pattern,
}
