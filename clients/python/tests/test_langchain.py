import os

import pytest
from langchain_tests.integration_tests import RetrieversIntegrationTests

from lastro import Document, Lastro
from lastro.langchain import LastroRetriever


class TestStandard(RetrieversIntegrationTests):
    @pytest.fixture(autouse=True)
    def index(self, lastro):
        lastro.write_all([Document(f"d{i}", f"Walrus number {i}") for i in range(4)], wait=60)
        self.client = lastro

    @property
    def retriever_constructor(self):
        return LastroRetriever

    @property
    def retriever_constructor_params(self):
        return {"client": self.client}

    @property
    def retriever_query_example(self):
        return "walrus"


async def test_each_call_has_its_own_scope(lastro, collection):
    lastro.upsert("pay", "Walrus salaries", groups=["hr"], metadata={"year": 2030}, wait=60)
    retriever = LastroRetriever(client=Lastro(key=os.environ["LASTRO_ADMIN_KEY"], collection=collection))

    [found] = await retriever.ainvoke("walrus", tenant="São Paulo", groups=["hr"])

    relevance = lastro.search("walrus", groups=["hr"]).hits[0].relevance
    assert found.metadata == {"year": 2030, "document_id": "pay", "relevance": relevance}
    assert retriever.invoke("walrus", tenant="São Paulo") == []
    assert retriever.invoke("walrus", tenant="other", groups=["hr"]) == []
