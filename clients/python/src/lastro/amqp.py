"""Publishes straight to the broker, and so works while the API is down. It needs the extra `amqp`."""

import contextlib
import threading
import time
from dataclasses import dataclass
from typing import Any, Self
from uuid import UUID, uuid4

import pika
from pika import exceptions
from pika.adapters.utils.connection_workflow import AMQPConnectorException

from lastro import _messages
from lastro.errors import NoReplyError, RefusedError
from lastro.writes import Document, Write

EXCHANGE = "lastro.documents"

# Workers name a tenant there twice a second, for as long as it is over its share of a lane.
BACKPRESSURE = "amq.rabbitmq.reply-to"
NOTICE_HOLDS_FOR = 1.5

HEARTBEAT = 10

_CONNECTION_ERRORS = (exceptions.AMQPError, AMQPConnectorException, OSError)


@dataclass(frozen=True)
class Confirmation:
    """The broker has stored the write. Without a version of its own, it has the clock's, in microseconds."""

    write_id: UUID
    version: int
    lane: str


class _Clock:
    """Microseconds that rise strictly within the process, even if the wall clock steps back."""

    def __init__(self) -> None:
        self._last = 0
        self._lock = threading.Lock()

    def next(self) -> int:
        with self._lock:
            self._last = max(self._last + 1, time.time_ns() // 1000)
            return self._last


_CLOCK = _Clock()


class Producer:
    """Connects on first use, and again when it must. Threads that share one take turns."""

    def __init__(self, url: str, *, collection: str = "default", tenant: str | None = None, timeout: float = 5) -> None:
        """`timeout` bounds connecting, and the wait while an alarm blocks the broker."""
        self._broker = pika.URLParameters(url)
        self._broker.heartbeat = HEARTBEAT
        self._broker.socket_timeout = timeout
        self._broker.stack_timeout = timeout
        self._broker.blocked_connection_timeout = timeout
        self._collection = collection
        self._tenant = tenant
        self._lock = threading.Lock()
        self._connection: Any = None
        self._channels: dict[str, Any] = {}
        self._noticed_at: dict[tuple[str, str], float] = {}

    def publish(
        self, write: Write, *, collection: str | None = None, tenant: str | None = None, bulk: bool = False
    ) -> Confirmation:
        """Returns once the broker has the write on disk. Otherwise it raises, and sending it again is safe."""
        tenant = self._tenant if tenant is None else tenant
        collection = self._collection if collection is None else collection
        sent_at = _CLOCK.next()
        write_id = uuid4()
        body = _messages.encode(
            write, {"collection": collection, "tenant": tenant, "sent_at": sent_at, "write_id": write_id}
        )
        lane = _messages.lane_of(write, bulk)
        with self._lock:
            try:
                self._send(body, lane, tenant if isinstance(write, Document) else None)
            except exceptions.NackError as error:
                raise _full(lane) from error
            except (exceptions.UnroutableError, exceptions.ChannelClosedByBroker) as error:
                detail = f"RabbitMQ did not take the write. Has a Lastro server declared its queues there? {error!r}"
                raise RefusedError("broker_unavailable", detail) from error
            except (exceptions.ProbableAuthenticationError, exceptions.ProbableAccessDeniedError) as error:
                raise RefusedError("broker_unavailable", f"RabbitMQ refused the login: {error!r}") from error
            except _CONNECTION_ERRORS as error:
                self._disconnect()
                raise NoReplyError(f"RabbitMQ gave no confirm: {error!r}") from error
        return Confirmation(write_id, sent_at if write.version is None else write.version, lane)

    def close(self) -> None:
        with self._lock:
            self._disconnect()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _send(self, body: bytes, lane: str, sharing_tenant: str | None) -> None:
        """A delete counts against no tenant's share."""
        channel = self._channel(lane)
        self._noticed_at = {key: at for key, at in self._noticed_at.items() if time.monotonic() - at < NOTICE_HOLDS_FOR}
        if (lane, sharing_tenant) in self._noticed_at:
            raise _full(lane)
        properties = pika.BasicProperties(
            content_type="application/json",
            delivery_mode=pika.DeliveryMode.Persistent,
            reply_to=None if sharing_tenant is None else BACKPRESSURE,
        )
        # Without `mandatory`, a message that reaches no queue is confirmed and lost.
        channel.basic_publish(EXCHANGE, lane, body, properties, mandatory=True)

    def _channel(self, lane: str) -> Any:
        if self._connection is not None:
            try:
                self._connection.process_data_events(0)
            except _CONNECTION_ERRORS:
                # Nothing sends heartbeats between two writes, so the broker closes a connection that was idle.
                self._disconnect()
        if self._connection is None:
            self._connection = pika.BlockingConnection(self._broker)
        if lane not in self._channels or not self._channels[lane].is_open:
            channel = self._connection.channel()
            channel.confirm_delivery()
            channel.basic_consume(BACKPRESSURE, lambda *notice: self._notice(lane, notice[-1]), auto_ack=True)
            self._channels[lane] = channel
        return self._channels[lane]

    def _notice(self, lane: str, tenant: bytes) -> None:
        self._noticed_at[lane, tenant.decode()] = time.monotonic()

    def _disconnect(self) -> None:
        if self._connection is not None:
            with contextlib.suppress(*_CONNECTION_ERRORS):
                self._connection.close()
        self._connection = None
        self._channels = {}


def _full(lane: str) -> RefusedError:
    return RefusedError(
        "queue_full", f"The {lane} lane is full for this tenant. Send the write again after a pause.", 1
    )
