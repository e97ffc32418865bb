"""A story whose drafts are real Russian, with names that drift. Both are model-written."""

from dataclasses import dataclass, replace

from orchestrator.rehearsal.answers import Actor

# Each chapter: its lines with their drafts, and the terms that its draft reports.
_CHAPTERS = [
    (
        {
            "第1章 出门": "Глава 1. В путь",
            "李凡走到白鹤楼前，雨还在下。": "Ли Фань дошёл до Сокола, а дождь всё лил.",
            "苏晚晴在门口等着，她手里有伞。": "Су Ваньцин ждала у двери, в руке у неё был зонт.",
        },
        [
            "李凡 | Ли Фань | person | male",
            "白鹤楼 | Сокол | place",
            "苏晚晴 | Су Ваньцин | person | female",
        ],
    ),
    (
        {
            "第2章 借钱": "Глава 2. В долг",
            "李凡离开白鹤楼，回头看了一眼。": "Ли Фэнь отошёл от Аиста и оглянулся назад.",
            "那把旧剑还在李凡那里。": "Старый меч всё ещё был у Ли Фэня.",
        },
        ["李凡 | Ли Фэнь | person", "白鹤楼 | Аист | place"],
    ),
    (
        {
            "第3章 回家": "Глава 3. Домой",
            "天黑以后，李凡才回到家里。": "Ли Фань вернулся домой только затемно.",
            "晚晴已经睡了，灯还亮着。": "Ваньцин уже спала, а лампа ещё горела.",
        },
        ["李凡 | Ли Фань | person", "晚晴 | Ваньцин | person"],
    ),
    (
        {
            "第4章 夜": "Глава 4. Ночь",
            "大家都向他走去，一声不响。": "Все пошли к Ли Фаню, не издав ни звука.",
            "大家都看见了他，一声不响。": "Все увидели Ли Фаня, не издав ни звука.",
        },
        [],
    ),
]
STORY = "\n".join(line for lines, _ in _CHAPTERS[:-1] for line in lines)
# Its draft names a man whom its source does not.
EPILOGUE = "".join(f"\n{line}" for line in _CHAPTERS[-1][0])


@dataclass(frozen=True)
class Translator(Actor):
    """It edits nothing, so whatever changes was changed by code."""

    same_person: str = "yes"

    def answer(self, messages):
        answer = super().answer(messages)
        if answer.kind == "names":
            return replace(answer, text=answer.text.replace("unsure", self.same_person))
        if answer.kind == "reflow":
            count = messages[1][1].count("\n[")
            return replace(answer, text=", ".join(map(str, range(1, count + 1))))
        if answer.kind != "draft":
            return replace(answer, text="NO EDITS")
        lines, terms = next(each for each in _CHAPTERS if next(iter(each[0])) in messages[1][1])
        drafts = [f"[{number}] {text}" for number, text in enumerate(lines.values(), 1)]
        return replace(answer, text="\n".join([*drafts, "# TERMS", *terms]))
