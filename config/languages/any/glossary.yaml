# What the columns of a glossary file and their values are called, in any case, with spaces for
# underscores. Each section is joined with those of the same name in every language's glossary.yaml.
#
# columns: the words for source, target, kind, gender, note, status and entity.
# vague_columns: words that count only if no column has one of those.
# fillers: what a heading may have beside such a word, or a language: `raw_name`, `Term [ko]`.
# languages: codes, and the names of languages and scripts that CLDR does not have.
# genders, kinds: the values of those columns.
languages:
  uk: [uk, українська]
  de: [de, deutsch]
  fr: [fr, français]
  es: [es, español]
  pt: [pt, português]
  it: [italiano]
  pl: [pl, polski]
  tr: [tr, türkçe]
  vi: [tiếng việt]
  th: [ไทย]
  id: [bahasa indonesia]
  ar: [العربية]
genders:
  "": ["", "-", "—", "?"]
