"""Finds files and reads each as the text that a person would send to a model.

for path in find_documents([folder]).files:
    document = open_document(path)
    for chunk in document.chunks(): ...
"""

from tokstudio.corpus.documents.document import Document, columns_of, open_document, utf8_or
from tokstudio.corpus.documents.walking import Entry, Listing, find_documents, walk

__all__ = ["Document", "Entry", "Listing", "columns_of", "find_documents", "open_document", "utf8_or", "walk"]
