"""The books in the released store, and the model that translates them. Both are model-written.

The model answers by the passage and the pass, not by a request's bytes, so a reworded prompt gets
the same reply. The store was made with these very replies: change their form if the product asks
for another, but not what they say.
"""

import re

from tests.support.provider import Provider

KNOBS = """\
chunker: {strategy: greedy, target_output_tokens: 50}
passes: {reflow: true}
calls: {retry_seconds: 0}
"""
# Each book is named for the state that it was left in, and has an ending of its own.
ENDINGS = {
    "finished": ("灯塔又亮了起来。", "Маяк снова загорелся."),
    "capped-drafts": ("海上起了大风。", "На море поднялся ветер."),
    "halted-names": ("远处传来了钟声。", "Вдали зазвонил колокол."),
    "signoff": ("天边露出了月亮。", "Над морем взошла луна."),
    "capped-edits": ("潮水慢慢退去了。", "Прилив медленно отступил."),
}
_LINES = {
    "第一章 灯塔": "Глава 1. Маяк",
    "陈望海守着灯塔过了一辈子。": "Чэнь Ванхай всю жизнь стерёг маяк.",
    "那天夜里，灯忽然灭了。": "В ту ночь огонь вдруг погас.",
    "何小雨提着油桶跑上山来。": "Хэ Сяоюй взбежала на гору с бидоном масла.",
    "她的鞋子全都湿透了。": "Её туфли совсем промокли.",
    "望海在门口等了很久。": "Ванхай очень долго ждал у двери.",
    "小雨把油桶放在了地上。": "Сяоюй поставила бидон на землю.",
    "白沙湾的渔船还没有回来。": "Лодки из бухты Байша ещё не вернулись.",
    "第二章 归船": "Глава 2. Возвращение",
    "陈望海爬上了最后一级台阶。": "Чэнь Ванхай одолел последнюю ступень.",
    "何小雨把火柴递给了他。": "Хэ Сяоюй протянула ему спички.",
    "老人的手抖得很厉害。": "Руки старика очень сильно дрожали.",
    "小雨用身子挡住了风。": "Сяоюй заслонила огонь от ветра.",
    "望海终于笑了。": "Ванхай наконец улыбнулся.",
    "白沙湾的人都站在岸上。": "Все люди из бухты Байша стояли на берегу.",
}
# It is in no stored book.
NEW_CHAPTER = {
    "第三章 新灯": "Глава 3. Новый фонарь",
    "周大川送来了一盏新灯。": "Чжоу Дачуань привёз новый фонарь.",
    "陈望海请周大川喝了一碗茶。": "Чэнь Ванхай угостил Чжоу Дачуаня чаем.",
}
# The short forms give W1.5 questions to ask.
_TERMS = {
    "陈望海": "Чэнь Ванхай | person | male",
    "望海": "Ванхай | person | unknown",
    "何小雨": "Хэ Сяоюй | person | female",
    "小雨": "Сяоюй | person | unknown",
    "白沙湾": "Байша | place | unknown",
}
_EDITS = {
    "fidelity": {"заслонила огонь": "собой заслонила огонь", "взбежала на": "прибежала на"},
    "style": {"очень долго": "долго", "очень сильно": "сильно"},
}


def write_book(folder, name, more=()):
    text = "\n".join([*_LINES, ENDINGS[name][0], *more, ""])
    (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    (folder / "knobs.yaml").write_text(KNOBS)


def command(name, url):
    """Each book has a model of its own name, so that no book's replies can answer for another.

    Output is free, or its reservation would be so large that no cap could fall among the edits.
    """
    model = ["--model", f"custom:{name}", "--base-url", url, "--price", "1,1,0"]
    rest = ["--config", "knobs.yaml", "--concurrency", "1", "--json"]
    return ["translate", f"{name}.txt", "--to", "ru", *model, *rest]


def scripted_provider():
    provider = Provider()
    provider.rewrite = _reply
    return provider


def _reply(answer, messages):
    request = next(text for role, text in messages if role == "user")
    if answer.kind in ("read", "settle"):
        return None
    if answer.kind == "draft":
        return _draft(_numbered(_section(request, "SOURCE")))
    if answer.kind == "names":
        return "\n".join(f"[{number}] yes" for number, _ in _numbered(request))
    if answer.kind == "reflow":
        count = len(_numbered(request.rpartition("# TASK")[0]))
        return ", ".join(["1, 2, 3, 4-5", *map(str, range(6, count + 1))])
    edits = [
        f"[{number}] wording\nFIND: {old}\nREPLACE: {new}"
        for number, text in _numbered(_section(request, "TRANSLATION"))
        for old, new in _EDITS.get(answer.kind, {}).items()
        if old in text
    ]
    return "\n".join(edits) or "NO EDITS"


def _draft(sources):
    russian = _LINES | NEW_CHAPTER | dict(ENDINGS.values())
    passage = "".join(text for _, text in sources)
    lines = [f"[{number}] {russian[text]}" for number, text in sources]
    terms = [f"{source} | {rest}" for source, rest in _TERMS.items() if source in passage]
    return "\n".join([*lines, "# TERMS", *terms])


def _section(request, title):
    return request.partition(f"# {title}\n")[2].partition("\n\n")[0]


def _numbered(text):
    return re.findall(r"^\[(\d+)\] (.*)$", text, re.MULTILINE)
