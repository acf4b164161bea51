"""Makes the engine work in tiny slices, so that a short text meets every seam that a long one does."""

import contextlib

import pytest
from hypothesis import strategies as st

from tokstudio.corpus import corpus, counting, sources
from tokstudio.tokenizer import word_counts
from tokstudio.tokenizer.pipeline import blocks, dictionary, encoder, scanners
from tokstudio.trainers import ranking
from tokstudio.trainers.merging import pair_table
from tokstudio.trainers.unigram import em_pruner
from tokstudio.utils import text_files

slice_sizes = st.sampled_from([None, 1, 5, 17])


@contextlib.contextmanager
def slices_of(size):
    """None leaves the sizes as they are."""
    with pytest.MonkeyPatch.context() as patch:
        if size:
            for module in (corpus, sources, encoder, text_files, counting):
                patch.setattr(module, "CHUNK_SIZE", size)
            for scanner in (scanners.Scanner, scanners.LibraryScanner, dictionary.DictionaryScanner):
                patch.setattr(scanner, "chunk_size", size)
            patch.setattr(blocks, "BLOCK_SIZE", size)
            patch.setattr(scanners, "_LOOKAHEAD", 4)
            patch.setattr(word_counts, "_SLICE_BYTES", size)
            patch.setattr(pair_table, "_SLICE_BYTES", size)
            patch.setattr(pair_table, "_SLICE_POSITIONS", size)
            patch.setattr(em_pruner, "_SLICE_POSITIONS", size)
            patch.setattr(em_pruner, "_SLICE_PIECES", size)
            patch.setattr(ranking, "_SLICE_WORDS", size)
        yield
