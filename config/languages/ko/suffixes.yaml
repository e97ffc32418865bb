# What Korean joins to a noun. config/words/suffixes.py explains the keys.
#
# Many particles have one form after a vowel (an LV syllable) and another after a consonant (LVT).
# That is how 마을, "village", is not 마 with the object's 을.
# A syllable by itself, with no (?<=\w\w), is likelier the start of another word, and takes fewer.
slots:
  # What makes a compound that still means the term: 마나석 is a mana stone, and 오크족 the orcs.
  - (?<=\w\w)(?:[석량력족떼측쪽식왕킹급]|포션|제자|가문|길드|일행)
  # What friends add to a name, a title, and the plural.
  - (?<=\w\p{hst=LVT})이
  - |-
    (?<=\w\w)(?:[형군양놈쌤]|오빠|누나|언니|선배|후배|선생|[팀과부사회대단]장|대리|헌터|사[부형제매]|공자|소저|대협|장로|녀석)님?
    | 님 | 씨
  - 들 | (?<=\w\w)네들?
  # Particles that others may follow.
  - &inner |-
    (?<!\p{hst=LV})(?:과|으로[서써]?|이랑) | (?<!\p{hst=LVT})(?:와|랑) | 로[서써]?
    | 에게?[서다]? | 에다가 | 한테서? | 께서? | 만큼 | 만 | 뿐 | 부터 | 까지 | 조차 | 마저 | 밖에 | 보다 | 처럼 | 같이 | 마냥
    | 마다 | 대로 | 더러 | 끼리 | 씩 | 쯤 | 따위 | 때문에? | (?<=\w\w)(?:보고|하고|치고)
  - *inner
  - *inner
  # What ends the word: a last particle, a call, or "to be", which after a vowel loses its 이.
  - |-
    (?:(?<!\p{hst=LV})(?:이|은|을|이나마?|이란|이며|이야말로) | (?<!\p{hst=LVT})(?:가|는|를|나마?|야말로) | 의 | 도
       | 같은 | 답게 | 다운 | [은는]?커녕 | 에겐 | 에선 | 한텐 | 께선 | 으론 | 으?로선 | 보단 | 까진 | (?<=\w\w)(?:엔|론|하곤))요?
    | (?<=\w\p{hst=LVT})아
    | (?:였|입니|예요|이[었에셨신십세겠잖옵]|이올시|이시[다고며지네죠니면라여오군잖겠]|이?(?:라[고는며니면서도든지네더야]|란다|랍니|더[라군니냐]|구[나먼만]|니까|거든))\w*
    | (?:이|(?<=\w\p{hst=LV})이?)
      (?:다|다만|야|요|오|여|고|며|나|라|란|래|냐고?|니|네|지|지만|죠|군|면|면서|어서|어야|어도|여서|던|든[지가]?|기에|기도|길래|므로|잖아|겠\w+)요?
    | 이자 | 이기 | 인[데지걸듯줄]요? | 일[까뿐]요? | (?<=\w\w)(?:[인일임](?:[가이을은에]|수록|지|지도|지라|테니)?요?|일세|시여|셨\w+)
whole_words: >-
  가도 강도 검도 경도 고도 과도 궁도 기도 농도 도도 마도 매도 무도 밀도 반도 보도 복도 사도 선도 성도 속도 수도 시도 신도
  애도 연도 온도 왕도 용도 위도 유도 의도 인도 적도 전도 정도 제도 주도 지도 진도 차도 태도 파도 포도 한도 화도 황도 효도
  강의 건의 결의 경의 고의 논의 대의 동의 문의 살의 상의 선의 성의 악의 예의 유의 의의 적의 정의 주의 진의 합의 항의 호의 회의
  결과 경과 성과 인과 전과 통과 학과 국가 대가 무가 세가 시가 주가 추가 화가 휴가 사랑 자랑 하나 누나 마나 소란 자네 동네
  경로 미로 별로 서로 선로 수로 위로 원로 장로 주로 진로 통로 피로 항로 화로 도로 바로 새로 제로 기만 불만 비만 오만 자만 천만
  개인 거인 군인 노인 마인 무인 미인 범인 본인 부인 살인 상인 성인 수인 시인 신인 악인 연인 용인 원인 은인 장인 주인 죄인
  초인 하인 한인 확인 높이 많이 같이 굳이 종이 은은 날씨 솜씨 글씨 불씨 말씨 손님
  스님 버들 이들 그들 한들
