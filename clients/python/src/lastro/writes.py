"""Writes, as both the API and the broker take them."""

import base64
from collections.abc import Collection, Mapping
from dataclasses import KW_ONLY, dataclass
from datetime import datetime
from typing import Any, TypedDict


class Fields(TypedDict, total=False):
    """All that a document may have beside its id and its content."""

    title: str | None
    url: str | None
    metadata: Mapping[str, Any] | None
    groups: Collection[str] | None
    language: str | None
    source: str | None
    version: int | None
    deliver_by: datetime | None


@dataclass(frozen=True, repr=False)
class Document:
    """Replaces the whole of an earlier version. It has a `text`, or a `file` of up to 8 MiB."""

    id: str
    text: str | None = None
    _: KW_ONLY
    file: bytes | None = None
    title: str | None = None
    url: str | None = None
    metadata: Mapping[str, Any] | None = None
    groups: Collection[str] | None = None
    language: str | None = None
    source: str | None = None
    version: int | None = None
    deliver_by: datetime | None = None

    def to_json(self) -> dict[str, Any]:
        file = None if self.file is None else base64.b64encode(self.file).decode()
        return given({**vars(self), "file": file})

    def __repr__(self) -> str:
        """Leaves the content out, since it may be personal and this may reach a log."""
        return f"Document({self.id!r})"


@dataclass(frozen=True)
class Deletion:
    """With a version, deletes that one and those below it. Without, it ends the document whatever its version."""

    id: str
    version: int | None = None

    def to_json(self) -> dict[str, Any]:
        return given({**vars(self), "delete": True})


Write = Document | Deletion


def given(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}
