"""One self-contained HTML file: the table, the charts, the coloured text and the audits."""

import itertools
import string
from collections.abc import Sequence
from html import escape

from tokstudio.analysis.audit import auditing
from tokstudio.analysis.audit.findings import CHECKS, SEVERITIES
from tokstudio.analysis.comparing import MEASURES, ComparisonRow, Named, comparison_summary
from tokstudio.analysis.curves import run_curves
from tokstudio.analysis.report import drawings
from tokstudio.analysis.tables import Translate, cells
from tokstudio.analysis.text.chips import ChipKind, text_chips
from tokstudio.analysis.text.segments import segments_from
from tokstudio.tokenizer.completion import Completion
from tokstudio.tokenizer.encoding import Encoding
from tokstudio.tokenizer.tokenizer import EncodeOptions, Tokenizer
from tokstudio.trainers.history import History
from tokstudio.utils import paths
from tokstudio.utils.display import one_line
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.progress import Work
from tokstudio.utils.utf8 import character_start

SHOWN_BYTES = 6000
_CHIP_COLOURS = 5


def reporting(
    named: Named,
    rows: list[ComparisonRow],
    subject: str,
    text: bytes,
    special: bool,
    translate: Translate = str,
    completions: Sequence[Completion] = (),
) -> Work[str]:
    """`subject` names what the table measures. The start of `text` is shown in colour.

    With `completions`, each tokenizer is audited with its own.
    """
    shown = text[: character_start(text, SHOWN_BYTES)]
    growth, compression, cards, audits = [], [], [], []
    for colour, (name, tokenizer) in enumerate(named):
        if isinstance(tokenizer.history, History):
            curves = yield from run_curves(tokenizer.history, b"")
            growth.append(drawings.Line(name, colour, curves.growth))
            is_lossy = curves.corpus_compression.is_lossy_at(tokenizer.vocab_size)
            flag = translate(Message("lossy")) * is_lossy
            compression.append(drawings.Line(name, colour, curves.corpus_compression.points, flag))
        try:
            body = _coloured((yield from tokenizer.tokenize(shown, EncodeOptions(special))))
        except TokstudioError as error:
            body = escape(translate(error.message))
        findings = yield from _audit(
            tokenizer, completions[colour] if completions else Completion(), translate
        )
        heading = f'<h3><i class="c{colour % drawings.COLOURS}"></i>{escape(name)}</h3>'
        cards.append(f"<section>{heading}{body}</section>")
        audits.append(f"<section>{heading}{findings}</section>")
    bars = [drawings.Bar(row.name, colour, row.tokens, row.loses_text) for colour, row in enumerate(rows)]
    charts = [_figure(translate(Message("Tokens")), drawings.bars(bars, translate(Message("lossy"))))]
    if growth:
        by_size = drawings.lines(compression, translate(Message("Vocabulary size")))
        by_step = drawings.lines(growth, translate(Message("Training step")))
        charts.append(_figure(translate(Message("Bytes per token on the corpus")), by_size))
        charts.append(_figure(translate(Message("Vocabulary growth")), by_step))
    verdict = comparison_summary(rows)
    truncation_note = Message("Only the first {size:,} bytes are shown.", size=len(shown))
    return string.Template(paths.resource("report.html").read_text(encoding="utf-8")).substitute(
        title=escape(translate(Message("Tokenizer comparison"))),
        subject=escape(subject),
        verdict=escape(translate(verdict)) if verdict else "",
        table=_table(rows, translate),
        charts="\n".join(charts),
        text_title=escape(translate(Message("Text"))),
        text_note=escape(translate(truncation_note)) if len(shown) < len(text) else "",
        cards="\n".join(cards),
        audit_title=escape(translate(Message("Audit"))),
        audits="\n".join(audits),
    )


def _audit(tokenizer: Tokenizer, completion: Completion, translate: Translate) -> Work[str]:
    try:
        audit = yield from auditing(completion.apply(tokenizer))
    except TokstudioError as error:
        return escape(translate(error.message))
    parts = [f'<div class="quiet">{escape(translate(audit.summary))}</div><dl>']
    for finding in audit.findings:
        severity, title = (
            escape(translate(Message(each))) for each in (SEVERITIES[finding.severity], CHECKS[finding.check])
        )
        examples = "".join(
            f'<span class="t0">{escape(each)}</span>' for each in finding.examples(audit.vocabulary)
        )
        parts.append(f'<dt><b class="{finding.severity}">{severity}</b> {title}</dt>')
        parts.append(f"<dd>{escape(translate(finding.message))}<p>{examples}</p></dd>")
    return "".join([*parts, "</dl>"])


def _figure(title: str, drawing: str) -> str:
    return f"<section><h3>{escape(title)}</h3>{drawing}</section>"


def _table(rows: list[ComparisonRow], translate: Translate) -> str:
    head, *body = cells(rows, translate)
    helps = ["", "", "", *(translate(Message(measure.help)) for measure in MEASURES.values())]
    lines = [
        "<tr>",
        *(f'<th title="{escape(tip)}">{escape(cell)}</th>' for cell, tip in zip(head, helps, strict=True)),
    ]
    for row, line in zip(rows, body, strict=True):
        lines.append(f'</tr>\n<tr class="{"best" * row.best}{"lossy" * row.loses_text}">')
        lines += [f"<td>{escape(cell)}</td>" for cell in line]
    return "".join([*lines, "</tr>"])


def _coloured(tokens: Encoding) -> str:
    parts = ['<p dir="auto">']
    colours = itertools.cycle(range(_CHIP_COLOURS))
    for start, end in segments_from(tokens.text, 0):
        for chip in text_chips(tokens, start, end):
            text = tokens.text[chip.start : chip.end].decode()
            kind = f"t{next(colours)}" if chip.kind is ChipKind.TOKENS else chip.kind.name.lower()
            ids = " ".join(map(str, tokens.ids[chip.first_token : chip.first_token + chip.tokens]))
            count = f"<sub>×{chip.tokens}</sub>" * (chip.tokens > 1)
            parts.append(
                f'<span class="{kind}" title="{ids}">{escape(one_line(text, len(text)))}{count}</span>'
            )
        if tokens.text[end - 1 : end] == b"\n":
            parts.append('</p><p dir="auto">')
    return "".join([*parts, "</p>"])
