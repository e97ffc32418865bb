question: Is the draft as good without an editor?
arms:
  unedited:
    knobs:
      passes: {fidelity: false, style: false, terms: false, seam: false}
traps: [inversion, gender, entity]
rule: {measure: traps, aim: no worse, margin: 0.1, guards: [omissions, faults]}
