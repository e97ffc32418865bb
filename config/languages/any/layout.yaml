# The words of a plain-text book that are not its story. A file is read before its language is
# known, so each list is joined with those of the same name in every language's layout.yaml. Here
# are the entries of no one language, and of those that have no folder. Each entry is a pattern for
# the `regex` module, and case is ignored.

# Before a number, largest unit first.
volume_words: [частина, teil, buch, livre, tome, partie, parte, libro, quyển]
chapter_words: [розділ, kapitel, chapitre, 'cap[ií]tulo', capitolo, hoofdstuk, rozdział, kapitola,
                bölüm, chương, bab, บทที่]
episode_words: [ตอนที่]

# After a number, as in 第三章.
volume_units: []
chapter_units: []
episode_units: []
# Words that only begin with a unit.
not_units: []

# A title may begin so after a comma.
title_clauses: []
# What sites put in front of a heading. Other words are junk only if they keep coming.
heading_junk: []

# What stands in place of a number.
last_words: []

# Numbers that count upwards, but not chapters: dates and times, and what follows these words.
dates: ['\d{4}[-/.]\d\d?[-/.]\d\d?', '\d\d?[-/.]\d\d?[-/.]\d{4}', '(?<!\d)\d\d?:\d\d(?!\d)']
counters: []
# Where a title may have a number in letters that is not a word of its own.
joined_numbers: []

# Headings with no number, of the story and of what surrounds it.
story_titles: []
paratext_titles: []
# After the last chapter, a title that begins so opens no further story.
appendices: []
# An author's posts among the chapters.
notices: []
# The titles of more such posts. They are too common as words to be taken for headings.
notice_titles: []
# Beside a centred title, these are not it.
bylines: ['.*\d{4}', '(?:the end|finis|конец|完|全[书書文]完)$']
# A heading that ends so is the same chapter's next page.
page_marks: ['[(（](?:continued|[续續])[)）]$']

# The links of a site's pages.
navigation: []
# Links, or what a character reads in a diary. 前へ is also "forward".
page_turns: []
# Links only in the company of those.
navigation_company: []
# What a site writes under a chapter.
chapter_ends: []

# The words of a site that speaks of itself. An advert has one of these or an address, and more words
# from either list. Each is one word, since the words are counted.
site: ['\b(?:бусти|boosty)\b']
# A story has these too: 本站 is also "this station".
site_company: []
# With no address, a sentence is a site's only if it points at itself, or turns to the reader.
site_itself: ['\b(?:this|our|us|наш\w*)\b']
site_voice: ['\b(?:please|you|\w+[йи]те)\b']
# A line that begins so is spoken, narrated or a game's message, whatever else it says.
story_openings: ['[“「『"«‘]', '[—–-]\s*\p{L}(?!.*[—–-]$)', '(?:he|she|they|i|она?|они|я)\s',
                 '[【\[]\s*(?:叮|系[统統]|system|система)']
