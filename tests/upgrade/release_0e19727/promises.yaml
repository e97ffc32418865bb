# What docs/reference.md offered at release 0e19727, with the pages that it links to, and the review
# page's addresses. A later release offers at least this. Nothing is ever taken off.

# As in a shell. An argument is in capitals, and in brackets if it may be left out.
commands:
  demo: -o
  translate: >-
    BOOK --to --from -o --output --bilingual --no-bilingual --model --editor-model --fallback-model
    --base-url --price --budget --daily-budget --call-budget --concurrency --chapters --brief
    --glossary --signoff --no-signoff --at --off-peak --no-off-peak --batch --no-batch --redo --book
    --encoding --chapter-pattern --config -y --yes --json
  estimate: >-
    BOOK --to --from --model --editor-model --base-url --price --budget --concurrency --chapters
    --brief --glossary --off-peak --batch --redo --book --encoding --chapter-pattern --config --json
  chunk: BOOK --to --from --encoding --chapter-pattern --config --json
  runs: --json
  status: RUN --json
  pause: RUN
  cancel: RUN
  resume: >-
    RUN -o --budget --daily-budget --call-budget --concurrency --signoff --no-signoff --at
    --off-peak --no-off-peak --batch --no-batch --json
  rerun: >-
    RUN -o --budget --daily-budget --call-budget --concurrency --model --base-url --price --json
  export: RUN -o --bilingual
  report: RUN -o --json
  glossary list: RUN --disputed --json
  glossary export: RUN FILE
  glossary import: RUN FILE --yes
  glossary set: RUN SOURCE [TARGET] --gender --kind --note --alias-of --yes
  glossary approve: RUN [SOURCE] --all
  glossary remove: RUN SOURCE
  serve: --port --review-port --concurrency
  review: --host --port
  worker: --concurrency
  rehearse: --port --latency --memory --log
  calibrate: FILE --from --to --json
  names: FILE --model --base-url --price --budget --json
  check: FILE --from --to --json
  lint: FILE -o --enable --encoding --json
  when: >-
    TEXT --user-tz --now --recent --team-tz --include-team-timezones --model --base-url --price
    --budget --daily-budget --json
  experiment: >-
    PLAN BOOK --to --model --judge --miner --rival-model --traps -o --from --editor-model --base-url
    --price --budget --concurrency --chapters --brief --glossary --encoding --chapter-pattern
    --config --yes --json

# A dot leads into an object, or into each item of a list.
json:
  run: run state reason book to model rehearsal chunks failed calls spent_usd output failures notes flags
  task: state run reason chunks failed calls spent_usd output
  estimate: >-
    chunks calls usd seconds savings_usd waves.wave waves.pass waves.calls waves.input_tokens
    waves.output_tokens waves.usd waves.seconds
  chunk: >-
    language profile chapters.title chapters.paratext chapters.removed chapters.chunks.id
    chapters.chunks.text chapters.chunks.est_out chapters.chunks.boundary chapters.chunks.flags
  report: >-
    run state reason book to model rehearsal chunks failed calls spent_usd output failures notes
    flags.name flags.detail flags.chapter flags.segment flags.source flags.translation timeline
    waves chapters accepted_chapters usd_per_accepted_chapter cuts edits compliance advice
    paragraphs terms
  glossary: source target kind gender note status entity mentions votes
  calibrate: samples fertility error usual_error
  names: groups.name groups.mentions
  check: flags
  lint: findings.line findings.rule findings.detail findings.fixable
  experiment: >-
    experiment state reason spent_usd output arms.name arms.decision arms.reasons arms.measure
    arms.verdict arms.gain arms.interval arms.p arms.usd_per_accepted_chapter
  when: trigger source_tz confidence times converted notes
  rehearsal log: start first_token end pass usage prefix body

# Every value of a choice, and one of a number.
knobs:
  chunker.strategy: [logical, greedy]
  chunker.weights.size: [100]
  chunker.weights.boundary: [100]
  chunker.weights.dialogue: [100]
  chunker.target_output_tokens: [2200]
  chunker.min_output_tokens: [700]
  chunker.hard_max_output_tokens: [3500]
  chunker.fertility.cjk_char: [0.93]
  chunker.fertility.other_char: [0.30]
  context.carryover: [source, draft, final]
  context.carryover_sentences: [3]
  context.lookahead_sentences: [1]
  context.scene_state: [true, false]
  editing.mode: [diff, rewrite]
  editing.unit: [chunk, chapter]
  editing.window: [neighbours, scene, chapter]
  glossary.transcription: [palladius, polivanov, own]
  passes.names: [true, false]
  passes.fidelity: [true, false]
  passes.style: [true, false]
  passes.terms: [true, false]
  passes.seam: [true, false]
  passes.reflow: [true, false]
  passes.typography: [true, false]
  calls.attempts: [3]
  calls.retry_seconds: [1]
  calls.requests_per_minute: [500]
  calls.tokens_per_minute: [200000]
  calls.deadline_seconds: [900]

templates:
  # These go into the requests about the test's book, and use `source`, `target` and `brief` there.
  of the passes: >-
    book_notes draft draft_repair draft_role edit_repair editor_role fidelity markup reflow
    reflow_repair reflow_role seam style terms notes/from_zh notes/to_ru notes/zh_ru notes/palladius
  # The release gave these no variables.
  of the names: names names_role
  others: >-
    edit_rewrite_repair specialist judge judge_role traps traps_role when notes/from_any
    notes/from_ja notes/names_any notes/polivanov notes/to_any

keys:
  deepseek: DEEPSEEK_API_KEY
  openai: OPENAI_API_KEY
  anthropic: ANTHROPIC_API_KEY
  gemini: GEMINI_API_KEY
  mistral: MISTRAL_API_KEY
  zai: ZAI_API_KEY
  openrouter: OPENROUTER_API_KEY

addresses:
  /: GET
  /new: GET POST
  /new/UPLOAD: GET POST
  /new/UPLOAD/start: POST
  /runs/RUN: GET
  /runs/RUN/price: GET
  /runs/RUN/pause: POST
  /runs/RUN/cancel: POST
  /runs/RUN/resume: POST
  /runs/RUN/release: POST
  /runs/RUN/rerun: POST
  /runs/RUN/book: GET
  /runs/RUN/report: GET
  /runs/RUN/glossary.csv: GET
  /runs/RUN/glossary.xlsx: GET
  /runs/RUN/glossary.json: GET
  /runs/RUN/glossary: GET
  /runs/RUN/glossary/set: POST
  /runs/RUN/glossary/merge: POST
  /runs/RUN/glossary/split: POST
  /runs/RUN/glossary/remove: POST
  /runs/RUN/glossary/approve: POST
  /runs/RUN/glossary/import: POST
  /runs/RUN/chapters: GET
  /runs/RUN/chapters/0: GET
  /runs/RUN/chapters/0/2: GET POST
  /runs/RUN/chapters/0/2/dismiss: POST
  /runs/RUN/flags: GET
  /runs/RUN/segments/KEY: GET
  /runs/RUN/search: GET
