"""A panel's name beside its results, with a mark if they are out of date."""

from tokstudio.gui.translation import tr
from tokstudio.gui.widgets.table import Cell
from tokstudio.project.panel import Panel


def marked_name(panel: Panel) -> str:
    return tr("{name} (out of date)", name=panel.name) if panel.is_outdated else panel.name


def name_cell(panel: Panel, bold: bool = False) -> Cell:
    caution = tr("Out of date") if panel.is_outdated else ""
    return Cell(panel.name, dot=panel.colour, bold=bold, caution=caution, exact=marked_name(panel))
