question: Does a stronger model draft more faithfully, and does the editor then spoil it?
# Draft against draft: an editor would hide the difference.
anchor:
  passes: {fidelity: false, style: false, terms: false}
arms:
  strong:
    rival: true
  strong-edited:
    rival: true
    knobs:
      passes: {fidelity: true, style: true, terms: true}
traps: [inversion]
rule: {measure: traps, aim: better, margin: 0.1, least_mended: 0.5, most_cost: 5}
