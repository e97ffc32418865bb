"""PDF with a text layer, which is only read."""
