# Japanese. config/languages/__init__.py explains the keys.
length: 0.483
tokens: 0.832
transcriptions: {ru: polivanov, en: hepburn}
