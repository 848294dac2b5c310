"""What a call that fails raises."""


class LastroError(Exception):
    """The base of all the others. By itself it means that something other than Lastro answered."""


class RefusedError(LastroError):
    """Lastro said no. `code` is stable, and `retry_after` is in seconds if the cause may pass."""

    def __init__(self, code: str, detail: str, retry_after: float | None = None, trace_id: str | None = None) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail
        self.retry_after = retry_after
        self.trace_id = trace_id

    def __str__(self) -> str:
        return f"{self.code}: {self.detail}"


class NoReplyError(LastroError):
    """The connection failed, or the timeout passed. A write may have arrived all the same."""


class InvalidDocumentError(LastroError, ValueError):
    """A write that Lastro could never take. It was not sent."""
