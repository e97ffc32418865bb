# Korean. config/languages/__init__.py explains the keys.
# WMT24 has no Korean. benchmarks/README.md says where these two figures come from.
length: 0.53
tokens: 0.66
address: [반말, 존댓말]
transcriptions: {ru: kontsevich, en: revised}
