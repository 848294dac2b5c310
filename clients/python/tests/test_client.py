import os
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import httpx
import pytest

from lastro import (
    Answer,
    AsyncLastro,
    ClaimEvent,
    Deletion,
    Document,
    Evidence,
    Lastro,
    LastroError,
    NoReplyError,
    RefusedError,
)

WARRANTY = "The warranty of a bicycle lasts 12 months."
QUESTION = "How long is the warranty of a bicycle?"


@pytest.mark.parametrize("id", ["faq/devolução; 50% + ?#", "..", "a//b"])
def test_a_document_is_written_found_and_deleted(lastro, id):
    metadata = {"fee": Decimal("1.5"), "at": datetime(2030, 1, 31, tzinfo=UTC), "tags": {"a"}}
    receipt = lastro.upsert(id, text=WARRANTY, metadata=metadata, groups=("Sales, EMEA",), wait=60)
    assert (receipt.id, receipt.outcome) == (id, "indexed")

    assert lastro.search("warranty").hits == []
    [hit] = lastro.search("warranty", groups=["Sales, EMEA"], filter={"fee": {"$gt": 1}}).hits
    assert hit.metadata == {"fee": 1.5, "at": "2030-01-31T00:00:00Z", "tags": ["a"]}

    assert lastro.delete(id, wait="60s").outcome == "deleted"


def test_a_file_keeps_its_fields(lastro, tmp_path):
    file = tmp_path / "garantia.html"
    file.write_bytes("<html><meta charset=windows-1252><p>A garantia é de um ano.".encode("cp1252"))
    fields = {"title": '"A"', "groups": ["hr"], "metadata": {"n": 1}, "version": 3}

    receipt = lastro.upload("garantia", file, wait=True, deliver_by=datetime.now(UTC) + timedelta(hours=1), **fields)

    [hit] = lastro.search("garantia", groups=["hr"]).hits
    assert (receipt.version, hit.text, hit.title, hit.metadata) == (3, "A garantia é de um ano.", '"A"', {"n": 1})


def test_a_batch_waits_out_a_rate_limit_and_keeps_each_documents_order(admin, collection):
    key = admin.post("/v1/keys", json={"tenant": "acme", "roles": ["write"], "rate_limit": 1}).json()["key"]
    statuses = []
    http = httpx.Client(event_hooks={"response": [lambda response: statuses.append(response.status_code)]})
    writes = [*(Document(f"d{i}", f"text {i}") for i in range(600)), Document("no text"), Deletion("d599")]

    receipts = Lastro(key=key, collection=collection, http=http).write_all(iter(writes), wait=timedelta(minutes=1))

    assert 429 in statuses
    assert [receipt.id for receipt in receipts] == [write.id for write in writes]
    assert {receipt.outcome for receipt in receipts[:599]} == {"indexed"}
    assert [receipt.outcome for receipt in receipts[600:]] == ["refused", "deleted"]


def test_a_write_that_is_too_large_for_any_batch_is_refused_alone(lastro):
    receipts = lastro.write_all([Document("a", "x"), Document("huge", "x" * (33 << 20)), Document("b", "x")], wait=60)

    assert [receipt.outcome for receipt in receipts] == ["indexed", "refused", "indexed"]


def test_only_the_refused_lines_are_sent_again_and_only_for_so_long():
    bodies = []

    def full_for_b(request):
        bodies.append(request.content.count(b'"id"'))
        refused = {"id": "b", "outcome": "refused", "retry_after": 0.2, "error": {"code": "queue_full", "message": ""}}
        return httpx.Response(200, json={"results": [{"id": "a", "outcome": "queued"}, refused][-bodies[-1] :]})

    lastro = Lastro("http://lastro", "key", http=httpx.Client(transport=httpx.MockTransport(full_for_b)))
    with pytest.raises(RefusedError, match="queue_full"):
        lastro.write_all([Document("a", "x"), Document("b", "x")], patience=1)
    assert bodies[:2] == [2, 1]


def test_an_answer_streams_and_is_verified(lastro):
    lastro.upsert("warranty", WARRANTY, title="Line\u2028break", wait=60)

    events = list(lastro.ask_stream(QUESTION))

    assert [type(event) for event in events] == [Evidence, ClaimEvent, Answer]
    assert events[-1].answer == lastro.ask(QUESTION).answer == WARRANTY.replace(".", " [1].")
    assert [claim.flaw for claim in lastro.verify("It lasts 19 months [1].", [WARRANTY]).claims] == ["figure"]


async def test_the_async_client_does_the_same(key, collection):
    async with AsyncLastro(key=key).in_collection(collection) as lastro:
        await lastro.upload("file", b"# Bells", wait=60)
        queued = await lastro.upsert("warranty", text=WARRANTY)
        assert [receipt.outcome for receipt in await lastro.receipts([queued.write_id], wait=60)] == ["indexed"]
        assert (await lastro.search("warranty")).hits[0].document_id == "warranty"
        events = [event async for event in lastro.ask_stream(QUESTION)]
        assert events[-1].answer == (await lastro.ask(QUESTION)).answer
        assert (await lastro.verify(events[-1].answer, [WARRANTY])).supported
        assert (await lastro.delete("file", wait=60)).outcome == "deleted"
        assert (await lastro.write_all([Deletion("warranty")], wait=60))[0].outcome == "deleted"
        with pytest.raises(RefusedError, match="unknown_collection"):
            await anext(lastro.in_collection("none").ask_stream(QUESTION))


def test_each_failure_names_its_cause(lastro):
    with pytest.raises(RefusedError, match="groups") as refusal:
        lastro.search("walrus", groups="staff")
    assert refusal.value.code == "invalid"
    with pytest.raises(RefusedError, match="forbidden"):
        lastro.in_tenant("other").search("walrus")
    with pytest.raises(RefusedError, match="tenant_required"):
        Lastro(key=os.environ["LASTRO_ADMIN_KEY"]).search("walrus")
    with pytest.raises(ValueError, match="not None"):
        lastro.delete(None)
    with pytest.raises(ValueError, match="character") as mistake:
        Lastro(key="sec\nret")
    assert "sec" not in str(mistake.value)


@pytest.mark.parametrize(
    ("response", "error"),
    [
        (httpx.Response(502, text="<html>"), LastroError),
        (httpx.Response(200, text=": only a comment\n\n"), NoReplyError),
    ],
)
def test_a_proxys_page_or_a_stream_that_is_cut_short_raises(response, error):
    http = httpx.Client(transport=httpx.MockTransport(lambda request: response))
    with pytest.raises(error):
        list(Lastro("http://lastro", "key", http=http).ask_stream(QUESTION))
