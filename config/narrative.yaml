# What the chunker knows about how stories are told. Every value is a pattern for the `regex`
# module, or a list of alternatives. A language takes from `any` what it does not have.
#
# shifts: a paragraph that begins so moves to another time, place or point of view.
# notes: a paragraph that begins so is the author or translator speaking to the reader.
# names: what is probably a name, if it comes again in the chapter.
# sections: a line of just this heads a part of a chapter.
# dividers: a line of these words and ornaments stands between scenes.

any:
  shifts: []
  notes: ['(?:A/N|T/N|TL/?N|TL note|E/N)\s*[:：]']
  names: '(?<=[\p{Ll},] )\p{Lu}\p{Ll}{2,4}'
  sections: []
  dividers: []

zh:
  shifts:
    - '(?:到了|及至|至|直到)?(?:次|翌|隔|[转轉])[日天晨早年]'
    - '(?:到了)?第[二三四五六七八九十]+[天日]'
    - '(?:[一二两兩三四五六七八九十百半数數几幾多\d]+[个個]?多?(?:[天日周月年]|星期|[时時]辰|小[时時]|分[钟鐘]|炷香)|不久|[许許]久)[之以]?[后後]'
    - '(?:又|不知)?[过過]了(?:[一二两兩三四五六七八九十半数數几幾好\d]+[个個]?[天日月年]|多久)'
    - '[却卻且再话話][说說]|[话話]分[两兩][头頭]|不[说說言表题題提].{1,12}[，,．。]\s*[且却卻单單][说說表]'
    - '(?:[与與]此)同[时時]|同一[时時][间間刻]|另一[边邊头頭方]|而?(?:此[时時刻]，?)?[远遠]在'
    - '(?:[当當是这這那][天]?[夜晚]|入夜|深夜|清晨|傍晚|黄昏|黃昏|黎明|翌日|[这這那一]日|有一天|一夜[无無][话話])[，,．。]'
    - '[转轉]眼[间間]?[，,就便已到]|光[阴陰](?:似箭|迅速|荏苒)|[时時][光间間](?:飞逝|飛逝|流逝|一晃)|夜幕降[临臨]'
  notes:
    - 'p\.?s\.?\s*\d?\s*[:：，,、\p{Han}]'
    - '作者(?:有[话話]要?[说說]|的[话話]|[注註按][:：])|[题題]外[话話]|[译譯]者?[注註][:：]|[注註][释釋]?\d*[:：]'
    - '(?:新[书書].{0,12})?跪?求.{0,4}(?:月票|推[荐薦]票|收藏|[订訂][阅閱])'
    - '感[谢謝].{1,80}(?:打[赏賞]|月票|盟主|营养液|地雷)'
    - '未完待[续續]|下[章集][预預]告'
  names: '(?<=^|[。．，！？”」])(?![他她它我你您这這那一不也就又便只却卻但而可如若因所在是有没沒说說见見将將把被都还還已再今此])\p{Han}{2}'
  dividers: ['(?:我是)?(?:\p{Han}{1,6}的)?分[割隔界][线線]']

ja:
  shifts:
    - '(?:その|そして、?)?(?:翌[朝日晩週月年]|翌々日|あくる[日朝]|次の[日朝])'
    - '(?:それから|あれから)?[一二三四五六七八九十半数\d]+(?:日|週間|[かヶカ]月|年|時間)(?:後|が(?:過ぎ|経|た)|ほど(?:して|経))'
    - '一方[、そ]|その(?:頃|ころ|夜|晩)|同じ(?:頃|ころ)|同時刻|こうして|ある(?:日|朝|晩|夜)|ところ変わって|時は(?:流れ|遡|少し)|放課後'
  sections: ['\W*side\W*\w{1,12}\W*', '\W*\w{1,12}(?:視点|side)\W*']
  notes:
    - '(?:作者|訳者)(?:より|から|注|コメント)|[前後]書き|あとがき[:：】]|次回予告'
    - '(?:最後まで|ここまで|いつも)?お読み(?:いただ|頂|くださ)'
    - '.{0,30}(?:ブックマーク|ブクマ|誤字報告).{0,40}(?:お願い|ありがとう|励み)'
  names: '[ァ-ヺ][ァ-ヺー]{1,7}|\p{Han}{1,4}(?=さん|くん|君|ちゃん|様|は|が)'

en:
  shifts:
    - '(?:(?:early|late|on|by) )?(?:the )?(?:next|following) (?:morning|day|evening|night|afternoon|week|month|year)\b'
    - '(?:\w+[ -]){1,3}(?:hour|day|week|fortnight|month|year)s? (?:later|afterwards?|passed|had passed|went by)\b'
    - '(?:meanwhile|meantime|in the meantime|elsewhere|at (?:dawn|dusk|daybreak|nightfall))\b'
    - '(?:later )?(?:that|one|the same) (?:morning|afternoon|evening|night|day)\b'
  sections: ['\W*(?:[\w’'']+ ){1,2}POV\W*', '\W*POV:? \w+\W*']
  notes:
    - '(?:author|translator|editor|transcriber).?s? (?:notes?|thoughts?|corner)\b'
    - '(?:A/N|T/N|TL/?N|TL note|E/N)\s*:|thanks? (?:you )?for reading\b|.{0,80}\bpatreon\b'

ru:
  shifts:
    - '(?:наутро|назавтра|поутру|на рассвете|однажды|тем временем|между тем|в это (?:же )?время)\b'
    - '(?:на (?:другой|следующий|третий) день|на (?:другое|следующее) утро|в (?:тот|ту) же (?:день|вечер|ночь))\b'
    - '(?:прош(?:ло|ла|[её]л|ли)|минул[аои]?|спустя|через) (?:\w+ ){0,2}(?:час|дн|день|недел|месяц|год|лет\b)'
    - '(?:\w+ ){1,2}(?:спустя|позже)\b'
  sections: ['\d{1,2}(?:-го)? (?:янв|фев|мар|апр|мая|июн|июл|авг|сен|окт|ноя|дек)\w*\.?']
  notes:
    - 'от (?:автора|переводчика)\s*:|прим(?:ечани[ея]|\.) (?:авт|пер)|продолжение следует'
