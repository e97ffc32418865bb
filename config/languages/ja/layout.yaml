# Japanese words of headings and of sites' pages. ../any/layout.yaml explains the keys.
volume_units: [巻, 編]
episode_units: [話]
story_titles: [番外編, 最終話, 最終章, 閑話, 幕間, 間章, プロローグ, エピローグ]
paratext_titles: [まえがき, あとがき]
notices: ['登場人物(?:紹介)?']
notice_titles: ['(?:.{1,10}の)?お知らせ']
navigation: ['[前次]の?話へ?', 目次へ]
page_turns: ['[前次](?:のページへ?|へ)']
site: [無断転載, サイト]
site_company: [小説, '読[むん]']
site_voice: [ください]
story_openings: ['彼女?[はが]']
counters: [図, 挿絵, レベル]

# At the end of the title of a chapter that comes in parts.
first_parts: [前編]
middle_parts: [中編]
last_parts: [後編]
