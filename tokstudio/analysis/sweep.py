"""A sweep: several algorithms, splits and sizes, each measured on the same held-out text."""

import dataclasses
import re
import unicodedata
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from tokstudio.analysis.comparing import ComparisonRow, with_best
from tokstudio.analysis.held_out import DividedCorpus, DividedCounts, check_unseen, unknown_text
from tokstudio.analysis.token_statistics import token_statistics
from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.languages import DevText
from tokstudio.tokenizer.fidelity import Fidelity, Verdict
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.trainers import ALGORITHMS, algorithm_named
from tokstudio.trainers.algorithm import Algorithm, Goal
from tokstudio.trainers.history import History
from tokstudio.trainers.options import Options
from tokstudio.trainers.training import Recipe
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.progress import Progress, Work

MOST_SIZES = 12
_SIZE = re.compile(r"(\d{1,3}(?:,\d{3}){1,2}(?!\d)|\d{1,9})(k?)(?:[\s,;、]+|$)")


class Candidate(NamedTuple):
    """An algorithm with one of its splits."""

    algorithm: Algorithm[Any]
    options: Options
    split: str | None
    """None for an algorithm that offers no choice."""

    def recipe(self, size: int) -> Recipe:
        return Recipe(self.algorithm, self.options, Goal(size, fit_alphabet=True))


class Measured(NamedTuple):
    pieces: int
    """Fewer than the size asked for, if the corpus yields no more."""
    tokens: int
    bytes_per_token: float
    fidelity: Fidelity
    caution: Message | None


@dataclass(frozen=True)
class SweepRow:
    """A row that has neither `measured` nor `problem` has yet to run."""

    candidate: Candidate
    size: int
    measured: Measured | None = None
    problem: Message | None = None
    best: bool = False


@dataclass(frozen=True)
class SweepProgress(Progress):
    rows: tuple[SweepRow, ...] = ()


@dataclass(frozen=True)
class Sweep:
    candidates: tuple[Candidate, ...]
    sizes: tuple[int, ...]
    unused_splits: tuple[str, ...]
    """The chosen splits that none of the chosen algorithms has."""

    @classmethod
    def of(
        cls,
        algorithms: Sequence[str],
        splits: Sequence[str],
        sizes: Collection[int],
        dev: Sequence[DevText] = (),
    ) -> "Sweep":
        """Each algorithm runs with the chosen splits that it has, or else once with its default.

        `dev` goes to the algorithms that take dev texts.
        """
        if not algorithms:
            raise TokstudioError("Choose at least one algorithm.")
        if not 0 < len(set(sizes)) <= MOST_SIZES:
            raise TokstudioError("Give from 1 to {most} sizes.", most=MOST_SIZES)
        for size in sizes:
            Goal(size)
        candidates = [each for name in algorithms for each in _candidates(algorithm_named(name), splits, dev)]
        used = {candidate.split for candidate in candidates}
        unused = tuple(split for split in splits if split not in used)
        return cls(tuple(candidates), tuple(sorted(set(sizes), reverse=True)), unused)

    def empty_rows(self) -> tuple[SweepRow, ...]:
        return tuple(SweepRow(candidate, size) for size in self.sizes for candidate in self.candidates)


def splits_of(algorithm: Algorithm[Any]) -> dict[str, str]:
    """The names of an algorithm's splits, with their labels."""
    option = algorithm.options.described().get("split")
    return dict(option.choices) if option else {}


def all_splits() -> dict[str, str]:
    return {name: label for each in ALGORITHMS.values() for name, label in splits_of(each).items()}


def parse_sizes(text: str) -> list[int]:
    """Reads a list of sizes as people type it.

    >>> parse_sizes("1000, 2,000 4k")
    [1000, 2000, 4000]
    """
    rest, sizes = unicodedata.normalize("NFKC", text).lower().strip(), []
    while rest:
        if not (found := _SIZE.match(rest)):
            raise TokstudioError(
                "“{text}” is not a size. Write sizes like this: 2000 8000 32k.", text=rest.split()[0][:20]
            )
        sizes.append(int(found[1].replace(",", "")) * (1000 if found[2] else 1))
        rest = rest[found.end() :]
    return sizes


def sweeping(sweep: Sweep, corpus: Corpus) -> Work[tuple[SweepRow, ...]]:
    """Each progress that it yields is a `SweepProgress`, with the rows so far."""
    runner = _Runner(sweep, corpus)
    work = runner.run()
    try:
        for progress in work:
            done = round(100 * (runner.finished + progress.share / 2))
            yield SweepProgress(progress.stage, done, 100 * len(runner.rows), runner.rows)
    finally:
        work.close()
    return runner.rows


def _candidates(algorithm: Algorithm[Any], splits: Sequence[str], dev: Sequence[DevText]) -> list[Candidate]:
    own = splits_of(algorithm)
    if not own:
        return [Candidate(algorithm, algorithm.options(), None)]
    chosen = [each for each in dict.fromkeys(splits) if each in own] or [algorithm.options().split]
    given = {"dev": dev} if "dev" in algorithm.options.described() else {}
    return [
        Candidate(algorithm, algorithm.options_from({"split": split, **given}), split) for split in chosen
    ]


class _Runner:
    def __init__(self, sweep: Sweep, corpus: Corpus) -> None:
        self._sweep, self._corpus = sweep, DividedCorpus(corpus)
        self.rows = sweep.empty_rows()
        self.finished = 0

    def run(self) -> Work[None]:
        """Candidates that split alike run one after the other, and so share their word counts."""
        groups: dict[Hashable, list[Candidate]] = {}
        for candidate in self._sweep.candidates:
            groups.setdefault(candidate.recipe(0).counting_key, []).append(candidate)
        for group in groups.values():
            for candidate in group:
                yield from self._run_sizes(candidate)

    def _run_sizes(self, candidate: Candidate) -> Work[None]:
        try:
            counts = yield from self._corpus.count(candidate.recipe(self._sweep.sizes[0]))
        except TokstudioError as error:
            for size in self._sweep.sizes:
                self._record(SweepRow(candidate, size, problem=error.message))
            return
        run: tuple[History, Verdict] | None = None
        for size in self._sweep.sizes:
            try:
                if not (run and _can_reuse(run[0], candidate.options, size)):
                    run = yield from self._train(candidate.recipe(size), counts)
                self._record(SweepRow(candidate, size, (yield from _measure(*run, size, counts))))
            except TokstudioError as error:
                self._record(SweepRow(candidate, size, problem=error.message))

    def _train(self, recipe: Recipe, counts: DividedCounts) -> Work[tuple[History, Verdict]]:
        """Also checks the round trip on the held-out text, as word counts have lost its spacing."""
        history = yield from recipe.learn(counts.training)
        tokenizer = Tokenizer.trained(recipe.algorithm.name, history, history.largest)
        held_out = Corpus(tuple((yield from self._corpus.held_out()).parts()))
        return history, (yield from token_statistics(tokenizer, held_out)).fidelity.verdict

    def _record(self, new: SweepRow) -> None:
        rivals = [new if row.candidate is new.candidate else row for row in self.rows if row.size == new.size]
        marked = iter(_with_best(rivals))
        self.rows = tuple(next(marked) if row.size == new.size else row for row in self.rows)
        self.finished += 1


def _can_reuse(history: History, options: Options, size: int) -> bool:
    """Whether cutting a larger run down to this size equals training at this size.

    It does not if the smaller run would trim its alphabet, to half the size, or has a SuperBPE transition.
    """
    has_same_alphabet = history.smallest <= size // 2 and not history.characters_left_out
    return has_same_alphabet and "transition" not in options.described()


def _measure(history: History, verdict: Verdict, size: int, counts: DividedCounts) -> Work[Measured]:
    pieces, held_out = min(size, history.largest), counts.held_out
    yield from history.prune_to(pieces)
    model = history.model_at(pieces)
    tokens = yield from held_out.token_count(model.encode)
    lost = unknown_text(model, held_out).characters
    if not lost:
        check_unseen(history, held_out, tokens)
    fidelity = Fidelity(Verdict.LOSES_TEXT, lost) if lost else Fidelity(verdict, 0)
    return Measured(pieces, tokens, held_out.text_bytes / tokens, fidelity, history.caution)


def _with_best(rivals: list[SweepRow]) -> list[SweepRow]:
    """Marks the best among rows of one size, since across sizes the largest would nearly always win."""
    compared = with_best(
        [
            ComparisonRow("", {"tokens": each and each.tokens}, each and each.fidelity)
            for each in (row.measured for row in rivals)
        ]
    )
    return [dataclasses.replace(row, best=each.best) for row, each in zip(rivals, compared, strict=True)]
