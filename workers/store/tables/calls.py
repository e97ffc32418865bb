"""The ledger of calls and money."""

from enum import StrEnum

from sqlalchemy import JSON, BigInteger, Double, String
from sqlmodel import Field

from workers.store.tables.base import Table


class CallState(StrEnum):
    SENT = "sent"
    # Waiting for a batch, or in one. It holds its reservation, but needs no worker.
    BATCHED = "batched"
    # The reply is recorded, and is served to any request with the same key.
    ANSWERED = "answered"
    FAILED = "failed"
    # Its worker died. The reservation counts as spent.
    LOST = "lost"


class Prefix(Table, table=True):
    """The instructions that many of a translation's requests share, packed."""

    translation_id: int = Field(foreign_key="translation.id", primary_key=True)
    digest: str = Field(primary_key=True)
    data: bytes


class Batch(Table, table=True):
    """Calls that go to the provider in one file. Each step is written down before the next."""

    id: int = Field(default=None, primary_key=True)
    run_id: str = Field(foreign_key="run.id", index=True)
    size: int
    # Of the key that it goes under.
    fingerprint: str | None = None
    # The provider's ids of the uploaded file and of the batch.
    file_id: str | None = None
    remote_id: str | None = None
    # The provider would not queue so many tokens.
    too_large: bool = False
    created_at: float = Field(sa_type=Double)
    # When a worker is next to see to it, or null once it has ended. Moving it is the claim.
    due_at: float | None = Field(default=None, sa_type=Double, index=True)


class Call(Table, table=True):
    """The ledger. A row is written before its request is sent."""

    id: str = Field(primary_key=True)
    provider: str
    model: str
    # The --base-url, if any. Two servers that use one name are two models.
    address: str | None = None
    request_digest: str = Field(index=True)
    sample: int
    run_id: str | None = Field(default=None, foreign_key="run.id", index=True)
    job_id: int | None = Field(default=None, foreign_key="job.id", index=True)
    # For a call outside any run, the account in `spending` that its budget covers.
    purse: str | None = None
    batch_id: int | None = Field(default=None, foreign_key="batch.id", index=True)
    # Which of the job's requests this is.
    step: str | None = None

    state: str = Field(sa_type=String, index=True)
    # The account in `spending` that it is charged to.
    account: str
    price: dict[str, int] = Field(sa_type=JSON)
    reserved: int = Field(sa_type=BigInteger)
    cost: int = Field(default=0, sa_type=BigInteger)
    usage: dict[str, int] | None = Field(default=None, sa_type=JSON)
    finish: str | None = None
    error: str | None = None
    trouble: str | None = None
    started_at: float = Field(sa_type=Double)
    ended_at: float | None = Field(default=None, sa_type=Double)
    lease_until: float = Field(sa_type=Double)
    # Packed: see `call_texts`. They are last, since SQLite reads a row as far as it needs to.
    reply: bytes | None = None
    # Only the call's own job sends it again, so it goes when the call is parted from its job.
    request: bytes | None = None


class Reuse(Table, table=True):
    """A job was spared this call of another's. Experiments count it in what an arm would cost."""

    job_id: int = Field(foreign_key="job.id", primary_key=True)
    call_id: str = Field(foreign_key="call.id", primary_key=True)


class ModelTraits(Table, table=True):
    """What a server's answers have shown of a model, in tokens."""

    __tablename__ = "model_traits"

    # A digest of the model's name, its address and its `server` knobs.
    key: str = Field(primary_key=True)
    thinking: int = 0
    window: int | None = None
    window_seen_at: float = Field(default=0, sa_type=Double)


class Spending(Table, table=True):
    """The total of a UTC day or of a purse. A rehearsal's pretend money has accounts of its own."""

    account: str = Field(primary_key=True)
    spent: int = Field(default=0, sa_type=BigInteger)
