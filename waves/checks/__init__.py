"""What code can tell about a translation without a model."""
