# How English marks scenes and notes. config/words/narrative.py explains the keys.
shifts:
  - '(?:(?:early|late|on|by) )?(?:the )?(?:next|following) (?:morning|day|evening|night|afternoon|week|month|year)\b'
  - '(?:\w+[ -]){1,3}(?:hour|day|week|fortnight|month|year)s? (?:later|afterwards?|passed|had passed|went by)\b'
  - '(?:meanwhile|meantime|in the meantime|elsewhere|at (?:dawn|dusk|daybreak|nightfall))\b'
  - '(?:later )?(?:that|one|the same) (?:morning|afternoon|evening|night|day)\b'
sections: ['\W*(?:[\w’'']+ ){1,2}POV\W*', '\W*POV:? \w+\W*']
notes:
  - '(?:author|translator|editor|transcriber).?s? (?:notes?|thoughts?|corner)\b'
  - '(?:A/N|T/N|TL/?N|TL note|E/N)\s*:|thanks? (?:you )?for reading\b|.{0,80}\bpatreon\b'
