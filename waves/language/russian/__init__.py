"""Russian: its dictionary, declension, prepositions, verbs and punctuation."""
