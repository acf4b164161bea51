"""Dataclasses that cache what they derive from their fields."""

import dataclasses
from typing import Any, cast


class Cached:
    """A pickle holds only the fields."""

    def __getstate__(self) -> dict[str, object]:
        return {field.name: getattr(self, field.name) for field in dataclasses.fields(cast(Any, self))}
