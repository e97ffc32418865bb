# What Wavebook knows about personal names, by language. Every list is model-written.
# Entries are separated by spaces. In a table, an entry is value:key,key.
#
# titles: what stands beside a name without being part of it, by the gender that it proves.
# family_titles: titles that often mean a relative of the best-known bearer of a surname.
# surname_titles: titles after which a lone word is a surname.
# marks: titles and suffixes that tell relatives apart.
# diminutives: the full given name of each short form.

zh:
  surnames: >-
    王 李 张 刘 陈 杨 黄 赵 吴 周 徐 孙 马 朱 胡 郭 何 高 林 罗 郑 梁 谢 宋 唐 许 韩 冯 邓 曹 彭 曾 肖 田 董 袁
    潘 于 蒋 蔡 余 杜 叶 程 苏 魏 吕 丁 任 沈 姚 卢 姜 崔 钟 谭 陆 汪 范 金 石 廖 贾 夏 韦 付 方 白 邹 孟 熊 秦
    邱 江 尹 薛 闫 段 雷 侯 龙 史 陶 黎 贺 顾 毛 郝 龚 邵 万 钱 严 覃 武 戴 莫 孔 向 汤 常 温 康 施 文 牛 樊 葛
    邢 安 齐 易 乔 伍 庞 颜 倪 庄 聂 章 鲁 岳 翟 殷 詹 申 欧 耿 关 兰 焦 俞 左 柳 甘 祝 包 宁 尚 符 舒 阮 柯 纪
    梅 童 凌 毕 单 季 裴 霍 涂 成 苗 谷 盛 曲 翁 冉 骆 蓝 路 游 辛 靳 管 柴 蒙 鲍 华 喻 祁 蒲 房 滕 屈 饶 解 牟
    艾 尤 阳 时 穆 农 司 卓 古 吉 缪 简 车 项 连 芦 麦 褚 娄 窦 戚 岑 景 党 宫 费 卜 冷 晏 席 卫 米 柏 宗 瞿 桂
    全 佟 应 臧 闵 苟 邬 边 卞 姬 师 仇 栾 隋 商 刁 沙 荣 巫 寇 桑 郎 甄 丛 仲 虞 敖 巩 明 佘 池 查 麻 苑 迟 邝
    官 封 谈 匡 鞠 惠 荆 乐 冀 郁 胥 南 班 储 原 栗 燕 楚 鄢 劳 谌 奚 皮 粟 冼 蔺 楼 盘 满 闻 厉 伊 仝 区 郜 海
    阚 花 权 强 帅 屠 朴 盖 练 廉 禹 井 祖 漆 巴 丰 支 卿 狄 平 计 索 宣 晋 相 初 云 容 敬 扈 晁 芮 浦 戈 伏 鹿
    薄 邸 雍 辜 羊 乌 裘 亓 修 邰 赫 杭 况 宿 鲜 印 逯 隆 茹 诸 战 慕 危 嵇 湛 萧 傅 阎 洛 墨 沐 风 凤 君 夜 秋
    洪 赖 荀 嬴 元 铁 展 步 幸 尉 种 秘 繁 召 员 过 折 黑
    張 劉 陳 楊 黃 趙 吳 孫 馬 羅 鄭 謝 許 韓 馮 鄧 蔣 葉 蘇 呂 盧 鍾 譚 陸 賈 韋 鄒 閻 龍 賀 顧 龔 萬 錢 嚴 湯
    溫 齊 喬 龐 顏 莊 聶 魯 歐 關 蘭 寧 紀 畢 單 駱 藍 鮑 華 時 繆 簡 車 項 連 婁 竇 宮 費 衛 應 閔 師 榮 樂 儲
    藺 樓 聞 厲 區 權 蓋 練 晉 雲 蕭 風 鳳 賴 鐵 種
    欧阳 司马 上官 诸葛 东方 皇甫 尉迟 公孙 慕容 长孙 宇文 司徒 司空 夏侯 轩辕 令狐 钟离 独孤 南宫 西门 北堂
    端木 百里 呼延 东郭 闻人 澹台 公冶 太史 申屠 万俟 赫连 拓跋 纳兰 完颜 濮阳 淳于 单于 仲孙 公羊 鲜于 闾丘
    左丘 第五 即墨 北冥 耶律 歐陽 司馬 諸葛 東方 尉遲 公孫 長孫 軒轅 鍾離 獨孤 南宮 西門 東郭 聞人 澹臺 赫連
    納蘭 完顏 單于
  surname_readings: >-
    shan:单,單 zeng:曾 qiu:仇 xie:解 ou:区,區 zha:查 piao:朴 yue:乐,樂 miao:缪,繆 zhai:翟 qin:覃 ge:盖,蓋
    chong:种,種 bi:秘 po:繁 shao:召 yun:员 she:折 shen:沈 bo:薄 bu:卜 bai:柏 xian:冼 kan:阚 he:黑 wei:尉
    yu-chi:尉迟,尉遲 mo-qi:万俟 zhang-sun:长孙,長孫 tan-tai:澹台,澹臺 chan-yu:单于,單于 tuo-ba:拓跋
  # Characters whose commonest reading is not the one that given names use.
  given_readings: >-
    chang:长,長 chong:重 liao:了 di:地 zhao:朝 cang:藏 qian:茜 du:都 huan:还,還 bo:柏 shao:少 xing:行
    sha:莎 wei:蔚 yi:一 bu:不 zi:子 er:儿,兒 shen:什 qian:乾
  prefixes: 小 老 阿 大
  titles: >-
    male:师兄,師兄,师弟,師弟,公子,少爷,少爺,先生,大哥,哥哥,哥,兄,兄弟,老弟,弟弟,贤弟,老爷,老爺,大爷,二爷,三爷,爷爷,爷,爺,叔叔,大叔,叔,伯伯,伯,父,郎,王爷,世子,学长,学弟,老头,公公
    female:师姐,師姐,师妹,師妹,姑娘,小姐,大小姐,夫人,太太,女士,姐姐,大姐,姐,妹妹,妹,仙子,娘子,阿姨,姨妈,姨娘,姨,婶,嫂子,嫂,奶奶,婆婆,母,妈妈,妈,氏,公主,郡主,贵妃,妃,丫头,丫頭,学姐,学妹,嬷嬷,姥姥
    any:长老,長老,前辈,前輩,道友,大人,老师,老師,师父,師父,师傅,师叔,师伯,师尊,掌门,宗主,家主,门主,教主,城主,将军,將軍,大师,真人,道长,大侠,少侠,同学,医生,大夫,教授,队长,老板,掌柜,经理,总,老,殿下,某,儿,兒
  family_titles: >-
    夫人 太太 氏 父 母 妈 妈妈 老爷 老爺 大爷 二爷 三爷 爷爷 爷 爺 奶奶 婆婆 姥姥 叔叔 大叔 叔 伯伯 伯 阿姨 姨 姨妈 姨娘 婶
    嫂 嫂子 老头 老 家主 长老 長老 掌门 宗主 门主 教主 城主 将军 將軍 大人 嬷嬷 公公 贵妃 妃 王爷 师叔 师伯 大

ja:
  titles: >-
    male:王子,兄さん,兄ちゃん,兄様 female:嬢,姫,夫人,王女,姉さん,姉ちゃん,姉様
    any:さん,くん,君,ちゃん,様,さま,殿,どの,氏,先生,先輩,せんぱい,たん,っち,社長,部長,課長,会長,隊長,博士,教授,師匠,卿,陛下,殿下
  family_titles: 夫人

en:
  titles: >-
    male:mr,mister,sir,lord,king,prince,duke,count,baron,father,brother,uncle,monsieur,herr
    female:mrs,miss,ms,lady,dame,madam,madame,mme,mlle,queen,princess,duchess,countess,mother,sister,aunt,frau
    any:dr,doctor,prof,professor,captain,capt,colonel,col,general,major,lieutenant,lt,sergeant,sgt,rev,reverend,inspector,detective,master,elder,president,saint,st,old,young,little,the
  family_titles: mrs lady madame mme frau uncle aunt old
  surname_titles: mr mrs ms dr professor colonel col captain capt general major lieutenant inspector
  marks: miss:miss,mlle mrs:mrs,mme,lady junior:jr,junior senior:sr,senior
  diminutives: >-
    elizabeth:lizzy,lizzie,liz,eliza,beth,betty,bess catherine:kitty,cathy,kate,katie
    katherine:kitty,kathy,kate,katie margaret:meg,maggie,peggy mary:molly,polly anne:annie,nancy
    william:will,bill,billy,willy robert:rob,bob,bobby richard:dick,rick,richie james:jim,jimmy,jamie
    john:jack,johnny thomas:tom,tommy edward:ed,eddie,ned,ted charles:charlie,chuck henry:harry,hal
    michael:mike,mick joseph:joe,joey samuel:sam,sammy samantha:sam benjamin:ben daniel:dan,danny
    david:dave alexander:alex alexandra:alex nicholas:nick anthony:tony christopher:chris,kit
    matthew:matt andrew:andy ronald:ron frederick:fred peter:pete stephen:steve susan:sue,susie
    jennifer:jen,jenny rebecca:becky victoria:vicky josephine:jo

ru:
  titles: >-
    male:господин,г-н,мистер,сэр,месье,мсье,герр,синьор,сеньор,пан,лорд,князь,граф,барон,герцог,король,царь,император,принц,царевич,султан,шейх,патриарх,митрополит,архиепископ,епископ,протоиерей,старик,братец,шисюн,шиди,гэгэ,гэ,сюн
    female:госпожа,г-жа,мисс,миссис,леди,мадам,мадемуазель,фрау,синьора,сеньора,пани,княгиня,княжна,графиня,баронесса,герцогиня,королева,царица,императрица,принцесса,царевна,барышня,старуха,сестрица,гражданка,актриса,певица,балерина,писательница,художница,журналистка,спортсменка,теннисистка,шицзе,шимэй,цзецзе
    any:батюшка,дядюшка,дедушка,матушка,тётушка,бабушка,президент,премьер,министр,губернатор,мэр,сенатор,депутат,канцлер,генерал,маршал,адмирал,полковник,майор,капитан,поручик,лейтенант,сержант,доктор,профессор,академик,товарищ,святой,мастер,наставник,учитель,старейшина,глава,папа,отец,мать,брат,сестра,дядя,тётя,дед,сан,кун,тян,сама,доно,сэнсэй,сенсей,сэмпай,семпай
  marks: мисс:мисс миссис:миссис княжна:княжна княгиня:княгиня младший:младший,мл старший:старший,ст
  particles: аль эль ал ас ад аш ар ан бен бин ибн ван вон фон дер ден де дель делла ди да ду дос ла ле оглы кызы
  korean_surnames: ким пак ли чхве цой чон кан чо юн чан лим хан о со син квон хван ан сон пан но мун ю
  ordinals: >-
    I:первый II:второй III:третий IV:четвёртый V:пятый VI:шестой VII:седьмой VIII:восьмой IX:девятый X:десятый
    XI:одиннадцатый XII:двенадцатый XIII:тринадцатый XIV:четырнадцатый XV:пятнадцатый XVI:шестнадцатый
  # The cases that each preposition can govern.
  prepositions: >-
    gent:у,от,для,без,из,до,около,после,против,вместо,кроме,возле,вокруг,мимо,ради,из-за,с,со,насчёт
    datv:к,ко,по,благодаря,вопреки,согласно,навстречу accs:про,через,в,во,на,за,под
    ablt:с,со,над,перед,между,за,под loct:о,об,обо,при,в,во,на
  # Transitive verbs that are followed by their subject: «заявила Ларионова».
  speech_verbs: >-
    сказать говорить заявить сообщить отметить добавить подчеркнуть рассказать пояснить объяснить ответить
    отвечать заметить уточнить написать писать произнести промолвить прошептать повторить подумать возразить
  diminutives: >-
    александр:саша,саня,шура,шурик,сашка,сашенька александра:саша,саня,шура,шурочка,сашка,сашенька
    алексей:алёша,лёша,лёха,алёшка анатолий:толя,толик андрей:андрюша,андрюха антон:антоша аркадий:аркаша
    артём:тёма борис:боря вадим:вадик валентин:валя валерий:валера василий:вася,васька виктор:витя,витька
    владимир:володя,вова,вовка владислав:влад,владик вячеслав:слава геннадий:гена георгий:жора,гоша
    григорий:гриша,гришка даниил:даня,данила дмитрий:дима,митя,димка,митька евгений:женя,енюша
    иван:ваня,ванька,ванюша,ванечка илья:илюша константин:костя лев:лёва леонид:лёня максим:макс
    михаил:миша,мишка николай:коля,колька,николенька павел:паша,павлуша,павлик пётр:петя,петька,петруша
    родион:родя роман:рома семён:сеня сергей:серёжа,серёга станислав:стас степан:стёпа тимофей:тимоша
    фёдор:федя,федька юрий:юра,юрка яков:яша авдотья:дуня,дуняша,дунечка анастасия:настя,настенька,настасья
    анна:аня,анюта,аннушка,анечка,нюра валентина:валя валерия:лера варвара:варя,варенька вера:верочка
    виктория:вика галина:галя дарья:даша,дашенька евгения:женя екатерина:катя,катюша,катенька,катерина
    елена:лена,леночка елизавета:лиза,лизавета,лизонька ирина:ира ксения:ксюша лариса:лара лидия:лида
    любовь:люба людмила:люда,люся маргарита:рита мария:маша,маруся,машенька,маня надежда:надя,наденька
    наталья:наташа,ната ольга:оля,оленька пелагея:палаша,палашка светлана:света софья:соня,сонечка
    татьяна:таня,танечка,танюша федосья:феня,фенечка,феничка юлия:юля
    уильям:билл роберт:боб джеймс:джим майкл:майк томас:том джозеф:джо стивен:стив элизабет:лиззи,элиза
    чарльз:чарли энтони:тони ричард:дик кристофер:крис
