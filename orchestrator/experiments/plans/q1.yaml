question: Do cuts at logical boundaries keep a text together better than cuts by size?
arms:
  logical:
    knobs:
      chunker: {strategy: logical}
    match_size: true
traps: [tense, anaphora]
rule: {measure: traps, aim: better, margin: 0.1}
