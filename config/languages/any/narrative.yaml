# For what a language's own file lacks. config/words/narrative.py explains the keys.
shifts: []
notes: ['(?:A/N|T/N|TL/?N|TL note|E/N)\s*[:：]']
names: '(?<=[\p{Ll},] )\p{Lu}\p{Ll}{2,4}'
name_pieces: '(?<=[\p{Ll},] )\p{Lu}\p{Ll}{2,5}'
sections: []
dividers: []
