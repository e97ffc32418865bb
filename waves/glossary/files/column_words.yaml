# What columns and values are called, in any case, with spaces for underscores.
columns:
  source: [source, src, original, orig, raw, from, оригинал, исходник, источник, исходный, 原文, 原词, 原名,
           原語, 원문, 원어, term, name, термин, имя, 术语, 名称, 用語, 용어]
  target: [target, dst, tgt, translation, translated, to, перевод, 译文, 譯文, 译名, 譯名, 翻译, 翻譯, 訳語,
           訳文, 翻訳, 번역, 번역어, 번역문]
  kind: [kind, type, category, тип, вид, категория, 类型, 類型, 类别, 分类, 種類, 분류, 유형]
  gender: [gender, sex, пол, род, 性别, 性別, 성별]
  note: [note, notes, info, description, comment, comments, remark, definition, примечание, примечания,
         заметка, заметки, описание, комментарий, 备注, 備註, 描述, 说明, 注释, 信息, 備考, 説明, 비고, 설명]
  status: [status, статус]
  entity: [entity]
# What a heading may have beside one of those words, or a language: `raw_name`, `Term [ko]`.
fillers:
  "": [name, names, term, terms, text, word, phrase, form, in, имя, термин, название, текст]
# Codes, and the names of languages and scripts that CLDR does not have.
languages:
  zh: [zh, cn, chs, cht, hanzi, simplified, traditional, mandarin, 汉语, 简体, 繁体, 繁體]
  ja: [ja, jp, jpn, kanji, 日文]
  ko: [ko, kr, kor, hangul, hangeul, 한글, 韩文]
  en: [en, eng, англ, 英文]
  ru: [ru, rus, рус, 俄文]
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
  male: [male, m, man, masculine, he, м, муж, мужской, мужчина, 男, 男性, 男性角色, 男性人名, 男性名字,
         남, 남성, 남자]
  female: [female, f, woman, feminine, she, ж, жен, женский, женщина, 女, 女性, 女性角色, 女性人名, 女性名字,
           여, 여성, 여자]
  "": ["", "-", "—", "?", unknown, none, "null", n/a, neutral, neuter, other, nonbinary, non-binary,
       unspecified, ambiguous, неизвестно, неизвестен, нет, ср, средний, 未知, 不明, 无, 其他, 中性]
kinds:
  person: [person, character, characters, name, surname, nickname, персонаж, имя, человек, герой, 角色,
           人物, 人名, 姓名, 未知性别角色, 男性角色, 女性角色, 男性人名, 女性人名, 男性名字, 女性名字]
  place: [place, location, locations, место, локация, топоним, 地名, 地点, 地點]
  group: [group, organization, organisation, faction, sect, clan, группа, организация, секта, клан, 组织,
          組織, 家族, 门派, 势力]
  object: [object, item, items, artifact, weapon, предмет, артефакт, оружие, 物品, 道具, 特殊物品, 法宝]
  term: [term, terms, other, термин, 术语]
