"""A finished book with a small cast, a glossary and a story sheet, and no workers."""

from config.settings import Settings
from orchestrator.books.flags import find_flags
from orchestrator.scheduling import control
from tests.support.desk import Desk
from tests.support.page import Idle, Visitor
from waves.glossary.bank import DISPUTED, Term
from waves.sheet.facts import FORMAL, PROPOSED, About, Fact, Spot
from workers.store import stages, tables
from workers.store.book_contents import mark_amended
from workers.store.chapters import load_cut
from workers.store.facts import save_facts
from workers.store.flags import save_flags
from workers.store.runs import last_run
from workers.store.terms import load_sheet, save_terms

TEXT = {
    "第300章 入门": "Глава 300. Ученик",
    "大家都向李凡走去，谁也没有说话。": "Все молча шли к Ли Фаню.",
    "苏青站在青云宗的门口，她等了很久。": "Су Цин долго ждала у ворот ордена Цинъюнь.",
    "“请您多关照。”小凡低声说道。": "— Прошу вас, — тихо сказал Сяо Фань.",
    "第301章 下山": "Глава 301. Спуск",
    "天亮以后，大家都看见了李凡。": "Когда рассвело, все увидели Ли Фаня.",
    "山路比想象中长得多，苏青走得很慢。": "Тропа оказалась длинной, и Су Цинь шла медленно.",
}
TERMS = [
    Term("李凡", "Ли Фань", "person", "male", entity="李凡"),
    Term("小凡", "Сяо Фань", "person", "male", entity="李凡", votes=(("Сяо Фань", 2), ("Фань", 1))),
    Term("苏青", "Су Цин", "person", "female", "a swordswoman", entity="苏青"),
    Term("青云宗", "орден Цинъюнь", "group", entity="青云宗"),
    Term("白七", "Бай Ци", "person", status=DISPUTED, entity="白七"),
]
_KEPT = (tables.Term, tables.Fact, tables.Run, tables.RunChapter, tables.BookChapter, tables.Flag)


class GlossaryDesk(Desk):
    """Each chapter was made by a run of its own."""

    def __init__(self, folder):
        super().__init__(folder)
        self.drafted, keys = TEXT.get, []
        for lines in ([*TEXT][:4], [*TEXT][4:]):
            self.translate(lines)
            keys.append(self.chapters()[0][1].key)
        facts = [
            Fact(About.GENDER, "苏青", "female", quote="她等了很久"),
            Fact(About.NARRATOR, "", since=Spot(keys[0], 0)),
            Fact(About.ADDRESS, "李凡", FORMAL, "苏青", Spot(keys[0], 3), "请您多关照"),
            Fact(About.REFRAIN, "谁也没有说话", "Никто не проронил ни слова"),
            Fact(About.STYLE, "voice", "dry and quick"),
            Fact(About.GENDER, "李凡", "female", "", Spot(keys[1], 1), "天亮以后", status=PROPOSED),
        ]
        with self.store.writing() as session:
            last_run(session, 1).stage = tables.CHAPTERS
            save_terms(session, 1, TERMS)
            save_facts(session, 1, facts)
            stages.mark_chapter(session, self.run.id, 0, done=False)
        self.finish()
        self.context = Idle(self.store, Settings())
        self.visitor, self.address = Visitor(self.context), f"/runs/{self.run.id}"

    def finish(self):
        """As a run would whose editor changes nothing."""
        with self.store.writing() as session:
            run = last_run(session, 1)
            control._restart(session, run)
            for place in stages.unfinished(session, run):
                chapter, sheet = load_cut(session, place.cut_id), load_sheet(session, 1)
                flags = find_flags(session, place, chapter, sheet, place.recipe.pair)
                save_flags(session, run.id, place.position, flags)
                mark_amended(session, 1, [chapter.key], False)
                stages.mark_chapter(session, run.id, place.position, done=True)
            stages.end(session, run)

    def change_run(self, **columns):
        with self.store.writing() as session:
            last_run(session, 1).sqlmodel_update(columns)

    def rows(self):
        """All that a change to the glossary or the sheet may touch."""
        with self.store.reading() as session:
            return {
                table.__name__: sorted(
                    repr({k: v for k, v in row.items() if k != "id" or table is tables.Term})
                    for row in session.execute(table.__table__.select()).mappings()
                )
                for table in _KEPT
            }

    def sheet(self):
        with self.store.reading() as session:
            return load_sheet(session, 1)

    def term(self, source):
        return self.sheet().bank.get(source)

    def press(self, source, label, /, **typed):
        """On the term's card."""
        self.visitor.open(f"{self.address}/glossary?q={source}")
        return self.visitor.press(label, self.visitor.page.find_class("term")[0], **typed)
