question: Can chunks be of another size with nothing more lost?
arms:
  size-800:
    knobs:
      chunker: {target_output_tokens: 800}
  size-3200:
    knobs:
      chunker: {target_output_tokens: 3200, hard_max_output_tokens: 3500}
  whole-chapter:
    knobs:
      chunker: {target_output_tokens: 16000, hard_max_output_tokens: 16000}
rule: {measure: omissions, aim: no worse, margin: 0.01}
