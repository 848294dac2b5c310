"""Calls to the API with no I/O of their own, so that the two clients share all but the sending."""

import random
from collections.abc import Generator, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

import httpx
from pydantic import BaseModel, ValidationError

from lastro.errors import LastroError, NoReplyError, RefusedError

T = TypeVar("T")
Model = TypeVar("Model", bound=BaseModel)

FIRST_BACKOFF = 0.5


@dataclass(frozen=True)
class Call:
    """`delay` is to pass before it is sent, and `extra_time` comes on top of the client's timeout."""

    method: str
    path: str
    body: bytes = b""
    params: Mapping[str, str] = field(default_factory=dict)
    delay: float = 0
    extra_time: float = 0
    streamed: bool = False


# Yields each call that it needs, and is sent its response, or the error that came in place of one.
Operation = Generator[Call, httpx.Response | httpx.TransportError, T]


class Problem(BaseModel):
    code: str
    detail: str
    trace_id: str | None = None


@dataclass(frozen=True)
class RetryPolicy:
    max_retries: int
    max_wait: float

    def send(self, call: Call) -> Operation[httpx.Response]:
        """Every call here is safe to repeat. One that timed out is not repeated, as that would add to the load."""
        retries = 0
        waited = 0.0
        while True:
            result = yield call
            if isinstance(result, httpx.Response) and result.is_success:
                return result
            error = _error_of(result)
            pause = _pause_after(result, retries)
            if pause is None or retries >= self.max_retries or waited + pause > self.max_wait:
                raise error
            retries += 1
            waited += pause
            call = replace(call, delay=pause)

    def fetch(self, call: Call, model: type[Model]) -> Operation[Model]:
        response = yield from self.send(call)
        return parse(response.text, model)


def parse(text: str, model: type[Model]) -> Model:
    try:
        return model.model_validate_json(text)
    except ValidationError as error:
        raise LastroError("The reply is not one of Lastro's. Check the address.") from error


def no_reply(error: httpx.TransportError) -> NoReplyError:
    failure = NoReplyError(f"Lastro did not reply: {type(error).__name__}: {error}")
    failure.__cause__ = error
    return failure


def _error_of(result: httpx.Response | httpx.TransportError) -> LastroError:
    if isinstance(result, httpx.TransportError):
        return no_reply(result)
    try:
        problem = Problem.model_validate_json(result.content)
    except ValidationError:
        return LastroError(f"Something other than Lastro answered, with status {result.status_code}")
    return RefusedError(problem.code, problem.detail, _retry_after(result), problem.trace_id)


def _pause_after(result: httpx.Response | httpx.TransportError, retries: int) -> float | None:
    backoff = random.uniform(0, FIRST_BACKOFF * 2 ** min(retries, 6))
    if isinstance(result, httpx.TransportError):
        return backoff if isinstance(result, httpx.NetworkError | httpx.RemoteProtocolError) else None
    if result.status_code in (httpx.codes.TOO_MANY_REQUESTS, httpx.codes.SERVICE_UNAVAILABLE):
        return _retry_after(result) or backoff
    return None


def _retry_after(response: httpx.Response) -> float | None:
    seconds = response.headers.get("Retry-After", "")
    return float(seconds) if seconds.isdecimal() else None
