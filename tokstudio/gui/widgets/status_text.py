"""A panel's state in words."""

from tokstudio.analysis.tables import badge
from tokstudio.gui.translation import file_size, tr, translate
from tokstudio.project.panel import LoadedPanel, Panel, Status, TrainingPanel
from tokstudio.tokenizer.fidelity import Fidelity, Verdict
from tokstudio.trainers.history import TrainingProgress
from tokstudio.utils.errors import phrase
from tokstudio.utils.progress import Stage

_STAGES = {
    Stage.COMPILING: phrase("Compiling…"),
    Stage.READING: phrase("Reading…"),
    Stage.PREPARING: phrase("Counting…"),
    Stage.PRUNING: phrase("Smaller sizes…"),
    Stage.DOWNLOADING: phrase("Downloading…"),
    Stage.LOADING: phrase("Loading…"),
}
_STATUSES = {
    Status.UNTRAINED: phrase("Not trained"),
    Status.WAITING: phrase("Waiting…"),
    Status.WORKING: phrase("Training…"),
    Status.READY: phrase("Ready"),
    Status.OUT_OF_DATE: phrase("Out of date"),
    Status.STOPPED: phrase("Stopped"),
    Status.FAILED: phrase("Failed"),
}


def short_status(panel: Panel) -> str:
    if panel.hidden and not panel.is_busy:
        return tr("Hidden")
    if panel.progress and panel.progress.stage in _STAGES:
        return tr(_STAGES[panel.progress.stage])
    if panel.status is Status.READY and isinstance(panel, TrainingPanel) and panel.run:
        return tr("Ready · {seconds:.1f} s", seconds=max(0.1, panel.run.seconds))
    if panel.status is Status.READY and isinstance(panel, LoadedPanel):
        return tr("Pretrained")
    return tr(_STATUSES[panel.status])


def compiling_notice() -> str:
    return tr("Compiling the tokenizer code for this machine. This happens only once.")


def activity_of(panel: Panel) -> str:
    """A sentence on what a working panel is doing."""
    progress = panel.progress
    if progress and progress.stage is Stage.COMPILING:
        return compiling_notice()
    if progress and progress.stage is Stage.READING:
        return tr("Reading the corpus for {name}: {share:.0%}", name=panel.name, share=progress.share)
    if progress and progress.stage is Stage.PRUNING:
        return tr("Pruning {name} further, for the smaller sizes", name=panel.name)
    if progress and progress.stage is Stage.DOWNLOADING:
        return tr("Downloading {name}: {size}", name=panel.name, size=file_size(progress.done))
    if isinstance(panel, LoadedPanel):
        return tr("Loading {name}…", name=panel.name)
    if isinstance(progress, TrainingProgress) and progress.history and isinstance(panel, TrainingPanel):
        return tr(
            "Training {name}: {size:,} pieces, on the way to {goal:,}",
            name=panel.name,
            size=progress.history.largest,
            goal=panel.size,
        )
    return tr("Training {name}…", name=panel.name)


def placeholder_for(panel: Panel) -> str:
    """The message in a token view whose panel has no tokenizer."""
    if panel.problem:
        return translate(panel.problem)
    if panel.status is Status.WORKING:
        return activity_of(panel)
    if panel.is_busy:
        return tr("Waiting for its turn…")
    if isinstance(panel, LoadedPanel):
        return tr("Not loaded. Press Load in the sidebar.")
    return tr("Not trained yet. Press Train in the sidebar.")


def badge_text(fidelity: Fidelity) -> str:
    return translate(badge(fidelity))


def short_badge_text(fidelity: Fidelity) -> str:
    """For a card too narrow to show both its name and the whole badge."""
    match fidelity.verdict:
        case Verdict.CHANGES_SPACING:
            return tr("≠ Spacing")
        case Verdict.CHANGES_FORM:
            return tr("≠ Form")
        case Verdict.LOSES_TEXT:
            return tr("Loses {count:,}", count=fidelity.characters_lost)
    return badge_text(fidelity)
