"""A user's choices for a tokenizer that is about to be exported."""

import dataclasses
from dataclasses import dataclass, field
from typing import Any

from tokstudio.tokenizer.chat.chatml import CHATML_END, CHATML_TEMPLATE, CHATML_TOKENS
from tokstudio.tokenizer.tokenizer import Tokenizer


@dataclass(frozen=True)
class Completion:
    """Plain data that a project can store. Each default leaves the tokenizer's own value as it is."""

    roles: dict[str, str | None] = field(default_factory=dict)
    """Such as {"eos_token": "<|im_end|>"}. None unsets a role."""
    add_bos: bool | None = None
    add_eos: bool | None = None
    chat_template: str | None = None
    """Jinja. An empty one removes the tokenizer's."""
    model_max_length: int | None = None
    """0 removes the tokenizer's."""
    special_tokens: tuple[str, ...] = ()
    reserved: int = 0
    multiple_of: int = 1

    def with_chatml(self) -> "Completion":
        """With ChatML's template and tokens. The end of a turn is the EOS, unless one is already chosen."""
        return dataclasses.replace(
            self,
            roles={"eos_token": CHATML_END, **self.roles},
            chat_template=CHATML_TEMPLATE,
            special_tokens=tuple(dict.fromkeys((*self.special_tokens, *CHATML_TOKENS))),
        )

    def apply(self, tokenizer: Tokenizer) -> Tokenizer:
        """Raises TokstudioError for a wrong value, such as a role whose token is not a special one."""
        tokenizer = tokenizer.with_special_tokens(self.special_tokens, self.reserved, self.multiple_of)
        changes: dict[str, Any] = dict(self.roles)
        for name in ("add_bos", "add_eos", "chat_template", "model_max_length"):
            if (value := getattr(self, name)) is not None:
                changes[name] = value if isinstance(value, bool) else value or None
        return tokenizer.with_config(**changes) if changes else tokenizer
