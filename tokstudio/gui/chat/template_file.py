"""Reads a chat template from the file that the user chose."""

import json
from pathlib import Path

from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work
from tokstudio.utils.text_files import read_text

_LARGEST_FILE = 5_000_000


def read_template(path: Path) -> Work[str]:
    """The file is Jinja, or JSON with a `chat_template`, as tokenizer_config.json is."""
    yield Progress(Stage.READING)
    text = read_text(path, _LARGEST_FILE, "utf-8")
    try:
        settings = json.loads(text)
    except (ValueError, RecursionError):
        template: object = text
    else:
        template = settings.get("chat_template") if isinstance(settings, dict) else None
    if not (isinstance(template, str) and ("{{" in template or "{%" in template)):
        raise TokstudioError(
            "{name} does not hold one chat template. Choose a file such as chat_template.jinja.",
            name=path.name,
        )
    return template
