"""The ledger of calls and money."""

from enum import StrEnum

from sqlalchemy import JSON, BigInteger, Double, String
from sqlmodel import Field

from workers.store.tables.base import Table


class CallState(StrEnum):
    SENT = "sent"
    # The reply is recorded, and is served to any request with the same key.
    ANSWERED = "answered"
    FAILED = "failed"
    # Its worker died. The reservation counts as spent.
    LOST = "lost"


class Request(Table, table=True):
    """The bytes of a request, compressed with zlib."""

    digest: str = Field(primary_key=True)
    body: bytes


class Call(Table, table=True):
    """The ledger. A row is written before its request is sent."""

    id: str = Field(primary_key=True)
    provider: str
    model: str
    # The --base-url, if any. Two servers that use one name are two models.
    address: str | None = None
    request_digest: str = Field(foreign_key="request.digest", index=True)
    sample: int
    run_id: str | None = Field(default=None, foreign_key="run.id", index=True)
    job_id: int | None = Field(default=None, foreign_key="job.id", index=True)
    # Which of the job's requests this is.
    step: str | None = None

    state: str = Field(sa_type=String, index=True)
    # The account in `spending` that it is charged to.
    account: str
    price: dict[str, int] = Field(sa_type=JSON)
    reserved: int = Field(sa_type=BigInteger)
    cost: int = Field(default=0, sa_type=BigInteger)
    usage: dict[str, int] | None = Field(default=None, sa_type=JSON)
    reply: str | None = None
    finish: str | None = None
    error: str | None = None
    started_at: float = Field(sa_type=Double)
    ended_at: float | None = Field(default=None, sa_type=Double)
    lease_until: float = Field(sa_type=Double)


class Spending(Table, table=True):
    """The total of a UTC day. A rehearsal's pretend money has accounts of its own."""

    account: str = Field(primary_key=True)
    spent: int = Field(default=0, sa_type=BigInteger)
