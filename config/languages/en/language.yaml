# English. config/languages/__init__.py explains the keys.
length: 1.045
tokens: 0.234
abbreviations: [Capt, Col, Dr, Gen, Jr, Lt, Messrs, Mlle, Mme, Mr, Mrs, Ms, Mt, Prof, Rev, Sgt, Sr,
                St, cf, e.g, i.e, vs]
address: []
quotes: “”‘’
articles: [the, a, an]
plurals: {'': [s, es], y: [ies], f: [ves], fe: [ves], man: [men], child: [children], foot: [feet],
          tooth: [teeth], us: [i], um: [a], is: [es], ix: [ices]}
