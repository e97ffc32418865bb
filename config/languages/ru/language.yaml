# Russian. config/languages/__init__.py explains the keys.
length: 1.0
tokens: 0.309
address: [ты, вы]
abbreviations: [г, гг, гл, д, им, кн, оз, ок, пер, пос, проф, р, с, св, см, ср, ст, стр, т, тов, ул]
