"""The review page: where a translator signs off names, reads the book, and corrects it."""
