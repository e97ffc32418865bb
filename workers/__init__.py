"""Does one job: claim, reserve, call, record, judge."""
