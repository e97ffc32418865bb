"""Books of any length: a real one's first chapters, or a generated serial whose cast grows."""

from itertools import product
from math import ceil
from random import Random

from orchestrator.rehearsal.pseudo import names_in
from waves.formats.any_format import Source, read_chapters

_LEADS, _RECENT = 8, 30
_SURNAMES = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭萧田董袁潘蒋蔡余杜叶"
_WHEN = "这时 片刻之后 天亮以前 当天夜里 雨停以后 不知过了多久 黄昏时分 转眼之间 临走之前 随后"
_WHERE = "山门 大殿 河边 客栈 城墙下 竹林里 渡口 后院 石桥上 药铺 山谷中 船头 书房 集市上 塔顶"
_HOW = "慢慢 悄悄 忽然 终于 仔细 匆匆 默默 小心地 不情愿地 笑着 皱着眉 咬着牙 随手 独自"
_DEEDS = "取出 收起 放下 找到 递上 藏好 举起 认出 打量 擦净 丢开 接过 翻看 握紧 买下 留下"
_KINDS = "破旧 沉重 冰冷 古怪 珍贵 发黑 祖传 借来 染血 精巧 陌生 残缺"
_THINGS = "长剑 玉佩 书信 丹药 地图 令牌 铜镜 灯笼 包袱 酒壶 卷轴 钥匙 斗篷 木匣 棋子 弓箭"
_SAYINGS = ["“{}{}的{}，怎么会在{}？”", "“把{}那{}的{}送到{}去。”", "“{}说过，{}的{}就在{}！”"]


def first_chapters(book, count):
    chapters = read_chapters(Source(book.name, book.read_bytes()))
    story = [chapter for chapter in chapters if not chapter.paratext][:count]
    return "".join(f"{line}\n" for each in story for line in (each.title, *each.paragraphs))


def serial(chapters, characters=3500, new_names=1.5, seed=0):
    """Paragraphs never repeat, and a shorter book is the beginning of a longer one."""
    random, seen = Random(seed), set()
    names = _names(random)
    lines = []
    for number in range(1, chapters + 1):
        known = names[: _LEADS + int(number * new_names)]
        cast = [
            *random.sample(known[:_LEADS], 2),
            *random.sample(known[-_RECENT:], 3),
            *known[-ceil(new_names) :],
            random.choice(known),
        ]
        lines.append(f"第{number}章 {_any(random, _KINDS)}的{_any(random, _THINGS)}")
        length = 0
        while length < characters:
            if (paragraph := _paragraph(random, cast)) not in seen:
                seen.add(paragraph)
                lines.append(paragraph)
                length += len(paragraph) + 1
    return "\n".join([*lines, ""])


def _names(random):
    """Only those that the rehearsal server takes for names, so that they reach the bank."""
    common = bytes(byte for pair in product(range(0xB0, 0xD7), range(0xA1, 0xFF)) for byte in pair)
    names = list(filter(names_in, map("".join, product(_SURNAMES, common.decode("gb2312")))))
    random.shuffle(names)
    return names


def _any(random, words):
    return random.choice(words.split())


def _paragraph(random, cast):
    sentences = [_sentence(random, cast) for _ in range(random.randint(1, 4))]
    if random.random() < 0.4:
        words = [_any(random, each) for each in (_KINDS, _THINGS, _WHERE)]
        speech = random.choice(_SAYINGS).format(random.choice(cast), *words)
        sentences[-1] = f"{random.choice(cast)}{_any(random, _HOW)}说道：{speech}"
    return "".join(sentences)


def _sentence(random, cast):
    who = random.choice(cast if random.random() < 0.6 else "他她")
    words = (_any(random, each) for each in (_WHEN, _WHERE, _HOW, _DEEDS, _KINDS, _THINGS))
    when, where, how, deed, kind, thing = words
    return f"{when}，{who}在{where}{how}{deed}了{kind}的{thing}。"
