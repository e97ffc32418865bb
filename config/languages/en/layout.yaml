# English words of headings and of sites' pages. ../any/layout.yaml explains the keys.
volume_words: [volume, 'vol\.?', book, part, arc, act]
chapter_words: [chapter, 'chap\.?', 'ch\.?', stave, canto]
episode_words: [episode, 'ep\.?', letter]
title_clauses: [in which, wherein]
last_words: [last]
story_titles: [prologue, epilogue, interlude, side story, extra, appendix]
paratext_titles: [preface, foreword, introduction, afterword, '(?:end|foot)?notes', glossary,
                  'acknowledge?ments', about the author, '(?:table of )?contents']
notice_titles: ['(?:hiatus |schedule |release )?(?:announcement|notice)', hiatus, 'author.?s? note',
                not a chapter]
bylines: ['(?:by|translated by)\s']
navigation: ['(?:previous|prev|next) chapter', 'back to (?:top|index|contents)']
page_turns: ['(?:previous|prev|next) page']
navigation_company: ['(?:table of )?contents', toc, index, previous, prev, next, home]
site: ['(?<![a-z])(?:txt|app)(?![a-z])',
       '(?:\bweb ?|(?<=\b(?:our|this|my|original|other|pirate) ))sites?\b',
       '\b(?:patreon|ko-fi|discord|royal ?road|webnovel|facebook|twitter|reddit)\b',
       '\b(?:latest|advanced?)(?= chapters?\b)', '(?<=\bopens in )new window',
       '(?<=\b(?:story|novel|content) .{0,20})stolen(?= from)', '^(?:share|like) this:$']
site_company: ['\b(?:read(?:ing)?|chapters?|novels?|story|visit|support|join|share|click|free|updates?|updated)\b',
               '\b(?:translat\w+|bookmark|subscribe|download|report|opens)\b']
dates: ['\b(?:jan|feb|mar|apr|may|june?|july?|aug|sept?|oct|nov|dec)(?:r?uary|ch|il|ust|t?ember|ober)?\.? (?:the )?\d+',
        '\d\d?(?:st|nd|rd|th)? (?:of )?(?:jan|feb|mar|apr|may|june?|july?|aug|sept?|oct|nov|dec)(?:r?uary|ch|il|ust|t?ember|ober)?\b']
counters: [page, pg, 'p\.', 'fig(?:ure)?', plate, table, illustration, '(?:foot)?note', level, 'lvl?']

# At the end of the title of a chapter that comes in parts.
part_words: [part]
