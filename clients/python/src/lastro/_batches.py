"""Sends any number of writes, as fast as Lastro takes them."""

import sys
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from lastro import _json
from lastro._calls import Call, Operation, RetryPolicy
from lastro.errors import RefusedError
from lastro.replies import Cause, Receipt, Receipts
from lastro.writes import Write

BATCH_LINES = 250
BATCH_BYTES = 4 << 20
MAX_LIVE_BATCH = 10


@dataclass(frozen=True)
class BatchSender:
    """`patience` is how many seconds it goes on with nothing accepted."""

    path: str
    patience: float

    def send(self, writes: Iterable[Write]) -> Operation[list[Receipt]]:
        rest = iter(writes)
        first = list(islice(rest, MAX_LIVE_BATCH + 1))
        # The server would take a short last batch, or a few lines that are sent again, for live writes.
        params = {"lane": "bulk"} if len(first) > MAX_LIVE_BATCH else {}
        receipts: list[Receipt] = []
        for lines in _batches(chain(first, rest)):
            try:
                receipts += yield from self._send_until_taken(list(lines.values()), params)
            except RefusedError as error:
                # A write that is larger than a batch may be is alone in its own.
                if error.code != "too_large" or len(lines) > 1:
                    raise
                cause = Cause(code=error.code, message=error.detail)
                receipts.append(Receipt(id=next(iter(lines)), outcome="refused", error=cause))
        return receipts

    def _send_until_taken(self, lines: list[bytes], params: dict[str, str]) -> Operation[list[Receipt]]:
        retries = RetryPolicy(sys.maxsize, self.patience)
        receipts: dict[int, Receipt] = {}
        places = list(range(len(lines)))
        pause = 0.0
        progressed_at = time.monotonic()
        while True:
            call = Call("POST", self.path, b"\n".join(lines[place] for place in places), params, pause)
            reply = yield from retries.fetch(call, Receipts)
            receipts.update(zip(places, reply.results, strict=True))
            left = [place for place in places if receipts[place].retry_after is not None]
            if not left:
                return list(receipts.values())
            if len(left) < len(places):
                progressed_at = time.monotonic()
            places = left
            pause = max(receipts[place].retry_after or 0 for place in places)
            if time.monotonic() + pause - progressed_at > self.patience:
                cause = receipts[places[0]].error or Cause(code="refused", message="")
                raise RefusedError(cause.code, cause.message, pause)


def _batches(writes: Iterable[Write]) -> Iterator[dict[str, bytes]]:
    """No batch has an id twice: a refused line that is sent again would undo the later one."""
    lines: dict[str, bytes] = {}
    size = 0
    for write in writes:
        line = _json.encode(write.to_json())
        if lines and (len(lines) == BATCH_LINES or size + len(line) > BATCH_BYTES or str(write.id) in lines):
            yield lines
            lines = {}
            size = 0
        lines[str(write.id)] = line
        size += len(line)
    if lines:
        yield lines
