import time
from collections.abc import Generator, Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Self, Unpack, cast
from uuid import UUID

import httpx

from lastro._base import BaseClient
from lastro._calls import Call, Operation, T, no_reply
from lastro._events import AnswerEvent, EventReader
from lastro._routes import AnswerOptions, SearchOptions, Wait
from lastro.replies import Answer, Receipt, SearchReply, Verdict
from lastro.writes import Deletion, Fields, Write


class Lastro(BaseClient[httpx.Client]):
    """One collection of a Lastro API, as one key sees it. It is safe to share between threads."""

    def upsert(self, id: str, text: str, *, wait: Wait = None, bulk: bool = False, **fields: Unpack[Fields]) -> Receipt:
        """Creates or replaces a document. A write that is accepted and then fails gives a `failed` receipt."""
        return self._run(self._routes.upsert(id, text, fields, wait, bulk))

    def upload(
        self,
        id: str,
        file: bytes | str | PathLike[str],
        *,
        wait: Wait = None,
        bulk: bool = False,
        **fields: Unpack[Fields],
    ) -> Receipt:
        """The same for a file of up to 100 MiB, given by its path or as bytes."""
        content = file if isinstance(file, bytes) else Path(file).read_bytes()
        return self._run(self._routes.upload(id, content, fields, wait, bulk))

    def delete(self, id: str, *, version: int | None = None, wait: Wait = None) -> Receipt:
        return self._run(self._routes.delete(Deletion(id, version), wait))

    def write_all(self, writes: Iterable[Write], *, wait: Wait = None, patience: float = 900) -> list[Receipt]:
        """Sends any number of writes, pausing whenever Lastro asks, and returns a receipt for each, in order.

        It raises once nothing has been accepted for `patience` seconds. Sending them all again is safe.
        """
        return self._run(self._routes.write_all(writes, wait, patience))

    def receipts(self, write_ids: Sequence[UUID], *, wait: Wait = None) -> list[Receipt]:
        """The outcomes that are known of these writes. They are kept for an hour."""
        return self._run(self._routes.receipts(write_ids, wait))

    def search(self, query: str, **options: Unpack[SearchOptions]) -> SearchReply:
        return self._run(self._routes.search(query, options))

    def ask(self, question: str, **options: Unpack[AnswerOptions]) -> Answer:
        """Having no answer is a status of the reply, and not an error."""
        return self._run(self._routes.ask(question, options))

    def ask_stream(self, question: str, **options: Unpack[AnswerOptions]) -> Generator[AnswerEvent, None, None]:
        """The evidence, each claim once it is verified, and last the answer, which alone is final."""
        response = self._run(self._routes.open_answer(question, options))
        reader = EventReader()
        try:
            for chunk in response.iter_bytes():
                yield from reader.feed(chunk)
        except httpx.TransportError as error:
            raise no_reply(error) from error
        finally:
            response.close()
        reader.end()

    def verify(self, answer: str, passages: Sequence[str], *, question: str | None = None) -> Verdict:
        """Checks an answer of your own against its passages."""
        return self._run(self._routes.verify(answer, passages, question))

    def close(self) -> None:
        if self._owns_http:
            self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _new_http(self) -> httpx.Client:
        return httpx.Client()

    def _run(self, operation: Operation[T]) -> T:
        try:
            call = next(operation)
            while True:
                call = operation.send(self._send(call))
        except StopIteration as done:
            return cast(T, done.value)

    def _send(self, call: Call) -> httpx.Response | httpx.TransportError:
        time.sleep(call.delay)
        try:
            response = self._http.send(self._request(call), stream=call.streamed)
            if not response.is_success:
                response.read()
        except httpx.TransportError as error:
            return error
        return response
