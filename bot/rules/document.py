"""The base of every value that is stored or exported."""

from typing import Self

from pydantic import BaseModel, ConfigDict


class Document(BaseModel):
    """Frozen, because the database notices a replaced document but not one changed in place."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: object) -> Self:
        """A copy with those fields changed."""
        if unknown := changes.keys() - vars(self).keys():
            raise TypeError(f"{type(self).__name__} has no field {', '.join(sorted(unknown))}")
        return self.model_copy(update=changes)
