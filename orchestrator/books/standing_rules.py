"""Replacements that hold for later chapters."""

from itertools import takewhile

from config.errors import InputError
from waves.book import Chapter
from waves.passes.order import DRAFTING
from waves.replacing import Rule
from workers.store.chapters import Numbered
from workers.store.db import Session
from workers.store.replacements import histories, revise, standing_rules
from workers.store.tables import PERSON, Replacement


def rules(session: Session, translation_id: int) -> dict[int, Rule]:
    """By id, in the order in which they are applied."""
    return {row[0]: Rule(*row[1:]) for row in standing_rules(session, translation_id)}


def remove_rule(session: Session, translation_id: int, rule_id: int) -> Rule:
    """The text that it has changed stays."""
    if (rule := rules(session, translation_id).get(rule_id)) is None:
        raise InputError(f"the book has no rule {rule_id}: see --rules")
    session.get_one(Replacement, rule_id).standing = False
    return rule


def apply_rules(session: Session, run: Numbered, chapter: Chapter) -> bool:
    """To a chapter that has been through every pass. Returns whether its text has changed.

    A person's text is left alone, and no draft gets a rule twice, or one older than its last.
    """
    standing, changed = rules(session, run.translation_id), False
    for key, history in histories(session, run, chapter.key).items() if standing else ():
        last = history[-1]
        if last.author == PERSON or key not in chapter.positions:
            continue
        since_draft = takewhile(lambda each: each.author != DRAFTING, reversed(history))
        newest = max((each.replacement_id or 0 for each in since_draft), default=0)
        for rule_id, rule in standing.items():
            if rule_id > newest and (text := rule.applied(last.text)) != last.text:
                last, changed = revise(session, last, text, rule_id), True
    return changed
