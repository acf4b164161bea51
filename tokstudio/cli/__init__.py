"""The command line. Results go to standard output, progress and errors to standard error."""

INTERRUPTED = 130
"""The exit status after Ctrl-C."""

COMMANDS = {
    "train": "Train a tokenizer on a corpus, and export it.",
    "encode": "Show a text's tokens: in colour on a terminal, and as ids in a pipe or a file.",
    "count": "Count the tokens of files, folders or chat requests, and check them against a limit.",
    "compare": "Measure several tokenizers on one text.",
    "chunk": "Split a text into parts that fit a token limit, and print them as JSON Lines.",
    "advise": "Recommend a vocabulary size for a corpus.",
    "audit": "Check a vocabulary for faults. The exit status is 1 if one would break a model.",
    "convert": "Write a tokenizer in another format, or with other special tokens and settings.",
    "extend": "Add pieces to a BPE tokenizer so that a corpus takes fewer tokens, and export it.",
    "shrink": "Make a tokenizer smaller by dropping the pieces that a corpus needs least, and export it.",
    "tokenize": "Write a corpus's token ids as shards for training a model. Run it again to resume.",
    "sample": "Write the sample texts that the manual's examples use to a folder.",
    "doctor": "Print versions, folders, threads, fonts and the state of the kernel cache, for a bug report.",
}
"""Each has a module of its name, with a function `command` and an `EXAMPLE`. It is imported only to run."""
