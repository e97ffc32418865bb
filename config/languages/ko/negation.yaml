# Korean ways to deny. config/words/negation.py explains the keys.
# Only a sentence's last verb counts: inside one, "not letting go" is how Korean says "holding on".
# 안 is also "inside", and 없다 is in too many set phrases.
negation: '(?:\p{L}*않|못[하한합해했])\p{L}*(?<=[다요어아해])(?=[.!])'
negation_last: true
idioms: |-
  (?:멀지|적지|심상치|마지|못지|아랑곳하지|개의치|그치지|마다하지|주저하지|망설이지|놓치지|놓지|떼지|믿기지|쉽지|가리지)\s?않\p{L}*
  | (?:참지|금치|감추지|숨기지|떼지)\s못\p{L}+
implied: |-
  안 | 못\p{L}* | \p{L}*(?:않|없|아니|아닌|아닐|아냐|아닙)\p{L}* | [불무비미부]\p{L}+ | 마라? | 마세요 | 말[고아라]\p{L}* | \p{L}+[만뿐]
  | (?:모[르른를릅]|몰[라랐]|싫|잊|그만|멈|거절|실패|안[되돼된됩])\p{L}*
