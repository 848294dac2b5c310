"""Turns a write into its message. The broker checks nothing, so this refuses what a worker would."""

import json
import re
from typing import Any

from lastro import _json
from lastro.errors import InvalidDocumentError
from lastro.writes import Document, Write

MAX_VERSION = 2**53 - 1
MAX_LIVE_BYTES = 32 << 10
MAX_CONTENT_BYTES = 8 << 20
MAX_MESSAGE_BYTES = 15 << 20
MAX_METADATA_BYTES = 64 << 10
MAX_METADATA_DEPTH = 16
MAX_TITLE_BYTES = 16 << 10
MAX_GROUPS = 1_000
MAX_NAME_BYTES = {"tenant": 256, "id": 1_024, "source": 256, "groups": 256, "url": 8 << 10}
PATTERNS = {
    "collection": r"[A-Za-z0-9][A-Za-z0-9_.-]{0,62}",
    "language": r"[A-Za-z]{2,20}([-_][A-Za-z0-9]{1,8}){0,4}",
}


def encode(write: Write, envelope: dict[str, Any]) -> bytes:
    """The envelope has `collection`, `tenant`, `sent_at` and `write_id`."""
    message = {"schema": 1, **envelope, **write.to_json()}
    _check_names(message)
    version = write.version
    _require(
        version is None or (type(version) is int and 0 <= version <= MAX_VERSION),
        "version",
        f"be a whole number from 0 to {MAX_VERSION}",
    )
    if isinstance(write, Document):
        _check_content(write)
        if write.groups is not None:
            message["groups"] = _groups(write)
    body = _json.encode(message)
    _require(len(body) <= MAX_MESSAGE_BYTES, "text", f"fit in a message of {MAX_MESSAGE_BYTES} bytes")
    return body


def lane_of(write: Write, bulk: bool) -> str:
    return "bulk" if isinstance(write, Document) and (bulk or _content_size(write) > MAX_LIVE_BYTES) else "live"


def _check_names(message: dict[str, Any]) -> None:
    _require(message["tenant"] not in (None, "*"), "tenant", "name one tenant")
    for field in ("tenant", "id", "source"):
        if field in message:
            _check_name(field, message[field])
    if message.get("url"):
        _check_name("url", message["url"])
    for field, pattern in PATTERNS.items():
        _require(field not in message or re.fullmatch(pattern, message[field]), field, f"match {pattern}")


def _check_name(field: str, name: object) -> None:
    limit = MAX_NAME_BYTES[field]
    is_valid = isinstance(name, str) and 0 < _size(name) <= limit and not re.search("[\0\ud800-\udfff]", name)
    _require(is_valid, field, f"be a string of 1 to {limit} bytes, with no NUL or lone surrogate")


def _check_content(document: Document) -> None:
    _require((document.text is None) != (document.file is None), "text", 'be given, or else "file"')
    _require(document.text is None or isinstance(document.text, str), "text", "be a string")
    field = "text" if document.file is None else "file"
    _require(_content_size(document) <= MAX_CONTENT_BYTES, field, f"be at most {MAX_CONTENT_BYTES} bytes")
    _require(_size(document.title or "") <= MAX_TITLE_BYTES, "title", f"be at most {MAX_TITLE_BYTES} bytes")
    _require(document.deliver_by is None or document.deliver_by.tzinfo, "deliver_by", "have a time zone")
    metadata = _json.encode(dict(document.metadata or {}))
    _require(len(metadata) <= MAX_METADATA_BYTES, "metadata", f"be at most {MAX_METADATA_BYTES} bytes")
    _require(
        _depth(json.loads(metadata)) <= MAX_METADATA_DEPTH, "metadata", f"have at most {MAX_METADATA_DEPTH} levels"
    )


def _groups(document: Document) -> list[str]:
    groups = document.groups or ()
    _require(
        not isinstance(groups, str) and 0 < len(groups) <= MAX_GROUPS, "groups", f"be a list of 1 to {MAX_GROUPS} names"
    )
    for group in groups:
        _check_name("groups", group)
    return sorted(set(groups))


def _content_size(document: Document) -> int:
    return len(document.file or b"") + _size(document.text or "")


def _size(text: str) -> int:
    return len(text.encode(errors="surrogatepass"))


def _depth(value: object) -> int:
    if isinstance(value, dict):
        value = list(value.values())
    return 1 + max(map(_depth, value), default=0) if isinstance(value, list) else 0


def _require(holds: object, field: str, rule: str) -> None:
    if not holds:
        raise InvalidDocumentError(f'"{field}" must {rule}')
