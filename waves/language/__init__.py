"""The rules of languages: folding, numerals, sounds, declension, transcription and sentences."""
