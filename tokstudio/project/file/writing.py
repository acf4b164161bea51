"""Writes a project."""

import json
import weakref
from pathlib import Path

import msgspec

from tokstudio.adapt.extending import Extension
from tokstudio.adapt.shrinking import Shrinking
from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.files import SourceFile
from tokstudio.corpus.readers.count_tables import PastedCounts
from tokstudio.corpus.sources import Utf8Text
from tokstudio.formats import own_format
from tokstudio.formats.folder.doubts import key_of
from tokstudio.formats.side_files import RankSettings
from tokstudio.project.chat_state import Chat
from tokstudio.project.counted_files import FileChoice
from tokstudio.project.file import layout
from tokstudio.project.file.archive import LARGEST_UNPACKED, ArchiveWriter
from tokstudio.project.file.histories import stored_history
from tokstudio.project.file.source_locations import stored_path
from tokstudio.project.file.stored_options import stored_options
from tokstudio.project.project import Adapted, Loaded, Project, Trained
from tokstudio.tokenizer.spec import TokenizerSpec
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.atomic_files import write_files
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work
from tokstudio.utils.version import __version__


def saving(project: Project, path: Path, compresses: bool = True) -> Work[None]:
    writer, panels = ArchiveWriter(), []
    for name, colour, hidden, terms, content, completion in project.entries:
        if isinstance(content, Trained) and content.run:
            yield from content.run.history.prune_to(content.run.history.smallest)
        stored = _content(writer, content, project.corpus, path.parent)
        panels.append(layout.Panel(name, colour, hidden, terms, stored, completion))
        yield Progress(Stage.WRITING)
    corpus, text = _corpus(writer, project, path.parent), writer.add(project.text, "txt")
    document = layout.Document(
        layout.VERSION,
        f"tokstudio {__version__}",
        corpus,
        text,
        panels,
        project.home,
        project.is_unsaved,
        chat=_chat(writer, project.chat),
        counted=_counted(project.counted, path.parent),
    )
    # Unlike msgspec, json can write a file name that is not valid Unicode.
    index = json.dumps(msgspec.to_builtins(document)).encode()
    if writer.size + len(index) > LARGEST_UNPACKED:
        raise TokstudioError(
            "The project is over the limit of {limit} GB. Remove some of its tokenizers.",
            limit=LARGEST_UNPACKED // 10**9,
        )
    write_files({path: (yield from writer.packed(index, compresses))})


def _corpus(writer: ArchiveWriter, project: Project, folder: Path) -> layout.Corpus:
    corpus, pasted = project.corpus, project.corpus.sources[0]
    assert isinstance(pasted, Utf8Text)
    return layout.Corpus(
        writer.add(pasted.data, "txt"),
        pasted.weight,
        project.origin.sample if project.origin else None,
        bool(project.origin and project.origin.was_chosen),
        [_file(file, folder) for file in corpus.files],
        corpus.keep_crlf,
        corpus.sample,
        corpus.memory_budget,
        "counts" if isinstance(pasted, PastedCounts) else "text",
        pasted.share,
        corpus.temperature,
    )


def _chat(writer: ArchiveWriter, chat: Chat) -> layout.Chat | None:
    if chat == Chat():
        return None
    return layout.Chat(writer.add(chat.request, "txt"), chat.add_generation_prompt)


def _counted(choice: FileChoice, folder: Path) -> layout.Counted:
    paths = [stored_path(path, folder) for path in choice.paths]
    return layout.Counted(paths, choice.field, choice.includes_ignored, choice.encoding)


def _file(file: SourceFile, folder: Path) -> layout.File:
    settings = vars(file) | msgspec.structs.asdict(stored_path(file.path, folder))
    settings["folder"] = file.folder and file.folder.as_posix()
    return layout.File(**settings)


def _content(
    writer: ArchiveWriter, content: Trained | Loaded | Adapted, corpus: Corpus, folder: Path
) -> layout.Trained | layout.Loaded | layout.Adapted:
    if isinstance(content, Loaded):
        tokenizer = _library(writer, content.tokenizer) if content.tokenizer else None
        source = content.source.as_posix() if isinstance(content.source, Path) else content.source
        return layout.Loaded(source, isinstance(content.source, Path), content.pattern, tokenizer)
    if isinstance(content, Adapted):
        made = content.plan and content.plan.adaptation
        return layout.Adapted(
            content.way.value,
            _library(writer, content.base),
            content.size,
            bool(content.plan and content.plan.corpus == corpus),
            stored_history(writer, made.history, has_alphabet=False) if isinstance(made, Extension) else None,
            writer.add_numbers(made.order, "i4") if isinstance(made, Shrinking) else None,
            content.options,
            made.options if made else content.options,
        )
    stored = layout.Trained(
        content.algorithm.name, stored_options(content.options, folder), content.size, None
    )
    if run := content.run:
        stored.run = layout.Run(
            stored_options(run.recipe.options, folder),
            run.recipe.goal.vocab_size or 0,
            run.seconds,
            run.corpus == corpus,
            run.corpus.sample,
            stored_history(writer, run.history),
        )
    return stored


_written: weakref.WeakKeyDictionary[TokenizerSpec, list[bytes]] = weakref.WeakKeyDictionary()
"""A cache of serialized tokenizers, since the working copy is saved every few seconds."""


def _library(writer: ArchiveWriter, tokenizer: Tokenizer) -> layout.Library:
    chosen, spec = own_format(tokenizer.spec), tokenizer.spec
    if spec not in _written:
        _written[spec] = list(chosen.write(spec, Path(chosen.name)).values())
    content, *side_files = _written[spec]
    ranks = msgspec.json.decode(side_files[0], type=RankSettings) if side_files else None
    warnings = [(key_of(each), str(each.values["name"])) for each in spec.warnings]
    return layout.Library(
        chosen.name,
        writer.once(tokenizer, lambda: writer.add(content)),
        ranks,
        spec.config,
        warnings,
        bool(spec.post_processor.after),
        source=tokenizer.provenance.source,
        revision=tokenizer.provenance.revision,
    )
