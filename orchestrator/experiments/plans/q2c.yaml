question: Does an editor who reads widely and writes one chunk match one who writes the chapter?
arms:
  reads-scene:
    knobs:
      context: {carryover: draft}
      editing: {window: scene}
  reads-chapter:
    knobs:
      context: {carryover: draft}
      editing: {window: chapter}
  whole-chapter:
    knobs:
      editing: {unit: chapter}
traps: [anaphora, tense]
rule: {measure: traps, aim: better, margin: 0.1, as_good_as: whole-chapter}
