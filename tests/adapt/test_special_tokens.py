import tokstudio


def test_extending_learns_nothing_from_the_bases_special_tokens():
    base = tokstudio.train(["ab ab ab"], "byte-bpe", 258, special_tokens=["<|endoftext|>"])
    parted, apart = (
        tokstudio.extend(base, corpus, add=3) for corpus in (["wxyz<|endoftext|>" * 9], ["wxyz"] * 9)
    )
    assert parted.vocabulary.pieces == apart.vocabulary.pieces
    assert parted.encode("wxyz").pieces == ["wxyz"]
