import pytest

import tokstudio
from tokstudio.trainers.alphabet import character_counts


@pytest.mark.parametrize("code", [0x7A, 0xFFFF, 0x10000, 0x3FFFF, 0x40000, 0xFFFFF, 0x100000, 0x10FFFF])
def test_the_highest_character_of_a_corpus_is_counted(code):
    character = chr(code)
    model = tokstudio.train({f"{character}a{character}{character}": 3}, "byte-bpe", merges=0, split=".+")
    assert character_counts(model.corpus_words)[:, code].tolist() == [3, 6]
