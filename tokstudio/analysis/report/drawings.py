"""The report's charts, as inline SVG. Their colours are classes of its style sheet."""

from html import escape
from typing import NamedTuple

import numpy as np

from tokstudio.analysis.curves import Points, compact, round_step
from tokstudio.utils.display import one_line

COLOURS = 8
_WIDTH, _HEIGHT = 400, 170
_LEFT, _TOP = 40, 10
_NAMES = 115


class Bar(NamedTuple):
    name: str
    colour: int
    value: int
    is_flagged: bool


class Line(NamedTuple):
    name: str
    colour: int
    points: Points
    flag: str = ""
    """A warning after the name. A line with one is dotted."""


def bars(given: list[Bar], flag: str) -> str:
    longest, parts = max([1, *(bar.value for bar in given)]), []
    for index, bar in enumerate(given):
        y, width = _TOP + 32 * index, (_WIDTH - _NAMES - 110) * bar.value / longest
        parts += [
            _text(_NAMES - 8, y + 14, one_line(bar.name, 18), "end"),
            f'<rect class="c{bar.colour % COLOURS}" x="{_NAMES}" y="{y}" width="{width:.1f}" height="20"/>',
            _text(_NAMES + width + 6, y + 14, f"{bar.value:,}" + f" · {flag}" * bar.is_flagged, "start"),
        ]
    return _svg(parts, 2 * _TOP + 32 * len(given))


def lines(given: list[Line], x_label: str) -> str:
    right, top = (max(1, *(float(line.points[axis].max()) for line in given)) for axis in range(2))
    width, bottom, parts = _WIDTH - _LEFT - _NAMES, _TOP + _HEIGHT, []
    for tick in np.arange(0, top + 1e-9, round_step(top / 5)).tolist():
        y = bottom - _HEIGHT * tick / top
        parts += [
            f'<path class="grid" d="M{_LEFT} {y:.1f}h{width}"/>',
            _text(_LEFT - 6, y + 4, compact(tick), "end"),
        ]
    for tick in np.arange(0, right + 1e-9, round_step(right / 5)).tolist():
        parts.append(_text(_LEFT + width * tick / right, bottom + 16, compact(tick), "middle"))
    for index, (name, colour, (xs, ys), flag) in enumerate(given):
        path = " ".join(
            f"{_LEFT + width * x / right:.1f},{bottom - _HEIGHT * y / top:.1f}"
            for x, y in zip(xs, ys, strict=True)
        )
        key_x, key_y = _LEFT + width + 8, _TOP + 6 + 16 * index
        dots = ' stroke-dasharray="2 4"' if flag else ""
        label = f"{one_line(name, 8)} · {flag}" if flag else one_line(name, 16)
        parts += [
            f'<polyline class="c{colour % COLOURS}" points="{path}"{dots}/>',
            f'<rect class="c{colour % COLOURS}" x="{key_x}" y="{key_y - 5}" width="8" height="3"/>',
            _text(key_x + 12, key_y, label, "start"),
        ]
    return _svg([*parts, _text(_LEFT + width / 2, bottom + 34, x_label, "middle")], bottom + 40)


def _text(x: float, y: float, text: str, anchor: str) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(text)}</text>'


def _svg(parts: list[str], height: int) -> str:
    return f'<svg role="img" viewBox="0 0 {_WIDTH} {height}">{"".join(parts)}</svg>'
