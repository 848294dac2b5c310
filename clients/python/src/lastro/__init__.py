"""The client of Lastro: write documents, search them, and get checked answers."""

from lastro.async_client import AsyncLastro
from lastro.client import Lastro
from lastro.errors import InvalidDocumentError, LastroError, NoReplyError, RefusedError
from lastro.replies import Answer, Cause, Claim, ClaimEvent, Evidence, Hit, Receipt, SearchReply, Source, Verdict
from lastro.writes import Deletion, Document

__all__ = [
    "Answer",
    "AsyncLastro",
    "Cause",
    "Claim",
    "ClaimEvent",
    "Deletion",
    "Document",
    "Evidence",
    "Hit",
    "InvalidDocumentError",
    "Lastro",
    "LastroError",
    "NoReplyError",
    "Receipt",
    "RefusedError",
    "SearchReply",
    "Source",
    "Verdict",
]
