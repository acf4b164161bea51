"""Input fields that ignore the mouse wheel until they have the focus, so that their list scrolls."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QLocale, QObject, Qt
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QListView, QSpinBox, QWidget


class _WheelGuard(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel and isinstance(watched, QWidget) and not watched.hasFocus():
            event.ignore()
            return True
        return False


def guard_wheel(field: QWidget) -> None:
    field.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    field.installEventFilter(_WheelGuard(field))


def finish_typing() -> None:
    """Commits the focused field's text. Buttons and shortcuts do not move the focus, so Qt would not."""
    field = QApplication.focusWidget()
    if isinstance(field, QSpinBox):
        field.interpretText()
    elif isinstance(field, QLineEdit) and field.isModified():
        field.editingFinished.emit()


def number_field(least: int, most: int, value: int = 0, name: str = "", unit: str = "") -> QSpinBox:
    field = QSpinBox(minimum=least, maximum=most, value=value, suffix=unit)
    field.setAccessibleName(name)
    field.setKeyboardTracking(False)
    field.setAlignment(Qt.AlignmentFlag.AlignRight)
    field.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
    # Every other number in the window is grouped by commas.
    field.setLocale(QLocale(QLocale.Language.English))
    field.setGroupSeparatorShown(True)
    guard_wheel(field)
    return field


def text_field(name: str, placeholder: str = "", text: str = "") -> QLineEdit:
    field = QLineEdit(text, placeholderText=placeholder)
    field.setAccessibleName(name)
    return field


def choice_field(name: str, choices: Iterable[tuple[str, object]] = ()) -> QComboBox:
    box = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
    box.setAccessibleName(name)
    for title, value in choices:
        box.addItem(title, value)
    guard_wheel(box)
    return box


def long_choice_field(name: str) -> QComboBox:
    """For thousands of choices, or long ones. Its width does not depend on them."""
    box = choice_field(name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(10)
    box.setView(QListView(uniformItemSizes=True))
    box.view().setTextElideMode(Qt.TextElideMode.ElideMiddle)
    box.view().setMinimumWidth(280)
    return box
