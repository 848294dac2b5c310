import json
from collections.abc import Collection, Mapping
from decimal import Decimal

from pydantic_core import to_jsonable_python


def encode(value: object) -> bytes:
    """A lone surrogate, as a badly decoded file leaves, is escaped: the server cleans it or names it."""
    text = json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"), default=_plain)
    return text.encode(errors="backslashreplace")


def _plain(value: object) -> object:
    if isinstance(value, Decimal):
        return float(value)  # As text it would match no filter on numbers.
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Collection) and not isinstance(value, bytes):
        return list(value)
    return to_jsonable_python(value)
