"""A serial that release 0e19727 stored in several runs is one book."""

import pytest

from tests.support.postgres import postgres
from tests.upgrade.make_serial import write_file
from tests.upgrade.product import wavebook
from tests.upgrade.released_store import move_to_postgres, unpack

NUMBERS = list(range(297, 303))


@pytest.fixture(params=["sqlite", "postgres"])
def _stored(request, tmp_path, provider, monkeypatch):
    home = unpack(tmp_path, provider.url, "serial")
    if request.param == "sqlite":
        yield
        return
    with postgres() as url:
        move_to_postgres(home, url)
        monkeypatch.setenv("WAVEBOOK_DATABASE_URL", url)
        yield


@pytest.mark.usefixtures("_stored")
def test_it_is_in_order_and_none_of_it_is_paid_for_again(tmp_path, provider):
    book = wavebook("book", "list", "serial", "--json").json
    assert [(c["number"], c["state"]) for c in book["chapters"]] == [(n, "done") for n in NUMBERS]
    assert book["spent_usd"] == pytest.approx(
        sum(run["spent_usd"] for run in wavebook("runs", "--json").json)
    )

    again = wavebook("book", "add", "serial", write_file(tmp_path, NUMBERS))
    assert (again.status, provider.seen) == (0, [])
    assert "has all of this already" in again.err
