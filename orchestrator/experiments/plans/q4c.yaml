question: Does a pass of its own make fuller paragraphs, at a fair price?
arms:
  reflow:
    knobs:
      passes: {reflow: true}
rule: {measure: paragraphs, aim: better, margin: 0.2, most_cost: 1.3, guards: [omissions]}
