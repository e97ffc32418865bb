# The story is short, so its chunks are too: otherwise it would have no seams.
chunker:
  target_output_tokens: 170
