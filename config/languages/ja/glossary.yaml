# The words of glossary files. ../any/glossary.yaml explains the keys.
columns:
  source: [原語]
  target: [訳語, 訳文, 翻訳]
  kind: [種類]
  note: [備考, 説明]
vague_columns:
  source: [用語]
languages:
  ja: [ja, jp, jpn, kanji, 日文]
genders:
  "": [不明]
