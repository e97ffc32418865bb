# Russian words of headings and of sites' pages. ../any/layout.yaml explains the keys.
volume_words: [том, книга, часть, действие, акт]
chapter_words: [глава, 'гл\.', песнь]
episode_words: [эпизод]
title_clauses: ['в которо[йм]']
last_words: [последняя]
story_titles: [пролог, эпилог, интерлюдия, приложение]
paratext_titles: [предисловие, послесловие, примечания, комментарии, от автора, оглавление,
                  содержание]
notice_titles: [объявление]
navigation: ['(?:предыдущая|следующая) глава', к оглавлению]
page_turns: ['(?:предыдущая|следующая) страница']
navigation_company: [оглавление, содержание, назад, вперёд, вперед]
site: ['\bсайт\w*', '\bтелеграм\w*']
site_company: ['\b(?:чита[йт]|глав[аыу]\b|книг|ранобэ|перевод|скача|бесплатн|подпи[сш]|поддерж)\w*']
dates: ['\d\d?(?:-?го|-?е)? (?:января|февраля|марта|апреля|мая|ию[нл]я|августа|(?:сент|окт|но)ября|декабря)']
counters: ['стр(?:аница)?', 'рис(?:унок)?', таблица, иллюстрация, примечание, уровень]

# At the end of the title of a chapter that comes in parts.
part_words: [часть]
