# Everyday Chinese words, model-written. config/words/everyday_meanings.py explains them.
i: 我 俺
you: 你 您
we: 我们 我們 咱
she: 她
he: 他
they: 他们 他們 她们 它们
but: 但 可是 不过 不過 然而 却 卻 虽 雖 尽管
if: 如果 要是 假如 若 倘
because: 因为 因為 由于
or: 或 还是
why: 为什么 為什麼 为何 為何 干嘛
where: 哪里 哪裡 哪儿 何处 何處
who: 谁 誰
when: 时候 時候 时， 当
only: 只 仅 僅 唯一
again: 再 又
already: 已
still: 还 還 仍 依然 依旧
always: 总是 總是 一直 永远 永遠
never: 从未 从不 从来 從來 从没 永远不
now: 现在 現在 如今 此刻
then: 然后 然後 接着 随后 后来 後來
before: 之前 以前
after: 之后 之後 以后 后，
suddenly: 突然 忽 猛
finally: 终于 終於 最后 最後 最终
maybe: 也许 也許 或许 可能 大概 恐怕
very: 很 非常 十分 真
all: 所有 每 都 全 一切 整个
other: 其他 另 别的 別的
even: 甚至 即使 就连 哪怕
almost: 几乎 幾乎 差点
also: 也
together: 一起 一同
here: 这里 這裡 这儿
like: 像 似 仿佛 彷彿 如同
'yes': 是的 好的 好吧 嗯
please: 请 請
thank: 谢 謝
sorry: 对不起 對不起 抱歉 道歉 原谅
said: 说 說 道： 道。 曰 告诉 讲 谈
ask: 问 問
answer: 答 回应
shout: 喊 叫 吼 嚷
whisper: 低声 低聲 喃喃 嘀咕 小声 轻声 咕哝
continu: 继续 繼續 补充
call: 名 称 稱 叫
laugh: 笑
tear: 哭 泪 淚 泣
sigh: 叹 嘆 歎 呼吸 口气 喘
nod: 点头 點頭 点了点
shook: 摇 搖 抖 颤 顫
look: 看 望 见 見 盯 瞧 瞥 视
hear: 听 聽
know: 知 认识
think: 想 认为 認為 以为 觉得 思
underst: 明白 理解 懂 意识到
remember: 记 記 忆 憶 想起
forget: 忘
believ: 信
want: 想要 愿 願 希望
hope: 希望 盼
need: 需要 必须 必須 应该 應該
can: 能 可以
try: 试 試 努力
feel: 感
love: 爱 愛 喜欢 喜歡
hate: 恨 讨厌
fear: 怕 恐 惧 吓 嚇
anger: 怒 生气 生氣 愤
happy: 高兴 高興 开心 快乐 喜 幸福 愉快
sad: 悲 伤心 难过 哀
surpris: 惊 驚
worr: 担心 擔心 紧张 不安 忧
pain: 痛 疼 伤 傷
go: 走 去 步
come: 来 來 到达 靠近
run: 跑 奔 冲 衝
leave: 离 離 留
return: 回 返
enter: 进 進 入 里面
follow: 跟 随 隨
stand: 站 立
sit: 坐 座
lay: 躺 卧
fall: 落 倒 掉 摔
rise: 抬 举 舉 升 起
jump: 跳 跃
fly: 飞 飛
turn: 转 轉
stop: 停 止 顿
wait: 等
begin: 开始 開始
finish: 结束 結束 完
open: 开 開
close: 关 關 闭 閉 锁
take: 拿 抓 取 掏 捡
hold: 握 抱 拿着
give: 给 給 递 交
put: 放
pull: 拉 拖 扯 拽
push: 推 按
throw: 扔 丢 抛 投
hit: 打 击 擊 敲 撞
break: 破 碎 毁 坏
touch: 摸 触 碰
find: 找 寻 尋 发现 發現 搜
lose: 失 丢
hide: 藏 躲 秘
show: 出现 出現 显 露 示
disappear: 消失 不见
help: 帮 幫 助 救 保护
meet: 遇 见面 集合
send: 送 派
use: 用
work: 工作 干活
play: 玩 游戏
read: 读 讀 书 書
writ: 写 寫 信
learn: 学 學 教
eat: 吃 饭 飯 食 餐
drink: 喝 酒 茶 饮 咖啡
sleep: 睡 床 梦 夢 眠
wake: 醒 起床
live: 活 住 命 生
die: 死 杀 殺 亡
born: 出生 生下 诞
marr: 婚 嫁 娶 妻 丈夫
fight: 战 戰 斗 攻 袭
win: 胜 勝 赢 败 敗
buy: 买 買 卖 賣 钱 錢 付
change: 变 變 改 换
decid: 决定 決定 选 選
promis: 答应 保证 誓 承诺
order: 命令 下令 指挥 吩咐
allow: 让 讓 允许 准
happen: 发生 發生
ready: 准备 準備
wear: 穿 衣 袍 裙 外套
man: 男 汉 家伙
woman: 女 姑娘 妇
boy: 男孩 少年 小子
child: 孩 婴 儿童
people: 人们 人們 众 眾 人群
father: 父 爸 爹
mother: 母 妈 媽 娘
son: 儿子 兒子 女儿 女兒
brother: 兄 弟 哥 姐 妹
family: 家人 家族 家庭 父母
friend: 友
enem: 敌 敵
king: 王 帝 皇 公主
master: 师 師 主人 先生 大人 长官
soldier: 兵 军 軍 卫 衛
god: 神 仙 魔 鬼 妖 魂 灵
head: 头 頭 脑
face: 脸 臉 面 表情
eye: 眼 目
hair: 头发 頭髮 发丝 胡
mouth: 嘴 口 唇 牙 舌
ear: 耳 鼻
hand: 手 臂 指 掌 拳
foot: 脚 腳 腿 膝 跪
shoulder: 肩 脖 颈 喉 胸
heart: 心
body: 身 体 體 皮 尸
blood: 血
voice: 声 聲 音 语气
silen: 静 靜 沉默
word: 话 話 字 词
door: 门 門
window: 窗 玻璃
wall: 墙 牆 壁
room: 房 屋 室 厅 廊
house: 家 房 楼 樓 建筑
palace: 宫 宮 殿 堡 塔 寺 庙
city: 城 市 镇 村
world: 世 国 國 天下
road: 路 街
floor: 地
table: 桌 椅 案
paper: 纸 紙 笔记
car: 车 車 船 舟
sword: 剑 劍 刀 矛
gun: 枪 槍 武器 射 弹 炮
fire: 火 烧 燒 焰 燃
smok: 烟 煙
water: 水 河 江 海 湖 浪
rain: 雨 风 風
snow: 雪 冰 冷 寒 冻
warm: 暖 热 熱 温
sun: 阳 陽 月 星 天空 云 雲 空
light: 光 亮 灯 燈 闪
dark: 暗 黑 影
tree: 树 樹 林 木 枝 叶 草 花
mountain: 山 石 岩
horse: 马 馬 狗 猫 鸟 鳥 兽 龙 龍
white: 白
red: 红 紅 赤
blue: 蓝 藍 绿 綠 青
gold: 金 银 銀 铁 鐵 钢
day: 天 日
night: 夜 晚
morning: 早 晨 明天
year: 年 岁 歲
week: 周 星期 个月 個月
hour: 小时 小時 分钟 时辰
moment: 刻 瞬 秒 一会
time: 时间 時間 次
first: 第一 首先 初
last: 最后 上一 过去
next: 下一 接下来
old: 老 旧 舊 古
young: 年轻 年輕 少
new: 新
big: 大 巨
small: 小 一点 微
long: 长 長 久
high: 高 顶 上方
down: 下 深 低
far: 远 遠
near: 近 旁 边
behind: 后面 身后 背
front: 前
around: 周围 周圍 四周 到处
outside: 外
quick: 快 迅速 急 立刻 马上 连忙
slow: 慢 缓 緩
strong: 力 强 強
weak: 弱 累 疲
good: 好 善
bad: 坏 壞 糟 恶 惡
beaut: 美 漂亮
'true': 真 对 對 正确
wrong: 错 錯 误
strange: 奇 怪
important: 重要 危 安全
hard: 难 難 重
many: 多
few: 几 幾 些
enough: 够 夠 足
alone: 独 獨 孤
empty: 空
same: 同 一样 一樣
place: 地方
plan: 计划 主意 问题 原因 理由
story: 故事 历史
music: 乐 歌 唱
smell: 味 香 闻
phone: 电话 電話 手机 无线电
two: 两 兩 二 俩
three: 三
four: 四
five: 五
six: 六
seven: 七
eight: 八
nine: 九
ten: 十
hundred: 百 千 万 萬
half: 半
not: 不 没 沒 无 無 未
