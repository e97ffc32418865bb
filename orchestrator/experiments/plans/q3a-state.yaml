question: Does a note on who is in the scene add anything to carryover?
anchor:
  context: {carryover: draft, carryover_sentences: 3}
arms:
  scene-state:
    knobs:
      context: {scene_state: true}
traps: [gender, register]
rule: {measure: traps, aim: better, margin: 0.1, least_mended: 0.5}
