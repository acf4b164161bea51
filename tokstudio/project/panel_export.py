"""The export of one panel, as the panel was when the user asked for it."""

from pathlib import Path
from typing import NamedTuple

from tokstudio.formats.exporting import Export, exporting
from tokstudio.formats.format import Format
from tokstudio.formats.manifest import with_step
from tokstudio.formats.replacing import OtherChatTemplateError
from tokstudio.project.panel import Panel, TrainingPanel
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.trainers.training import Run
from tokstudio.utils.progress import Work


class PanelExport(NamedTuple):
    tokenizer: Tokenizer
    format: Format
    run: Run | None
    learned_size: int

    @classmethod
    def of(cls, panel: Panel, chosen: Format) -> "PanelExport":
        """Raises TokstudioError if the panel's completion does not fit its tokenizer."""
        assert panel.completed
        run = panel.run if isinstance(panel, TrainingPanel) else None
        return cls(panel.completed.tokenizer, chosen, run, panel.completed.original.vocab_size)

    def writing(
        self, path: Path, text: bytes, manifest: bool, replace_chat_template: bool
    ) -> Work[Export | None]:
        """Gives None, and writes nothing, if the user must first agree to replace a chat template."""
        tokenizer = self.tokenizer
        if manifest and self.run:
            settings = self.run.recipe.settings | {"vocab_size": self.learned_size}
            tokenizer = with_step(tokenizer, "train", settings, self.run.corpus)
        try:
            return (
                yield from exporting(
                    tokenizer,
                    path,
                    self.format,
                    text,
                    manifest=manifest,
                    replace_chat_template=replace_chat_template,
                )
            )
        except OtherChatTemplateError:
            return None
