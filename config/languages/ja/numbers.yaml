# Japanese number words. config/words/numbers.py explains the keys.
same_numerals_as: zh
loose: {1: ひと, 2: ふた|両|双, 3: みっ, 30: 半, 6: 半年, 12: ダース}
counted: '[つ人名個本枚匹頭羽台冊杯階回度歳才年日晩章円倍秒軒発]|時間|(?<!十)分|週間|[かヶカ]月'
converted: '[里尺寸間畳坪貫割月時]|フィート|マイル|ヤード|インチ|ポンド'
