# Chinese. config/languages/__init__.py explains the keys.
length: 0.333
tokens: 0.842
transcriptions: {ru: palladius, en: pinyin}
