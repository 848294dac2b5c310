import asyncio
from collections.abc import AsyncGenerator, Iterable, Sequence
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


class AsyncLastro(BaseClient[httpx.AsyncClient]):
    """`Lastro` for asyncio, with the same methods."""

    async def upsert(
        self, id: str, text: str, *, wait: Wait = None, bulk: bool = False, **fields: Unpack[Fields]
    ) -> Receipt:
        return await self._run(self._routes.upsert(id, text, fields, wait, bulk))

    async def upload(
        self,
        id: str,
        file: bytes | str | PathLike[str],
        *,
        wait: Wait = None,
        bulk: bool = False,
        **fields: Unpack[Fields],
    ) -> Receipt:
        content = file if isinstance(file, bytes) else await asyncio.to_thread(Path(file).read_bytes)
        return await self._run(self._routes.upload(id, content, fields, wait, bulk))

    async def delete(self, id: str, *, version: int | None = None, wait: Wait = None) -> Receipt:
        return await self._run(self._routes.delete(Deletion(id, version), wait))

    async def write_all(self, writes: Iterable[Write], *, wait: Wait = None, patience: float = 900) -> list[Receipt]:
        return await self._run(self._routes.write_all(writes, wait, patience))

    async def receipts(self, write_ids: Sequence[UUID], *, wait: Wait = None) -> list[Receipt]:
        return await self._run(self._routes.receipts(write_ids, wait))

    async def search(self, query: str, **options: Unpack[SearchOptions]) -> SearchReply:
        return await self._run(self._routes.search(query, options))

    async def ask(self, question: str, **options: Unpack[AnswerOptions]) -> Answer:
        return await self._run(self._routes.ask(question, options))

    async def ask_stream(self, question: str, **options: Unpack[AnswerOptions]) -> AsyncGenerator[AnswerEvent, None]:
        response = await self._run(self._routes.open_answer(question, options))
        reader = EventReader()
        try:
            async for chunk in response.aiter_bytes():
                for event in reader.feed(chunk):
                    yield event
        except httpx.TransportError as error:
            raise no_reply(error) from error
        finally:
            await response.aclose()
        reader.end()

    async def verify(self, answer: str, passages: Sequence[str], *, question: str | None = None) -> Verdict:
        return await self._run(self._routes.verify(answer, passages, question))

    async def aclose(self) -> None:
        if self._owns_http:
            await self._http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.aclose()

    def _new_http(self) -> httpx.AsyncClient:
        return httpx.AsyncClient()

    async def _run(self, operation: Operation[T]) -> T:
        try:
            call = next(operation)
            while True:
                call = operation.send(await self._send(call))
        except StopIteration as done:
            return cast(T, done.value)

    async def _send(self, call: Call) -> httpx.Response | httpx.TransportError:
        await asyncio.sleep(call.delay)
        try:
            response = await self._http.send(self._request(call), stream=call.streamed)
            if not response.is_success:
                await response.aread()
        except httpx.TransportError as error:
            return error
        return response
