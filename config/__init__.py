"""Settings, pipeline knobs, provider profiles and language data."""
