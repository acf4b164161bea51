"""Every algorithm with every kind of option, read off the registry."""

import functools
import itertools
from typing import NamedTuple

from tests.support.texts import CORPUS
from tokstudio.corpus.corpus import Corpus
from tokstudio.tokenizer.normalizers import FORMS, METASPACE_NORMALIZERS, Lowercase
from tokstudio.tokenizer.pipeline.preprocessor import Preprocessor
from tokstudio.tokenizer.pre_tokenizers import Split
from tokstudio.trainers import ALGORITHMS
from tokstudio.trainers.options import Kind, spaced_split
from tokstudio.trainers.training import Recipe
from tokstudio.utils.progress import finish

SPECIALS = ("[CLS]", "[SEP]", "<|endoftext|>")
OWN_PATTERN = r" ?\p{L}+|\d"
_LIKE_MULTILINGUAL = ("gpt-2", "gpt-4", "gpt-4o", "llama-3", "qwen", "tekken")
"""tests/trainers/test_splits.py tries these with the algorithms that drop white space."""


class Setup(NamedTuple):
    algorithm: str
    options: tuple = ()

    def __str__(self):
        return ",".join([self.algorithm, *(f"{name}={value}" for name, value in self.options)])

    def with_options(self, **options):
        return Setup(self.algorithm, tuple((dict(self.options) | options).items()))

    def recipe(self, size=None, learned=120):
        """To `size`, or else to about `learned` pieces beyond what any small alphabet takes."""
        if size is None and ALGORITHMS[self.algorithm].has_merges:
            return Recipe.of(self.algorithm, None, learned, dict(self.options))
        return Recipe.of(self.algorithm, 500 + learned if size is None else size, None, dict(self.options))

    def train(self, corpus, size=None, learned=120):
        return finish(self.recipe(size, learned).run(Corpus.of(corpus)))


@functools.cache
def trained(setup):
    return setup.train(CORPUS)


def _values(algorithm, name):
    """The option's default, and then the other values to try."""
    option, default = algorithm.options.described()[name], getattr(algorithm.options(), name)
    others = {
        Kind.SWITCH: [False, True],
        Kind.COUNT: [3],
        Kind.SHARE: [0.9],
        Kind.CHOICE: [each for each in option.choices if each not in _LIKE_MULTILINGUAL],
        Kind.CHOICE_OR_PATTERN: [*(each for each in option.choices if each != "llama-3"), OWN_PATTERN],
        Kind.TOKENS: [SPECIALS],
        Kind.TEXTS: [],
    }
    return list(dict.fromkeys([default, *others[option.kind]]))


_TRIED_ALONE = ("special_tokens_first", "digits", "whole_characters")
"""The first only moves ids. tests/trainers/test_splits.py combines the others with the splits."""


def _combinations(algorithm):
    switches_and_choices = (Kind.SWITCH, Kind.CHOICE, Kind.CHOICE_OR_PATTERN)
    names = [
        name for name, each in algorithm.options.described().items() if each.kind in switches_and_choices
    ]
    names = [name for name in names if name not in _TRIED_ALONE]
    for values in itertools.product(*(_values(algorithm, name) for name in names)):
        yield Setup(algorithm.name, (*zip(names, values, strict=True), ("special_tokens", SPECIALS)))


_NEEDS = {"special_tokens_first": (("special_tokens", SPECIALS),)}
"""Without which an option does nothing."""
DEFAULTS = [Setup(name) for name in ALGORITHMS]
VARIATIONS = DEFAULTS + [
    Setup(algorithm.name, ((name, value), *_NEEDS.get(name, ())))
    for algorithm in ALGORITHMS.values()
    for name in algorithm.options.described()
    for value in _values(algorithm, name)[1:]
]
"""One option changed at a time."""
COMBINATIONS = [setup for algorithm in ALGORITHMS.values() for setup in _combinations(algorithm)]
"""Every combination of the switches and choices, with special tokens."""


def preprocessor_for(split, form=None, lowercase=False, space_mark=False):
    normalizers = (
        (FORMS.get(form),) * bool(form) + (Lowercase(),) * lowercase + METASPACE_NORMALIZERS * space_mark
    )
    return Preprocessor(
        normalizers, spaced_split(split) if split in ("whitespace", "punctuation") else (Split.by(split),)
    )
