import functools
import itertools
import json
from collections import Counter

import pytest
import tiktoken

import tokstudio
from tests.reference.splitting import GPT4, split
from tests.support.libraries import ranks_in
from tests.support.texts import CORPUS, PROSE, TRICKY
from tokstudio.adapt.extending import extending
from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.samples import SAMPLES
from tokstudio.explain.replay import replay_of
from tokstudio.formats import own_format
from tokstudio.utils.progress import finish

pytestmark = pytest.mark.filterwarnings("ignore:Training stopped")
CHINESE, ENGLISH = SAMPLES["chinese"].read()[:9000] * 2 + PROSE * 3, SAMPLES["english"].read()[:30_000]


@pytest.fixture(scope="module")
def base_named(real_tokenizer):
    @functools.cache
    def base(name):
        algorithm = name.removeprefix("own ")
        if algorithm == name:
            return real_tokenizer(name)
        return tokstudio.train([ENGLISH, *CORPUS], algorithm, 1200, special_tokens=["<s>", "</s>"])

    return base


@pytest.mark.parametrize(
    "name", ["mistral", "cl100k", "llama3", "qwen", "gpt-2", "own byte-bpe", "own sentencepiece-bpe"]
)
def test_an_extension_keeps_old_ids_and_saves_what_it_says(name, base_named, tmp_path):
    base = base_named(name)
    extension = finish(extending(base, Corpus.of([CHINESE]), 300))
    extended, size = finish(extension.at_size(base.vocab_size + 300)), base.vocab_size
    assert extended.vocab_size == size + 300
    assert extended.vocabulary.pieces[:size] == base.vocabulary.pieces
    assert extended.vocabulary.special_ids == base.vocabulary.special_ids
    assert extended.spec.post_processor == base.spec.post_processor
    assert len(base.encode(CHINESE)) == extension.base_tokens
    assert len(extended.encode(CHINESE)) == extension.base_tokens - extension.savings().y[300]
    assert len(extended.encode(ENGLISH)) <= len(base.encode(ENGLISH))
    assert extended.decode(extended.encode(TRICKY).ids) == base.decode(base.encode(TRICKY).ids)

    model = extended.spec.model
    for piece in extended.vocabulary.pieces[size:]:
        symbols = model.initial_symbols(piece)
        list(model.merge_steps(symbols))
        assert symbols == [piece]

    files = tokstudio.export(extended, tmp_path / "out", own_format(extended.spec).name).files
    new_ids = json.loads(files[-1].read_bytes())["new_ids"]
    spelled_out = [old for new in extended.encode(CHINESE).ids for old in new_ids.get(str(new), [new])]
    assert (len(new_ids), spelled_out) == (300, base.encode(CHINESE).ids)
    assert finish(replay_of(extension.history, size + 10**6).frame(5)).candidates[0].is_chosen


def test_new_pieces_keep_to_the_rules_of_sentencepiece(base_named):
    base = base_named("mistral")
    with pytest.warns(UserWarning, match="yields only"):
        extended = tokstudio.extend(base, ["鑫鑫abc鑫 2024 2024 \n\n   鑫鑫"] * 9, add=50)
    assert extended.vocabulary.pieces[base.vocab_size :] == ("鑫", "鑫鑫", "▁鑫鑫")


def test_a_split_that_only_the_library_knows_is_followed(tmp_path):
    tokstudio.export(tokstudio.train(["x"], merges=0), path := tmp_path / "base.json")
    description = json.loads(path.read_bytes())
    description["pre_tokenizer"]["pretokenizers"].insert(0, {"type": "Digits", "individual_digits": True})
    path.write_text(json.dumps(description))
    with pytest.warns(UserWarning, match="only 1 new"):
        assert tokstudio.extend(tokstudio.load(path), ["12éé12", "12"], add=9).vocabulary.pieces[256:] == (
            "Ã©",
        )


@pytest.mark.parametrize(
    ("name", "size"),
    [("mistral", 4500), ("gpt-2", 1500), ("bert-base-uncased", 3000), ("t5", 1500), ("t5-spiece", 1500),
     *((f"own {name}", 800) for name in ("byte-bpe", "bpe", "wordpiece", "unigram", "sentencepiece-bpe"))],
)  # fmt: skip
def test_a_shrunk_tokenizer_keeps_what_the_corpus_needs(name, size, base_named, tmp_path):
    base, corpus = base_named(name), "The function returns the value of this object.\n"
    small = tokstudio.shrink(base, [corpus], size)
    assert small.vocab_size == size
    assert small.encode(corpus, add_special=True).pieces == base.encode(corpus, add_special=True).pieces
    assert set(small.vocabulary.special_ids) == set(base.vocabulary.special_ids)
    before, after = tokstudio.compare([base, small], [PROSE])
    assert (after.exact, after.characters_lost) == (before.exact, before.characters_lost)
    files = tokstudio.export(small, tmp_path / "out", own_format(small.spec).name).files
    id_map = json.loads(files[-1].read_bytes())["id_map"]
    assert {new: base.vocabulary.pieces[int(old)] for old, new in id_map.items()} == dict(
        enumerate(small.vocabulary.pieces)
    )


def test_ranks_are_shrunk_with_whatever_a_kept_merge_is_built_from(tmp_path):
    base = tokstudio.train({"abcd": 9, "xy": 20, "pq": 3}, merges=5, special_tokens=["<|end|>"])
    tokstudio.export(base, tmp_path / "base.tiktoken")
    small = tokstudio.shrink(tokstudio.load(tmp_path / "base.tiktoken"), {"abcd": 9, "pq": 2, "xy": 1}, 261)
    assert small.vocabulary.pieces[256:] == ("ab", "abc", "abcd", "pq", "<|end|>")
    assert small.encode("abcd<|end|>", special=True).ids == [258, 260]


@pytest.mark.parametrize(
    ("adapt", "name", "amount", "message"),
    [
        (tokstudio.extend, "bert-base-uncased", 5, "Only byte-level BPE"),
        (tokstudio.extend, "t5-spiece", 5, "Only byte-level BPE"),
        (tokstudio.extend, "own byte-bpe", -1, "positive whole number"),
        (tokstudio.shrink, "own word", 5, "no smaller pieces"),
        (tokstudio.shrink, "own byte-bpe", 5, "smallest size that works is 258"),
        (tokstudio.shrink, "own byte-bpe", 90_000, "has only"),
    ],
)
def test_what_cannot_be_adapted_says_why(adapt, name, amount, message, base_named):
    with pytest.raises(tokstudio.TokstudioError, match=message):
        adapt(base_named(name), [PROSE], amount)


def test_the_added_merges_are_those_of_a_literal_continued_bpe(real_file, real_tokenizer):
    base, text = real_tokenizer("cl100k"), CHINESE[:3000] * 2 + PROSE * 3
    library = tiktoken.Encoding(
        "", pat_str=GPT4, mergeable_ranks=ranks_in(real_file("cl100k")), special_tokens={}
    )
    counts = Counter(split(text, "gpt-4"))
    words = [library.decode_tokens_bytes(library.encode_ordinary(word)) for word in counts]
    expected = []
    while len(expected) < 60:
        pairs = Counter()
        for symbols, count in zip(words, counts.values(), strict=True):
            for pair in itertools.pairwise(symbols):
                pairs[pair] += count
        left, right = max(pairs, key=pairs.get)  # Among equals, the one that occurs first.
        expected.append(left + right)
        for symbols in words:
            for index in range(len(symbols)):
                if symbols[index : index + 2] == [left, right]:
                    symbols[index : index + 2] = [left + right]
    extended = tokstudio.extend(base, [text], add=60)
    assert list(map(extended.vocabulary.bytes_of, range(base.vocab_size, extended.vocab_size))) == expected


def test_training_and_then_extending_equals_training_further():
    extended = tokstudio.extend(
        tokstudio.train([ENGLISH, CHINESE], "byte-bpe", 1000), [ENGLISH, CHINESE], 500
    )
    further = tokstudio.train([ENGLISH, CHINESE], "byte-bpe", 1500)
    assert extended.vocabulary.pieces == further.vocabulary.pieces
    assert extended.encode(PROSE + CHINESE).ids == further.encode(PROSE + CHINESE).ids
