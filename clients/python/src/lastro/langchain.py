"""Lastro as a LangChain retriever. It needs the extra `langchain`."""

import asyncio
from typing import Any

from langchain_core.callbacks import AsyncCallbackManagerForRetrieverRun, CallbackManagerForRetrieverRun
from langchain_core.documents import Document
from langchain_core.retrievers import BaseRetriever
from pydantic import ConfigDict

from lastro.client import Lastro
from lastro.replies import Hit, SearchReply
from lastro.writes import given


class LastroRetriever(BaseRetriever):
    """Each field but the client may be given again for one call, as in `invoke(query, tenant="acme")`.

    A document's metadata has its `relevance`, and `degraded` if the search had to do without something.
    """

    # A misspelt `groups` or `filter` must not be ignored.
    model_config = ConfigDict(extra="forbid")

    client: Lastro
    tenant: str | None = None
    groups: list[str] | None = None
    filter: dict[str, Any] | None = None
    k: int = 5
    min_relevance: float | None = None

    def _get_relevant_documents(
        self, query: str, *, run_manager: CallbackManagerForRetrieverRun, **overrides: Any
    ) -> list[Document]:
        return self._search(query, overrides)

    async def _aget_relevant_documents(
        self, query: str, *, run_manager: AsyncCallbackManagerForRetrieverRun, **overrides: Any
    ) -> list[Document]:
        return await asyncio.to_thread(self._search, query, overrides)

    def _search(self, query: str, overrides: dict[str, Any]) -> list[Document]:
        options = self.model_dump(include={"tenant", "groups", "filter", "k", "min_relevance"}) | overrides
        options.pop("verbose", None)  # LangChain's own.
        tenant = options.pop("tenant")
        reply = (self.client if tenant is None else self.client.in_tenant(tenant)).search(query, **options)
        return [_document(hit, reply) for hit in reply.hits]


def _document(hit: Hit, reply: SearchReply) -> Document:
    own = hit.model_dump(include={"document_id", "title", "url", "heading", "page", "relevance"})
    metadata = hit.metadata | given({**own, "degraded": reply.degraded or None})
    return Document(hit.text, id=str(hit.passage_id), metadata=metadata)
