# The words of glossary files. ../any/glossary.yaml explains the keys.
columns:
  source: [source, src, original, orig, raw, from]
  target: [target, dst, tgt, translation, translated, to]
  kind: [kind, type, category]
  gender: [gender, sex]
  note: [note, notes, info, description, comment, comments, remark, definition]
  status: [status]
  entity: [entity]
vague_columns:
  source: [term, name]
fillers:
  "": [name, names, term, terms, text, word, phrase, form, in]
languages:
  en: [en, eng, англ, 英文]
genders:
  male: [male, m, man, masculine, he]
  female: [female, f, woman, feminine, she]
  "": [unknown, none, "null", n/a, neutral, neuter, other, nonbinary, non-binary, unspecified,
       ambiguous]
kinds:
  person: [person, character, characters, name, surname, nickname]
  place: [place, location, locations]
  group: [group, organization, organisation, faction, sect, clan]
  object: [object, item, items, artifact, weapon]
  term: [term, terms, other]
