"""Counts the tokens of files. Short texts go in batches and long ones in windows, so memory is flat."""

from tokstudio.analysis.file_counts.counting import (
    COUNTED_KINDS,
    CountOptions,
    Stamp,
    counting_files,
    counting_listed,
    listing_files,
)
from tokstudio.analysis.file_counts.results import FileCount, TokenCount

__all__ = [
    "COUNTED_KINDS",
    "CountOptions",
    "FileCount",
    "Stamp",
    "TokenCount",
    "counting_files",
    "counting_listed",
    "listing_files",
]
