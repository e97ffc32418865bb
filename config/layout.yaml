# The words of a plain-text book that are not its story. A file is read before its language is
# known, so all languages share the lists. Each entry is a pattern for the `regex` module, and case
# is ignored.

# Before a number, largest unit first.
volume_words: [volume, 'vol\.?', book, part, arc, act, том, книга, часть, действие, акт, частина,
               teil, buch, livre, tome, partie, parte, libro, quyển]
chapter_words: [chapter, 'chap\.?', 'ch\.?', stave, canto, глава, 'гл\.', песнь, розділ, kapitel,
                chapitre, 'cap[ií]tulo', capitolo, hoofdstuk, rozdział, kapitola, bölüm, chương, bab,
                บทที่]
episode_words: [episode, 'ep\.?', letter, эпизод, ตอนที่]

# After a number, as in 第三章.
volume_units: [卷, 巻, 部, 篇, 編, 권, 부]
chapter_units: [章, 回, 幕, 集, 장]
episode_units: [节, 節, 话, 話, 折, 夜, 화]
# Words that only begin with a unit.
not_units: [回合, '节[课车]', '節[課車]', '部[分队隊门門电電]', '集[团團]', '话[题筒]', '話[題筒]']

# A title may begin so after a comma.
title_clauses: [in which, wherein, 'в которо[йм]']
# What sites put in front of a heading. Other words are junk only if they keep coming.
heading_junk: ['正文卷?', 'VIP(?:章[节節]|卷)?']

# What stands in place of a number.
last_words: [last, последняя]

# Headings with no number, of the story and of what surrounds it.
story_titles: [prologue, epilogue, interlude, side story, extra, appendix, пролог, эпилог,
               интерлюдия, приложение, 序章, 序幕, 楔子, 引子, '尾[声聲]', '[终終]章', '大[结結]局',
               '番外篇?', '番外編', '外[传傳伝]', 最終話, 最終章, 閑話, 幕間, 間章, プロローグ, エピローグ,
               프롤로그, 에필로그, 외전]
paratext_titles: [preface, foreword, introduction, afterword, '(?:end|foot)?notes', glossary,
                  'acknowledge?ments', about the author, '(?:table of )?contents', предисловие,
                  послесловие, примечания, комментарии, от автора, оглавление, содержание, '[自]?序言?',
                  前言, '[后後][记記]', '(?:内容|內容|作品)?[简簡]介', '目[录錄次]', '作品相[关關]',
                  まえがき, あとがき]
# An author's posts among the chapters.
notices: ['(?:完本|完[结結]|上架|新[书書]|卷末)感言', '[请請]假[条條]?', '登場人物(?:紹介)?', 작가의 말]
# Beside a centred title, these are not it.
bylines: ['(?:by|translated by)\s', '(?:[著作译譯]者|作)\s*[:：]', '.*\d{4}', '.*年.{1,3}月',
          '(?:the end|finis|конец|完|全[书書文]完)$']
# A heading that ends so is the same chapter's next page.
page_marks: ['[(（]第?\s*(?!1\s*/)\d+\s*/\s*\d+\s*[页頁]?[)）]$', '[(（](?:continued|[续續])[)）]$']

# The links of a site's pages.
navigation: ['[上下前后後]一?章', '(?:返?回到?|章[节節])(?:目[录錄]|首[页頁]|[书書][页頁目架]|列表|[顶頂]部)',
             '加入[书書][签簽架]', '投推[荐薦]票', '章[节節][报報][错錯]', '[前次]の?話へ?',
             目次へ, '(?:previous|prev|next) chapter', 'back to (?:top|index|contents)',
             '(?:предыдущая|следующая) глава', к оглавлению, '(?:이전|다음) ?화']
# Links, or what a character reads in a diary. 前へ is also "forward".
page_turns: ['[上下前后後]一?[页頁节節]', '[前次](?:のページへ?|へ)', '(?:previous|prev|next) page',
             '(?:предыдущая|следующая) страница']
# Links only in the company of those.
navigation_company: ['目[录錄次]', '首[页頁]', '快捷[键鍵]', '(?:table of )?contents', toc, index, previous,
                     prev, next, home, оглавление, содержание, назад, вперёд, вперед, '목[록차]']
# What a site writes under a chapter.
chapter_ends: [本章完, '本章[结結]束', '本[节節]完']

# The words of a site that speaks of itself. An advert has one of these or an address, and more words
# from either list. Each is one word, since the words are counted.
site: ['[笔筆]趣[阁閣]', '(?:小[说說]|中文|文[学學])[网網]', '[无無][弹彈]窗', '[无無][广廣]告', '[网網][站址]', 域名,
       '首[发發]', '[转轉][载載]', '[书書][签簽]', '收藏(?=本[站书書])', '(?<=[记記]住)本站', '本站(?=.{0,6}(?:小[说說]|章[节節]))',
       '手[机機](?:用[户戶]|版|端|站)', '(?<=[本这這]章|章[节節])(?:未完|[没沒]有[结結]束|[后後]面[还還]有)', '最新(?=章[节節])', '(?<=本[书書]由.{1,20})(?:整理|提供)',
       '[电電]子[书書]', '(?<=章[节節])[错錯][误誤]',
       '(?<![a-z])(?:txt|app)(?![a-z])', '^首[页頁]\s*[|｜>].*', '公[众眾][号號]',
       '(?:\bweb ?|(?<=\b(?:our|this|my|original|other|pirate) ))sites?\b', '\b(?:patreon|ko-fi|discord|royal ?road|webnovel|facebook|twitter|reddit)\b',
       '\b(?:latest|advanced?)(?= chapters?\b)', '(?<=\bopens in )new window', '(?<=\b(?:story|novel|content) .{0,20})stolen(?= from)',
       '^(?:share|like) this:$', '\bсайт\w*', '\bтелеграм\w*', '\b(?:бусти|boosty)\b', '無断転載', サイト, 사이트]
# A story has these too: 本站 is also "this station".
site_company: [本站, '本[书書章文]', '小[说說]', '章[节節]', '[阅閱][读讀]', '[记記]住', 收藏, '[访訪][问問]', '[浏瀏][览覽]',
               '[点點][击擊]', '下[载載]', 搜索, 更新, '免[费費]', 最新, 最快, 全文, 地址, '下一[页頁]', '[书書]友', '[追看][书書]', 一秒,
               '[举舉][报報]', '[注註][册冊]',
               '\b(?:read(?:ing)?|chapters?|novels?|story|visit|support|join|share|click|free|updates?|updated)\b',
               '\b(?:translat\w+|bookmark|subscribe|download|report|opens)\b',
               '\b(?:чита[йт]|глав[аыу]\b|книг|ранобэ|перевод|скача|бесплатн|подпи[сш]|поддерж)\w*',
               '小説', '読[むん]', 소설, 최신]
# With no address, a sentence is a site's only if it points at itself, or turns to the reader.
site_itself: ['(?<![这這那一])本[站书書章文]', '\b(?:this|our|us|наш\w*)\b']
site_voice: ['[请請]', '\b(?:please|you|\w+[йи]те)\b', ください, 세요]
# A line that begins so is spoken, narrated or a game's message, whatever else it says.
story_openings: ['[“「『"«‘]', '[—–-]\s*\p{L}(?!.*[—–-]$)', '[他她我]', '(?:he|she|they|i|она?|они|я)\s', '彼女?[はが]',
                 '(?:그|그녀|나)는', '[【\[]\s*(?:叮|系[统統]|system|система)']
