from typing import Any, Self

from django.db import models


class TrackedModel(models.Model):
    """A row that knows which of its fields were assigned since it was read or written."""

    _stored: dict[str, Any]

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        self.mark_stored()

    @classmethod
    def from_db(cls, *args: Any, **kwargs: Any) -> Self:
        row = super().from_db(*args, **kwargs)
        row.mark_stored()
        return row

    def mark_stored(self) -> None:
        self._stored = {name: value for name, value in vars(self).items() if name[0] != "_"}

    def changed_fields(self) -> tuple[str, ...]:
        """A list inside a JSON field counts only when it is replaced, so never edit one."""
        current = vars(self)
        if self._stored.items() <= current.items():  # The usual case, settled without a loop.
            return ()
        return tuple([name for name, value in self._stored.items() if current[name] is not value])
