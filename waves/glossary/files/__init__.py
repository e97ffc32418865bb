"""Glossary files: those that other translators and spreadsheets save, and Wavebook's own."""

from waves.glossary.files.direction import check_direction
from waves.glossary.files.read import MOST_GLOSSARY_BYTES, read_glossary
from waves.glossary.files.write import write_glossary

__all__ = ["MOST_GLOSSARY_BYTES", "check_direction", "read_glossary", "write_glossary"]
