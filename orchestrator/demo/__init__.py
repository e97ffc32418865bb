"""The bundled story and its recorded replies, both model-written."""
