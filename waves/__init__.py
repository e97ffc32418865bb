"""What each wave computes. Values in, values out: no queue, database, network or clock."""
