# length: characters that the language needs for what Russian says in one.
# tokens: o200k tokens per character.
# Both are totals over the WMT24 literary test set, whose human translators put the same 127
# English paragraphs into each of the other three.
#
# address: the familiar and the formal "you", where the language has both.

zh:
  length: 0.333
  tokens: 0.842
ja:
  length: 0.483
  tokens: 0.832
en:
  length: 1.045
  tokens: 0.234
  abbreviations: [Capt, Col, Dr, Gen, Jr, Lt, Messrs, Mlle, Mme, Mr, Mrs, Ms, Mt, Prof, Rev, Sgt,
                  Sr, St, cf, e.g, i.e, vs]
ru:
  length: 1.0
  tokens: 0.309
  address: [ты, вы]
  abbreviations: [г, гг, гл, д, им, кн, оз, ок, пер, пос, проф, р, с, св, см, ср, ст, стр, т, тов,
                  ул]
