question: Does reading the book first keep its people and their forms of address straight?
arms:
  read-first:
    knobs:
      passes: {read: true}
traps: [gender, register, entity]
rule: {measure: traps, aim: better, margin: 0.1, least_mended: 0.5, most_cost: 1.3}
