"""A few seeds of the fault suite. `python -m benchmarks.faults` runs any range of them."""

from tests.support.faults import Plan
from tests.support.ordeal import undergo

# Between them: a killed Redis and worker, a PostgreSQL restart, doubled messages, failing calls
# and a cap. Each strikes one of the two passes before the drafts.
SEEDS = (31, 52)


def test_faults_change_no_byte_buy_no_answer_twice_and_break_no_cap():
    """One test, so that the seeds share the clean run however tests are dealt out."""
    clean = undergo(Plan(0))
    assert not clean.problems
    for plan in map(Plan.of, SEEDS):
        outcome = undergo(plan, clean)
        assert not outcome.problems, "\n".join([str(plan), *outcome.problems])
