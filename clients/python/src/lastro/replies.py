"""What the API returns. Fields that a newer server adds are ignored."""

from typing import Any
from uuid import UUID

from pydantic import BaseModel, ConfigDict


class Reply(BaseModel):
    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)


class Cause(Reply):
    code: str
    message: str


class Receipt(Reply):
    """`outcome` is queued, indexed, unchanged, stale, deleted or failed; in a batch also refused."""

    id: str | None
    outcome: str
    version: int | None = None
    write_id: UUID | None = None
    passages: int | None = None
    embedded: int | None = None
    reused: int | None = None
    tokens: int | None = None
    error: Cause | None = None
    warnings: list[Cause] = []
    retry_after: float | None = None


class Receipts(Reply):
    results: list[Receipt]


class TextRange(Reply):
    start: int
    end: int


class Hit(Reply):
    """A passage. `relevance` is from 0 to 1 and compares across searches; `score` only orders one search's hits."""

    document_id: str
    version: int
    title: str | None
    url: str | None
    text: str
    score: float
    relevance: float
    metadata: dict[str, Any]
    passage_id: int
    start: int
    end: int
    heading: str | None
    page: int | None
    highlights: list[TextRange] = []
    before: list[str] = []
    after: list[str] = []


class Usage(Reply):
    embedding_tokens: int
    input_tokens: int
    output_tokens: int
    cost: float


class SearchReply(Reply):
    """`degraded` names what the search had to do without, and `redacted` the personal data taken out of the query."""

    hits: list[Hit]
    degraded: list[str]
    redacted: list[str]
    usage: Usage
    trace_id: str


class Source(Hit):
    """A passage, with the number by which an answer cites it."""

    number: int


class Claim(Reply):
    text: str
    citations: list[int]
    supported: bool
    quote: str | None = None
    flaw: str | None = None


class ClaimEvent(Claim):
    """A verified claim of a streamed answer. If its `index` has come before, it replaces that claim and all after it."""

    index: int
    markdown: str


class Evidence(Reply):
    """The first event of a streamed answer."""

    evidence: list[Source]
    searched_for: str
    degraded: list[str]
    trace_id: str


class Answer(Reply):
    """`status` is answered, no_evidence, evidence_only or degraded. Only the first has an `answer`."""

    status: str
    answer: str | None
    message: str
    reason: str | None
    claims: list[Claim]
    citations: list[Source]
    evidence: list[Source]
    searched_for: str
    degraded: list[str]
    cache: str
    usage: Usage
    trace_id: str


class Verdict(Reply):
    supported: bool
    claims: list[Claim]
    usage: Usage
    trace_id: str
