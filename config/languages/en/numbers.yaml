# English number words. config/words/numbers.py explains the keys.
numerals:
  {0: zero, 1: one, 2: two, 3: three|third, 4: four|fourth, 5: five|fifth, 6: six|sixth,
   7: seven|seventh, 8: eight|eighth, 9: nine|ninth, 10: ten|tenth, 11: eleven|eleventh, 12: twelve|twelfth,
   13: thirteen|thirteenth, 14: fourteen|fourteenth, 15: fifteen|fifteenth, 16: sixteen|sixteenth, 17: seventeen|seventeenth,
   18: eighteen|eighteenth, 19: nineteen|nineteenth, 20: twent(y|ieth), 30: thirt(y|ieth), 40: fort(y|ieth),
   50: fift(y|ieth), 60: sixt(y|ieth), 70: sevent(y|ieth), 80: eight(y|ieth), 90: ninet(y|ieth)}
multipliers: {100: hundred|hundredth, 1000: thousand|thousandth, 1000000: million, 1000000000: billion}
ambiguous_numerals: {1: first, 2: second}
cardinal: '(?!first|second|third)\p{L}+(?<!th)'
loose:
  {1: a|an|first|once|single|i, 2: second|twice|both|couple|pair|double|twin|twins|fortnight|ii,
   3: thrice|trio|triple|iii, 4: quarter|iv, 6: half, 10: decade|decades|tens, 12: dozen|dozens|noon|midnight,
   14: fortnight, 15: quarter, 20: twenties|score, 30: half|thirties, 40: forties,
   50: half|fifties, 60: sixties, 70: seventies, 80: eighties, 90: nineties,
   100: hundreds|century, 1000: thousands|grand, 1000000: millions}
converted: '[\s-]?(?:foot|feet|ft|inch(?:es)?|yards?|miles?|mph|pounds?|lbs?|ounces?|gallons?|acres?|stone|dozen|score|°f|thirty|past)\b'
clock: '(?:past|quarter\sto)\s'
