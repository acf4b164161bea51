import dataclasses
import itertools
import json
import random

import pytest
from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers

import tokstudio
from tests.support.recipes import DEFAULTS
from tests.support.texts import CORPUS
from tokstudio.analysis.report import reporting
from tokstudio.cli.app import run
from tokstudio.tokenizer.byte_letters import BYTE_LETTERS
from tokstudio.tokenizer.completion import Completion
from tokstudio.tokenizer.post_processor import Template
from tokstudio.utils.progress import finish


def found(tokenizer, corpus=None):
    return {row.check: row for row in tokstudio.audit(tokenizer, corpus)}


def pieces_of(tokenizer, check, corpus=None):
    row = found(tokenizer, corpus).get(check)
    return [tokenizer.vocabulary.pieces[index] for index in row.ids] if row else []


@pytest.fixture
def load(tmp_path):
    def loaded(model, pre_tokenizer=None, normalizer=None, decoder=None):
        tokenizer = Tokenizer(model)
        tokenizer.pre_tokenizer = pre_tokenizer or pre_tokenizers.WhitespaceSplit()
        tokenizer.normalizer, tokenizer.decoder = normalizer, decoder
        tokenizer.save(str(tmp_path / "tokenizer.json"))
        return tokstudio.load(tmp_path / "tokenizer.json")

    return loaded


@pytest.fixture
def byte_bpe(load):
    def made(merges=(), extra=(), without=(), **options):
        letters = [letter for byte, letter in enumerate(BYTE_LETTERS) if byte not in without]
        ids = dict(zip([*letters, *map("".join, merges), *extra], itertools.count()))
        splitter = pre_tokenizers.ByteLevel(add_prefix_space=False)
        return load(models.BPE(ids, list(merges), **options), splitter, decoder=decoders.ByteLevel())

    return made


def test_no_check_fires_on_a_sound_tokenizer(byte_bpe):
    assert found(byte_bpe([("a", "b")]), "ab " * 10) == {}


@pytest.mark.parametrize(("without", "severity"), [((0xC0, 0xFF), "note"), ((4, 0xFF), "error")])
def test_a_missing_byte_is_an_error_only_if_utf8_uses_it(byte_bpe, without, severity):
    row = found(byte_bpe(without=without))["missing-bytes"]
    assert (row.severity, row.bytes) == (severity, list(without))


def test_byte_fallback_needs_no_byte_for_an_ascii_character_that_is_a_piece(load):
    names = ["<unk>", "a", *(f"<0x{byte:02X}>" for byte in range(256) if byte not in b"ab")]
    model = models.BPE(dict(zip(names, itertools.count())), [], unk_token="<unk>", byte_fallback=True)
    assert found(load(model))["missing-bytes"].bytes == [ord("b")]


def test_bpe_never_reaches_a_piece_that_an_earlier_merge_spoils_unless_it_looks_words_up(byte_bpe):
    merges, extra = [("b", "c"), ("a", "b"), ("ab", "c")], ["xyz", "x1"]
    assert pieces_of(byte_bpe(merges, extra), "unreachable") == ["abc", "xyz", "x1"]
    assert pieces_of(byte_bpe(merges, extra, ignore_merges=True), "unreachable") == ["x1"]


def test_a_piece_that_the_pre_tokenizer_splits_is_unreachable(byte_bpe):
    assert pieces_of(byte_bpe([("a", "Ġ"), ("Ċ", "Ġ"), ("'", "r")]), "unreachable") == ["aĠ"]


def test_wordpiece_never_reaches_what_the_normalizer_changes_or_the_splitter_sets_apart(load):
    ids = dict(zip(["[UNK]", "a", "A", "##a", "!", "##!", "a!", "a" * 9], itertools.count()))
    model = models.WordPiece(ids, unk_token="[UNK]", max_input_chars_per_word=8)
    tokenizer = load(model, pre_tokenizers.BertPreTokenizer(), normalizers.Lowercase())
    assert pieces_of(tokenizer, "unreachable") == ["A", "##!", "a!", "a" * 9]


@pytest.mark.parametrize("kind", ["bpe", "unigram"])
@pytest.mark.parametrize("seed", range(4))
def test_unreachable_pieces_are_those_that_the_library_makes_of_no_word(load, kind, seed):
    chance, pieces, merges = random.Random(seed), ["<unk>", "a", "b"], []
    while len(pieces) < 18:
        pair = chance.choice(pieces[1:]), chance.choice(pieces[1:])
        if "".join(pair) not in pieces and len("".join(pair)) <= 5:
            pieces.append("".join(pair))
            merges.append(pair)
    if kind == "bpe":
        model = models.BPE(dict(zip(pieces, itertools.count())), merges, unk_token="<unk>")
    else:
        model = models.Unigram([(each, -len(each) * chance.uniform(1, 2)) for each in pieces], 0)
    words = ("".join(word) for size in range(1, 9) for word in itertools.product("ab", repeat=size))
    made = {token.value for word in words for token in model.tokenize(word)}
    assert pieces_of(load(model), "unreachable") == [each for each in pieces[1:] if each not in made]


def test_the_pieces_of_super_bpe_that_span_words_are_reachable():
    tokenizer = tokstudio.train(["by the way, in the end. " * 40], "super-bpe", 274, transition=0.97)
    assert any("Ġ" in piece[1:] for piece in tokenizer.vocabulary.pieces)
    assert pieces_of(tokenizer, "unreachable") == []


def test_partial_characters_are_told_from_the_starts_of_characters(byte_bpe):
    row = found(byte_bpe([("ä", "¸"), ("ä¸", "Ń"), ("Ġ", "ä")]))["partial-utf8"]
    assert (row.severity, row.ids) == ("note", [256, 258])
    assert "Of those, 1 only" in row.message


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("vocab.txt", "[UNK]\na\nb\na\n##a\n"),
        ("unigram.json", '{"type": "Unigram", "unk_id": 0, "vocab": [["?",0],["a",-1],["b",-1],["a",-2]]}'),
        ("bpe.json", '{"type": "BPE", "merges": [], "vocab": {"?": 0, "a": 1, "b": 2, "a": 3}}'),
    ],
)
def test_a_piece_that_a_file_lists_twice_is_an_error(tmp_path, name, content):
    document = f'{{"version": "1.0", "added_tokens": [], "model": {content}}}'
    (tmp_path / name).write_text(content if name == "vocab.txt" else document)
    row = found(tmp_path / name)["duplicate"]
    assert (row.severity, row.ids) == ("error", [1, 3])


def test_an_added_token_with_the_text_of_a_piece_is_only_a_warning(byte_bpe):
    row = found(byte_bpe([("Ġ", "a")]).with_special_tokens([" a"]))["duplicate"]
    assert (row.severity, row.ids) == ("warning", [256, 257])


def test_a_piece_is_very_long_from_32_bytes(byte_bpe):
    assert pieces_of(byte_bpe(extra=["a" * 31, "a" * 32], ignore_merges=True), "very-long") == ["a" * 32]


def test_numbers_are_even_if_all_of_one_length_split_alike(byte_bpe):
    assert "1|0 and 12" in found(byte_bpe([("1", "2")]))["digits"].message
    assert "digits" not in found(byte_bpe(extra=map(str, range(10, 100)), ignore_merges=True))


def test_roles_and_templates_must_name_tokens_that_exist(byte_bpe):
    sound = byte_bpe().with_special_tokens(["<|end|>"]).with_config(eos_token="<|end|>")
    assert not found(sound.with_config(chat_template="{# <|old|> #}[INST] <tools>{{ '<|end|>' }}"))
    assert found(sound.with_config(pad_token="<|end|>"))["roles"].severity == "warning"
    row = found(sound.with_config(chat_template="{{ '<|start|>' }}<|end|>", pad_token="<|end|>"))["roles"]
    assert (row.severity, row.ids, "lacks: <|start|>." in row.message) == ("error", [256], True)
    config = dataclasses.replace(sound.spec.config, bos_token="<s>")
    for change in ({"config": config}, {"post_processor": Template((999,))}):
        assert found(tokstudio.Tokenizer.of(sound.spec.edited(**change), ""))["roles"].severity == "error"


def test_lossy_shows_a_text_that_changes_and_judges_the_corpus_too():
    message = found(tokstudio.train(["low"], merges=0, lowercase=True), "LOW")["lossy"].message
    assert "“Hello, World!” becomes “hello, world!”" in message
    assert "The corpus does not come back" in message


def test_a_corpus_shows_the_pieces_that_it_never_or_hardly_uses(byte_bpe):
    tokenizer, corpus = byte_bpe([("a", "b"), ("ab", "c"), ("x", "y")]), "abc\n" * 10 + "ab\n" * 9
    assert pieces_of(tokenizer, "unused", corpus) == ["xy"]
    assert pieces_of(tokenizer, "under-trained", corpus) == ["ab"]
    assert not found(tokenizer)
    with pytest.raises(tokstudio.TokstudioError):
        found(tokenizer, [""])


@pytest.mark.parametrize("setup", DEFAULTS, ids=str)
def test_no_algorithm_gives_an_error_or_uses_a_piece_that_is_called_unreachable(setup):
    history = setup.train(CORPUS).history
    tokenizer = tokstudio.Tokenizer.trained(setup.algorithm, history, history.largest)
    rows = found(tokenizer, CORPUS)
    assert "error" not in [row.severity for row in rows.values()]
    assert "unreachable" not in rows or set(rows["unreachable"].ids) <= set(rows["unused"].ids)


def test_the_command_fails_only_on_an_error(byte_bpe, tmp_path, capsys):
    path, corpus = str(tmp_path / "tokenizer.json"), tmp_path / "corpus.txt"
    corpus.write_text("ab")
    tokenizer = byte_bpe([("1", "2")])
    assert run(["audit", path, str(corpus), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == tokstudio.audit(tokenizer, corpus) != []
    byte_bpe(without=[4])
    assert run(["audit", path]) == 1
    assert capsys.readouterr().out.startswith("error: missing-bytes\n  It lacks 1 of")


def test_the_report_audits_each_tokenizer_as_completed(byte_bpe):
    completion = Completion(chat_template="{{ '<|start|>' }}")
    page = finish(reporting([("mine", byte_bpe())], [], "", b"", False, str, [completion]))
    assert "lacks: &lt;|start|&gt;." in page


def test_smollm2_lacks_21_bytes_of_which_utf8_uses_8(real_tokenizer):
    row = found(real_tokenizer("smollm2"))["missing-bytes"]
    assert (row.severity, len(row.bytes)) == ("error", 21)
    assert "8 of them: 0x04 0x06 0x13 0x14 0x16 0x1D 0xF1 0xF2." in row.message


def test_cl100k_has_partial_and_very_long_pieces(real_tokenizer):
    rows = found(real_tokenizer("cl100k"))
    assert {check: len(row.ids) for check, row in rows.items()} == {"partial-utf8": 645, "very-long": 225}
    assert "Of those, 330 only" in rows["partial-utf8"].message


@pytest.mark.parametrize(
    ("name", "checks"),
    [
        ("llama3", {"partial-utf8", "very-long"}),
        ("o200k", {"partial-utf8", "very-long"}),
        ("gpt-2", {"digits", "partial-utf8", "very-long"}),
        ("bert-base-uncased", {"lossy", "digits", "unreachable"}),
        ("t5", {"lossy", "digits", "unreachable"}),
        ("mistral", set()),
    ],
)
def test_published_tokenizers_have_their_known_findings_and_no_error(real_tokenizer, name, checks):
    rows = found(real_tokenizer(name))
    assert set(rows) == checks
    assert "error" not in [row.severity for row in rows.values()]
