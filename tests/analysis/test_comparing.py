import csv
import io
import json
from html.parser import HTMLParser

import numpy as np
import pytest

import tokstudio
from tests.support.texts import CORPUS, PROSE, TRICKY
from tokstudio.analysis import tables
from tokstudio.analysis.comparing import comparing, comparison_summary, renyi_efficiency
from tokstudio.analysis.languages import BUNDLED, bundled_passage, find_english_file, premiums
from tokstudio.analysis.report import reporting
from tokstudio.analysis.token_statistics import stream_tokens
from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.sources import Texts
from tokstudio.tokenizer.fidelity import characters_lost
from tokstudio.tokenizer.tokenizer import EncodeOptions
from tokstudio.trainers import ALGORITHMS
from tokstudio.utils.progress import finish

pytestmark = pytest.mark.filterwarnings("ignore:Training stopped")
SENTENCE = "这是一段关于大语言模型的中文文本"


def rows_on(text, **named):
    return finish(comparing(list(named.items()), Corpus.of([text])))


def test_every_measure_equals_its_value_worked_out_by_hand():
    # The tokens are ab, the space, ab, the space, and the six bytes of 北京, no two of them alike.
    (row,) = tokstudio.compare([tokstudio.train("ab\nab", merges=1)], "ab ab 北京")
    assert row == {
        "name": "<byte-bpe tokenizer of 257 pieces>",
        "tokens": 10,
        "bytes_per_token": 12 / 10,
        "characters_lost": 0,
        "characters_per_token": 8 / 10,
        "unknown_tokens": 0,
        "fertility": 10 / 3,
        "split_characters": 2 / 8,
        "vocabulary_used": 8 / 257,
        "renyi_efficiency": pytest.approx(np.log(2 * 0.2**2.5 + 6 * 0.1**2.5) / -1.5 / np.log(8)),
        "vocab_size": 257,
        "exact": True,
        "best": True,
        "problem": None,
    }
    assert row.tokens == 10


def test_renyi_efficiency_equals_the_published_example():
    text = "pick @@ed pick @@l @@ed pick @@les"
    (row,) = tokstudio.compare([tokstudio.train(text, "word")], text)
    assert row.renyi_efficiency == pytest.approx(0.8265064834, abs=1e-10)
    assert renyi_efficiency(np.array([0, 5])) is None


def test_a_tokenizer_that_loses_text_is_never_best(real_tokenizer):
    rows = rows_on(SENTENCE, T5=real_tokenizer("t5"), GPT4=real_tokenizer("cl100k"))
    assert [(row.tokens, row.best) for row in rows] == [(2, False), (16, True)]
    assert str(comparison_summary(rows)) == "Best: GPT4. T5 has fewer tokens, but it loses text."
    assert not rows_on(SENTENCE, T5=real_tokenizer("t5"))[0].best


def test_an_exact_tokenizer_beats_one_that_only_loses_nothing():
    words, letters = (tokstudio.train("low  lower", name) for name in ("word", "character"))
    rows = rows_on("low  lower", words=words, letters=letters)
    assert [row.best for row in rows] == [False, True]
    assert "does not give the text back exactly" in str(comparison_summary(rows))
    assert rows_on("low  lower", words=words)[0].best


def test_an_empty_text_gives_dashes():
    rows = rows_on("", mine=tokstudio.train("abc"))
    assert tables.cells(rows)[1] == ["mine", "", *["–"] * 10, "256"]
    assert comparison_summary(rows) is None


def test_compression_over_several_texts_is_a_ratio_of_totals():
    (row,) = tokstudio.compare([tokstudio.train("aaaa aaaa", "word")], ["aaaa", "b b b"])
    assert (row.tokens, row.bytes_per_token, row.unknown_tokens, row.characters_lost) == (4, 9 / 4, 3, 3)


@pytest.mark.parametrize("name", [*ALGORITHMS, "cl100k", "mistral", "bert-base-uncased"])
def test_a_text_streamed_in_windows_gives_the_tokens_of_the_whole(name, real_tokenizer, monkeypatch):
    tokenizer = tokstudio.train(CORPUS, name, 700) if name in ALGORITHMS else real_tokenizer(name)
    text = (TRICKY + PROSE * 20) * 12 + " " * 20_000 + "end"
    monkeypatch.setattr("tokstudio.analysis.token_statistics.WINDOW", 10_000)
    monkeypatch.setattr("tokstudio.corpus.sources.CHUNK_SIZE", 3001)
    parts = []
    work = stream_tokens(
        tokenizer, Corpus((Texts((text,)),)), EncodeOptions(), lambda _, new, times: parts.append(new)
    )
    finish(work)
    whole = tokenizer.encode(text)
    assert len(parts) > 3
    assert [token for part in parts for token in part.ids] == whole.ids
    assert sum(map(characters_lost, parts)) == characters_lost(whole)


def test_names_stay_text_in_every_table():
    rows = rows_on("ab", **{"=1+1|<b>": tokstudio.train("abc")})
    assert list(csv.reader(io.StringIO(tables.as_csv(rows))))[1][:2] == ["'=1+1|<b>", "2"]
    assert json.loads(tables.as_json(rows))[0]["name"] == "=1+1|<b>"
    assert "| =1+1\\|\\<b\\> | ★ | Exact | 2 |" in tables.as_markdown(rows)


def test_the_report_is_self_contained_and_shows_markup_as_typed():
    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            tags.append(tag)
            links.extend(name for name, _ in attributes if name in ("src", "href"))

        def handle_data(self, data):
            texts.append(data)

    tags, links, texts = [], [], []
    text, name = "<script>x</script>&amp;", "<img src=x>"
    named = [(name, tokstudio.train(PROSE))]
    Reader().feed(finish(reporting(named, rows_on(text, **dict(named)), "<u>", text.encode(), False)))
    assert (links, {"script", "img", "u"} & set(tags), tags.count("svg")) == ([], set(), 3)
    assert text in "".join(texts)
    assert name in texts


def test_a_premium_is_tokens_over_those_of_the_english():
    files = {language: bundled_passage(language) for language in BUNDLED}
    found = finish(premiums([tokstudio.train("x", merges=0)], files))
    for language, path in files.items():
        assert found[language][0].ratio == path.stat().st_size / files["en"].stat().st_size
    assert find_english_file([files["zh"], files["zh"].with_name("french.txt"), files["en"]]) == files["en"]
