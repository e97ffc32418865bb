"""Templates, and the one place that fixes message order."""
