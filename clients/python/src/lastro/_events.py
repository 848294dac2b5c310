from lastro._calls import Problem, parse
from lastro.errors import NoReplyError, RefusedError
from lastro.replies import Answer, ClaimEvent, Evidence

AnswerEvent = Evidence | ClaimEvent | Answer


class EventReader:
    """Reads an answer's server-sent events. It splits bytes, since text would also be split at a U+2028 in the JSON."""

    def __init__(self) -> None:
        self._unread = b""
        self._name = b""
        self._done = False

    def feed(self, chunk: bytes) -> list[AnswerEvent]:
        *lines, self._unread = (self._unread + chunk).split(b"\n")
        return [event for event in map(self._read, lines) if event is not None]

    def end(self) -> None:
        if not self._done:
            raise NoReplyError("The stream ended before the answer did")

    def _read(self, line: bytes) -> AnswerEvent | None:
        field, _, value = line.partition(b":")
        if field == b"event":
            self._name = value.strip()
        match field, self._name:
            case b"data", b"evidence":
                return parse(value.decode(), Evidence)
            case b"data", b"claim":
                return parse(value.decode(), ClaimEvent)
            case b"data", b"done":
                self._done = True
                return parse(value.decode(), Answer)
            case b"data", b"error":
                problem = parse(value.decode(), Problem)
                raise RefusedError(problem.code, problem.detail, trace_id=problem.trace_id)
        return None
