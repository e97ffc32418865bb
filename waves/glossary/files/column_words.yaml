# What columns and values are called, in any case, with spaces for underscores.
columns:
  source: [source, src, original, original name, raw name, raw, source term, source text, term, name,
           from, chinese, japanese, zh, ja, оригинал, исходник, источник, исходный термин, термин, имя,
           китайский, японский, 原文, 原词, 原名, 术语, 名称, 中文, 日文]
  target: [target, dst, translation, translated, translated name, translated term, target term,
           target text, to, russian, ru, перевод, русский, 译文, 譯文, 译名, 譯名, 翻译, 俄文, 俄语, 訳語]
  kind: [kind, type, category, тип, вид, категория, 类型, 類型, 类别, 分类]
  gender: [gender, sex, пол, род, 性别, 性別]
  note: [note, notes, info, description, comment, comments, remark, примечание, примечания, заметка,
         заметки, описание, комментарий, 备注, 備註, 描述, 说明, 注释, 信息]
  status: [status, статус]
  entity: [entity]
# Where the words above do not say which is which, the source's language stands before the target's.
languages:
  zh: [chinese, zh, cn, китайский, 中文]
  ja: [japanese, ja, jp, японский, 日文]
  ko: [korean, ko, kr, корейский, 韩文]
  en: [english, en, английский, 英文]
  ru: [russian, ru, русский, 俄文, 俄语]
  uk: [ukrainian, украинский]
  de: [german, немецкий]
  fr: [french, французский]
  es: [spanish, испанский]
  pt: [portuguese, португальский]
genders:
  male: [male, m, man, masculine, he, м, муж, мужской, мужчина, 男, 男性, 男性角色, 男性人名, 男性名字]
  female: [female, f, woman, feminine, she, ж, жен, женский, женщина, 女, 女性, 女性角色, 女性人名, 女性名字]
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
