"""What the lessons say in words, checked against the tokenizers that their steps train."""

import dataclasses
import functools
import math
import warnings

from tokstudio.explain.lessons import lessons
from tokstudio.explain.lessons.facts import Facts
from tokstudio.trainers.algorithm import Goal
from tokstudio.utils.progress import finish


def step_at(lesson, number):
    return lessons()[lesson - 1].steps[number - 1]


@functools.cache
def model(lesson, number, key):
    step = step_at(lesson, number)
    return finish(step.panels[key].recipe.run(step.training_corpus))


def facts(lesson, number, key):
    step = step_at(lesson, number)
    return Facts(model(lesson, number, key), step.panels[key], step.text)


def encoded(lesson, number, key):
    return model(lesson, number, key).encode(step_at(lesson, number).text)


def decoded(lesson, number, key):
    return model(lesson, number, key).decode(encoded(lesson, number, key).ids)


def printed(lesson, capsys):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        exec(lessons()[lesson - 1].steps[-1].python, {})
    return capsys.readouterr().out.splitlines()


def test_why_tokenize(capsys):
    letters, words, parts = (facts(1, 3, key) for key in ("letters", "words", "parts"))
    assert letters.tokens == letters.characters > parts.tokens > words.tokens
    assert letters.vocab_size < parts.vocab_size < words.vocab_size
    assert (words.unknown_tokens, words.characters_lost) == (1, len("unassignable"))
    assert parts.exact and " | " in parts.segmentation["unassignable"]
    assert letters.balance > parts.balance > words.balance
    _, by_words, by_parts = printed(1, capsys)
    assert "[UNK]" in by_words and "[UNK]" not in by_parts and "Ġfunction" in by_parts


def test_bpe(capsys):
    unlimited = step_at(2, 2).panels["bpe"].recipe
    unlimited = dataclasses.replace(unlimited, goal=Goal(100))
    assert finish(unlimited.run(step_at(2, 2).training_corpus)).merges == model(2, 2, "bpe").merges
    assert (facts(2, 3, "bpe").step[1].name, facts(2, 3, "bpe").step[1].amount) == ("e + s", 6 + 3)
    assert facts(2, 4, "bpe").step[8].name == "new + est</w>"
    marked, plain, text = encoded(2, 6, "bpe"), encoded(2, 6, "plain"), step_at(2, 6).text
    assert (marked.pieces[1:3], plain.pieces[1:3]) == (["est</w>", "est"], ["est", "est"])
    assert " " in decoded(2, 6, "bpe") and " " not in decoded(2, 6, "plain")
    for each in (marked, plain):
        spans = [span for span, piece in zip(each.spans, each.pieces, strict=True) if piece == "[UNK]"]
        assert [text[start:end] for start, end in spans] == ["m", "a"]
    assert printed(2, capsys) == [str(model(2, 5, "bpe").merges), "['low', 'est</w>']"]


def test_byte_level_bpe(capsys):
    assert facts(3, 1, "characters").characters_lost == 1 and facts(3, 1, "bytes").exact
    assert facts(3, 2, "bytes").tokens == 3 * facts(3, 2, "bytes").characters
    assert (facts(3, 3, "bytes").step[1].name, facts(3, 3, "bytes").pieces) == ("‹e4› + ‹bd›", "你好世界")
    unseen = facts(3, 4, "bytes")
    assert unseen.exact and unseen.tokens > unseen.characters
    assert facts(3, 5, "bytes").spelled == "the | Ġname | , | Ġthe | Ġvalue"
    assert printed(3, capsys) == [str(unseen.tokens), step_at(3, 4).text]


def test_wordpiece(capsys):
    assert facts(4, 1, "piece").segmentation["lowest"] == "lowe | ##s | ##t"
    first = [facts(4, number, key).step[1].name for number, key in ((2, "bpe"), (2, "ratio"), (3, "piece"))]
    assert first == ["u + g", "##g + ##s", "##u + ##g"]
    assert facts(4, 4, "ratio").segmentation["bugs"] == "b | ##u | ##gs"
    assert [facts(4, 5, key).segmentation["mug"] for key in ("piece", "bpe")] == [
        "[UNK]",
        "[UNK] | ug | </w>",
    ]
    assert printed(4, capsys) == [str(encoded(4, 4, key).pieces) for key in ("ratio", "piece")]


def test_unigram(capsys):
    start = facts(5, 1, "unigram")
    assert start.step[0].of["hug"].formula == "15 / 210"
    for word in ("pug", "pun", "bun", "hugs"):
        best, second = model(5, 1, "unigram").nbest(word, 2)
        assert math.isclose(best.log_probability, second.log_probability), word
    assert start.segmentation["pug"] == "p | ug"
    assert start.step[0].of["pu"].score == 0 < start.step[0].of["hug"].score
    pruned = facts(5, 5, "unigram")
    assert pruned.step[1].score == 0 and pruned.step[1].total < pruned.step[0].total
    assert pruned.unknown_tokens == 0
    lines = printed(5, capsys)
    assert lines[0] == f"['un', 'hug'] {start.probability['unhug']}"
    assert lines[-1] == str(encoded(5, 5, "unigram").pieces)


def test_sentencepiece(capsys):
    assert "".join(encoded(6, 1, "marked").pieces) == "▁the▁▁value,▁the▁name"
    assert (decoded(6, 1, "marked"), decoded(6, 1, "piece")) == (step_at(6, 2).text, "the value , the name")
    whole = model(6, 3, "unigram")
    assert {"▁我", "▁我爱", "学习", "北京", "▁我爱学", "▁我爱北"} <= set(whole.vocabulary.pieces)
    assert not any("\n" in piece or "1" in piece for piece in whole.vocabulary.pieces)
    best, second = whole.nbest(step_at(6, 4).text, 2)
    assert math.isclose(best.log_probability, second.log_probability)
    assert encoded(6, 4, "unigram").pieces == ["▁", "我爱学习"]
    assert encoded(6, 5, "unigram").pieces == ["▁我爱", "学习"]
    assert printed(6, capsys) == ["['▁我爱', '学习']", "我爱学习"]


def test_parity_bpe(capsys):
    english, thai = step_at(9, 1).text.splitlines()
    plain, fair = model(9, 1, "plain"), model(9, 2, "fair")
    assert plain.vocab_size == fair.vocab_size
    assert plain.count(thai) > 2 * plain.count(english)
    assert abs(fair.count(thai) - fair.count(english)) <= 2
    assert printed(9, capsys) == ["[('a', 'b')]", "[('y', 'z')]"]


def test_choosing(capsys):
    english, chinese, mixed = (facts(7, number, "bytes") for number in (2, 3, 4))
    assert chinese.tokens == chinese.text_bytes > 2 * max(english.tokens, mixed.tokens)
    assert english.vocab_size == mixed.vocab_size
    in_english, in_chinese = (int(line.split()[0]) for line in printed(7, capsys))
    assert in_english < in_chinese == chinese.tokens


def test_super_bpe(capsys):
    assert facts(8, 1, "super").tokens < facts(8, 1, "bytes").tokens
    history = model(8, 2, "super").history
    assert history.transition - history.smallest == 1544
    assert len(history.model_at(history.largest).vocabulary.bytes_of(history.transition).split()) == 2
    assert printed(8, capsys) == ["['byĠtheĠway']"]
