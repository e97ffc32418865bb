"""The whole system on one machine: Valkey, a worker and the bundled models."""
