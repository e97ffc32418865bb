# What every plan compares with: the plainest way to translate and edit a book. Each thing that
# Wavebook adds to it is an arm of some plan.
chunker: {strategy: greedy, target_output_tokens: 1500}
context: {carryover: source, carryover_sentences: 0, lookahead_sentences: 0, scene_state: false}
editing: {mode: rewrite, unit: chunk, window: neighbours}
passes: {read: false, seam: false, reflow: false}
