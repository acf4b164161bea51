"""From a name that the user gives to a tokenizer."""

import os
from pathlib import Path

from tokstudio.core.tokenizer import Tokenizer
from tokstudio.pretrained.files import open_tokenizer


def load(source: str | os.PathLike[str]) -> Tokenizer:
    """Opens a tokenizer.json or a file of tiktoken ranks. Its own library runs it."""
    return open_tokenizer(Path(source))
