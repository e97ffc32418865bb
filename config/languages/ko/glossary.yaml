# The words of glossary files. ../any/glossary.yaml explains the keys.
columns:
  source: [원문, 원어]
  target: [번역, 번역어, 번역문]
  kind: [분류, 유형]
  gender: [성별]
  note: [비고, 설명]
vague_columns:
  source: [용어]
languages:
  ko: [ko, kr, kor, hangul, hangeul, 한글, 韩文]
genders:
  male: [남, 남성, 남자]
  female: [여, 여성, 여자]
