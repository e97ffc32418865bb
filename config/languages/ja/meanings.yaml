# Everyday Japanese words, model-written. config/words/everyday_meanings.py explains them.
i: 私 僕 俺 わたし あたし おれ ぼく
you: あなた 君 お前 おまえ あんた きみ
we: 我々 私たち 俺たち 僕たち 僕ら われわれ
she: 彼女
he: 彼は 彼の 彼が 彼を 彼に
they: 彼ら
but: しかし だが でも けど けれど が、
if: もし なら れば たら
because: から、 からだ ので ため せい
or: または あるいは それとも
why: なぜ どうして なんで 何故
where: どこ
who: 誰 だれ
when: 時、 とき 間、 ながら
only: だけ しか ただ 唯一
again: また 再び もう一度
already: もう すでに 既に
still: まだ 依然
always: いつも 常に ずっと 永遠
never: 決して 一度も 二度と
now: 今
then: それから そして その後
before: 前に 以前
after: 後 あと
suddenly: 突然 急に ふと いきなり
finally: ついに やっと ようやく 最後 結局
maybe: たぶん 多分 かもしれ おそらく
very: とても 本当 非常
all: 全 すべて みんな 皆 毎
other: 他の 別の ほか
even: さえ すら
almost: ほとんど ほぼ
also: もまた
together: 一緒 共に
here: ここ
like: よう みたい まるで 似
'yes': はい ああ うん ええ
please: ください お願い
thank: ありがと 感謝
sorry: ごめん すみません すまな 申し訳 謝
said: 言 話 語
ask: 尋ね 聞い 訊 質問
answer: 答 返事 応
shout: 叫 怒鳴 悲鳴
whisper: 囁 ささや 呟 つぶや 小声
continu: 続け 付け加
call: 呼 名
laugh: 笑
tear: 泣 涙
sigh: 息 呼吸
nod: 頷 うなず
shook: 震 振 揺
look: 見 眺 視
hear: 聞 聴
know: 知 分か わか
think: 思 考
underst: 理解 気づ 気付
remember: 覚え 思い出 記憶
forget: 忘
believ: 信
want: たい たかっ 欲 望
hope: 希望 願
need: 必要 べき なければ
can: でき 出来
try: 試 ようと
feel: 感 気持
love: 愛 好き 恋
hate: 憎 嫌
fear: 怖 恐 怯
anger: 怒
happy: 嬉 喜 幸 楽し
sad: 悲 寂
surpris: 驚 びっくり
worr: 心配 不安 緊張
pain: 痛 傷 怪我
go: 行 歩 向か
come: 来 着い 到着 近づ
run: 走 駆
leave: 去 離 残 出て
return: 戻 帰
enter: 入 中
follow: つい 従 追
stand: 立
sit: 座 腰
lay: 横た 寝
fall: 落 倒
rise: 上げ 上が 昇
jump: 跳 飛び
fly: 飛
turn: 振り 向け 回
stop: 止 やめ
wait: 待
begin: 始 はじめ
finish: 終
open: 開
close: 閉 鍵
take: 取 掴 つか
hold: 持 握 抱
give: 与 渡 あげ くれ
put: 置
pull: 引
push: 押
throw: 投 捨
hit: 打 叩 殴 ノック
break: 壊 破 砕 割
touch: 触
find: 見つ 探
lose: 失
hide: 隠 秘密
show: 現 見せ 示
disappear: 消
help: 助 救 守 手伝
meet: 会 集合
send: 送
use: 使
work: 仕事 働
play: 遊 ゲーム
read: 読 本を 本が 本の
writ: 書 手紙
learn: 学 教 勉強
eat: 食 飯
drink: 飲 酒 茶 コーヒー
sleep: 眠 寝 ベッド 夢
wake: 起き 起こ 目覚 覚め
live: 生 住 暮 命
die: 死 殺 亡
born: 生ま 産 誕生
marr: 婚 妻 夫
fight: 戦 闘 攻 襲
win: 勝 負 敗
buy: 買 売 金 払
change: 変
decid: 決 選
promis: 約束 誓
order: 命令 命じ 指揮
allow: 許
happen: 起こ 起き
ready: 準備 用意
wear: 着 服 シャツ
man: 男
woman: 女 娘
boy: 少年 男の子
child: 子供 子ども 赤ん坊 赤ちゃん
people: 人々 人間 群
father: 父 パパ
mother: 母 ママ
son: 息子 娘
brother: 兄 弟 姉 妹
family: 家族 両親
friend: 友 仲間
enem: 敵
king: 王 帝 皇 姫
master: 主人 先生 師 様
soldier: 兵 軍 衛
god: 神 魔 鬼 霊 魂
head: 頭 首
face: 顔 表情 頬
eye: 目 瞳 眼
hair: 髪 髭
mouth: 口 唇 歯 舌
ear: 耳 鼻
hand: 手 腕 指 拳
foot: 足 脚 膝
shoulder: 肩 首 喉 胸
heart: 心
body: 体 身 肌
blood: 血
voice: 声 音
silen: 静 黙
word: 言葉
door: ドア 扉 門 戸
window: 窓 ガラス
wall: 壁
room: 部屋 室 廊下 広間
house: 家 屋 建物
palace: 宮 城 塔 寺
city: 町 街 村 都市
world: 世界 国
road: 道 通り
floor: 床 地
table: 机 テーブル 椅子
paper: 紙 ノート
car: 車 船 トラック
sword: 剣 刀 ナイフ 槍
gun: 銃 武器 撃 弾 砲
fire: 火 炎 燃 焼
smok: 煙 タバコ
water: 水 川 海 湖 波
rain: 雨 風 嵐
snow: 雪 氷 冷 寒 凍
warm: 暖 温 熱 暑
sun: 太陽 月 星 空 雲
light: 光 明 輝 灯
dark: 暗 闇 影 黒
tree: 木 森 林 枝 葉 草 花
mountain: 山 丘 石 岩
horse: 馬 犬 猫 鳥 獣 竜
white: 白
red: 赤 紅
blue: 青 緑 ブルー
gold: 金 銀 鉄 鋼
day: 日
night: 夜 晩 夕
morning: 朝 明日 おはよう
year: 年 歳
week: 週 か月 ヶ月
hour: 時間 分間
moment: 瞬 秒
time: 時 度 回
first: 最初 初 第一
last: 最後 先
next: 次
old: 古 老 年寄
young: 若
new: 新
big: 大 巨
small: 小 少し
long: 長
high: 高 上
down: 下 深
far: 遠
near: 近 隣 そば
behind: 後ろ 背
front: 前
around: 周 辺
outside: 外
quick: 速 早 急 すぐ
slow: ゆっくり 遅
strong: 力 強
weak: 弱 疲
good: 良 いい よい
bad: 悪 ひど
beaut: 美 綺麗 きれい
'true': 本当 真 正し
wrong: 間違 誤
strange: 奇妙 変 異
important: 重要 大事 危 安全
hard: 難 重
many: 多 たくさん
few: 数 いくつ
enough: 十分
alone: 一人 独 ひとり
empty: 空
same: 同
place: 場所 ところ
plan: 計画 問題 理由
story: 物語 歴史
music: 音楽 歌
smell: 匂 臭 香
phone: 電話 無線
two: 二 両 2
three: 三 3
four: 四 4
five: 五 5
six: 六 6
seven: 七 7
eight: 八 8
nine: 九 9
ten: 十 10
hundred: 百 千 万
half: 半
not: ない なかっ ません ず なく
