"""Finds which paragraphs of a translation answer which of its source. It needs no model."""
