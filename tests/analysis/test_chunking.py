import itertools
import json
import random

import pytest
import regex

import tokstudio
from tests.support.recipes import SPECIALS, Setup, trained
from tests.support.texts import PROSE, mixed_text
from tokstudio.analysis.text.chunking import ChunkSize, chunking
from tokstudio.analysis.text.text_ends import End, ends_in
from tokstudio.cli.app import run
from tokstudio.tokenizer.tokenizer import EncodeOptions, Tokenizer
from tokstudio.utils.progress import finish

KINDS = ["byte-bpe", "wordpiece", "sentencepiece-bpe", "unigram"]
GAPS = [" "] * 12 + [". ", ". ", "? ", "。", "，", "\n", "\r\n", ".\n", "\n\n", ".\r\n\r\n", ""]


@pytest.fixture(scope="module")
def by_byte():
    return tokstudio.train(["low"], merges=0)


def prose(seed):
    draws, words = random.Random(seed), [*PROSE.split(), "分词器", "模型", "👍🏽"]
    return "".join(draws.choice(words) + draws.choice(GAPS) for _ in range(40))


def literal_chunks(tokenizer, text, most):
    """Counts the part up to every end of every kind."""
    parts = []
    while text and tokenizer.count(text) > most:
        fitting = (
            [
                end
                for end in ends_in(text, kind)
                if (kind >= End.GRAPHEME or text[end:].strip()) and tokenizer.count(text[:end]) <= most
            ]
            for kind in End
        )
        end = max(next(filter(None, fitting)))
        parts, text = [*parts, text[:end]], text[end:]
    return parts + [text] * bool(text)


@pytest.mark.parametrize("kind", KINDS)
def test_parts_equal_those_of_counting_up_to_every_end(kind):
    tokenizer = trained(Setup(kind))
    for seed, most in enumerate((14, 20, 33, 60)):
        assert tokstudio.chunk(tokenizer, prose(seed), most) == literal_chunks(tokenizer, prose(seed), most)


@pytest.mark.parametrize("kind", KINDS)
def test_parts_of_any_text_fit_cover_it_and_overlap_no_more_than_asked(kind):
    tokenizer = trained(Setup(kind))
    for seed in range(9):
        text, most = mixed_text(seed), 24 + 3 * seed
        overlap = (0, 6, most - 1)[seed % 3]
        parts = finish(chunking(tokenizer, text, ChunkSize(most, overlap), EncodeOptions()))
        assert all(tokenizer.count(text[start:end]) == tokens <= most for start, end, tokens in parts)
        assert not text or (parts[0].start, parts[-1].end) == (0, len(text))
        for one, other in itertools.pairwise(parts):
            assert one.start < other.start <= one.end < other.end
            assert tokenizer.count(text[other.start : one.end]) <= overlap
            assert overlap or other.start == one.end


@pytest.mark.parametrize(
    ("most", "parts"),
    [
        (20, ["One. Two.\n\n", "Three. Four five."]),
        (22, ["One. Two.\r\n \r\n", "  Three. Four five."]),
        (9, ["One. Two.", "\n\nThree."]),
        (23, ["One is. ", "Dr. J. Doe paid 3.50 ", "for it."]),
        (25, ['He said "Go." ', "A line that\r\nwraps here."]),
        (16, ["x = f(1)\n", "y = g(2, 3)\n"]),
        (45, ["他说：“你好。”", "我们明天去北京大学。"]),
        (36, ["你好。再见。\n", "好的。我们明天去北京。"]),
        (24, ["如果下雨，", "我们就不去了。"]),
        (15, ["我们明天", "学习知识。"]),
        (7, ["aaaa ", "bbbbbb\n"]),
        (12, ["🇨🇳", "🇫🇷", "👍🏽", "👍🏽"]),
        (4, ["e\u0301", "e\u0301"]),
        (4, ["👍", "🏽"]),
        (3, ["ab", "\r\n"]),
        (9, ["a ", "bbb\xa0ccc"]),
        (9, ["bbbb\xa0", "cccccc"]),
        (5, []),
    ],
)
def test_a_part_ends_at_the_best_kind_of_end(by_byte, most, parts):
    assert tokstudio.chunk(by_byte, "".join(parts), most) == parts


def test_an_overlap_is_whole_words_and_gives_way_to_a_long_word(by_byte):
    assert tokstudio.chunk(by_byte, "aa bb cc dd ee ffffffff", 9, 4) == [
        "aa bb cc ",
        "cc dd ee ",
        "ffffffff",
    ]
    assert tokstudio.chunk(by_byte, "abcdefgh", 4, 2) == ["abcd", "cdef", "efgh"]


@pytest.mark.parametrize("kind", KINDS[:3])
@pytest.mark.parametrize("unit", ["a", " ", "分词", "low. ", "a," * 5 + "b" * 500])
def test_the_text_is_encoded_a_bounded_number_of_times(kind, unit, monkeypatch):
    def noting(method):
        return lambda self, text, options: sizes.append(len(text)) or method(self, text, options)

    tokenizer, sizes, text = trained(Setup(kind)), [], unit * (10_000 // len(unit))
    for name in ("counting", "tokenize"):
        monkeypatch.setattr(Tokenizer, name, noting(getattr(Tokenizer, name)))
    assert "".join(tokstudio.chunk(tokenizer, text, 200)) == text
    assert sum(sizes) < 20 * len(text.encode())


def test_bos_and_eos_count_on_request():
    tokenizer = trained(Setup("wordpiece").with_options(special_tokens=SPECIALS))
    parts = tokstudio.chunk(tokenizer, regex.sub(r"\W+", " ", PROSE), 12, add_special=True)
    assert max(len(tokenizer.encode(part, add_special=True)) for part in parts) == 12
    assert max(map(tokenizer.count, parts)) == 10
    with pytest.raises(tokstudio.TokstudioError, match="at least 3 tokens"):
        tokstudio.chunk(tokenizer, PROSE, 2, add_special=True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("ab你", 2), "“你” at index 2 takes 3 tokens"),
        (("a", 0), "from 1 up, not 0"),
        (("a", 2.5), "from 1 up, not 2.5"),
        (("a", 4, 4), "from 0 to 3, not 4"),
        (("a", 4, -1), "from 0 to 3, not -1"),
        ((b"a", 4), "not bytes"),
    ],
)
def test_what_cannot_be_split_is_explained(by_byte, arguments, message):
    with pytest.raises(tokstudio.TokstudioError, match=message):
        tokstudio.chunk(by_byte, *arguments)


def test_the_command_prints_a_line_for_each_part(by_byte, tmp_path, capsys):
    def printed(content, *flags):
        (tmp_path / "text").write_bytes(content.encode())
        assert run(["chunk", model, str(tmp_path / "text"), "--max-tokens", "12", *flags]) == 0
        return list(map(json.loads, capsys.readouterr().out.splitlines()))

    tokstudio.export(by_byte, model := str(tmp_path / "model.json"))
    assert printed("你好。\r\nA\u2028b.") == [
        {"text": "你好。\r\n", "tokens": 11, "start": 0, "end": 5},
        {"text": "A\u2028b.", "tokens": 6, "start": 5, "end": 9},
    ]
    records = printed('{"body": "a"}\n{"body": "Two parts. Of it."}\n', "--field", "body")
    assert [(each["document"], each["text"]) for each in records] == [
        (0, "a"),
        (1, "Two parts. "),
        (1, "Of it."),
    ]
