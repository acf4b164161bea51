import dataclasses
import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import tokstudio
from tests.support.recipes import DEFAULTS, Setup
from tests.support.texts import CORPUS, PROSE, TRICKY
from tokstudio.adapt.adaptation import AdaptationKind, AdaptationOptions, adaptable
from tokstudio.adapt.plan import planning
from tokstudio.analysis.costs import Pricing
from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.files import SourceFile
from tokstudio.corpus.kinds import KINDS
from tokstudio.corpus.sources import Utf8Text
from tokstudio.explain.replay import replay_of
from tokstudio.formats import own_format
from tokstudio.project.corpus_state import CorpusState, find_files
from tokstudio.project.file import reading
from tokstudio.project.file.reading import opening
from tokstudio.project.file.source_locations import searching
from tokstudio.project.file.writing import saving
from tokstudio.project.project import Adapted, Entry, Loaded, Project, Trained
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.trainers.training import Run
from tokstudio.utils.progress import finish

SAMPLE = Path(__file__).parent.parent / "samples" / "version-1.tokstudio"
PASTED = Corpus((Utf8Text("\n".join(CORPUS).encode(errors="replace")),))


def project_of(*contents, corpus=PASTED):
    entries = (
        Entry(f"<b>{place}", place, False, Pricing().with_price("2.5"), each)
        for place, each in enumerate(contents)
    )
    return Project(corpus, corpus.memory_budget, None, TRICKY.encode(errors="replace"), tuple(entries))


def trained(setup, corpus=PASTED, size=620):
    recipe = setup.recipe(size)
    return Trained(
        recipe.algorithm, recipe.options, size, Run(corpus, recipe, finish(recipe.run(corpus)).history, 0.5)
    )


def reopened(project, path):
    finish(saving(project, path))
    return finish(opening(path))[0]


def rewrite(path, change):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    change(index := json.loads(parts["project.json"]), parts)
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in (parts | {"project.json": json.dumps(index)}).items():
            archive.writestr(name, data)


def test_a_parity_run_comes_back_with_its_languages_and_dev_texts(tmp_path):
    for name, text in {"x.txt": "xyz xyz", "dev.txt": "xyz"}.items():
        (tmp_path / name).write_text(text)
    corpus = Corpus((Utf8Text(b"ab ab ab ab"), SourceFile.at(tmp_path / "x.txt")))
    before = trained(Setup("parity-bpe", (("dev", ("ab", tmp_path / "dev.txt")),)), corpus)
    (tmp_path / "dev.txt").unlink()
    after = reopened(project_of(before, corpus=corpus), tmp_path / "p.tokstudio").entries[0].content
    assert after.options == after.run.recipe.options == before.options
    old, new = (
        [str(finish(replay_of(each.run.history, 620).frame(step)).sentence) for step in (1, 2)]
        for each in (before, after)
    )
    assert old == new
    assert [sentence.split(" is worst")[0] for sentence in new] == ["x.txt", "Pasted text"]


def test_dev_files_are_found_when_they_move_with_the_project(tmp_path):
    (old := tmp_path / "old").mkdir()
    (old / "dev.txt").write_text("ab")
    corpus = Corpus((Utf8Text(b"ab ab ab ab"),))
    before = trained(Setup("parity-bpe", (("dev", (old / "dev.txt",)),)), corpus)
    reopened(project_of(before, corpus=corpus), old / "p.tokstudio")
    new = old.rename(tmp_path / "new")
    after = finish(opening(new / "p.tokstudio"))[0].entries[0].content
    assert after.options.dev == after.run.recipe.options.dev == (new / "dev.txt",)


@pytest.mark.parametrize(
    "setup",
    [
        *DEFAULTS,
        Setup("byte-bpe", (("special_tokens", ("<|end|>",)),)),
        Setup("byte-bpe", (("special_tokens", ("<|end|>",)), ("special_tokens_first", True))),
        Setup("super-bpe", (("special_tokens", ("<|end|>",)), ("special_tokens_first", True))),
        Setup("unigram", (("textbook", True),)),
    ],
    ids=str,
)
def test_a_run_comes_back_at_every_size_with_its_replay(setup, tmp_path):
    corpus = (
        Corpus((Utf8Text(b"hug hug pug pun bun hugs"),)) if dict(setup.options).get("textbook") else PASTED
    )
    before = project_of(trained(setup, corpus), corpus=corpus)
    after = reopened(before, tmp_path / "p.tokstudio")
    assert (after.corpus, after.text, after.entries[0][:4]) == (corpus, before.text, before.entries[0][:4])
    old, new = (each.entries[0].content.run for each in (before, after))
    assert (new.corpus, new.recipe.options, new.history.largest) == (
        corpus,
        old.recipe.options,
        old.history.largest,
    )
    for size in (old.history.largest, (old.history.smallest + old.history.largest) // 2):
        one, other = (Tokenizer.trained(setup.algorithm, run.history, size) for run in (old, new))
        assert one.vocabulary.pieces == other.vocabulary.pieces
        assert one.encode(PROSE + TRICKY).ids == other.encode(PROSE + TRICKY).ids
    if (replay := replay_of(old.history, 620)) and replay.steps:
        assert finish(replay.frame(1))[2:] == finish(replay_of(new.history, 620).frame(1))[2:]


def test_loaded_and_adapted_tokenizers_need_neither_their_files_nor_the_network(real_tokenizer, tmp_path):
    mistral, contents = real_tokenizer("mistral"), []
    own = finish(adaptable(tokstudio.train(CORPUS, merges=60), AdaptationKind.EXTEND))
    for way, base, size, options in (
        (AdaptationKind.EXTEND, mistral, 32_010, AdaptationOptions()),
        (AdaptationKind.EXTEND, own, 330, AdaptationOptions(("Latin",))),
        (AdaptationKind.SHRINK, own, 280, AdaptationOptions(("Han",), drop_alphabet=True)),
    ):
        plan = finish(planning(way, base, PASTED, size, options))
        contents.append(Adapted(way, base, size, plan, finish(plan.at_size(size)), options))
    contents.append(Loaded(Path("gone.model"), None, mistral))
    after = reopened(project_of(*contents), tmp_path / "p.tokstudio")
    for old, new in zip(contents, (entry.content for entry in after.entries), strict=True):
        chosen = own_format(old.tokenizer.spec)
        assert chosen.write(new.tokenizer.spec, tmp_path) == chosen.write(old.tokenizer.spec, tmp_path)
        assert (
            new.tokenizer.encode(PROSE, add_special=True).ids
            == old.tokenizer.encode(PROSE, add_special=True).ids
        )
    for old, new in zip(contents[:3], (entry.content for entry in after.entries[:3]), strict=True):
        assert new.options == new.plan.adaptation.options == old.options
    assert after.entries[0].content.base is after.entries[3].content.tokenizer


def test_a_tekken_file_is_kept_in_the_project(tmp_path):
    setup = Setup("byte-bpe").with_options(special_tokens=("<s>", "</s>"), special_tokens_first=True)
    tokstudio.export(setup.train(CORPUS), path := tmp_path / "tekken.json", "tekken")
    old = tokstudio.load(path)
    path.unlink()
    (entry,) = reopened(project_of(Loaded(path, None, old)), tmp_path / "p.tokstudio").entries
    new = entry.content.tokenizer
    assert (new.config, new.encode(PROSE, add_special=True).ids) == (old.config, [0, *old.encode(PROSE).ids])


@pytest.mark.parametrize("kind", KINDS)
def test_how_a_file_is_read_is_stored(kind, tmp_path):
    (path := tmp_path / "file").write_text("a")
    corpus = Corpus((*PASTED.sources, SourceFile.at(path, kind=kind)))
    assert reopened(project_of(corpus=corpus), tmp_path / "p.tokstudio").corpus == corpus


def test_the_version_1_sample_opens_whole():
    project, locations = finish(opening(SAMPLE))
    *runs, loaded, extended, shrunk = (entry.content for entry in project.entries)
    cuts = {
        each.algorithm.name: Tokenizer.trained("", each.run.history, each.run.history.largest)
        .encode("lowest")
        .pieces
        for each in runs
    }
    assert cuts == {
        "byte-bpe": ["low", "est"],
        "bpe": ["low", "est</w>"],
        "wordpiece": ["low", "##est"],
        "unigram": ["▁low", "est"],
        "sentencepiece-bpe": ["▁low", "est"],
        "character": ["l", "o", "w", "e", "s", "t"],
        "word": ["[UNK]"],
    }
    assert [each.tokenizer.vocab_size for each in (loaded, extended, shrunk)] == [260, 263, 258]
    assert (project.text, str(project.entries[0].terms.price)) == ("lowest 最低\r\n".encode(), "2.5")
    assert [(file.kind, file.field, file.weight) for file in locations.files] == [("jsonl", "body", 2.0)]


@pytest.mark.parametrize(("share", "temperature"), [(0.25, None), (0.0, None), (None, 3.0)])
def test_shares_and_the_temperature_are_saved(share, temperature, tmp_path):
    (path := tmp_path / "a.txt").write_text("low")
    sources = (Utf8Text(b"high", share=share), dataclasses.replace(SourceFile.at(path), share=share))
    corpus = Corpus(sources, temperature=temperature)
    finish(saving(project_of(corpus=corpus), tmp_path / "a.tokstudio"))
    assert finish(opening(tmp_path / "a.tokstudio"))[0].corpus == corpus


def test_files_that_moved_changed_or_went_are_named(tmp_path):
    (first := tmp_path / "first").mkdir()
    for name in "abc":
        (first / name).write_text(name)
    corpus = Corpus((Utf8Text(b""), *(SourceFile.at(first / name) for name in "abc")))
    finish(saving(project_of(trained(Setup("byte-bpe"), corpus), corpus=corpus), first / "p.tokstudio"))
    second = first.rename(tmp_path / "second")
    project, found = finish(opening(second / "p.tokstudio"))
    assert (len(found.moved), project.entries[0].content.run.corpus) == (3, project.corpus)

    (second / "a").write_text("longer")
    (elsewhere := tmp_path / "elsewhere" / "first").mkdir(parents=True)
    shutil.move(second / "b", elsewhere)
    (elsewhere.parent / "b").write_text("a namesake")
    project, found = finish(opening(second / "p.tokstudio"))
    assert found[1:] == ([second / "c"], [second / "a"], [first / "b"])
    assert project.entries[0].content.run.corpus != project.corpus
    assert finish(searching(found.files, elsewhere.parent))[1:] == ([elsewhere / "b"], [], [])


@pytest.fixture
def with_folder(tmp_path):
    """A project beside its corpus, which is one folder."""
    (tmp_path / "语料" / "deep").mkdir(parents=True)
    for name in ("a.txt", "deep/b.txt"):
        (tmp_path / "语料" / name).write_bytes(b"low lower")
    corpus = Corpus((Utf8Text(b""), *finish(find_files([tmp_path / "语料"])).files))
    project = project_of(trained(Setup("byte-bpe"), corpus), corpus=corpus)
    finish(saving(project, tmp_path / "p.tokstudio"))
    return project


def move_corpus(path, old_folder, separator="/"):
    """Makes a project say that it was saved with its corpus in another folder."""

    def change(index, _):
        for file in index["corpus"]["files"]:
            inside = file["relative_path"].removeprefix("语料").replace("/", separator)
            file.update(path=old_folder + inside, folder=old_folder)

    rewrite(path, change)


@pytest.mark.parametrize(
    ("old_folder", "separator"), [("/gone/语料", "/"), ("Q:/gone/语料", "/"), (r"Q:\gone\语料", "\\")]
)
def test_a_project_from_any_system_finds_its_files_and_their_folder(
    with_folder, tmp_path, old_folder, separator
):
    move_corpus(path := tmp_path / "p.tokstudio", old_folder, separator)
    project, _ = finish(opening(path))
    assert project.corpus == project.entries[0].content.run.corpus == with_folder.corpus


@pytest.mark.parametrize("old_folder", ["/gone/语料", "Q:/gone/语料"])
def test_saving_keeps_the_paths_of_missing_files_from_any_system(with_folder, tmp_path, old_folder):
    move_corpus(path := tmp_path / "p.tokstudio", old_folder)
    shutil.rmtree(tmp_path / "语料")
    finish(saving(finish(opening(path))[0], path))
    with zipfile.ZipFile(path) as archive:
        stored = json.loads(archive.read("project.json"))["corpus"]["files"][1]
    assert (stored["path"], stored["folder"]) == (f"{old_folder}/deep/b.txt", old_folder)


def test_a_folder_whose_files_were_scattered_stays_one_source_and_can_be_expanded(with_folder, tmp_path):
    moved = (tmp_path / "语料" / "deep" / "b.txt").rename(tmp_path / "b.txt")
    state = CorpusState()
    state.set_files(finish(searching(with_folder.corpus.files, tmp_path)).files)
    assert [file.group for file in state.files] == [tmp_path / "语料"] * 2
    state.expand_folder(tmp_path / "语料")
    assert [file.group for file in state.files] == [tmp_path / "语料" / "a.txt", moved]


def steps_of(index):
    return index["panels"][0]["content"]["run"]["history"]["steps"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            lambda index, _: index.update(version=2, written_by="tokstudio 9.1", panels=0),
            "tokstudio 9.1, in format 2",
        ),
        (lambda index, _: index.pop("corpus"), "damaged"),
        (lambda index, parts: parts.update({steps_of(index)["pairs"]: b"\xff\xff\0\0" * 2}), "damaged"),
        (lambda index, _: steps_of(index).update(alphabet=["a"]), "damaged"),
        (lambda _, parts: parts.update({"0.txt": b"\xf0"}), "damaged"),
        (lambda _, parts: parts.pop("1.i4"), "damaged"),
    ],
)
def test_a_newer_or_damaged_project_is_declined_and_left_as_it_is(change, message, tmp_path):
    finish(saving(project_of(trained(Setup("byte-bpe"))), path := tmp_path / "mine.tokstudio"))
    rewrite(path, change)
    stored = path.read_bytes()
    with pytest.raises(tokstudio.TokstudioError, match=f"mine.tokstudio .*{message}"):
        finish(opening(path))
    assert path.read_bytes() == stored


@pytest.mark.parametrize("content", [b"", b"text", SAMPLE.read_bytes()[:-40]], ids=len)
def test_what_is_no_project_says_so(content, tmp_path):
    (path := tmp_path / "x.tokstudio").write_bytes(content)
    with pytest.raises(tokstudio.TokstudioError, match="not a tokstudio project"):
        finish(opening(path))


def test_a_project_that_unpacks_past_the_limit_is_refused_unread(tmp_path, monkeypatch):
    finish(saving(dataclasses.replace(project_of(), text=bytes(10**6)), path := tmp_path / "big.tokstudio"))
    monkeypatch.setattr(reading, "LARGEST_UNPACKED", 10**5)
    with pytest.raises(tokstudio.TokstudioError, match="unpacks to over"):
        finish(opening(path))


def test_loaded_and_adapted_tokenizers_of_version_1_give_the_ids_that_they_gave():
    project, _ = finish(opening(SAMPLE.with_name("version-1-published.tokstudio")))
    assert {
        entry.name: entry.content.tokenizer.encode(
            "lowest newest 最低</s>", special=True, add_special=True
        ).ids
        for entry in project.entries
    } == json.loads(SAMPLE.with_name("version-1-published.ids.json").read_bytes())


def test_a_program_opens_a_project_without_qt_and_finds_its_tokenizers_by_name():
    code = "import sys, tokstudio; tokstudio.open_project(sys.argv[1]); sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code, SAMPLE]).returncode == 0
    project = tokstudio.open_project(SAMPLE)
    assert project.text == "lowest 最低\r\n"
    assert list(project.tokenizers) == [entry.name for entry in finish(opening(SAMPLE))[0].entries]
    name, first = next(iter(project.tokenizers.items()))
    assert (
        first.encode("lowest").pieces
        == tokstudio.load(f"{SAMPLE}#{name}").encode("lowest").pieces
        == ["low", "est"]
    )
    for source in (SAMPLE, f"{SAMPLE}#absent"):
        with pytest.raises(tokstudio.TokstudioError, match=f"It has: {name}, "):
            tokstudio.load(source)
