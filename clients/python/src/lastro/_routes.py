"""The API's routes, as operations."""

import re
import time
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Literal, TypedDict
from urllib.parse import quote
from uuid import UUID

import httpx

from lastro import _json
from lastro._batches import BatchSender
from lastro._calls import Call, Operation, RetryPolicy
from lastro.replies import Answer, Receipt, Receipts, SearchReply, Verdict
from lastro.writes import Deletion, Fields, Write, given

# Seconds, a timedelta, a text such as "30s", or True for as long as one request may wait.
Wait = float | timedelta | str | None

LONGEST_WAIT = 120
MAX_WRITE_IDS = 1_000


class SearchOptions(TypedDict, total=False):
    k: int | None
    mode: Literal["hybrid", "vector", "keyword"] | None
    filter: Mapping[str, Any] | None
    groups: Collection[str] | None
    collapse: Literal["document"] | None
    offset: int | None
    highlight: bool | None
    neighbours: int | None
    min_relevance: float | None


class Turn(TypedDict):
    role: Literal["user", "assistant"]
    content: str


class AnswerOptions(TypedDict, total=False):
    k: int | None
    filter: Mapping[str, Any] | None
    groups: Collection[str] | None
    history: Sequence[Turn] | None
    instructions: str | None


@dataclass(frozen=True)
class Routes:
    collection: str
    retries: RetryPolicy

    def upsert(self, id: str, text: str, fields: Fields, wait: Wait, bulk: bool) -> Operation[Receipt]:
        body = _json.encode(given({"text": text, **fields}))
        return self._write("PUT", f"documents/{segment(id)}", body, {"lane": "bulk" if bulk else None}, wait)

    def upload(self, id: str, file: bytes, fields: Fields, wait: Wait, bulk: bool) -> Operation[Receipt]:
        params = {name: _parameter(value) for name, value in given(fields).items()}
        return self._write("PUT", f"files/{segment(id)}", file, {**params, "lane": "bulk" if bulk else None}, wait)

    def delete(self, deletion: Deletion, wait: Wait) -> Operation[Receipt]:
        return self._write("DELETE", f"documents/{segment(deletion.id)}", b"", {"version": deletion.version}, wait)

    def write_all(self, writes: Iterable[Write], wait: Wait, patience: float) -> Operation[list[Receipt]]:
        seconds = _seconds(wait)
        receipts = yield from BatchSender(self._path("documents"), patience).send(writes)
        if seconds > 0:
            queued = [receipt.write_id for receipt in receipts if receipt.outcome == "queued" and receipt.write_id]
            known = yield from self.receipts(queued, seconds)
            by_write = {receipt.write_id: receipt for receipt in known}
            return [by_write.get(receipt.write_id, receipt) for receipt in receipts]
        return receipts

    def receipts(self, write_ids: Sequence[UUID], wait: Wait) -> Operation[list[Receipt]]:
        deadline = time.monotonic() + _seconds(wait)
        known: list[Receipt] = []
        for start in range(0, len(write_ids), MAX_WRITE_IDS):
            wanted = write_ids[start : start + MAX_WRITE_IDS]
            while True:
                seconds = min(max(0, deadline - time.monotonic()), LONGEST_WAIT)
                body = _json.encode({"write_ids": wanted})
                call = Call("POST", self._path("receipts"), body, _waiting(seconds), extra_time=seconds)
                reply = yield from self.retries.fetch(call, Receipts)
                if len(reply.results) == len(set(wanted)) or seconds < LONGEST_WAIT:
                    break
            known += reply.results
        return known

    def search(self, query: str, options: SearchOptions) -> Operation[SearchReply]:
        body = _json.encode(given({"query": query, **options}))
        return self.retries.fetch(Call("POST", self._path("search"), body), SearchReply)

    def ask(self, question: str, options: AnswerOptions) -> Operation[Answer]:
        return self.retries.fetch(self._question(question, options, streamed=False), Answer)

    def open_answer(self, question: str, options: AnswerOptions) -> Operation[httpx.Response]:
        return self.retries.send(self._question(question, options, streamed=True))

    def verify(self, answer: str, passages: Sequence[str], question: str | None) -> Operation[Verdict]:
        body = _json.encode(given({"answer": answer, "passages": passages, "question": question}))
        return self.retries.fetch(Call("POST", "/v1/verify", body), Verdict)

    def _question(self, question: str, options: AnswerOptions, streamed: bool) -> Call:
        body = _json.encode(given({"question": question, **options}))
        return Call("POST", self._path("answers"), body, streamed=streamed)

    def _write(self, method: str, route: str, body: bytes, params: Mapping[str, Any], wait: Wait) -> Operation[Receipt]:
        seconds = _seconds(wait)
        call = Call(method, self._path(route), body, given(params) | _waiting(seconds), extra_time=seconds)
        return self.retries.fetch(call, Receipt)

    def _path(self, route: str) -> str:
        return f"/v1/collections/{segment(self.collection)}/{route}"


def segment(name: str) -> str:
    """Dots are escaped too, or the id ".." would climb the path."""
    if name == "" or not isinstance(name, str | int | UUID):
        raise ValueError(f"An id, a collection or a tenant must be a text that is not empty, not {name!r}")
    return quote(str(name), safe="").replace(".", "%2E")


def _parameter(value: object) -> str:
    return value if isinstance(value, str) else _json.encode(value).decode().strip('"')


def _waiting(seconds: float) -> dict[str, str]:
    return {"wait": f"{round(seconds * 1000)}ms"}


def _seconds(wait: Wait) -> float:
    if isinstance(wait, str):
        parts = re.fullmatch(r"(\d+)(ms|s|m)", wait)
        if parts is None:
            raise ValueError(f"wait must be a time such as 30s or 500ms, not {wait!r}")
        return int(parts[1]) * {"ms": 0.001, "s": 1, "m": 60}[parts[2]]
    if isinstance(wait, timedelta):
        return wait.total_seconds()
    return LONGEST_WAIT if wait is True else wait or 0
