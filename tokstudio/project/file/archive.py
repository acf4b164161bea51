"""The zip archive of a project: project.json, and parts that are bytes or little-endian numbers."""

import io
import zipfile
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from tokstudio.utils.progress import Progress, Stage, Work

T = TypeVar("T")

INDEX = "project.json"
LARGEST_UNPACKED = 4_000_000_000
_SLICE = 1 << 20


class _Cache:
    def __init__(self) -> None:
        self._made: dict[Hashable, Any] = {}

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """Calls `make` once for each key, so that data shared by panels is stored and read only once."""
        if key not in self._made:
            self._made[key] = make()
        made: T = self._made[key]
        return made


class _ChunkList(io.RawIOBase):
    """Collects writes in a list, since growing one buffer would copy it repeatedly with the GIL held."""

    def __init__(self) -> None:
        self.written: list[bytes] = []

    def write(self, data: Any) -> int:
        self.written.append(data)
        return len(data)


class ArchiveWriter(_Cache):
    def __init__(self) -> None:
        super().__init__()
        self._parts: dict[str, bytes | memoryview] = {}

    @property
    def size(self) -> int:
        return sum(map(len, self._parts.values()))

    def add(self, data: bytes | memoryview, suffix: str = "bin") -> str:
        self._parts[name := f"{len(self._parts)}.{suffix}"] = data
        return name

    def add_numbers(self, numbers: NDArray[Any], kind: str) -> str:
        return self.add(np.ascontiguousarray(numbers, f"<{kind}").ravel().view(np.uint8).data, kind)

    def packed(self, index: bytes, compresses: bool) -> Work[list[bytes]]:
        stream, done, total = _ChunkList(), 0, self.size
        method = zipfile.ZIP_DEFLATED if compresses else zipfile.ZIP_STORED
        with zipfile.ZipFile(stream, "w", method, compresslevel=1) as archive:
            for name, data in {INDEX: index, **self._parts}.items():
                with archive.open(name, "w", force_zip64=len(data) >= 1 << 30) as part:
                    for start in range(0, len(data), _SLICE):
                        done += part.write(memoryview(data)[start : start + _SLICE])
                        yield Progress(Stage.WRITING, done, total)
        return stream.written


class ArchiveReader(_Cache):
    def __init__(self, archive: zipfile.ZipFile) -> None:
        super().__init__()
        self.read = archive.read

    def numbers(self, name: str, kind: str, length: int | None = None) -> NDArray[Any]:
        numbers = np.frombuffer(self.read(name), f"<{kind}").astype(kind)
        require(length in (None, len(numbers)) and np.isfinite(numbers).all(), name)
        return numbers


def require(holds: object, what: str) -> None:
    """Raises ValueError unless `holds`. Kernels check no bounds, so data from a file is checked here."""
    if not holds:
        raise ValueError(f"{what} does not fit the rest")
