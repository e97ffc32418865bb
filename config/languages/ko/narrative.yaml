# How Korean marks scenes, sentences and notes. config/words/narrative.py explains the keys.
shifts:
  - '(?:그리고 )?(?:그 ?)?(?:다음 ?날|이튿날|다음 ?해|이듬해)'
  - '(?:그로부터 )?(?:며칠|얼마|하루|이틀|사흘|나흘|열흘|보름|\S{1,3} ?(?:시간|일|주일?|달|개월|년))(?: ?[후뒤]|[이가] (?:지[나났]|흘[러렀]))'
  - '한편\b|그 ?(?:시각|무렵)|같은 시[각간]|그날 (?:밤|저녁|오후|새벽)|어느 ?날|시간[이은] 흘러'
sections: ['\W*\w{1,12} ?시점\W*', '\W*side\W*\w{1,12}\W*']
notes:
  - '작가(?:의 ?말|\s?후기|\s?주\W)|작품 ?후기|역자 ?(?:주\W|후기)'
  - '(?:오늘도 |항상 |늘 )?읽어 ?주셔서 (?:감사|고맙)|다음 ?[화편]에 ?계속'
  - '(?![“"‘]).{0,30}(?:선작|선호작|추천과|후원해).{0,40}(?:부탁|감사|큰 힘)'
names: '\b\p{Hangul}{2,4}(?=[은는이가의]\b|에게|한테)'
# A particle picks a quotation up, or a voice trails off before its verb.
goes_on: '[.!?…]+[”’"''」』]\s*(?:이?라[고는며]|하[고는며])\b|(?<![다요까죠네어아야지])(?:…+|\.{2,})\s'
# Web novels often leave the space out.
ends: '(?<=[다요까죠])[.!?]+(?=\p{Hangul}{2})(?!이?라[고는며])'
name_pieces: '\b(?![그이저있없했하되것수않말나내너네우아어같한])\p{Hangul}{2}'
