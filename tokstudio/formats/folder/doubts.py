"""Warnings that a loaded tokenizer may not give the model's ids. A project stores each by its key."""

from tokstudio.utils.errors import Message, phrase

DOUBTS = {
    "class": phrase(
        "tokstudio does not know the rules that transformers has for {name}, and read the files without "
        "them. The ids may differ from the model's."
    ),
    "split": phrase(
        "Nothing says how text is split for {name}, so GPT-2's or BERT's rules were used. Put the model's "
        "tokenizer_config.json and config.json beside it."
    ),
    "id": phrase("The added token {name} does not get the id that the folder lists for it."),
    "language": phrase("The language {name} is left out of the tokens that start a text. Give its code."),
    "gguf-default": phrase(
        "This GGUF file does not say how text is split, so llama.cpp's pattern “{name}” was used. The ids "
        "are llama.cpp's, and may differ from the model's."
    ),
    "gguf-approximated": phrase(
        "llama.cpp only approximates the pattern {name}. The ids are llama.cpp's, and differ from the "
        "model's in text with combining marks, such as Hindi."
    ),
    "gguf-wordpiece": phrase(
        "This {name} vocabulary is run with BERT's normalizer. llama.cpp has its own, and gives other ids "
        "for Korean and for some combining marks."
    ),
}


def doubt(key: str, name: str) -> Message:
    return Message(DOUBTS[key], name=name)


def key_of(warning: Message) -> str:
    return next(key for key, template in DOUBTS.items() if template == warning.template)
