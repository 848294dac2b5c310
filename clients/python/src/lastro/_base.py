import copy
import os
from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Generic, Self, TypeVar

import httpx

from lastro._calls import Call, RetryPolicy
from lastro._routes import Routes, segment

Http = TypeVar("Http", httpx.Client, httpx.AsyncClient)

CONNECT_TIMEOUT = 10


class BaseClient(ABC, Generic[Http]):
    def __init__(
        self,
        url: str | None = None,
        key: str | None = None,
        *,
        collection: str = "default",
        tenant: str | None = None,
        timeout: float = 120,
        max_retries: int = 3,
        max_retry_wait: float = 30,
        http: Http | None = None,
    ) -> None:
        """`url` and `key` default to LASTRO_URL and LASTRO_KEY. An `http` of your own is yours to close."""
        self._url = _setting(url, "LASTRO_URL").rstrip("/")
        key = _setting(key, "LASTRO_KEY")
        if not self._url.startswith(("http://", "https://")):
            raise ValueError("The address must start with http:// or https://")
        # The HTTP library's own complaint would quote the key.
        if not (key.isascii() and key.isprintable()):
            raise ValueError("The key holds a character that no key has")
        self._headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
        self._tenant = tenant
        self._timeout = timeout
        self._routes = Routes(collection, RetryPolicy(max_retries, max_retry_wait))
        self._owns_http = http is None
        self._http: Http = self._new_http() if http is None else http

    def in_collection(self, name: str) -> Self:
        """A client on the same connections, for another collection."""
        other = self._borrower()
        other._routes = replace(self._routes, collection=name)
        return other

    def in_tenant(self, name: str) -> Self:
        """A client on the same connections that acts in this tenant. A key for every tenant needs one."""
        other = self._borrower()
        other._tenant = name
        return other

    @abstractmethod
    def _new_http(self) -> Http: ...

    def _borrower(self) -> Self:
        other = copy.copy(self)
        other._owns_http = False
        return other

    def _request(self, call: Call) -> httpx.Request:
        headers = dict(self._headers)
        if self._tenant is not None:
            headers["Lastro-Tenant"] = segment(self._tenant)
        if call.streamed:
            headers["Accept"] = "text/event-stream"
        timeout = httpx.Timeout(self._timeout + call.extra_time, connect=CONNECT_TIMEOUT)
        return self._http.build_request(
            call.method, self._url + call.path, content=call.body, params=call.params, headers=headers, timeout=timeout
        )


def _setting(value: str | None, variable: str) -> str:
    value = (os.environ.get(variable, "") if value is None else value).strip()
    if not value:
        raise ValueError(f"Give the client its {variable.removeprefix('LASTRO_').lower()}, or set {variable}")
    return value
