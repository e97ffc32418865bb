"""Starts a translation from the bank and the sheet of another."""

from dataclasses import replace

from sqlalchemy import insert
from sqlmodel import Session, select

from waves.sheet.facts import DECLINED, PROPOSED, START
from workers.store.facts import save_facts
from workers.store.tables import Term
from workers.store.terms import load_sheet

# What is true only of the other book's text.
_AFRESH = {"evidence": [], "former": [], "changed_in": 0, "regendered_in": 0}


def inherit(session: Session, translation_id: int, from_id: int) -> None:
    """Each fact holds from the start, as it stood at the other's end."""
    terms = [
        {**row.model_dump(exclude={"id"}), **_AFRESH, "translation_id": translation_id}
        for row in session.exec(select(Term).filter_by(translation_id=from_id))
    ]
    if terms:
        session.execute(insert(Term), terms)
    sheet = load_sheet(session, from_id)
    # The facts come in reading order, so the last of each key stays. A refusal outranks none.
    standing = sorted(
        (fact for fact in sheet.facts if fact.status != PROPOSED),
        key=lambda fact: fact.status != DECLINED,
    )
    last = {sheet.key(fact): replace(fact, since=START, changed_in=0) for fact in standing}
    save_facts(session, translation_id, last.values())
