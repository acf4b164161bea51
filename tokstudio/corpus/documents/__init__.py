"""Finds files and reads each as the text that a person would send to a model.

for path, is_left_out in walk([folder]):
    if not is_left_out:
        for chunk in open_document(path).chunks(): ...
"""

from tokstudio.corpus.documents.document import Document, columns_of, open_document, utf8_or
from tokstudio.corpus.documents.walking import Entry, Listing, walk

__all__ = ["Document", "Entry", "Listing", "columns_of", "open_document", "utf8_or", "walk"]
