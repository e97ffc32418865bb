"""A tiny first-person serial, with what its readers note and what is settled. All model-written."""

from prompts import wire

REFRAIN = "【今日任务已经完成。】"
CHAPTERS = [
    [
        "第1章 入门",
        "我叫林小满，是家里的独生女。",
        "“请您多关照。”我对白先生说。",
        "白先生点点头，他没有说话。",
        "老周在一旁扫地，大家都叫他老哥。",
        REFRAIN,
    ],
    ["第2章 下山", "我跟着白先生下了山，老周留在家里。", "山路比想象中长得多。", REFRAIN],
    [
        "第3章 河边",
        "我们在傍晚走到了河边。",
        "白先生摘下帽子，原来她是个姑娘。",
        "“往后别再称您了。”她对我说。",
    ],
    ["第4章 渡河", "白先生先上了船，回头朝我招手。", "河水又冷又急。", REFRAIN],
    ["第5章 回家", "老周在门口等着我们，她是我的姑妈。", "晚饭已经凉了。"],
]
_NOTES = [
    """NARRATOR | 林小满 | a pupil | 我叫林小满
    GENDER | I | female | shown | 家里的独生女
    PERSON | 白先生 | - | a teacher
    GENDER | 白先生 | male | shown | 他没有说话
    PERSON | 老周 | - | sweeps the yard
    GENDER | 老周 | male | assumed | 都叫他老哥
    ADDRESS | I | 白先生 | formal | shown | 请您多关照
    VOICE | quiet comedy""",
    """NARRATOR | - | a pupil | 我跟着
    PERSON | 白先生 | - | a teacher
    GENDER | I | male | shown | 我是个小伙子""",
    """NARRATOR | - | a pupil | 我们在傍晚
    PERSON | 白先生 | - | a teacher
    GENDER | 白先生 | female | revealed | 原来她是个姑娘
    ADDRESS | I | 白先生 | familiar | changed | 别再称您了""",
    """NARRATOR | - | a pupil | 朝我招手
    PERSON | 白先生 | - | a teacher""",
    """NARRATOR | - | a pupil | 我的姑妈
    PERSON | 老周 | - | an aunt
    GENDER | 老周 | female | shown | 她是我的姑妈""",
]
_FORMS = {"林小满": "Линь Сяомань", "白先生": "Бай", "老周": "Чжоу"}


def text(first, last):
    return "".join(f"{line}\n" for chapter in CHAPTERS[first - 1 : last] for line in chapter)


def rewrite(answer, messages):
    """For `Provider.rewrite`."""
    request = messages[1][1]
    if answer.kind == "read":
        return next(notes for c, notes in zip(CHAPTERS, _NOTES, strict=True) if c[0] in request)
    if answer.kind == "settle":
        entries = request.partition(wire.ENTRIES)[2].partition(wire.TASK)[0].split("\n[")[1:]
        return "\n".join(line for entry in entries for line in _decisions(entry)) or "NONE"
    return None


def _decisions(entry):
    """The first evidence holds from the start, and what is marked as a change from its place."""
    title, *lines = entry.strip().split("\n")
    number, _, title = title.partition("] ")
    about, _, name = title.partition(": ")
    evidence = [line[3:].replace(") ", ", ", 1).split(", ") for line in lines if line[2] == "("]
    changes = [(each[0], each[2]) for each in evidence if each[3].startswith("changed")]
    if about == "person":
        yield f"NAME | {name} | {_FORMS[name]} | {evidence[0][2] if evidence else 'unknown'} | -"
        yield from (f"CHANGE | {name} | {value} | {at}" for at, value in changes)
    elif about == "address":
        yield f"ADDRESS | {number} | {evidence[0][2]} | start"
        yield from (f"ADDRESS | {number} | {value} | {at}" for at, value in changes)
    elif about == "refrain":
        yield f"REFRAIN | {number} | Задание дня выполнено"
    elif name in ("voice", "brackets"):
        yield f"STYLE | {name} | {'dry and quick' if name == 'voice' else '[]'}"
