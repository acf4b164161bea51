"""The result of an audit: a finding for each check that found something."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from tokstudio.analysis.comparing import Record
from tokstudio.tokenizer.vocabulary import Vocabulary
from tokstudio.utils.display import one_line
from tokstudio.utils.errors import Message, joined, phrase

Severity: TypeAlias = Literal["error", "warning", "note"]
SEVERITIES: dict[Severity, str] = {
    "error": phrase("Error"),
    "warning": phrase("Warning"),
    "note": phrase("Note"),
}
"""With their titles, the worst first. Only a fault that would break a model is an error."""
CHECKS = {
    "missing-bytes": phrase("Missing bytes"),
    "unreachable": phrase("Unreachable pieces"),
    "partial-utf8": phrase("Partial characters"),
    "duplicate": phrase("Duplicates"),
    "very-long": phrase("Very long pieces"),
    "digits": phrase("Uneven numbers"),
    "roles": phrase("Roles and templates"),
    "lossy": phrase("Lossy round trip"),
    "unused": phrase("Unused pieces"),
    "under-trained": phrase("Under-trained pieces"),
}
_EXAMPLES = 6


@dataclass(frozen=True)
class Finding:
    check: str
    severity: Severity
    message: Message
    """What was found, why it matters and what to do."""
    ids: tuple[int, ...] = ()
    missing_bytes: tuple[int, ...] = ()

    def examples(self, vocabulary: Vocabulary) -> list[str]:
        """A few of its pieces, spread evenly over the ids."""
        ids = [token_id for token_id in self.ids if vocabulary.pieces[token_id]]
        spread = ids[:: max(1, len(ids) // _EXAMPLES)][:_EXAMPLES]
        return [one_line(vocabulary.readable(token_id), 24) for token_id in spread]

    def record(self) -> Record:
        return Record(
            check=self.check,
            severity=self.severity,
            ids=list(self.ids),
            message=str(self.message),
            bytes=list(self.missing_bytes),
        )


def worst_first(findings: Iterable[Finding | None]) -> list[Finding]:
    return sorted(filter(None, findings), key=lambda finding: list(SEVERITIES).index(finding.severity))


def merged(findings: Iterable[Finding]) -> Finding | None:
    """Several results of one check as one finding, with the worst severity."""
    if not (parts := worst_first(findings)):
        return None
    ids = tuple(sorted({token_id for part in parts for token_id in part.ids}))
    return Finding(parts[0].check, parts[0].severity, joined(*(part.message for part in parts)), ids)


class Audit(NamedTuple):
    vocabulary: Vocabulary
    findings: list[Finding]
    untested: list[Message]
    """The checks that could not run, or only in part."""

    @property
    def summary(self) -> Message:
        counts = {name: sum(each.severity == name for each in self.findings) for name in SEVERITIES}
        totals = Message("Errors: {error}. Warnings: {warning}. Notes: {note}.", **counts)
        return joined(totals if self.findings else Message("Nothing was found."), *self.untested)
