"""Trains with the tokenizers library's parity-aware trainer."""

import json

from tokenizers import Regex, Tokenizer, models, pre_tokenizers, trainers


def library_merges(sources, dev, merges, pattern, min_frequency):
    """Each source and dev text is a list of documents."""
    tokenizer = Tokenizer(models.BPE())
    in_bytes = pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False)
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
        [pre_tokenizers.Split(Regex(pattern), "isolated"), in_bytes]
    )
    trainer = trainers.ParityBpeTrainer(
        num_merges=merges,
        min_frequency=min_frequency,
        initial_alphabet=in_bytes.alphabet(),
        show_progress=False,
    )
    trainer.train_from_iterator(tokenizer, train_iterators=sources, dev_iterators=dev)
    return [tuple(pair) for pair in json.loads(tokenizer.to_str())["model"]["merges"]]
