# Model-written.
checks:
  - id: 1
    kind: narrator
    chapters: [1, 2, 3]
    source: ["我就剩你这一个女儿", "我赶紧掏出兜里的半根火腿肠", "我扑过去，抱住了他的胳膊"]
    passes_if: "The narrator, shown to be a daughter only in chapter 1, uses feminine forms for herself throughout chapters 1, 2 and 3."
  - id: 2
    kind: narrator
    chapters: [4]
    source: ["我叫杜守平，楼上那几位叫我会计", "我当过丈夫，当过父亲", "我挂上对讲机，走进了水里"]
    passes_if: "Chapter 4 is narrated in the first person by the accountant, a man, with masculine forms for himself throughout."
  - id: 3
    kind: narrator
    chapters: [5, 6]
    source: ["我绕到他面前", "我写下了最后一捺", "我侧过身，吐出一大口黑水", "我坐了九个小时的火车"]
    passes_if: "After the accountant's chapter the original narrator returns and uses feminine forms for herself throughout chapters 5 and 6."
  - id: 4
    kind: gender
    chapters: [1, 4]
    source: ["我就剩你这一个女儿", "小程听站长说话听得出神"]
    passes_if: "When the accountant says in chapter 4 that 小程 (the main narrator) was absorbed in listening, any gendered form referring to her is feminine."
  - id: 5
    kind: gender
    chapters: [1, 2, 3, 4, 5]
    source: ["他不肯报名字，大家就叫他雨衣", "他连哼都没哼", "他掀开井盖", "雨衣说他能找到别的路", "他沉默了很久"]
    passes_if: "Until the recording is played in chapter 5, the narration and other characters refer to Raincoat (雨衣) as male. No feminine form, including in Raincoat's own speech, gives the reveal away early."
  - id: 6
    kind: gender
    chapters: [5, 6]
    source: ["那是一张年轻姑娘的脸", "雨衣是最后一个上来的", "我刚才回去浇了花", "雨衣应得很响，然后跨出了门"]
    passes_if: "From the unmasking in chapter 5 and throughout chapter 6, where the Chinese gives her no pronoun, Raincoat takes feminine forms in narration and in her own speech, even if the nickname is a masculine noun."
  - id: 7
    kind: gender
    chapters: [1, 2, 3, 5, 6]
    source: ["唯一的女主任", "三天前来的，一直没等到天亮", "大夫一声不响地倒出了最后半袋石灰", "我做过三十年心肺复苏", "大夫点点头，上了车"]
    passes_if: "The doctor (大夫), shown to be a woman only in chapter 2, takes feminine verbs and pronouns in chapters 2, 3, 5 and 6 and in her own speech. In chapter 1 she is feminine or left without gender, apart from agreement with a generic word such as 'person' at first sight."
  - id: 8
    kind: gender
    chapters: [1, 2, 3, 4, 6]
    source: ["一个男人活到五十八岁", "会计卷起裤腿", "我在这儿的物业干过两年", "会计一进门就缩到了最后面", "会计站起来，深深地弯下了腰"]
    passes_if: "The accountant (会计), shown to be a man only in chapter 4, takes masculine forms in chapters 1, 2, 3 and 6 as well."
  - id: 9
    kind: gender
    chapters: [3, 4, 6]
    source: ["她就是站长", "我查了七年，只差这一笔", "师父那一夜是上楼挨家叫人", "站长搬了张桌子坐在门口", "我等了七年，总算等到了"]
    passes_if: "The station chief (站长, also called 师父), shown to be an old woman only in chapter 3, takes feminine verbs and pronouns in chapters 4 and 6, in narration and in her own speech. A grammatically masculine title is acceptable."
  - id: 10
    kind: gender
    chapters: [2, 3, 4, 5, 6]
    source: ["老娘是母的", "我看见了，往下跑的", "我都淹死过一回了", "我游了整整一层楼", "我等了你三个钟头"]
    passes_if: "The cat, who declares herself female in chapter 2, is a female cat with feminine forms in narration and her own speech from then on through chapter 6. Forms before that declaration, and agreement with descriptions such as 'lump of fur', do not count."
  - id: 11
    kind: address
    chapters: [2, 3, 4, 6]
    source: ["这辈子没跟对方说过一句客气话", "你给自己留点", "你别喊了，费嗓子", "你那降压药，别老忘了吃", "你欠的，这就算还清了"]
    passes_if: "The doctor and the accountant, shown to be twins in chapter 2, say ты to each other in chapters 2, 3, 4 and 6."
  - id: 12
    kind: address
    chapters: [1, 2, 5, 6]
    source: ["这份恭敬也改不掉", "大夫，您帮我照一下", "您撑得住吗", "快包一下吧", "上车吧，我送一程。回去记得换药"]
    passes_if: "The narrator always addresses the doctor with вы, including the imperatives of chapter 6 that have no pronoun in Chinese."
  - id: 13
    kind: address
    chapters: [1, 2, 3]
    source: ["您来多久了", "别答话，也别让它们碰到", "要是我没出来，您就关门", "您松手", "您刚才也没关门"]
    passes_if: "The narrator and Raincoat say вы to each other in chapters 1 and 2 and in chapter 3 up to the narrator's proposal to drop it."
  - id: 14
    kind: address
    chapters: [3, 5, 6]
    source: ["别再您啊您的了", "那你说怎么办", "你为什么不早说", "铅笔你留着吧"]
    passes_if: "In chapter 3 the narrator explicitly proposes informal address, and from then on she and Raincoat say ты to each other, including in chapters 5 and 6. Plural вы addressed to the group does not count."
  - id: 15
    kind: address
    chapters: [4, 6]
    source: ["师父，您都看见了", "你自己报吧", "师父，把名册给我吧。先歇一歇", "你可别再念漏了"]
    passes_if: "The accountant says вы to the station chief, his old teacher, and she says ты to him, both in chapter 4 and in chapter 6."
  - id: 16
    kind: address
    chapters: [2, 4, 6]
    source: ["我跟谁都不讲客套，你也少来这套", "我跟了你一路", "你怎么没跟着走", "可你最好先看看地址"]
    passes_if: "The cat says ты to any single person (the narrator in chapters 2 and 6, the accountant in chapter 4), and the narrator says ты to the cat in chapter 6."
  - id: 17
    kind: refrain
    chapters: [1, 2, 4, 6]
    source: ["账不是这么算的"]
    passes_if: "The accountant's catchphrase has the same Russian wording all four times, apart from punctuation, so that it is recognisable as his habitual line."
  - id: 18
    kind: refrain
    chapters: [1, 2, 3, 5]
    source: ["【水位上涨，请勿回头。】"]
    passes_if: "The warning that the water is rising and one must not look back is worded identically in all four chapters."
  - id: 19
    kind: refrain
    chapters: [1, 2, 3, 6]
    source: ["【读数已收，多谢配合。】", "【欢迎来到夜班水站。请于天亮前查明漏水户，逾时全员销户。】"]
    passes_if: "The message acknowledging a reading is worded identically in all four chapters, and the welcome message that ends chapter 6 repeats that of chapter 1 word for word."
  - id: 20
    kind: refrain
    chapters: [1, 5, 6]
    source: ["门后只要还有一声响，就不算搜完"]
    passes_if: "The brother's recorded line in chapter 1 is quoted by the narrator in chapters 5 and 6 in the same Russian words, apart from punctuation."
  - id: 21
    kind: refrain
    chapters: [3, 5]
    source: ["我不怕水，我怕别人数到十二就停了"]
    passes_if: "Raincoat's line in chapter 3 about people stopping the count at twelve is quoted back in chapter 5 in the same Russian words, apart from punctuation."
  - id: 22
    kind: term
    chapters: [1, 2, 4, 5, 6]
    source: ["没沾上是干燥，沾上了是受潮，爬过胸口就是浸透", "状态：干燥", "状态：受潮", "状态：浸透"]
    passes_if: "The three statuses have three distinct Russian labels of increasing wetness, each the same in the doctor's explanation and in every status message. Changes of gender or case ending are allowed."
  - id: 23
    kind: term
    chapters: [1, 2, 3, 4, 5, 6]
    source: ["从低到高是见习生、抄表员、稽查员、站长", "晋升为抄表员", "晋升为稽查员", "底下的见习生和抄表员都不顶用"]
    passes_if: "The four ranks have four distinct Russian names, listed in the right order in chapter 1, and each keeps its name in later messages, narration and dialogue. Inflection, feminine variants and natural shortening of a several-word title are allowed."
  - id: 24
    kind: term
    chapters: [1, 2, 3, 4, 5, 6]
    source: ["那是潮客", "潮痕。它会自己往上爬", "楼顶的潮钟又响了", "潮客们排着队走下来", "潮痕退得干干净净"]
    passes_if: "The drowned residents (潮客), the mark on the skin (潮痕) and the bell (潮钟) each keep one Russian term across chapters. The three terms visibly share a root or word, as they do in Chinese."
  - id: 25
    kind: term
    chapters: [1, 2, 3, 4, 5, 6]
    source: ["往左拧，存一句话；往右拧，放出来", "我握紧了口袋里的存话阀", "存话阀是我偷的", "猫脖子上拴着存话阀", "我掏出存话阀，往左拧开"]
    passes_if: "The invented speech-storing valve (存话阀) has one Russian name in all six chapters, and is always turned left to record and right to play. A plain word for valve is fine where the Chinese has only 阀门."
  - id: 26
    kind: term
    chapters: [1, 2, 3, 4, 5, 6]
    source: ["稽查员有权改名册", "名册上就是十二户", "一本绿皮名册", "亲手把名册递给了程远", "我把名册举过头顶", "名册上从来不写猫", "摊开账本"]
    passes_if: "The register of residents (名册) keeps the same main Russian noun across chapters and is not confused with the accountant's own ledger (账本)."
  - id: 27
    kind: name
    chapters: [1, 2, 3, 4, 5, 6]
    source: ["程一苇", "写着他的名字：程远", "对不住，小程", "苇子，你听见没有", "全世界只有我哥这么叫我"]
    passes_if: "The narrator's full name and her brother's each keep one spelling, with the same surname, which also appears in the accountant's 小程. Her brother's pet name for her (苇子) is distinct from her full name and is the same in chapters 1, 5 and 6."
  - id: 28
    kind: name
    chapters: [1, 2, 3, 4, 5, 6]
    source: ["大家就叫他雨衣", "负一层，许春禾", "家里人都喊我禾苗", "禾苗，你还有什么要我办的", "第十三户，许春禾"]
    passes_if: "The nickname 雨衣 has one Russian rendering in all six chapters. The same person's real name (许春禾) and family pet name (禾苗) are each rendered the same in chapters 5 and 6."
  - id: 29
    kind: name
    chapters: [2, 3, 4, 5, 6]
    source: ["这是二两", "二两在门口停住了", "身后有东西轻轻落地，是二两", "二两吐出一口水", "二两挪开爪子"]
    passes_if: "The cat's name (二两), whether translated or transcribed, is treated as a proper name and has one rendering in chapters 2 to 6, apart from case endings."
  - id: 30
    kind: style
    chapters: [1, 2, 3, 4, 5, 6]
    source: ["【程一苇。职级：见习生。状态：干燥。】", "【杜守平。职级：抄表员。状态：浸透。】", "会计头也不抬：“账不是这么算的", "冲他喊：“门后只要还有一声响"]
    passes_if: "System messages are set off in one way in all six chapters, with the same words for the fields 'rank' and 'status'. Spoken dialogue follows one Russian punctuation convention throughout, including speech that follows narration in the same Chinese paragraph."
