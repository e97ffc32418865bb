question: Is it cheaper to edit a whole chapter at once, with nothing more lost?
arms:
  whole-chapter:
    knobs:
      editing: {unit: chapter}
rule: {measure: cost, aim: better, margin: 0.05, guards: [omissions]}
