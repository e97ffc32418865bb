# The words of glossary files. ../any/glossary.yaml explains the keys.
columns:
  source: [原文, 原词, 原名]
  target: [译文, 譯文, 译名, 譯名, 翻译, 翻譯]
  kind: [类型, 類型, 类别, 分类]
  gender: [性别, 性別]
  note: [备注, 備註, 描述, 说明, 注释, 信息]
vague_columns:
  source: [术语, 名称]
languages:
  zh: [zh, cn, chs, cht, hanzi, simplified, traditional, mandarin, 汉语,
       简体, 繁体, 繁體]
genders:
  male: [男, 男性, 男性角色, 男性人名, 男性名字]
  female: [女, 女性, 女性角色, 女性人名, 女性名字]
  "": [未知, 无, 其他, 中性]
kinds:
  person: [角色, 人物, 人名, 姓名, 未知性别角色, 男性角色, 女性角色, 男性人名, 女性人名, 男性名字, 女性名字]
  place: [地名, 地点, 地點]
  group: [组织, 組織, 家族, 门派, 势力]
  object: [物品, 道具, 特殊物品, 法宝]
  term: [术语]
