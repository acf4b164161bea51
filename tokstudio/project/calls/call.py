"""The arguments of the call that gives a panel's vocabulary."""

import dataclasses
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tokstudio.corpus.corpus import Corpus
from tokstudio.formats import FORMATS, own_format
from tokstudio.project.obstacles import why_no_tokenizer
from tokstudio.project.panel import AdaptedPanel, LoadedPanel, Panel, TrainingPanel
from tokstudio.project.panels import Panels
from tokstudio.tokenizer.completion import Completion
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.trainers.alphabet import character_counts
from tokstudio.trainers.history import History
from tokstudio.trainers.super_bpe.history import SuperBpeHistory
from tokstudio.trainers.unigram import UnigramOptions
from tokstudio.utils.errors import Message, Obstacle


class Call(NamedTuple):
    function: str
    """The name of both the function and the command."""
    corpus: Corpus
    options: dict[str, object]
    result: Tokenizer
    base: str | Path | None = None
    """The source of the tokenizer that is extended, shrunk or converted."""
    pattern: str | None = None
    history: History | None = None
    """The run, if the window chose its alphabet to fit the size, which a call does not."""
    pruned_from: int | None = None
    """The larger size that was trained, if training to the result's size would give other pieces."""
    completion: Completion = Completion()
    """What the Export tab adds to `result`."""

    def keywords(self) -> dict[str, object]:
        coverage = {"character_coverage": _coverage_of(self.history, self.result)} if self.history else {}
        return self.options | coverage

    def output(self) -> str:
        """A file name that implies a format that can hold the result."""
        spec = self.result.spec
        if self.base and spec.config.model_max_length:
            return "tokenizer"  # A folder, so that the settings of the base's folder are kept.
        formats = (own_format(spec), *FORMATS.values())
        return "tokenizer" + next(
            each.suffixes[0] for each in formats if each.suffixes and not each.why_not(spec)
        )


def call_of(panel: Panel, panels: Panels) -> Call | Obstacle:
    """Describes the panel's vocabulary, even if the corpus or the options have since changed."""
    call = _learning_call(panel, panels)
    return call if isinstance(call, Obstacle) else call._replace(completion=panel.completion)


def _learning_call(panel: Panel, panels: Panels) -> Call | Obstacle:
    if isinstance(panel, TrainingPanel) and panel.run and panel.tokenizer:
        corpus, recipe, history, _ = panel.run
        chosen, defaults = dataclasses.asdict(recipe.options), dataclasses.asdict(recipe.algorithm.options())
        options = {"algorithm": recipe.algorithm.name, "vocab_size": panel.tokenizer.vocab_size}
        if isinstance(history, SuperBpeHistory):
            chosen["transition"] = history.share_for(panel.tokenizer.vocab_size, chosen["transition"])
        options |= {name: value for name, value in chosen.items() if value != defaults[name]}
        was_fitted = history.characters_left_out and chosen.get("character_coverage") is None
        call = Call("train", corpus, options, panel.tokenizer, history=history if was_fitted else None)
        # EM's last round stops at the trained size, so all smaller sizes depend on it.
        uses_em = isinstance(recipe.options, UnigramOptions) and not recipe.options.textbook
        is_smaller = panel.tokenizer.vocab_size < history.largest
        return call._replace(pruned_from=history.largest) if uses_em and is_smaller else call
    if isinstance(panel, AdaptedPanel) and panel.plan and panel.tokenizer:
        loaded = [each for each in panels if isinstance(each, LoadedPanel) and each.tokenizer is panel.base]
        if not loaded:
            reason = Message(
                "A call needs the name or file of the original. Export it, add that file as a model, and "
                "adapt that."
            )
            return Obstacle(Message("the original's source is not known"), reason)
        arguments = panel.plan.adaptation.arguments_for(panel.tokenizer)
        options = {name: value for name, value in arguments.items() if value or name == "add"}
        return Call(
            panel.kind.value, panel.plan.corpus, options, panel.tokenizer, loaded[0].source, loaded[0].pattern
        )
    if isinstance(panel, LoadedPanel) and panel.tokenizer:
        return Call("convert", Corpus(), {}, panel.tokenizer, panel.source, panel.pattern)
    return why_no_tokenizer(panel) or Obstacle(Message("not trained yet"), panel.problem)


def _coverage_of(history: History, result: Tokenizer) -> float:
    """The shortest decimal that, as the character coverage, leaves out the same characters."""
    counts = character_counts(history.words).sum(axis=0)
    seen = np.flatnonzero(counts)
    ranked = seen[np.argsort(-counts[seen], kind="stable")]
    shares = np.cumsum(counts[ranked]) / counts.sum()
    kept = len(shares) - history.characters_left_out
    if result.spec.vocabulary.has_byte_pieces and ord(" ") not in ranked[: kept - 1]:
        kept -= 1  # These models keep the space however rare it is, beside the covered characters.
    low, high = map(float, shares[kept - 2 : kept])
    candidates = (round((low + high) / 2, digits) for digits in range(1, 17))
    return next((each for each in candidates if low < each <= high), high)
