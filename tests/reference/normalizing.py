"""Normalisation by the tokenizers library, on a whole document at once."""

from tokenizers import normalizers


def normalize(text, form=None, lowercase=False, space_mark=False):
    if form:
        text = getattr(normalizers, form)().normalize_str(text)
    if lowercase:
        text = normalizers.Lowercase().normalize_str(text)
    # The engine writes the mark as a plain space.
    return " " + text.replace("▁", " ") if space_mark and text else text
