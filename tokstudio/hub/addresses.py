"""Names of Hub repositories: OWNER/MODEL, OWNER/MODEL@REVISION, or the address of a page on the Hub."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from tokstudio.formats.opening import FOLDER_FILES, USUAL_NAMES

_AROUND_THE_PATH = re.compile(r"^(https?://[^/]+|huggingface\.co|hf\.co)/|/*([?#].*)?$")
_PAGE = re.compile(r"([^/]+(?:/[^/]+)?)/(tree|commit|blob|resolve|raw)/(refs/\w+/[^/]+|[^/]+)/?(.*)")


class HubAddress(NamedTuple):
    repository: str
    revision: str = "main"
    folder: str = ""
    file: str | None = None
    """The tokenizer's main file. None stands for the first of the usual names that the folder has."""

    @classmethod
    def parse(cls, text: str) -> "HubAddress":
        """
        >>> HubAddress.parse("https://huggingface.co/owner/model/blob/v2/sub/vocab.txt")
        HubAddress(repository='owner/model', revision='v2', folder='sub', file='vocab.txt')
        """
        text = _AROUND_THE_PATH.sub("", text.strip())
        if "@" in text or not (page := _PAGE.fullmatch(text)):
            repository, _, revision = text.partition("@")
            return cls(repository, revision or "main")
        repository, kind, revision, path = map(unquote, page.groups())
        if kind in ("tree", "commit"):
            return cls(repository, revision, path)
        folder, _, file = path.rpartition("/")
        return cls(repository, revision, folder, None if file in ("", *FOLDER_FILES) else file)

    @property
    def main_files(self) -> list[str]:
        """The paths in the repository at which the main file may be, the preferred one first."""
        return [self.path_of(name) for name in ([self.file] if self.file else USUAL_NAMES)]

    def path_of(self, name: str) -> str:
        return str(PurePosixPath(self.folder, name))

    def __str__(self) -> str:
        return self.repository if self.revision == "main" else f"{self.repository}@{self.revision}"
