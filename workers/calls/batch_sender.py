"""Takes batches to the provider, and brings their replies back to the ledger.

A worker may die at any point. An upload is free, and can be made again. The file's id is stored
before a batch is ordered, so whoever finds a file with no batch asks the provider whether it has
one before ordering it.
"""

import logging
from collections.abc import Mapping
from contextlib import closing, suppress

from config.errors import InputError
from config.models import Model
from config.money import Usage
from workers.calls.resources import CallResources
from workers.llm.batch_api import SILENCE_SECONDS, BatchApi, Remote
from workers.llm.client import Client, Endpoint, endpoints_of
from workers.llm.reply import CallError, Reply, Trouble
from workers.store import batches, ledger
from workers.store.call_texts import pack_reply
from workers.store.db import Store, now
from workers.store.runs import Interrupted, stop_run
from workers.store.tables import Batch, Run, RunState

log = logging.getLogger(__name__)

# Long enough for an order whose answer never came to show in the provider's list.
_CLAIM_SECONDS = 2 * SILENCE_SECONDS
_SLOWEST_POLL_SECONDS = 60
# A batch that only another key can see is left this long for a worker that has the key.
_FOREIGN_SECONDS = 2 * 24 * 3600
# How long every step may fail before the run halts: to order a batch, and to fetch one. The
# provider works on an ordered batch regardless, and may take a day over it.
_ORDERING_SECONDS, _FETCHING_SECONDS = 600, 24 * 3600
# Nobody will resume such a run. A cancelled batch still gives the replies that it has.
_GIVEN_UP = (RunState.CANCELLED, RunState.REPLACED)
_TURNED_DOWN = range(400, 406)
_NO_REPLY = CallError(Trouble.FAILED, "its batch has no reply to it", usage=None)
_GONE = CallError(Trouble.BUSY, "the provider no longer has its batch", usage=None)
_DAMAGED = CallError(Trouble.FAILED, "its request is damaged in the database", usage=Usage())


class BatchSender:
    def __init__(self, resources: CallResources, only_run: str | None) -> None:
        self._resources, self._store = resources, resources.store
        self._only_run = only_run
        # By batch: its age at the first of the steps that have failed in a row.
        self._failing: dict[int, float] = {}

    def send_and_fetch(self) -> None:
        with self._store.reading() as session:
            run_ids = batches.runs_with_loose_calls(session, self._only_run)
        for run_id in run_ids:
            with self._store.writing() as session:
                batches.gather(session, run_id)
        with self._store.reading() as session:
            found = batches.due(session, self._only_run)
        for batch, model in found:
            # Another worker has taken it, or this one has no key for it.
            with suppress(Interrupted, InputError):
                _BatchStep(self._resources, batch, model, self._failing).take()


def cancel_batches(store: Store, run_id: str) -> list[str]:
    """Cancel a run's batches now, as there may be no worker to. Says why any of them goes on."""
    with store.reading() as session:
        found = batches.unended(session, run_id)
    problems = []
    for batch, model in found:
        try:
            if batch.file_id and (endpoints := endpoints_of(model)):
                with closing(Client()) as client:
                    api = BatchApi(client, _key_of(batch, endpoints), model.profile)
                    if batch.remote_id:
                        api.cancel(api.get(batch.remote_id))
                    elif remote := api.find(batch.file_id, batch.created_at):
                        api.cancel(remote)
        except (CallError, InputError) as error:
            problems.append(f"A batch of {batch.size} requests may still be running: {error}")
    return problems


def _key_of(batch: Batch, endpoints: list[Endpoint]) -> Endpoint:
    """The one that it went under, or else the first."""
    return next((each for each in endpoints if each.fingerprint == batch.fingerprint), endpoints[0])


class _BatchStep:
    def __init__(
        self, resources: CallResources, batch: Batch, model: Model, failing: dict[int, float]
    ) -> None:
        self._store, self._batch, self._model = resources.store, batch, model
        self._failing = failing
        endpoint = _key_of(batch, resources.endpoints(model))
        self._api = BatchApi(resources.client, endpoint, model.profile)
        self._foreign = batch.fingerprint not in (None, endpoint.fingerprint)

    def take(self) -> None:
        self._save(_CLAIM_SECONDS)
        try:
            if remote := self._look() if self._batch.remote_id else self._order():
                self._follow(remote)
        except CallError as error:
            log.warning("batch %s of run %s: %s", self._batch.id, self._run.id, error)
            self._meet(error)
        else:
            self._failing.pop(self._batch.id, None)

    def _order(self) -> Remote | None:
        batch = self._batch
        if batch.file_id:
            if remote := self._api.find(batch.file_id, batch.created_at):
                return remote
            if self._awaits_its_key():
                return None
        if self._wanted and (self._foreign or not batch.file_id):
            with self._store.reading() as session:
                bodies = batches.bodies_of(session, batch, self._model)
            if len(bodies) < self._batch.size:
                # Nothing has been paid, and their jobs will ask again. It uses up an attempt of
                # those that are damaged, as they may be so every time.
                self._settle(dict.fromkeys(bodies, batches.NOT_RUN), _DAMAGED)
                return None
            file_id = self._api.upload(bodies)
            self._save(_CLAIM_SECONDS, file_id=file_id, fingerprint=self._api.endpoint.fingerprint)
        else:
            self._save(_CLAIM_SECONDS)
        if not (self._wanted and self._batch.file_id):
            self._end(batches.NOT_RUN)
            return None
        try:
            return self._api.create(self._batch.file_id)
        except CallError as error:
            if error.status in _TURNED_DOWN:
                # There is no batch to look for, and the list may be as closed to this key.
                self._save(_CLAIM_SECONDS, file_id=None)
            raise

    def _look(self) -> Remote | None:
        try:
            return self._api.get(str(self._batch.remote_id))
        except CallError as error:
            if error.status != 404:
                raise
        if not self._awaits_its_key():
            self._end(_GONE)
        return None

    def _follow(self, remote: Remote) -> None:
        if not remote.ended:
            self._save(self._poll_seconds, remote_id=remote.id)
            if self._run.state in _GIVEN_UP:
                self._api.cancel(remote)
        elif "token_limit_exceeded" in remote.codes and self._batch.size > 1:
            with self._store.writing() as session:
                batches.loosen(session, batches.move(session, self._batch, None))
        else:
            self._end(_NO_REPLY if remote.status == "completed" else batches.NOT_RUN, remote)

    def _end(self, otherwise: CallError, remote: Remote | None = None) -> None:
        outcomes: dict[str, Reply | CallError] = {}
        for file_id in remote.files if remote else ():
            try:
                outcomes |= self._api.outcomes(file_id)
            except CallError as error:
                if error.status != 404:
                    raise
                otherwise = _GONE
        self._settle(outcomes, otherwise, remote)

    def _settle(
        self,
        outcomes: Mapping[str, Reply | CallError],
        otherwise: CallError,
        remote: Remote | None = None,
    ) -> None:
        packed = {call_id: (each, pack_reply(each)) for call_id, each in outcomes.items()}
        with self._store.writing() as session:
            batch = batches.move(session, self._batch, None)
            if remote and remote.status in ("failed", "cancelled"):
                reason = f"{self._model}: batch {remote.id} ended as {remote.status}"
                stop_run(
                    session, batch.run_id, RunState.HALTED, f"{reason} {remote.problem}".strip()
                )
            calls = batches.calls_of(session, batch)
            batches.settle(session, batch.run_id, calls, packed, otherwise)

    def _meet(self, error: CallError) -> None:
        """The batch is tried again: soon, unless an order may have gone through unanswered."""
        run = self._run
        with self._store.writing() as session:
            if error.status and error.status < 500:
                batches.move(session, self._batch, self._poll_seconds)
            wrong_address = (
                error.trouble is Trouble.UNREACHABLE
                and self._batch.file_id is None
                and not ledger.has_answered(session, run.id, self._model, 0)
            )
            hopeless = wrong_address or error.trouble in (Trouble.FATAL, Trouble.REFUSED)
            if self._out_of_patience() or hopeless:
                stop_run(session, run.id, RunState.HALTED, f"{self._model}'s Batch API: {error}")

    def _out_of_patience(self) -> bool:
        """Counts a failed step. Whoever resumes the run starts afresh."""
        batch = self._batch
        since = self._failing.setdefault(batch.id, self._age)
        since = max(since, self._run.resumed_at - batch.created_at)
        return self._age - since > (_FETCHING_SECONDS if batch.remote_id else _ORDERING_SECONDS)

    def _save(self, seconds: float, **columns: str | None) -> None:
        with self._store.writing() as session:
            batch = batches.move(session, self._batch, seconds, **columns)
            run, moment = session.get_one(Run, batch.run_id), now(session)
        self._batch, self._run, self._age = batch, run, moment - batch.created_at
        self._wanted = batches.wanted(run, moment)

    @property
    def _poll_seconds(self) -> float:
        """The wait for a reply grows by a tenth at most."""
        return min(self._age / 10, _SLOWEST_POLL_SECONDS)

    def _awaits_its_key(self) -> bool:
        return self._foreign and self._age < _FOREIGN_SECONDS
