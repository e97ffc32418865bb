# The words that the checks count. Each value is a pattern for text in lower case, with е for ё.
# In a language with spaces it must match whole words. White space in a pattern means nothing.
#
# negation:   a plain "not". It is counted once a clause, so Russian «ни» is not here.
#             negation_last says that it follows the word that it denies.
# idioms:     wordings that hold a negation and deny nothing.
# implied:    words that can carry a negation's sense without one.
# numerals:   number words, by value. multipliers: those that multiply what stands before them.
# loose:      words that can stand for a number, but need no number in return.
# counted:    what must follow a numeral for it to be a count and not part of a word.
# converted:  what follows a number that a translator may honestly change, such as a unit.
# figurative: wordings whose number a good translation need not have at all.
# clock:      what stands before a number that is an hour.
# not_names:  words that have a capital without being names.

zh:
  negation: '[没沒]有|[不没沒未]|[无無]法|(?<![特分告区差性个级类离辞识派各])别(?![人的处墅致扭])'
  idioms: |-
    (\p{Han})[不没沒]\1 | 不得不 | 不能不 | 不由 | 不禁 | [忍禁]不住 | 不[过過] | 不[仅僅但只止光] | 不管
    | 不[论論] | 不久 | 不少 | 不[错錯] | 没错 | 不[断斷停住已] | 不然 | 不如 | 不料 | 不[觉覺] | 不[时時]
    | 不免 | 不[远遠] | 不一会 | 不多时 | 不一[样樣] | 不同 | 不安 | 不幸 | 不[满滿] | 不屑 | 不解 | 不耐[烦煩]
    | 不好意思 | [对對了]不起 | 差不多 | [说說]不定 | [恨怪巴]不得 | 不得了 | 不可思[议議] | 不愧 | 要不 | 何不
    | [岂豈]不 | [无無莫]不 | 不是[^。！？]{0,30}[吗嗎] | 不[慌紧]不[忙慢] | 不知不[觉覺] | 没想到 | 想不到
    | 未[来來免婚] | [淹沉埋出吞]没 | 没[事关] | 没多久 | 不到 | 不得已 | 不惜 | 二[话話]不[说說] | 毫不[犹猶]豫 | 不一(?!定) | 不[顾顧] | [还還尚][没沒未] | 不及
    | 不知道?[^。！？，]{0,12}(?:是否|会不会)
  implied: '[不没沒未无無非别別莫勿否甭休难難拒绝絕忘缺失免禁止停少空只仅僅才默岂豈]|[哪怎][里裡儿么麼]?[能会會敢肯有知]|何[必须須苦曾尝嘗]|[懒懶]得|差[点點]|[险險]些'
  numerals: &han
    0: '[零〇]'
    1: 一
    # After a numeral, 两 is the liang of silver, unless it begins the next place: 一千两百.
    2: '二|(?<![一二两兩三四五六七八九十百千万萬])[两兩]|[两兩](?=[百千万萬])'
    3: 三
    4: 四
    5: 五
    6: 六
    7: 七
    8: 八
    9: 九
    20: 廿
  multipliers: &han_multipliers
    10: 十
    100: 百
    1000: 千
    10000: '[万萬]'
    100000000: '[亿億]'
  loose: {2: '[双雙俩倆]|[一这這那每成][对對]', 3: 仨, 12: 打, 30: 半, 50: 半, 15: '刻|半个?月', 6: 半年}
  counted: |-
    [多余餘来]?(?:[个個位名人只隻条條匹头頭把柄张張本封件枚颗顆块塊座间間层層杯碗瓶辆艘支根次遍岁歲年天日夜章
    页元种種级階阶倍米秒]|分[钟鐘]|小[时時]|公[里斤]|[两兩][银銀金黄白])
  converted: '[多余来]?(?:个?[时時]辰|[里丈尺寸斤亩畝更成折旬月点點]|英[里尺寸]|[码磅])'
  figurative: |-
    [一二两兩三四五六七八九十]+[个個]?(?:[时時]辰|[成更折]) | 十分(?![钟鐘之]) | [万萬][一分] | (?<![一二两兩三四五六七八九十数數几幾])千[万萬]
    | 二百五(?!十) | [乱亂]七八糟 | (?<![十百])[二两兩]人 | 七[上嘴手零]八\p{Han} | 三[心言][二两兩][意语語] | 五[颜顏]六色 | 四面八方 | 千[方辛言真山军軍变變][百万萬]\p{Han}
ja:
  negation: 'な(?:い|かっ)|ません'
  negation_last: true
  idioms: |-
    な(?:ければ|くては|くちゃ|きゃ|いと)(?:なら|なり|いけ)(?:ない|なかっ|ません) | かもしれ(?:ない|なかっ|ません)
    | [違ちが]い(?:ない|なかっ|ありません) | (?:じゃ|では)ない[かのだで？?] | (?:ない|ません)[かの]?[？?] | (?:ない|ません)か
    | しか[^。、]{0,12}(?:ない|なかっ|ません) | (?:[少危汚切幼]|すま|つまら|くだら|とんでも|仕方が?|申し訳|もったい|さりげ|何気|たまら|[すぎ過]ぎ|情け)(?:ない|なかっ)
    | すみません | (?:かま|構)(?:わない|わなかっ|いません) | ないうち | ことがな[いか] | ないで(?!くだ)
    | ざるを[得え](?:ない|なかっ)
  implied: 'な[いかくけしきさ]|ません|[ずぬ無不未非否]|まい|ねえ|るな|だけ|[忘断拒黙止難失]|やめ|だめ|ダメ'
  numerals: *han
  multipliers: *han_multipliers
  loose: {1: ひと, 2: ふた|両|双, 3: みっ, 30: 半, 6: 半年, 12: ダース}
  counted: '[つ人名個本枚匹頭羽台冊杯階回度歳才年日晩章円倍秒軒発]|時間|(?<!十)分|週間|[かヶカ]月'
  converted: '[里尺寸間畳坪貫割月時]|フィート|マイル|ヤード|インチ|ポンド'
en:
  negation: 'not|\p{L}+n[''’]t|cannot|never|nobody|nothing|none|no(?=\s\p{L})'
  idioms: |-
    not\s(?:only|just|to\smention|until|long) | (?:or|why|if)\snot | no\s(?:matter|doubt|wonder|sooner|longer|more\sthan|less)
    | (?:can['’]t|cannot|couldn['’]t|could\snot)\s(?:help|wait) | nothing\s(?:but|more\sthan|short) | never\smind
    | no\s(?:problem|way|offen[cs]e|kidding|big) | \p{L}+n['’]t\s(?:care|mind|matter) | not\sto\sworry | none\sother | (?:wasn['’]t|was\snot)\s(?:until|long)
  implied: |-
    no | nor | neither | nope | nowhere | without | hardly | barely | scarcely | rarely | seldom | only | few | little | until | unless
    | (?:un|dis|mis|non|im|in|ir)\p{L}{4,} | \p{L}+less(?:ly|ness)? | (?:fail|refus|lack|forg[eo]t|ignor|stop|den[iy]|avoid|miss|silen|empt|absen|doubt|wrong)\p{L}*
  numerals:
    {0: zero, 1: one, 2: two, 3: three|third, 4: four|fourth, 5: five|fifth, 6: six|sixth,
     7: seven|seventh, 8: eight|eighth, 9: nine|ninth, 10: ten|tenth, 11: eleven|eleventh, 12: twelve|twelfth,
     13: thirteen|thirteenth, 14: fourteen|fourteenth, 15: fifteen|fifteenth, 16: sixteen|sixteenth, 17: seventeen|seventeenth,
     18: eighteen|eighteenth, 19: nineteen|nineteenth, 20: twent(y|ieth), 30: thirt(y|ieth), 40: fort(y|ieth),
     50: fift(y|ieth), 60: sixt(y|ieth), 70: sevent(y|ieth), 80: eight(y|ieth), 90: ninet(y|ieth)}
  multipliers: {100: hundred|hundredth, 1000: thousand|thousandth, 1000000: million, 1000000000: billion}
  loose:
    {1: a|an|first|once|single|i, 2: second|twice|both|couple|pair|double|twin|twins|fortnight|ii,
     3: thrice|trio|triple|iii, 4: quarter|iv, 6: half, 10: decade|decades|tens, 12: dozen|dozens|noon|midnight,
     14: fortnight, 15: quarter, 20: twenties|score, 30: half|thirties, 40: forties,
     50: half|fifties, 60: sixties, 70: seventies, 80: eighties, 90: nineties,
     100: hundreds|century, 1000: thousands|grand, 1000000: millions}
  converted: '[\s-]?(?:foot|feet|ft|inch(?:es)?|yards?|miles?|mph|pounds?|lbs?|ounces?|gallons?|acres?|stone|dozen|score|°f|thirty|past)\b'
  clock: '(?:past|quarter\sto)\s'
  not_names: |-
    (?:mon|tues|wednes|thurs|fri|satur|sun)days? | january | february | march | april | may | june | july | august | september
    | october | november | december | \p{L}+(?:ish|ese|ian|can|ans|ist|ness|ment|tion|ship|ity) | french | dutch | german | greek | latin | god | lord | lady | sir
    | madam | miss | mrs? | mister | mom | mum | dad | mother | father | aunt | uncle | grand\p{L}+ | king | queen | princes?s?
    | captain | lieutenant | sergeant | major | colonel | general | doctor | professor | master | chapter | jesus | christ
    | commander | chief | boss | officer | corporal | private | coach | majesty | sire | daddy | mommy | mama | papa | hell | internet
ru:
  negation: 'не|нет(?=\s\p{L})|нельзя'
  idioms: |-
    не\s(?:спеша|торопясь|раз|только|просто|иначе|что\sиное|кто\sиной|то|так\sли|правда\sли|говоря\sуже|без|менее|более|отрыва\p{L}+|переставая|мешкая|задумываясь|раздумывая|сводя|сводил\p{L}*)
    | (?:чуть|едва)\s(?:было\s|ли\s)?не | пока\s(?:\p{L}+\s){0,3}не | не\s(?:мог\p{L}*|может)\sне | не\s\p{L}+\s(?:бы\s)?ли
    | (?:разве|как\sбы|почему\sбы|отчего\sбы)\s(?:\p{L}+\s){0,2}не
  implied: |-
    не(?!(?:го|е|й|м|му|ю|б[оаеу]\p{L}*|сколь\p{L}+|котор\p{L}+|дел\p{L}+|рв\p{L}+|жн\p{L}+|с|сл[аи]|сет|вест\p{L}+)\b)\p{L}*
    | ни(?!(?:х|м|ми|[жзт]\p{L}*)\b)\p{L}* | бе[зс](?!ед)\p{L}* | лишь | только | едва | вряд | мало | редко | хватит | пуст[оыа]\p{L}?
    | (?:отказ|отсутств|забы|забуд|(?:про|за|у|с)?молч|переста|прекрат|запре|лиш[еи]|избе[гж]|(?:про)?игнор|сомне|отриц|отверг|плох|трудн|напрасн|тщетн|зря|равн)\p{L}*
  numerals:
    0: н[оу]л[ьяюе]
    1: од(ин|н(а|о|у|ого|ому|ой|им|ом))|перв(ый|ая|ое|ого|ому|ой|ую|ым|ом)
    2: дв(а|е|ух|ум|умя)|втор(ой|ая|ое|ого|ому|ую|ым|ом)
    3: тр(и|ех|ем|емя|ое|оих|оим)|трет(ий|ь\p{L}{1,3})
    4: четыр(е|ех|ем|ьмя)|четвер(о|ых|т[аоуы]\p{L}{1,2})
    5: пят(ь|и|ью|еро|ерых|[аоуы]\p{L}{1,2})
    6: шест(ь|и|ью|еро|ерых|[аоуы]\p{L}{1,2})
    7: сем(ь|и|еро|ерых)|седьм\p{L}{2,3}
    8: восем(ь|ью)|восьм(и|ью|еро|[аоуы]\p{L}{1,2})
    9: девят(ь|и|ью|еро|[аоуы]\p{L}{1,2})
    10: десят(ь|и|ью|еро|(?!ок)[аоуы]\p{L}{1,2})
    11: одиннадцат\p{L}{1,3}
    12: двенадцат\p{L}{1,3}
    13: тринадцат\p{L}{1,3}
    14: четырнадцат\p{L}{1,3}
    15: пятнадцат\p{L}{1,3}
    16: шестнадцат\p{L}{1,3}
    17: семнадцат\p{L}{1,3}
    18: восемнадцат\p{L}{1,3}
    19: девятнадцат\p{L}{1,3}
    20: двадцат\p{L}{1,3}
    30: тридцат\p{L}{1,3}
    40: сорок(а|ов\p{L}{2,3})?
    50: пят[ьи]ю?десят\p{L}{0,3}
    60: шест[ьи]ю?десят\p{L}{0,3}
    70: сем[ьи]ю?десят\p{L}{0,3}
    80: вос(емь|ьми)ю?десят\p{L}{0,3}
    90: девяност\p{L}{1,3}
    100: ст[оа]|сот(ый|ая|ое|ого|ой|ую|ом)
    200: двести|дву(х|м|мя)с(от|та)\p{L}{0,3}
    300: триста|тре(х|м|мя)с(от|та)\p{L}{0,3}
    400: четыре(х|м)?с(от|та)\p{L}{0,3}
    500: пят[ьи]ю?с(от|та)\p{L}{0,3}
    600: шест[ьи]ю?с(от|та)\p{L}{0,3}
    700: сем[ьи]ю?с(от|та)\p{L}{0,3}
    800: вос(емь|ьми)ю?с(от|та)\p{L}{0,3}
    900: девят[ьи]ю?с(от|та)\p{L}{0,3}
  multipliers:
    100: сот(ня|ни|ен|ню|нями?)
    1000: тысяч\p{L}{0,3}|тыс
    1000000: миллион\p{L}{0,3}|млн
    1000000000: миллиард\p{L}{0,3}|млрд
  loose:
    1: раз|однажды|единствен\p{L}+|перв\p{L}+|час|i
    2: об[ае]|обо?е?и(х|м|ми)|дво\p{L}+|вдво\p{L}+|дважды|дву\p{L}+|пар[аыуе]|парочк\p{L}+|втор\p{L}+|ii
    3: втро\p{L}+|трижды|тро[ий]\p{L}+|треть|треуг\p{L}+|iii
    4: вчетвер\p{L}+|четвер\p{L}+|четырежды|iv
    5: впятер\p{L}+|пят(ер|ок)\p{L}*
    6: вшестер\p{L}+|шестер\p{L}+|полгода|полудюжин\p{L}+|полдюжины
    7: всемер\p{L}+|семер\p{L}+|семью|недел\p{L}+
    8: восьмер\p{L}+
    9: девятк\p{L}+
    10: вдесятер\p{L}+|десят\p{L}+
    12: дюжин\p{L}+|пол(день|удня|ночь|уночи)
    15: четверть|четверти|полмесяца
    18: полтора
    24: сут(ки|ок)
    30: полчаса|получас\p{L}+|половин\p{L}+|пол(перв|втор|трет|четв|пят|шест|седьм|восьм|девят|десят|один|двен)\p{L}+
    50: половин\p{L}+|полсотни|полувек\p{L}+|полвека
    90: полтора|полутора
    100: столет\p{L}+|век\p{L}{0,2}|стократ\p{L}*
    150: полтораста
    1000: тысяче\p{L}+
    1500: полторы|полутора
  converted: '\s?(?:верст|аршин|сажен|пуд|вершк|фунт|десятин|десятк|дюжин)'
