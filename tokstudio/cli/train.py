"""tokstudio train"""

from pathlib import Path
from typing import Annotated, Any

import typer

from tokstudio.cli.arguments import AlgorithmName, CorpusPaths, FormatName, Output, Scheduler
from tokstudio.cli.export_flags import ExportFlags, export_and_report
from tokstudio.cli.inputs import contains_file, corpus_of
from tokstudio.cli.option_flags import given_options, with_export_flags, with_option_flags
from tokstudio.cli.output import notify
from tokstudio.cli.progress import compile_kernels, with_progress
from tokstudio.corpus.corpus import Reading
from tokstudio.formats import format_for
from tokstudio.formats.manifest import with_step
from tokstudio.tokenizer.models.word_level import WordLevel
from tokstudio.tokenizer.spec import TokenizerSpec
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.tokenizer.vocabulary import Notation, Vocabulary
from tokstudio.trainers.split_advice import breaks_many_words
from tokstudio.trainers.training import DEFAULT_SIZE, Recipe
from tokstudio.utils.errors import TokstudioError

EXAMPLE = "corpus.txt --vocab-size 8000 -o tokenizer.json"


@with_export_flags
@with_option_flags
def command(
    corpus: CorpusPaths,
    output: Output,
    algorithm: AlgorithmName = "byte-bpe",
    vocab_size: Annotated[
        int | None, typer.Option(help=f"The vocabulary size.  [default: {DEFAULT_SIZE}]")
    ] = None,
    merges: Annotated[
        int | None, typer.Option(help="Train for this many merges, instead of to a size.")
    ] = None,
    format: FormatName = None,
    scheduler: Scheduler = None,
    **options: Any,
) -> None:
    reading = Reading.pop_from(options)
    declared = {"special_tokens": options.pop("special_tokens")}
    flags = ExportFlags.pop_from(options)
    options = given_options(options | declared)
    recipe = Recipe.of(algorithm, vocab_size, merges, options)
    if chat_tokens := flags.completion.special_tokens:
        # Declared before training, they count towards the size, and no pieces are learned from their text.
        options["special_tokens"] = list(dict.fromkeys((*recipe.options.special_tokens, *chat_tokens)))
        recipe = Recipe.of(algorithm, vocab_size, merges, options)
    dev_paths = [text for text in recipe.options.dev_texts() or () if isinstance(text, Path)]
    if contains_file(dev_paths, output, None):
        raise TokstudioError("{path} is a dev text. Choose another name for the output.", path=output)
    chosen = format_for(output, format)
    untrained = WordLevel(Vocabulary.of((), Notation.PLAIN, recipe.options.special_tokens))
    flags.check(Tokenizer.of(TokenizerSpec.around(untrained, (), ()), algorithm), output, chosen)
    with corpus_of(corpus, reading, output) as sources:
        compile_kernels(algorithm)
        words = with_progress(recipe.count(sources, scheduler))
        if "split" not in options and breaks_many_words(recipe.options, words):
            notify(
                "The corpus has many combining marks, such as vowel signs, and the default split breaks "
                "words at them. --split multilingual keeps those words whole."
            )
        history = with_progress(recipe.learn(words))
        for warning in filter(None, (recipe.shortfall(history), history.caution)):
            notify(str(warning))
        trained = Tokenizer.trained(algorithm, history, history.largest)
        export_and_report(with_step(trained, "train", recipe.settings, sources), output, chosen, flags)
