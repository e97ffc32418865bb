question: Do two sentences of the next chunk mend references that point ahead?
arms:
  lookahead:
    knobs:
      context: {lookahead_sentences: 2}
traps: [cataphora]
# A sentence that is translated on both sides of a cut is a fault.
rule: {measure: traps, aim: better, margin: 0.1, least_mended: 0.5, guards: [faults]}
