"""The story sheet a page at a time, so that the rest of it is never read."""

from collections.abc import Collection, Sequence

from sqlalchemy import literal, tuple_
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, exists, or_, select

from waves.sheet import facts
from waves.sheet.facts import DECLINED, PROPOSED, About, Spot
from workers.store.tables import Chapter, Fact, Term, Translation

_HOLDS = col(Fact.status).not_in((PROPOSED, DECLINED))
_head = aliased(Term)
_IS_ALIAS = exists().where(
    col(_head.translation_id) == Term.translation_id,
    col(_head.source) == Term.entity,
    col(_head.source) != Term.source,
    ~col(_head.ignored),
)
_HAS_GENDER = exists().where(
    col(Fact.translation_id) == Term.translation_id,
    col(Fact.about) == str(About.GENDER),
    col(Fact.subject) == Term.source,
)
_IN_CAST = or_(col(Term.kind) == "person", _HAS_GENDER)


def cast(
    session: Session,
    translation_id: int,
    start: tuple[int, int] | None,
    count: int,
    among: Collection[str] | None = None,
) -> Sequence[Term]:
    """The main names of people and of whatever else has a gender, from a rank and an id on."""
    query = select(Term).filter_by(translation_id=translation_id, ignored=False)
    order = col(Term.rank), col(Term.id)
    if among is not None:
        query = query.where(col(Term.source).in_(among))
    if start:
        query = query.where(tuple_(*order) >= tuple_(*map(literal, start)))
    return session.exec(query.where(_IN_CAST, ~_IS_ALIAS).order_by(*order).limit(count)).all()


def facts_about(
    session: Session, translation_id: int, kinds: Collection[About], subjects: Collection[str]
) -> list[facts.Fact]:
    query = select(Fact).filter_by(translation_id=translation_id).where(_HOLDS)
    query = query.where(col(Fact.about).in_(map(str, kinds)), col(Fact.subject).in_(subjects))
    return list(map(_fact, session.exec(query)))


def facts_of_kind(
    session: Session,
    translation: Translation,
    about: About,
    page: slice,
    words: str = "",
    names: Collection[str] = (),
) -> list[facts.Fact]:
    """Narrators in reading order, and the rest by subject. With `words`, only those that have
    them or are about one of the `names`."""
    query = select(Fact).filter_by(translation_id=translation.id, about=str(about)).where(_HOLDS)
    if words:
        found = (col(each).contains(words, autoescape=True) for each in (Fact.subject, Fact.value))
        query = query.where(or_(*found, col(Fact.subject).in_(names), col(Fact.other).in_(names)))
    if about == About.NARRATOR:
        own = (col(Chapter.book_id) == translation.book_id) & (col(Chapter.key) == Fact.chapter_key)
        query = query.outerjoin(Chapter, own)
        query = query.order_by(col(Chapter.rank).nulls_first(), col(Fact.segment))
    else:
        query = query.order_by(col(Fact.subject), col(Fact.other), col(Fact.id))
    return list(map(_fact, session.exec(query.slice(page.start, page.stop))))


def first_proposals(session: Session, translation_id: int, count: int) -> list[facts.Fact]:
    query = select(Fact).filter_by(translation_id=translation_id, status=PROPOSED)
    return list(map(_fact, session.exec(query.order_by(col(Fact.id)).limit(count))))


def targets(session: Session, translation_id: int, sources: Collection[str]) -> dict[str, str]:
    query = select(Term.source, Term.target).filter_by(translation_id=translation_id)
    return dict(session.exec(query.where(col(Term.source).in_(sources))).all())


def _fact(row: Fact) -> facts.Fact:
    same = row.model_dump(exclude={"id", "translation_id", "about", "chapter_key", "segment"})
    return facts.Fact(About(row.about), since=Spot(row.chapter_key, row.segment), **same)
