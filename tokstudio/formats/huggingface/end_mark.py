"""Classic BPE has </w> as a symbol of its own, but tokenizers only knows a suffix on the last character.

So a normalizer gives each word a last character "<", and the suffix is the rest of the mark.
"""

import dataclasses

from tokstudio.tokenizer.models.bpe import BPE
from tokstudio.tokenizer.normalizers import Replace
from tokstudio.tokenizer.patterns import PATTERN_NAMES, PATTERNS
from tokstudio.tokenizer.pre_tokenizers import PreTokenizer, Split, WhitespaceSplit
from tokstudio.tokenizer.spec import TokenizerSpec
from tokstudio.tokenizer.stages import Pattern
from tokstudio.tokenizer.vocabulary import END_MARK, Notation

_SUFFIX = END_MARK[1:]


def _end_of_match(name: str) -> str:
    """Matches the end of each word that a named pattern finds between white space."""
    pattern = PATTERNS[name].replace(r"[\r\n]*", "").replace(r"[\r\n/]*", "")
    return rf"(?=\S)(?:{pattern})\K"


_END_PATTERNS: dict[tuple[PreTokenizer, ...], str] = {
    (WhitespaceSplit(),): r"(?<=\S)(?!\S)",
    (Split.by("punctuation"),): r"(?<=[\w])(?![\w])|(?<=[^\w\s])(?![^\w\s])",
    **{(WhitespaceSplit(), Split.by(name)): _end_of_match(name) for name in PATTERN_NAMES.values()},
}
_WORD_ENDS = {stages: Replace(Pattern(end), END_MARK[0] + " ") for stages, end in _END_PATTERNS.items()}


def as_suffix(spec: TokenizerSpec) -> TokenizerSpec:
    model = spec.model
    if (
        not (isinstance(model, BPE) and spec.vocabulary.notation is Notation.END_MARK)
        or model.end_of_word_suffix
    ):
        return spec
    return dataclasses.replace(
        spec,
        normalizers=(*spec.normalizers, _WORD_ENDS[spec.pre_tokenizers]),
        pre_tokenizers=(WhitespaceSplit(),),
        model=dataclasses.replace(model, end_of_word_suffix=_SUFFIX),
    )


def as_symbol(spec: TokenizerSpec) -> TokenizerSpec:
    """The reverse of `as_suffix`."""
    model, is_split = spec.model, spec.pre_tokenizers == (WhitespaceSplit(),)
    if (
        isinstance(model, BPE)
        and model.end_of_word_suffix == _SUFFIX
        and is_split
        and END_MARK in spec.vocabulary.model_ids
    ):
        for splitting, normalizer in _WORD_ENDS.items():
            if spec.normalizers[-1:] == (normalizer,):
                model = dataclasses.replace(model, end_of_word_suffix="")
                return dataclasses.replace(
                    spec, normalizers=spec.normalizers[:-1], pre_tokenizers=splitting, model=model
                )
    return spec
