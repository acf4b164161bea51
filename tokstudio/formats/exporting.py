"""Writing a tokenizer to a file, once its library has shown that the file works."""

from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from tokstudio.formats.format import Format
from tokstudio.formats.gguf.files import check_holds_no_weights
from tokstudio.formats.side_files import SIDE_FILE_VERSION
from tokstudio.formats.verifying import settings_of, verify
from tokstudio.tokenizer.spec import MODEL_NAME_KEY, TokenizerSpec
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.tokenizer.vocabulary import AddedToken
from tokstudio.utils.atomic_files import write_files
from tokstudio.utils.errors import Message, TokstudioError, joined
from tokstudio.utils.progress import Progress, Stage, Work


@dataclass(frozen=True)
class Export:
    files: list[Path]
    snippet: str
    """Python that loads it. Empty for a table."""
    verdict: Message
    left_out: list[str]
    """The settings that the format cannot hold."""

    @property
    def verification(self) -> str:
        """A sentence on how it was checked."""
        return str(self.verdict)


def check_format(tokenizer: Tokenizer, chosen: Format) -> None:
    if reason := chosen.why_not(tokenizer.spec):
        raise TokstudioError(
            "This tokenizer cannot be exported as {format}. {reason}", format=chosen.name, reason=reason
        )


def left_out(spec: TokenizerSpec, chosen: Format) -> list[str]:
    """The settings that have a value, and that a format cannot hold. Other keys of a folder come last."""
    held = chosen.held(spec)
    names = [name for name, value in settings_of(spec).items() if value and name not in held]
    if "other_settings" in names:
        names.remove("other_settings")
        names += [key for key in spec.config.other_settings if key not in (MODEL_NAME_KEY, *held)]
    return names


def exporting(tokenizer: Tokenizer, path: Path, chosen: Format, text: bytes = b"") -> Work[Export]:
    """`text` is checked too, beside a sample of the corpus and some awkward strings."""
    check_format(tokenizer, chosen)
    check_holds_no_weights(path)
    aliases = [] if chosen.holds_aliases else tokenizer.vocabulary.aliases
    if aliases:
        tokenizer = _without(tokenizer, aliases)
    files = yield from chosen.files(tokenizer, path)
    first = next(iter(files))
    verdict = Message("A table is for reading. No library runs it, so there was nothing to verify.")
    if chosen.library:
        verdict = yield from verify(tokenizer, chosen, files, text)
    verdict = joined(verdict, *chosen.caveats(tokenizer.spec))
    if omitted := left_out(tokenizer.spec, chosen):
        verdict = joined(verdict, Message("This format cannot hold {names}.", names=", ".join(omitted)))
    if aliases:
        verdict = Message(
            "{verdict} This format holds one name for each id, so it leaves out {names}.",
            verdict=verdict,
            names=", ".join(token.content for token in aliases),
        )
    if table := tokenizer.id_table:
        name = f"{first.stem}.{table.name}.json" if first == path else f"{table.name}.json"
        files[first.with_name(name)] = msgspec.json.encode(
            {"version": SIDE_FILE_VERSION, table.name: table.rows}
        )
    yield Progress(Stage.WRITING)
    write_files(files, folder=None if first == path else path)
    return Export(list(files), chosen.snippet(tokenizer.spec, first.absolute()), verdict, omitted)


def _without(tokenizer: Tokenizer, aliases: list[AddedToken]) -> Tokenizer:
    spec = tokenizer.spec
    kept = tuple(token for token in spec.added_tokens if token not in aliases)
    model = replace(spec.model, vocabulary=replace(spec.vocabulary, added_tokens=kept))
    return replace(tokenizer, given_spec=spec.edited(model=model))
