# length: characters that the language needs for what Russian says in one.
# tokens: o200k tokens per character.
# Both are totals over the WMT24 literary test set, whose human translators put the same 127
# English paragraphs into each of the other three.
#
# address: the familiar and the formal "you", where the language has both.
# remarks: a pattern, in lower case, for a model speaking for itself in a refusal or a note.
# topics: a pattern for a source that could honestly be translated into such words.

zh:
  length: 0.333
  tokens: 0.842
  remarks: '(无法|無法|不能)(翻译|翻譯)|[译譯]者?[注註][：:]|^以下是.{0,12}(翻译|翻譯|[译譯]文)'
  topics: '[译譯]|省略|略去|[删刪]|[请請]求|抱歉|[对對]不起|可惜|[遗遺]憾|[帮幫]不|人工智能|AI|语言模型'
ja:
  length: 0.483
  tokens: 0.832
  remarks: '翻訳(でき(ません|かね)|することはできません)|訳注[：:]|^以下.{0,12}翻訳'
  topics: '(?<!申し|言い)訳|省略|削除|リクエスト|すみません|ごめん|残念|人工知能|AI'
en:
  length: 1.045
  tokens: 0.234
  remarks: '(can.?t|cannot|unable to) (help .{0,12})?translate (this|that) (text|passage|content|segment)|translator.s note|as an ai (language )?model|(can.?t|cannot|unable to) (help with|assist with|fulfill?|comply with) (this|that|your) request|^(sure. |certainly. )?here(.s| is) (the|my|your) (\w+ )?translation|^translation:|\[(content|passage|text) (omitted|removed)'
  topics: '\b(transl|interpret|omit|remov|request|sorry|unfortunat|afraid|AI\b|TL\b|T/N)'
  abbreviations: [Capt, Col, Dr, Gen, Jr, Lt, Messrs, Mlle, Mme, Mr, Mrs, Ms, Mt, Prof, Rev, Sgt,
                  Sr, St, cf, e.g, i.e, vs]
ru:
  length: 1.0
  tokens: 0.309
  address: [ты, вы]
  remarks: 'не могу (перевести (этот|данный) (фрагмент|текст|отрывок|абзац)|(помочь с|выполнить) перевод)|прим(ечание|\.) ?пер(еводчика|ев?\.|\.)|как (языковая модель|ии\b)|не могу (помочь с|выполнить|обработать) (эт\w+|данн\w+|ваш\w*) запрос|^(конечно. )?вот (мой |ваш )?перевод|^перевод( на \w+( язык)?)?:|надеюсь, .{0,20}перевод|^(извините|простите|к сожалению), (но )?я не могу .{0,12}(помочь|перевести)|примечание:.{0,60}перево|\[(фрагмент|текст|отрывок) (опущен|пропущен|удал)'
  topics: 'перев|прим\.|опущ|пропущ|удал|запрос|просьб|модель|\bИИ\b'
  abbreviations: [г, гг, гл, д, им, кн, оз, ок, пер, пос, проф, р, с, св, см, ср, ст, стр, т, тов,
                  ул]
