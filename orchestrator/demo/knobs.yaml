# The story is short, so its chunks are too: otherwise it would have no seams. They are cut as
# bluntly as possible, and edited with no sight of each other, to leave the seam pass some work.
chunker:
  strategy: greedy
  target_output_tokens: 168
context:
  carryover: source
