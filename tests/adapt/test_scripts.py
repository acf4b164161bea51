"""Adapting by script, dropping the alphabet, and the tokens that must stay."""

import pytest

import tokstudio
from tests.support.texts import PROSE
from tokstudio.adapt.adaptation import AdaptationOptions
from tokstudio.adapt.extending import extending
from tokstudio.adapt.shrinking import shrinking
from tokstudio.cli.app import run
from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.samples import SAMPLES
from tokstudio.formats import own_format
from tokstudio.tokenizer.spec import ModelConfig
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.progress import finish

pytestmark = pytest.mark.filterwarnings("ignore:Training stopped", "ignore:The corpus yields")
ENGLISH, RUSSIAN = SAMPLES["english"].read()[:4000], "Съешь ещё этих мягких булок, да выпей чаю. " * 9
OTHER = "“Zyzzyva” — it’s 2024… ──── naïve · 😀🚀 привет " * 5
SAMPLES_BY_SCRIPT = {"Han": "分词器把句子切成小块。𠀀𠀀", "Thai": "ภาษาไทยง่าย", "Devanagari": "हिन्दी भाषा।"}


@pytest.mark.parametrize("algorithm", ["byte-bpe", "sentencepiece-bpe"])
@pytest.mark.parametrize("script", SAMPLES_BY_SCRIPT)
def test_text_in_other_scripts_keeps_its_ids(algorithm, script):
    base, wanted = tokstudio.train([ENGLISH], algorithm, 400), SAMPLES_BY_SCRIPT[script]
    corpus = Corpus.of([f"{wanted} {OTHER}{wanted}{ENGLISH}"] * 3)
    for scripts, is_same in ((script.upper(), True), (None, False)):
        extension = finish(extending(base, corpus, 200, AdaptationOptions.of(scripts)))
        extended = finish(extension.at_size(extension.smallest + 200))
        assert (extended.encode(OTHER + ENGLISH).ids == base.encode(OTHER + ENGLISH).ids) == is_same
        assert ("keeps its ids" in str(finish(extension.effects(extended, corpus))[0])) == is_same
        assert extended.count(wanted) < base.count(wanted) / 2


@pytest.mark.parametrize("scripts", ["Chinese", ["Latin", "Klingon"], ["Han}"], 5, [None]])
@pytest.mark.parametrize("adapt", [tokstudio.extend, tokstudio.shrink])
def test_an_unknown_script_is_refused(adapt, scripts):
    with pytest.raises(tokstudio.TokstudioError, match="is not a Unicode script"):
        adapt(tokstudio.train(["low"], merges=1), ["low"], 256, scripts=scripts)


@pytest.mark.parametrize("algorithm", ["bpe", "wordpiece", "unigram", "sentencepiece-bpe"])
@pytest.mark.parametrize("drop_alphabet", [False, True])
def test_only_characters_that_the_corpus_lacks_are_dropped(algorithm, drop_alphabet, tmp_path):
    base = tokstudio.train([ENGLISH, RUSSIAN, "Ø αβγ " * 9], algorithm, 600)
    text = "the function of α is the value"
    corpus = Corpus.of([text])
    plan = finish(shrinking(base, corpus, AdaptationOptions.of("latin", drop_alphabet)))
    small = finish(plan.at_size(plan.smallest))
    characters = set("".join(small.vocabulary.pieces))
    assert "α" in characters and not characters & set("βъ")
    assert ("Ø" in characters) != drop_alphabet
    assert small.decode(small.encode(text).ids) == base.decode(base.encode(text).ids)

    trade, kept = finish(plan.trade(small, corpus)), small.vocabulary.ordinary_ids
    assert (trade.base_tokens, trade.tokens) == (base.count(text), small.count(text))
    assert trade.unused_kept == len(
        kept.keys() - {small.vocabulary.pieces[i] for i in small.encode(text).ids}
    )
    assert trade.used_dropped == len({base.vocabulary.pieces[i] for i in base.encode(text).ids} - kept.keys())
    assert "ъ" in trade.lost_characters and "α" not in trade.lost_characters
    tokstudio.export(small, tmp_path / "out", own_format(small.spec).name)


def test_other_scripts_go_first_and_bytes_stay():
    base = tokstudio.train([ENGLISH, RUSSIAN * 9], "byte-bpe", 500)
    small = tokstudio.shrink(base, ["the"], 400, scripts=["Latin"], drop_alphabet=True)
    assert small.count("мягких") == 12 > tokstudio.shrink(base, ["the"], 400).count("мягких")
    assert small.decode(small.encode(OTHER).ids) == OTHER


@pytest.mark.parametrize("algorithm", ["byte-bpe", "sentencepiece-bpe", "unigram"])
def test_ordinary_tokens_that_the_template_names_stay(algorithm):
    base = tokstudio.train([ENGLISH, "Question Answer\nAnswer " * 50], algorithm, 600).with_config(
        chat_template="Question {{ messages[0].content + '\\nAnswer' }}"
    )
    plan = finish(shrinking(base, Corpus.of(["the"]), AdaptationOptions(drop_alphabet=True)))
    small, messages = finish(plan.at_size(plan.smallest)), [{"role": "user", "content": "t"}]
    assert small.vocab_size < 350
    before, after = (each.encode(each.encode_chat(messages).text).pieces for each in (base, small))
    assert (after[0], after[-1]) == (before[0], before[-1])


def test_an_ordinary_token_in_a_role_stays():
    base = tokstudio.train({"stop": 9, "the": 5}, merges=5)
    named = Tokenizer.of(base.spec.edited(config=ModelConfig(eos_token="stop")), "named")
    assert tokstudio.shrink(base, ["the"], 259).count("stop") > 1
    assert tokstudio.shrink(named, ["the"], 259).encode("stop").pieces == ["stop"]


def test_the_commands_take_the_options_and_print_the_effects(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    tokstudio.export(tokstudio.train([ENGLISH, RUSSIAN], "sentencepiece-bpe", 500), "base.model")
    (tmp_path / "corpus.txt").write_text(PROSE + "中文" * 9, encoding="utf-8")
    common = ["base.model", "corpus.txt", "-o", "out.model"]
    for flags, expected in (
        (["extend", "--add", "20"], "English text can now get ids that the model was not trained on"),
        (["extend", "--add", "20", "--scripts", "han"], "English text keeps its ids"),
        (
            ["shrink", "--vocab-size", "400", "--scripts", "Latin,Han", "--drop-alphabet"],
            "including Cyrillic",
        ),
    ):
        assert run([*flags, *common]) == 0
        assert expected in capsys.readouterr().err
