# English ways to deny. config/words/negation.py explains the keys.
negation: 'not|\p{L}+n[''’]t|cannot|never|nobody|nothing|none|no(?=\s\p{L})'
idioms: |-
  not\s(?:only|just|to\smention|until|long) | (?:or|why|if)\snot | no\s(?:matter|doubt|wonder|sooner|longer|more\sthan|less)
  | (?:can['’]t|cannot|couldn['’]t|could\snot)\s(?:help|wait) | nothing\s(?:but|more\sthan|short) | never\smind
  | no\s(?:problem|way|offen[cs]e|kidding|big) | \p{L}+n['’]t\s(?:care|mind|matter) | not\sto\sworry | none\sother | (?:wasn['’]t|was\snot)\s(?:until|long)
implied: |-
  no | nor | neither | nope | nowhere | without | hardly | barely | scarcely | rarely | seldom | only | few | little | until | unless
  | (?:un|dis|mis|non|im|in|ir)\p{L}{4,} | \p{L}+less(?:ly|ness)? | (?:fail|refus|lack|forg[eo]t|ignor|stop|den[iy]|avoid|miss|silen|empt|absen|doubt|wrong)\p{L}*
