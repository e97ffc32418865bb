question: Does a pass over the seams mend the joins of chunks that were edited apart?
arms:
  seams:
    knobs:
      passes: {seam: true}
traps: [tense, register]
rule: {measure: traps, aim: better, margin: 0.1}
