"""Classic BPE has </w> as a symbol of its own, but tokenizers only knows a suffix on the last character.

So a normalizer gives each word a last character "<", and the suffix is the rest of the mark.
"""

import dataclasses
import re

from tokstudio.tokenizer.models.bpe import BPE
from tokstudio.tokenizer.normalizers import Replace
from tokstudio.tokenizer.patterns import PATTERN_NAMES, PATTERNS
from tokstudio.tokenizer.pre_tokenizers import PreTokenizer, Split, WhitespaceSplit
from tokstudio.tokenizer.spec import TokenizerSpec
from tokstudio.tokenizer.stages import Pattern
from tokstudio.tokenizer.vocabulary import END_MARK, Notation

_SUFFIX = END_MARK[1:]
_WORD_END = END_MARK[0] + " "
_ONE_CHARACTER = re.compile(r"\\p\{\w+\}|\[[^\]]+\]|'|(?<=')[a-z]|(?<='[a-z])[a-z]")
"""The parts of a named pattern that match a character of a word: classes, and those of contractions."""


def _replace(regex: str, content: str) -> Replace:
    return Replace(Pattern(regex), content)


def _ending_matches(name: str) -> tuple[Replace, ...]:
    """Ends each word that a named pattern finds between white space.

    tokenizers 1.0 skips a character after an empty match. So a tab is put after every character, those at
    the ends of words are replaced, and the rest are removed.
    """
    pattern = PATTERNS[name].replace(r"[\r\n]*", "").replace(r"[\r\n/]*", "")
    across_tabs = _ONE_CHARACTER.sub(lambda found: rf"(?:\t?{found[0]})", pattern)
    return (
        _replace(r"\t", " "),
        _replace(r"(?<=\S)", "\t"),
        _replace(rf"(?=\S)(?:{across_tabs})\K\t", _WORD_END),
        _replace(r"\t", ""),
    )


_WORD_ENDS: dict[tuple[PreTokenizer, ...], tuple[Replace, ...]] = {
    (WhitespaceSplit(),): (_replace(r"(?<=\S)(?!\S)", _WORD_END),),
    (Split.by("punctuation"),): (_replace(r"(?<=[\w])(?![\w])|(?<=[^\w\s])(?![^\w\s])", _WORD_END),),
    **{(WhitespaceSplit(), Split.by(name)): _ending_matches(name) for name in PATTERN_NAMES.values()},
}


def as_suffix(spec: TokenizerSpec) -> TokenizerSpec:
    model = spec.model
    if (
        not (isinstance(model, BPE) and spec.vocabulary.notation is Notation.END_MARK)
        or model.end_of_word_suffix
    ):
        return spec
    return dataclasses.replace(
        spec,
        normalizers=(*spec.normalizers, *_WORD_ENDS[spec.pre_tokenizers]),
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
        for splitting, ending in _WORD_ENDS.items():
            if spec.normalizers[-len(ending) :] == ending:
                model = dataclasses.replace(model, end_of_word_suffix="")
                return dataclasses.replace(
                    spec, normalizers=spec.normalizers[: -len(ending)], pre_tokenizers=splitting, model=model
                )
    return spec
