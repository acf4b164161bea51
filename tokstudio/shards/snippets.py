"""Python that reads a folder of shards."""

from pathlib import Path

from tokstudio.shards.layouts import LAYOUTS, stored_type
from tokstudio.shards.manifest import Job


def reading_code(folder: Path, job: Job) -> str:
    layout = LAYOUTS[job.layout]
    header = len(layout.header(job.dtype, 0))
    offset = f", offset={header}" * bool(header)
    load = f"np.memmap(path, {stored_type(job.dtype).str!r}, 'r'{offset})"
    if layout.suffix == ".npy":
        load = "np.load(path, mmap_mode='r')"
    return (
        "from pathlib import Path\nimport numpy as np\n\n"
        f"folder = Path({str(folder)!r})\n"
        f"shards = [{load} for path in sorted(folder.glob('*{layout.suffix}'))]\n"
    )
