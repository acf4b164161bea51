"""The command line. Results go to standard output, progress and errors to standard error."""

INTERRUPTED = 130
"""The exit status after Ctrl-C."""

COMMANDS = {
    "train": "Train a tokenizer on a corpus, and export it.",
    "encode": "Encode a text: in colour on a terminal, and otherwise as ids.",
    "count": "Count the tokens of files, folders or chat requests, and check them against a limit.",
    "compare": "Measure several tokenizers on one text.",
    "chunk": "Split a text into parts of at most so many tokens, as JSON Lines.",
    "advise": "Recommend a vocabulary size, from text that is kept out of training.",
    "audit": "Check a vocabulary for faults, and fail if one would break a model.",
    "convert": "Write a tokenizer in another format, or with other special tokens and settings.",
    "extend": "Add the pieces that save most on a corpus to a BPE tokenizer, and export it.",
    "shrink": "Drop the pieces that a corpus needs least from a tokenizer, and export it.",
    "tokenize": "Write a corpus's token ids as shards for training a model, or resume doing so.",
    "sample": "Write the sample texts that the manual's examples use to a folder.",
    "doctor": "Print versions, folders, threads, fonts and the state of the kernel cache, for a bug report.",
}
"""Each is the function `command` of the module of its name, which is imported only to run it."""
