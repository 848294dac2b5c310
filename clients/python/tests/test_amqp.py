import base64
import json
import os
import socket
from datetime import datetime
from pathlib import Path

import pytest

from lastro import Deletion, Document, InvalidDocumentError, NoReplyError, RefusedError, _messages
from lastro.amqp import Producer

VECTORS = json.loads(
    (Path(__file__).parents[3] / "shared/protocol/message-vectors.json").read_bytes(),
    object_hook=lambda value: value["repeat"] * value["times"] if "repeat" in value else value,
)


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["name"])
def test_the_message_vectors(vector):
    fields = {"collection": "default", "tenant": "acme", "id": "a", **vector["write"]}
    envelope = {name: fields.pop(name) for name in ("collection", "tenant")}
    for name, read in (("file", base64.b64decode), ("deliver_by", datetime.fromisoformat)):
        if name in fields:
            fields[name] = read(fields[name])
    write = Deletion(**fields) if fields.pop("delete", False) else Document(**fields)

    if "invalid" in vector:
        with pytest.raises(InvalidDocumentError, match=f'"{vector["invalid"]}"'):
            _messages.encode(write, envelope)
    else:
        usual = {"schema": 1, "collection": "default", "tenant": "acme", "id": "a"}
        assert json.loads(_messages.encode(write, envelope)) == usual | vector["message"]
        assert _messages.lane_of(write, bulk=False) == vector["lane"]


def test_a_confirmed_write_has_a_receipt(lastro, collection):
    with Producer(os.environ["AMQP_URL"], collection=collection, tenant="São Paulo", timeout=60) as producer:
        written = producer.publish(Document("a", "walrus"), bulk=True)
        [receipt] = lastro.receipts([written.write_id], wait=60)
        assert (receipt.outcome, receipt.version) == ("indexed", written.version)

        producer.close()
        deleted = producer.publish(Deletion("a"))
        assert lastro.receipts([deleted.write_id], wait=60)[0].outcome == "deleted"


def test_a_full_lane_refuses(admin, collection):
    admin.put("/v1/lanes/live", json={"paused": True}).raise_for_status()
    try:
        with Producer(os.environ["AMQP_URL"], collection=collection, tenant="flood", timeout=60) as producer:
            with pytest.raises(RefusedError, match="queue_full"):
                for _ in range(20_000):
                    producer.publish(Document("a", "walrus", version=1))
            assert producer.publish(Document("a", "walrus", version=1), bulk=True).lane == "bulk"
    finally:
        admin.put("/v1/lanes/live", json={"paused": False}).raise_for_status()


def test_a_silent_broker_gives_no_confirm():
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(NoReplyError):
        Producer(f"amqp://127.0.0.1:{silent.getsockname()[1]}", tenant="acme", timeout=0.2).publish(Deletion("a"))
