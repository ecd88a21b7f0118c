"""The base of every value that is stored or exported."""

from typing import Self

from pydantic import BaseModel, ConfigDict


class Document(BaseModel):
    """Frozen, because the database notices a replaced document but not one changed in place."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    def replace(self, **changes: object) -> Self:
        """Returns a copy with those fields changed. Pydantic checks each value's type, and converts none."""
        unknown = changes.keys() - type(self).model_fields.keys()
        if unknown:
            raise TypeError(f"{type(self).__name__} has no field {', '.join(sorted(unknown))}")
        return self.model_validate(dict(self) | changes, strict=True)
