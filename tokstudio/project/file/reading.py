"""Reads a project. Nothing is trained, downloaded or written."""

import dataclasses
import json
import zipfile
import zlib
from pathlib import Path

import msgspec

from tokstudio.adapt.adaptation import Adaptation, AdaptationKind, AdaptationOptions
from tokstudio.adapt.base_vocabulary import base_vocabulary_of, extension_constraints
from tokstudio.adapt.extending import Extension
from tokstudio.adapt.plan import Plan
from tokstudio.adapt.shrinking import Shrinking
from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.readers.count_tables import PastedCounts
from tokstudio.corpus.samples import SampleOrigin
from tokstudio.corpus.sources import Source, Utf8Text
from tokstudio.formats import FORMATS
from tokstudio.formats.folder.doubts import DOUBTS, doubt
from tokstudio.formats.format import json_bytes
from tokstudio.formats.input_file import InputFile
from tokstudio.formats.opening import tokenizer_of
from tokstudio.project.chat_state import Chat
from tokstudio.project.counted_files import FileChoice
from tokstudio.project.file import layout
from tokstudio.project.file.archive import INDEX, LARGEST_UNPACKED, ArchiveReader, require
from tokstudio.project.file.histories import restored_counts, restored_history, restored_merges
from tokstudio.project.file.source_locations import SourceLocations, located, locating
from tokstudio.project.file.stored_options import restored_options
from tokstudio.project.project import Adapted, Entry, Loaded, Project, Trained
from tokstudio.tokenizer.pipeline.windows import check_text_size
from tokstudio.tokenizer.post_processor import Template
from tokstudio.tokenizer.provenance import Provenance
from tokstudio.tokenizer.tokenizer import LONGEST_PASTED, Tokenizer
from tokstudio.trainers import algorithm_named
from tokstudio.trainers.algorithm import Goal
from tokstudio.trainers.training import Recipe, Run
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work
from tokstudio.utils.text_files import unreadable

_ENCRYPTED = 1
DAMAGE_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    ValueError,
    LookupError,
    NotImplementedError,  # zipfile raises it for an unknown compression or version.
    msgspec.MsgspecError,
)


class DamagedProjectError(TokstudioError):
    """A file could be read, but not as a project."""


def opening(path: Path) -> Work[tuple[Project, SourceLocations]]:
    yield Progress(Stage.LOADING)
    try:
        with zipfile.ZipFile(path) as archive:
            return (yield from _project(ArchiveReader(archive), _document(archive, path), path))
    except OSError as error:
        raise unreadable(path, error) from None
    except DAMAGE_ERRORS as error:
        raise DamagedProjectError(
            "{name} is damaged, or is not a tokstudio project ({reason}). It was left as it is.",
            name=path.name,
            reason=error,
        ) from None


def _document(archive: zipfile.ZipFile, path: Path) -> layout.Document:
    if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
        raise TokstudioError(
            "{name} unpacks to over {limit} GB, which is the limit for a project.",
            name=path.name,
            limit=LARGEST_UNPACKED // 10**9,
        )
    require(not any(part.flag_bits & _ENCRYPTED for part in archive.infolist()), "encrypted")
    index = json.loads(archive.read(INDEX))
    if (header := msgspec.convert(index, layout.VersionHeader)).version > layout.VERSION:
        raise TokstudioError(
            "{name} was saved by {program}, in format {version}. Update tokstudio to open it. The file was "
            "left as it is.",
            name=path.name,
            program=header.written_by,
            version=header.version,
        )
    return msgspec.convert(index, layout.Document)


def _project(
    reader: ArchiveReader, document: layout.Document, path: Path
) -> Work[tuple[Project, SourceLocations]]:
    stored, folder = document.corpus, path.absolute().parent
    locations = yield from locating(stored.files, folder)
    pasted = PastedCounts if stored.text_kind == "counts" else Utf8Text
    sources: tuple[Source, ...] = (
        pasted(_text(reader, stored.text), stored.weight, stored.share),
        *locations.files,
    )
    corpus = Corpus(
        sources, stored.keep_crlf, (), stored.sample, stored.memory_budget, temperature=stored.temperature
    )
    trained_on = Corpus() if locations.changed else corpus
    entries: list[Entry] = []
    for panel in document.panels:
        yield Progress(Stage.LOADING, len(entries), len(document.panels))
        content: Trained | Loaded | Adapted
        if isinstance(panel.content, layout.Trained):
            content = _trained(reader, panel.content, trained_on, folder)
        elif isinstance(panel.content, layout.Loaded):
            content = _loaded(reader, panel.content)
        else:
            content = yield from _adapted(reader, panel.content, trained_on)
        entries.append(Entry(panel.name, panel.colour, panel.hidden, panel.terms, content, panel.completion))
    origin = SampleOrigin(stored.sample_name, stored.sample_was_chosen) if stored.sample_name else None
    text = _text(reader, document.text)
    return Project(
        corpus,
        stored.memory_budget,
        origin,
        text,
        tuple(entries),
        document.home,
        document.is_unsaved,
        chat=_chat(reader, document.chat) if document.chat else Chat(),
        counted=_counted(document.counted or layout.Counted(), folder),
    ), locations


def _chat(reader: ArchiveReader, stored: layout.Chat) -> Chat:
    return Chat(_text(reader, stored.request), stored.add_generation_prompt)


def _counted(stored: layout.Counted, folder: Path) -> FileChoice:
    paths = tuple(located(each, folder) for each in stored.paths)
    return FileChoice(paths, stored.field, stored.includes_ignored, stored.encoding)


def _text(reader: ArchiveReader, name: str) -> bytes:
    check_text_size(len(text := reader.read(name)), LONGEST_PASTED)
    text.decode()
    return text


def _trained(reader: ArchiveReader, stored: layout.Trained, corpus: Corpus, folder: Path) -> Trained:
    algorithm, run = algorithm_named(stored.algorithm), None
    if made := stored.run:
        recipe = Recipe(
            algorithm, restored_options(algorithm, made.options, folder), Goal(made.size, fit_alphabet=True)
        )
        trained_on = dataclasses.replace(corpus if made.is_current else Corpus(), sample=made.sample)
        run = Run(trained_on, recipe, restored_history(reader, made.history, recipe.options), made.seconds)
    return Trained(algorithm, restored_options(algorithm, stored.options, folder), stored.size, run)


def _loaded(reader: ArchiveReader, stored: layout.Loaded) -> Loaded:
    tokenizer = _library(reader, stored.tokenizer) if stored.tokenizer else None
    return Loaded(Path(stored.source) if stored.is_path else stored.source, stored.pattern, tokenizer)


def _adapted(reader: ArchiveReader, stored: layout.Adapted, corpus: Corpus) -> Work[Adapted]:
    base, made = _library(reader, stored.base), None
    options, planned = (
        AdaptationOptions.of(each.scripts, each.drop_alphabet)
        for each in (stored.options, stored.planned_options)
    )
    if stored.extension:
        made = _extension(reader, stored.extension, base, planned)
    elif stored.dropping_order:
        made = Shrinking(base, reader.numbers(stored.dropping_order, "i4"), planned)
    plan = Plan(corpus if stored.is_current else Corpus(), made) if made else None
    tokenizer = (yield from plan.at_size(stored.size)) if plan else None
    return Adapted(AdaptationKind(stored.way), base, stored.size, plan, tokenizer, options)


def _extension(
    reader: ArchiveReader, stored: layout.History, base: Tokenizer, options: AdaptationOptions
) -> Adaptation:
    constraints = extension_constraints(base.spec, options.scripts)
    words = restored_counts(reader, stored.words, constraints.preprocessor)
    return Extension(
        base, restored_merges(reader, stored, words, base_vocabulary_of(constraints, words)), options
    )


def _library(reader: ArchiveReader, stored: layout.Library) -> Tokenizer:
    def read() -> Tokenizer:
        content, side_file = reader.read(stored.content), json_bytes(stored.ranks) if stored.ranks else b""
        chosen = FORMATS[stored.format]
        with InputFile(Path(stored.format)).reading():
            spec = chosen.parse(content, side_file)
        if stored.format == "sentencepiece" and stored.adds_eos and (eos := spec.config.eos_token):
            template = Template(spec.post_processor.before, (spec.vocabulary.special_ids[eos],))
            spec = dataclasses.replace(spec, post_processor=template)
        warnings = tuple(doubt(key, name) for key, name in stored.warnings if key in DOUBTS)
        spec = dataclasses.replace(spec, config=stored.config or spec.config, warnings=warnings)
        return dataclasses.replace(tokenizer_of(spec), provenance=Provenance(stored.source, stored.revision))

    return reader.once(stored.content, read)
