"""Keeps what refers to a place in the book with its text, when chapters are cut anew."""

from collections import Counter
from dataclasses import replace

from orchestrator.planning.plan import Plan
from waves.chunking.moves import new_place
from waves.sheet.facts import Spot
from workers.store.chapters import latest_cuts, load_cut
from workers.store.db import Session
from workers.store.facts import load_facts, save_facts
from workers.store.moves import shared_segments
from workers.store.tables import Run, Translation


def follow_new_cuts(session: Session, previous: Run, plan: Plan) -> None:
    """Moves the sheet's facts, and notes the chapters that are no more."""
    translation = session.get_one(Translation, previous.translation_id)
    before = latest_cuts(session, previous)
    before = {key: cut for key, cut in before.items() if key not in translation.dissolved}
    standing = set(before.values())
    recut = {p.chapter.key: p.chapter for p in plan.chapters if p.cut_id not in standing}
    places = {key: (c.key, at) for c in recut.values() for key, at in c.positions.items()}
    in_file = {identity.key for identity in plan.identities}
    donors = {other for key in recut for other in shared_segments(session, translation.id, key)}
    donors |= {other for planned in plan.chapters for other in planned.origins}
    old = {key: load_cut(session, before[key]) for key in (donors | recut.keys()) & before.keys()}

    dissolved = {key: heir for key, heir in translation.dissolved.items() if key not in recut}
    for key in sorted(old.keys() - in_file):
        heirs = Counter(places[each][0] for each in old[key].positions if each in places)
        if heirs and 2 * heirs.total() >= len(old[key].segments):
            dissolved[key] = heirs.most_common(1)[0][0]
    translation.dissolved = {key: dissolved.get(heir, heir) for key, heir in dissolved.items()}

    moved = {}
    for fact in load_facts(session, translation.id):
        key, index = fact.since
        if key not in old:
            continue
        left = any(segment.key in places for segment in old[key].segments[index : index + 1])
        if left or key in recut or key in dissolved:
            since = Spot(*new_place(old[key], index, places, stays=key not in dissolved))
            moved[fact] = replace(fact, since=since)
    if moved:
        save_facts(session, translation.id, moved.values(), without=moved)
