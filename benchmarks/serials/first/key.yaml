# Model-written.
checks:
- id: 1
  kind: narrator
  chapters: [1, 2, 3]
  source: ["我是陈家的独生女", "我找遍大殿", "我爬了半天山", "我愣住了"]
  passes_if: "The narrator, shown to be a daughter only in chapter 1, takes feminine forms throughout chapters 1-3 wherever Russian marks her gender."
- id: 2
  kind: narrator
  chapters: [4]
  source: ["我犯了这辈子最大的错误", "我撕下衣摆", "其实我也想过"]
  passes_if: "All gender-marked verbs and adjectives for the narrator in chapter 4, in narration and dialogue, are feminine."
- id: 3
  kind: narrator
  chapters: [5, 6]
  source: ["我拨下最后一颗算珠", "我背着包袱走到山门口", "我叹了口气"]
  passes_if: "All gender-marked verbs and adjectives for the narrator in chapters 5 and 6 are feminine."
- id: 4
  kind: gender
  chapters: [2, 3, 4, 5]
  source: ["他的嗓音又低又哑", "他往后退了半尺", "他不说话了", "没有什么公子，我是女的"]
  passes_if: "The narration treats Pei Zhao as male until the reveal in chapter 5, without giving it away early, and as female for the rest of that chapter."
- id: 5
  kind: gender
  chapters: [5, 6]
  source: ["我是女的", "裴照站在我身前", "这些日志我全核对过", "裴照跟了过来"]
  passes_if: "In chapter 6, where the source gives Pei Zhao no gendered pronoun, she takes feminine forms in the narration and in her own speech."
- id: 6
  kind: gender
  chapters: [2, 3, 4, 5, 6]
  source: ["一个瘦小的老太太", "掌门连吃三块", "掌门一直守在灶边", "您早就认出来了", "掌门笑了"]
  passes_if: "The sect head, shown as an old woman only in chapter 2, takes feminine verbs and pronouns in chapters 3-6. A grammatically masculine title is acceptable."
- id: 7
  kind: gender
  chapters: [1, 3, 4, 5, 6]
  source: ["胡子垂到腰带的老汉", "花长老第二个吃", "花长老穿好了针", "花长老心疼坏了", "花长老推来了九车旧道袍"]
  passes_if: "Elder Hua, the soft-spoken embroiderer shown as an old man only in chapter 1, is masculine in every later chapter."
- id: 8
  kind: gender
  chapters: [3, 4, 5, 6]
  source: ["她是个四十来岁的妇人", "雷师叔切瓜", "雷师叔中午才回来", "雷师叔体贴地递上一碗甜水"]
  passes_if: "Lei, the melon grower shown as a woman only in chapter 3, takes feminine forms in chapters 3-6 and is not called an uncle there."
- id: 9
  kind: gender
  chapters: [2, 3, 4, 5, 6]
  source: ["本座一只母鹅", "太尉矜持地啄了一下", "太尉骂骂咧咧地跳上了桌", "太尉独自挡在路中间"]
  passes_if: "The goose, shown as female in chapter 2, takes feminine forms from that point on, including in her own speech, and is never a gander. Chapter 1 is not judged."
- id: 10
  kind: address
  chapters: [1, 3, 5, 6]
  source: ["你叫本座，得用‘您’", "太尉，赏脸尝一口吧", "太尉，劳驾，帮我数疙瘩", "通融一下吧", "把灯拿近点"]
  passes_if: "After the goose lays down the rule in chapter 1, the narrator always addresses her with вы, and the goose addresses the narrator with ты."
- id: 11
  kind: address
  chapters: [1, 2, 5, 6]
  source: ["对晚辈也一样", "千万别顶嘴", "快还给我", "往后站些", "长老放心，扶好车就行"]
  passes_if: "Elder Hua and the narrator use вы to each other, as settled in chapter 1, including in the later bare imperatives."
- id: 12
  kind: address
  chapters: [2, 4, 6]
  source: ["你是小辈，我就不跟你客气了", "骂我吧", "坐下，趁热喝", "先看看咱们的山吧"]
  passes_if: "The narrator always uses вы to the sect head, and the sect head always uses ты to the narrator."
- id: 13
  kind: address
  chapters: [3, 4, 5, 6]
  source: ["你也叫我‘你’", "师叔，切薄点", "师叔自己留着吃吧", "闭嘴，看戏"]
  passes_if: "After Lei forbids the polite form in chapter 3, she and the narrator use ты to each other in all chapters, despite Lei's seniority."
- id: 14
  kind: address
  chapters: [2, 3, 4]
  source: ["还是互相称‘您’为好", "拿走。赊月使从不后悔", "那躲什么", "您是家具"]
  passes_if: "The narrator and Pei Zhao use вы to each other from their meeting until the agreement in the ruined temple, including on the roof in chapter 3."
- id: 15
  kind: address
  chapters: [4, 5, 6]
  source: ["就说‘你’，行不行", "你嘴角有渣", "你不是怕凉吗", "黑锅盖，接着"]
  passes_if: "The narrator and Pei Zhao explicitly switch to ты in the ruined temple and both keep to it through chapters 5 and 6."
- id: 16
  kind: refrain
  chapters: [2, 3, 4, 5, 6]
  source: ["问题不大"]
  passes_if: "The sect head's catchphrase has the same Russian wording each time she says it, and in the heading of chapter 2."
- id: 17
  kind: refrain
  chapters: [1, 2, 3, 4, 5, 6]
  source: ["【本宗今日仍未倒闭。请再接再厉。】"]
  passes_if: "The system message that closes each chapter has identical wording all six times."
- id: 18
  kind: refrain
  chapters: [1, 2, 3, 4, 5, 6]
  source: ["宗门状态：苟延残喘", "宗门状态：回光返照", "宗门状态：准备后事", "宗门状态：略有盈余"]
  passes_if: "The sect-status label keeps one wording. Its value in chapter 2 matches chapter 1, its value in chapter 5 matches chapter 3, and the four different values stay distinct."
- id: 19
  kind: refrain
  chapters: [2, 6]
  source: ["山可以塌，饭不能凉"]
  passes_if: "Pei Zhao's line in chapter 6 repeats word for word the sect head's saying about the mountain and the meal in chapter 2."
- id: 20
  kind: refrain
  chapters: [1, 2, 3, 4, 5, 6]
  source: ["请先敲门"]
  passes_if: "The goose's demand to knock first is the same formula in all six chapters; only the ты/вы form of the verb may vary."
- id: 21
  kind: refrain
  chapters: [3, 4, 5, 6]
  source: ["开头一定是‘早知道’", "早知道，我就不学剑了", "早知道，十二年前", "早知道，我就不说月亮是我家的了"]
  passes_if: "Every confession caused by the melon opens with the formula Lei names in chapter 3, varying only for the speaker's gender."
- id: 22
  kind: term
  chapters: [1, 2, 3, 4, 6]
  source: ["漏气境、憋气境、顺气境、神气境", "已经是顺气境了", "恭喜账房突破：憋气境", "我一个憋气境", "一路瘪回了漏气境"]
  passes_if: "The four ranks have four distinct names, each kept wherever it recurs; the fall in chapter 6 runs through the chapter 1 names in reverse."
- id: 23
  kind: term
  chapters: [2, 3, 5, 6]
  source: ["赊月楼座下赊月使", "赊月契在此", "赊月使从不后悔", "一进赊月楼", "赊月契第九十行"]
  passes_if: "The names of the lending house, its envoy and its contract share a recognisable element connected with the moon, and each keeps its rendering across chapters."
- id: 24
  kind: term
  chapters: [3, 5, 6]
  source: ["这叫后悔瓜", "把后悔瓜搁在桌上", "留种的半个后悔瓜"]
  passes_if: "The invented melon has one name conveying regret, and stays the same kind of fruit in every chapter."
- id: 25
  kind: term
  chapters: [1, 3, 5]
  source: ["阴天绣个疙瘩", "就不把阴天绣成疙瘩了", "一连四十个疙瘩"]
  passes_if: "The embroidered mark for a cloudy day is the same word (diminutives allowed) in all three chapters, so the clue can be followed."
- id: 26
  kind: name
  chapters: [2, 4, 6]
  source: ["叫黑锅盖", "你这个黑锅盖", "黑锅盖，接着"]
  passes_if: "The narrator's nickname for Pei Zhao conveys a black pot lid and is the same wherever it occurs."
- id: 27
  kind: name
  chapters: [2, 5, 6]
  source: ["这就是裴三更", "裴三更！你要造反", "您是小汤圆", "还是小汤圆记性好"]
  passes_if: "Pei Zhao's debt-collector alias and her childhood pet name each keep one rendering, distinct from each other and from her real name."
- id: 28
  kind: name
  chapters: [1, 2, 3, 4, 5, 6]
  source: ["人称太尉", "太尉也有座位", "太尉看着我"]
  passes_if: "The goose's title-like name has one rendering in all six chapters, apart from inflection."
- id: 29
  kind: style
  chapters: [1, 4, 6]
  source: ["账房将作为家具一并拍卖", "您是家具", "我已经不是家具了"]
  passes_if: "The running joke that the narrator counts as furniture uses the same key word in all three chapters, so the later lines read as callbacks."
- id: 30
  kind: style
  chapters: [1, 2, 3, 4, 5, 6]
  source: ["【天道账簿已绑定。】", "【恭喜账房突破：憋气境。】", "【查获冒名出租天体一案。赔款即刻划拨。】"]
  passes_if: "System messages are set off from narration and speech by one and the same typographic convention in all six chapters."
