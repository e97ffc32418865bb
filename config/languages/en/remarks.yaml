# A model's own words in English. config/words/remarks.py explains the keys.
remarks: |-
  (can.?t|cannot|unable to|not able to|won.t( be able to)?|will not) (\w+ ){0,2}translat\w+ (of )?(this|that|such) (\w+ )?(text|passage|content|segment|material|section|scene)
  |(can.?t|cannot|unable to|not able to) (help with|assist with|fulfill?|comply with) (this|that|your) request
  |(text|passage|content|segment).{0,60} (can.?t|cannot) be translated|with the next segment
  |translator.s note|as an ai (language )?model|^translation:
  |^(sure. |certainly. )?here(.s| is) (the|my|your) (\w+ )?translation
refusals: |-
  ((i.m |i am )?(sorry|afraid)|i apologi[sz]e|unfortunately)?[,.]? ?(but )?
  i(.m| am| must)? (can.?t|cannot|won.t|will not|unable to|not able to|decline to) (help|assist|translate|continue|comply|provide)
  ( (you|with|this|that|it|a|the|translation|request|content|text|passage|segment))*([.!]|$|,? (as|because) it)
task: '\b(translat|request|guidelines|polic(y|ies)|(this|that|such) (\w+ )?(content|text|passage|material|scene))'
declining: '\b(can.?t|cannot|won.t|will not|unable|not (able|comfortable)|unavailable|declin|refus|skip|omit|violat)'
elisions: |-
  (text|content|passage|paragraph|scene|translation|rest|remainder|details).{0,40}(omitted|removed|truncated|skipped|continues|unchanged)
  |rest of (the )?(text|passage|paragraph|translation)|^\W*(omitted|truncated|continued|continues|and so on)\W*$
asides: |-
  \b(translat|segments?\b|glossary|note:|continuing (with|from)|(shall|should) i continue
  |hope (this|that) helps|let me know|would you like me)
topics: '\b(transl|interpret|omit|remov|request|continued|ai\b|tl\b|t/n)'
inability: |-
  can.?t|cannot|couldn.t|won.t|(could|will|shall) not|unable|not able|powerless|helpless|refuse
  |no (way|help)|nothing|beyond m|my hands
