"""Glossary files: those that other translators and spreadsheets save, and Wavebook's own."""

from waves.glossary.files.direction import check_direction, is_swapped
from waves.glossary.files.read import MOST_GLOSSARY_BYTES, read_glossary, read_rows
from waves.glossary.files.variants import has_variants
from waves.glossary.files.write import write_glossary

__all__ = [
    "MOST_GLOSSARY_BYTES",
    "check_direction",
    "has_variants",
    "is_swapped",
    "read_glossary",
    "read_rows",
    "write_glossary",
]
