"""Extending and shrinking keep their promises for every kind of tokenizer.json."""

import itertools
import json
from typing import NamedTuple

import pytest
import tokenizers
from tokenizers import decoders, models, pre_tokenizers, processors, trainers

import tokstudio
from tests.support.texts import PROSE
from tokstudio.adapt.shrinking import shrinking
from tokstudio.corpus.corpus import Corpus
from tokstudio.tokenizer.vocabulary import BYTE_PIECES
from tokstudio.utils.progress import finish

pytestmark = pytest.mark.filterwarnings("ignore:The corpus yields only")
BASE_TEXT = PROSE.splitlines() * 3
NEW_TEXT = ["quick quacks, 鑫鑫 quickly<x> and the lowest tower <x><x> 2024"] * 4
PROBES = [*BASE_TEXT[:3], *PROSE.split(), "wol tsewol", "京北 a", "return <x> lower", NEW_TEXT[0]]


class Kind(NamedTuple):
    model: str
    splitting: str
    prefix: str
    suffix: str
    unknown: str
    added: str


MODELS = (
    "bpe",
    "bpe, whole words",
    "bpe, byte fallback",
    "wordpiece",
    "unigram",
    "unigram, byte fallback",
    "word",
)
KINDS = [
    Kind(*values)
    for values in itertools.product(
        MODELS,
        ("bytes", "spaces", "metaspace"),
        ("", "##", "@@"),
        ("", "</w>"),
        ("none", "in the model", "added"),
        ("none", "special", "ordinary"),
    )
    if (values[0].startswith("bpe") or not values[3])
    and (values[0].startswith(("bpe", "wordp")) or not values[2])
    and (values[0].startswith("bpe") or values[4] != "none")
]  # fmt: skip


def generated(kind):
    """Trained by the library itself."""
    unknown, is_bytes = None if kind.unknown == "none" else "<unk>", kind.splitting == "bytes"
    settings = {
        "vocab_size": 700 if is_bytes else 260,
        "special_tokens": [unknown] * bool(unknown),
        "show_progress": False,
    }
    alphabet = {"initial_alphabet": pre_tokenizers.ByteLevel.alphabet() if is_bytes else []}
    marks = {
        key: mark
        for key, mark in (("continuing_subword_prefix", kind.prefix), ("end_of_word_suffix", kind.suffix))
        if mark
    }
    model, trainer = {
        "bpe": lambda: (
            models.BPE(unk_token=unknown, **marks),
            trainers.BpeTrainer(**settings, **alphabet, **marks),
        ),
        "wordpiece": lambda: (
            models.WordPiece(unk_token=unknown),
            trainers.WordPieceTrainer(**settings, **alphabet, continuing_subword_prefix=kind.prefix),
        ),
        "unigram": lambda: (
            models.Unigram(),
            trainers.UnigramTrainer(**settings, **alphabet, unk_token=unknown),
        ),
        "word": lambda: (models.WordLevel(unk_token=unknown), trainers.WordLevelTrainer(**settings)),
    }[kind.model.partition(",")[0]]()
    library = tokenizers.Tokenizer(model)
    library.pre_tokenizer, library.decoder = {
        "bytes": (pre_tokenizers.ByteLevel(add_prefix_space=False), decoders.ByteLevel()),
        "spaces": (pre_tokenizers.Whitespace(), decoders.Fuse()),
        "metaspace": (pre_tokenizers.Metaspace(), decoders.Metaspace()),
    }[kind.splitting]
    library.train_from_iterator(BASE_TEXT, trainer)
    document = json.loads(library.to_str())
    vocabulary = document["model"]["vocab"]
    document["model"] |= {"byte_fallback": "fallback" in kind.model, "ignore_merges": "whole" in kind.model}
    for piece in BYTE_PIECES * ("fallback" in kind.model):
        vocabulary.append([piece, 0.0]) if isinstance(vocabulary, list) else vocabulary.setdefault(
            piece, len(vocabulary)
        )
    document["added_tokens"] *= kind.unknown == "added"
    library = tokenizers.Tokenizer.from_str(json.dumps(document))
    if kind.added != "none":
        library.add_tokens([tokenizers.AddedToken("<x>", special=kind.added == "special", normalized=False)])
        library.post_processor = processors.TemplateProcessing(
            single="<x> $A", special_tokens=[("<x>", library.token_to_id("<x>"))]
        )
    return library


def text_of(library, text, kind):
    """What the tokens spell, without any mark. None if part of the text is unknown."""
    tokens = library.encode(text).tokens
    if "<unk>" in map(library.id_to_token, library.encode(text).ids):
        return None
    return "".join(token.removeprefix(kind.prefix).removesuffix(kind.suffix) for token in tokens)


def checked_export(adapted, path):
    tokstudio.export(adapted, path)
    library = tokenizers.Tokenizer.from_file(str(path))
    assert sorted(library.get_vocab().values()) == list(range(adapted.vocab_size))
    return library


def check_adapting(kind, folder):
    before = generated(kind)
    before.save(str(folder / "base.json"))
    base = tokstudio.load(folder / "base.json")
    if kind.model == "word":
        with pytest.raises(tokstudio.TokstudioError, match="no smaller pieces"):
            tokstudio.shrink(base, NEW_TEXT, 10)
    else:
        plan = finish(shrinking(base, Corpus.of(NEW_TEXT)))
        after = checked_export(finish(plan.at_size(plan.smallest)), folder / "small.json")
        assert plan.smallest < plan.largest
        for text in PROBES:
            assert text_of(before, text, kind) in (None, text_of(after, text, kind)), text
    can_extend = kind.model.startswith("bpe") and not (kind.prefix or kind.suffix)
    if not (
        can_extend
        and (kind.splitting == "bytes" or (kind.splitting == "metaspace" and "fallback" in kind.model))
    ):
        with pytest.raises(tokstudio.TokstudioError, match="can be extended"):
            tokstudio.extend(base, NEW_TEXT, 40)
        return
    extended = tokstudio.extend(base, NEW_TEXT, 40)
    after = checked_export(extended, folder / "large.json")
    assert before.get_vocab().items() < after.get_vocab().items()
    for text in PROBES:
        assert (
            extended.decode(extended.encode(text).ids) == base.decode(base.encode(text).ids)
            or kind.splitting != "bytes"
        )
        assert len(after.encode(text)) <= len(before.encode(text))
    for piece in extended.vocabulary.pieces[base.vocab_size :]:
        assert [token.value for token in after.model.tokenize(piece)] == [piece]
        assert kind.added == "none" or ("<x" not in piece and "x>" not in piece)


@pytest.mark.parametrize("model", MODELS)
def test_adapting_leaves_no_gap_loses_no_text_and_adds_only_pieces_that_text_can_reach(
    model, tmp_path, monkeypatch
):
    monkeypatch.setattr("tokstudio.formats.verifying._CORPUS_WORDS", 50)
    for kind in (kind for kind in KINDS if kind.model == model):
        try:
            check_adapting(kind, tmp_path)
        except Exception as error:
            error.add_note(str(kind))
            raise
