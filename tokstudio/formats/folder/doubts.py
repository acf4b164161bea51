"""Warnings of what a tokenizer's files leave open. A project stores each by its key."""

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
}


def doubt(key: str, name: str) -> Message:
    return Message(DOUBTS[key], name=name)


def key_of(warning: Message) -> str:
    return next(key for key, template in DOUBTS.items() if template == warning.template)
