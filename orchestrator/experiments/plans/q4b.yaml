question: Is editing by small diffs as faithful as rewriting?
arms:
  diffs:
    knobs:
      editing: {mode: diff}
traps: [inversion]
rule: {measure: traps, aim: no worse, margin: 0.1, least_compliance: 0.9, guards: [omissions]}
