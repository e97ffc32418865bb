"""One paid call: the ledger look-up, cost caps, warm-up, rate limits and batches."""
