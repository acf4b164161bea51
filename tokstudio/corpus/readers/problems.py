"""The reasons that several document formats share for being unreadable."""

from pathlib import Path

from tokstudio.utils.errors import TokstudioError


def damaged(path: Path) -> TokstudioError:
    return TokstudioError("{name} is damaged or incomplete. Save or download it again.", name=path.name)


def encrypted(path: Path) -> TokstudioError:
    return TokstudioError("{name} is encrypted. Save a copy without the password.", name=path.name)
