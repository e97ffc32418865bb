question: Do three sentences of the chunk before mend what a cut breaks, and in which form?
arms:
  source:
    knobs:
      context: {carryover: source, carryover_sentences: 3}
  draft:
    knobs:
      context: {carryover: draft, carryover_sentences: 3}
  final:
    knobs:
      context: {carryover: final, carryover_sentences: 3}
traps: [anaphora, ellipsis]
rule: {measure: traps, aim: better, margin: 0.1, least_mended: 0.5}
