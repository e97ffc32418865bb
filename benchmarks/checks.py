"""Measures the checks on parallel text, and the lints on Russian novels.

    python -m benchmarks.checks DATA [gates|flags|chunks|guard|seams|lints|agreement|speed]...

DATA holds parallel/wmt24_*.jsonl and books/ru_*.txt; benchmarks/README.md names their sources.
"""

import json
import re
import sys
import time
from collections import Counter
from itertools import accumulate, pairwise
from pathlib import Path

from config.languages import Pair, language
from prompts import wire
from tests.support.recorded_drafts import recorded_drafts, work_of
from waves.checks.agreement import disagreements
from waves.checks.doubling import doubled
from waves.checks.file_linting import Manuscript
from waves.checks.flags import check_chunk, check_pair
from waves.checks.guard import harm
from waves.checks.lints import DEFAULT, OPTIONAL, lint
from waves.formats.any_format import Source, read_chapters
from waves.language.russian.typography import fix
from waves.language.russian.verb_agreement import clauses, genders_in
from waves.language.sentences import sentences
from waves.passes import draft

RUSSIAN = language("ru")
PAIRS = {code: Pair(language(code), RUSSIAN) for code in ("en", "zh", "ja")}
MODELS = ("GPT-4", "Claude-3.5")
# Model-labelled: names and titles that belong to people of one gender throughout the book.
CASTS = {
    "ru_pushkin_kapitanskaya_dochka.txt": {
        "male": "Пугачев, Швабрин, Савельич, Зурин, Иван Кузмич, комендант, генерал, урядник",
        "female": "Марья Ивановна, Василиса Егоровна, Палаша, комендантша, попадья, матушка",
    },
    "ru_bulgakov_zapiski_yunogo_vracha.fb2": {
        "male": "Демьян Лукич, фельдшер, мельник, возница, сторож, пожарный",
        "female": "Пелагея Ивановна, Анна Николаевна, Аксинья, акушерка, сиделка, бабка",
    },
    "ru_turgenev_ottsy_i_deti.txt": {
        "male": "Базаров, Аркадий, Николай Петрович, Павел Петрович, Василий Иванович, Ситников",
        "female": "Одинцова, Анна Сергеевна, Катя, Фенечка, Арина Власьевна, Дуняша, княжна",
    },
    "ru_lermontov_geroy.badtypography.txt": {
        "male": "Печорин, Грушницкий, Максим Максимыч, Казбич, Азамат, Вулич, доктор, капитан",
        "female": "Бэла, Вера, Мери, княжна, княгиня, старуха",
    },
}
# Rough signs of a paragraph in which a flipped narrator should be noticed.
I_DID = re.compile(r"\b[Яя] (?:\w+ ){0,3}\w+л(?:ся)?\b")
SAID_I = re.compile(r"[,!?…»]\s[—–-]\s(?:\w+ ){0,2}\w+л(?:ся)? я\b")
SPEECH = re.compile(r"^\W*[—–-]|[«»\"„“]")


def paragraphs(data):
    """Each paragraph in every language and from every system. The human's Russian is "ru"."""
    english, others = (
        map(json.loads, (data / "parallel" / name).read_text("utf-8").splitlines())
        for name in ("wmt24_en-ru_literary.jsonl", "wmt24_zh-ja-ru_via_en.jsonl")
    )
    return [row | more["systems"] for more, row in zip(english, others, strict=True)]


def deletions(text):
    """The text without each of its sentences that is a fifth of it or more."""
    parts = sentences(text, RUSSIAN)
    return [
        "".join(parts[:index] + parts[index + 1 :]).strip()
        for index, part in enumerate(parts)
        if len(parts) > 1 and len(part.strip()) >= len(text) / 5
    ]


def share(results):
    results = [bool(each) for each in results]
    return f"{sum(results)}/{len(results)} ({sum(results) / len(results):.1%})"


def halves(text):
    """The text cut at each end of a sentence that leaves 40% to 55% of it."""
    starts = accumulate(sentences(text, RUSSIAN))
    return [each.strip() for each in starts if 0.4 <= len(each) / len(text) <= 0.55]


def gates(data):
    """One paragraph in a reply of five is damaged. Does the reply get a repair?"""
    damages = {
        "as it is": lambda text: [text],
        "cut at half, in mid-sentence": lambda text: [re.sub(r"\W+$", "", text[: len(text) // 2])],
        "cut at about half, after a sentence": halves,
    }
    texts = {code: [(row[code], row["ru"]) for row in paragraphs(data)] for code in PAIRS}
    texts["zh serials"] = [
        (source, wire.read_numbered(line)[1])
        for sources, lines in recorded_drafts()
        for source, line in zip(sources, lines, strict=False)
    ]
    for label, rows in texts.items():
        for name, damage in damages.items():
            repairs = []
            for at, (_, text) in enumerate(rows):
                sources, right = zip(*rows[at - at % 5 : at - at % 5 + 5], strict=True)
                for damaged in damage(text):
                    lines = wire.numbered([*right[: at % 5], damaged, *right[at % 5 + 1 :]])
                    reply = "\n".join([*lines, "# TERMS"])
                    repairs.append(draft.PASS.judge(work_of(sources, label[:2]), [reply]).repair)
            print(f"{label}, {name}: asked again {share(repairs)}")


def flags(data):
    rows = paragraphs(data)
    for code, pair in PAIRS.items():
        systems = ("ru", *MODELS) if code == "en" else ("ru",)
        for part, mark in (("first halves", "chunk_1"), ("second halves", "chunk_2"), ("all", "")):
            cases = [(row[code], row[s]) for row in rows if mark in row["doc"] for s in systems]
            whole = share(check_pair(source, text, pair) for source, text in cases)
            cut = share(check_pair(s, each, pair) for s, text in cases for each in deletions(text))
            print(f"{code}, {part}: flagged whole {whole}, with a sentence deleted {cut}")
    print("CycleL:", share(check_pair(row["en"], row["CycleL"], PAIRS["en"]) for row in rows))


def chunks(data):
    """Five paragraphs together: as they are, merged into one, and with their stops made commas."""
    rows = paragraphs(data)
    layouts = {
        "as it is": lambda texts: texts,
        "merged": lambda texts: [" ".join(texts)],
        "run on": lambda texts: [re.sub(r"(?<=\w)\. (?=\w)", ", ", t, count=1) for t in texts],
    }
    for code, pair in PAIRS.items():
        for name, layout in layouts.items():
            whole, cut = [], []
            for start in range(0, len(rows), 5):
                sources, texts = (
                    [row[key] for row in rows[start : start + 5]] for key in (code, "ru")
                )
                flagged = {flag.index for flag in check_chunk(sources, layout(texts), pair)}
                whole += [index in flagged for index in range(len(sources))]
                for index, text in enumerate(texts):
                    for shorter in deletions(text):
                        damaged = layout([*texts[:index], shorter, *texts[index + 1 :]])
                        cut.append({f.index for f in check_chunk(sources, damaged, pair)} - flagged)
            print(f"{code}, {name}: flagged whole {share(whole)}, with a deletion {share(cut)}")


def guard(data):
    rows = paragraphs(data)
    for code, pair in PAIRS.items():
        edits = {
            "one model's text for the other's": [
                (row, row[a], row[b]) for row in rows for a, b in (MODELS, MODELS[::-1])
            ],
            "a model's text for the human's": [(row, row[MODELS[0]], row["ru"]) for row in rows],
            "a sentence deleted": [(r, r["ru"], cut) for r in rows for cut in deletions(r["ru"])],
            "a sentence restored": [(r, cut, r["ru"]) for r in rows for cut in deletions(r["ru"])],
            "one «не» deleted": [
                (row, row["ru"], row["ru"][: each.start()] + row["ru"][each.end() :])
                for row in rows
                for each in re.finditer(r"\bне ", row["ru"])
            ],
        }
        for name, cases in edits.items():
            undone = share(harm(row[code], old, new, (), pair) for row, old, new in cases)
            print(f"{code}, {name}: undone {undone}")


def seams(data):
    """One model translates each side of a join, and one of them the sentence across it too."""
    joins = [(a, b) for a, b in pairwise(paragraphs(data)) if a["doc"] == b["doc"]]
    one, other = MODELS
    for code, pair in PAIRS.items():
        found = {"clean": [], "lookahead": [], "carryover": []}
        for left, right in joins:
            ahead = sentences(right[one], RUSSIAN)[0]
            behind = sentences(left[other], RUSSIAN)[-1]
            for name, before, after in (
                ("clean", left[one], right[other]),
                ("lookahead", f"{left[one]} {ahead}", right[other]),
                ("carryover", left[one], f"{behind} {right[other]}"),
            ):
                found[name].append(doubled([left[code]], [before], [right[code]], [after], pair))
        print(f"{code}:", ", ".join(f"{name} {share(each)}" for name, each in found.items()))


def lints(data):
    for path in sorted((data / "books").glob("ru_*.txt")):
        text = path.read_text("utf-8")
        manuscript = Manuscript(text)
        found = manuscript.findings(DEFAULT | {"tense"})
        print(f"{path.name}: {len(manuscript.paragraphs)} paragraphs")
        print("  findings:", dict(Counter(each.rule for _, each in found)))
        led = [n for n, line in enumerate(text.split("\n"), 1) if re.match(r"\s*- ", line)]
        if led:
            lines = {line for line, each in found if each.rule.endswith("dash")}
            print("  lines led by a hyphen:", share(line in lines for line in led))
        fixed = manuscript.fixed(DEFAULT.union(OPTIONAL))
        again = Manuscript(fixed).fixed(DEFAULT.union(OPTIONAL))
        same_words = re.findall(r"\w+", fixed) == re.findall(r"\w+", text)
        print(f"  fixing is idempotent: {again == fixed}; keeps every word: {same_words}")
        print("  planted genders found:", share(planted_genders(manuscript.paragraphs)))


def planted_genders(texts):
    """Turns each «-л» or «-ла» beside «он», «она» or a main character's name into the other."""
    verbs = Counter((each.subject, each.gender) for text in texts for each in clauses(text))
    genders = genders_in(texts) | {"он": "male", "она": "female"}
    names = [name for name in genders if verbs[name, genders[name]] > 9]
    subject, verb = "|".join(names), r"\w{3,}ла?"
    beside = re.compile(rf"\b(?:{subject}) ({verb})\b|[—–-] ({verb}) (?:{subject})\b")
    for text in texts:
        for match in beside.finditer(text):
            end = match.end(match.lastindex)
            swapped = text[: end - 1] if text[end - 1] == "а" else text[:end] + "а"
            yield lint([swapped + text[end:]], genders, {"gender"})


def agreement(data):
    """The narrators are men, so any line is a false alarm, and calling them women plants faults."""
    for name, cast in CASTS.items():
        path = data / "books" / name
        chapters = read_chapters(Source(path.name, path.read_bytes()))
        texts = [text for chapter in chapters for text in chapter.paragraphs]
        genders = {each: gender for gender, names in cast.items() for each in names.split(", ")}
        flipped = {each: "male" if genders[each] == "female" else "female" for each in genders}
        print(f"{name}: {len(texts)} paragraphs")
        for subject, right, wrong in (
            ("narrator", ("male", {}), ("female", {})),
            ("characters", (None, genders), (None, flipped)),
        ):
            false, planted = (
                [line for text in texts for line in disagreements(text, RUSSIAN, *facts)]
                for facts in (right, wrong)
            )
            print(f"  {subject}: {len(false)} false alarms, {len(planted)} lines when flipped")
            print(*(f"    {line}\n" for line in false), sep="", end="")
        told = [text for text in texts if I_DID.search(text) and not SPEECH.search(text)]
        tagged = [text for text in texts if SAID_I.search(text)]
        named = re.compile(rf"\b(?:{'|'.join(genders)}) \w+ла?\b|\wла? (?:{'|'.join(genders)})\b")
        for label, sample, facts in (
            ("«я …л» and no speech", told, ("female", {})),
            ("«— …л я»", tagged, ("female", {})),
            ("a name beside «…л»", [*filter(named.search, texts)], (None, flipped)),
        ):
            found = sample and share(disagreements(text, RUSSIAN, *facts) for text in sample)
            print(f"  flipped, of paragraphs with {label}: {found or 'none'}")
        start = time.process_time()
        for text in texts:
            disagreements(text + " ", RUSSIAN, "male", genders)
        seconds = (time.process_time() - start) / sum(map(len, texts)) * 1e6
        print(f"  CPU-seconds for a million characters: {seconds:.1f}")


def speed(data):
    """CPU-seconds for a million characters of Russian, with the word caches warm."""
    rows, pair = paragraphs(data), PAIRS["zh"]
    times, rounds = Counter(), 5
    for spaces in range(rounds + 1):
        # A run does not meet the same text twice, so no result may come from a cache.
        sources, texts, others = (
            [row[key] + " " * spaces for row in rows] for key in ("zh", *MODELS)
        )
        groups = [(sources[at : at + 12], texts[at : at + 12]) for at in range(0, len(rows), 12)]
        jobs = {
            check_chunk: [(*chunk, pair) for chunk in groups],
            harm: [(*each, (), pair) for each in zip(sources, texts, others, strict=True)],
            doubled: [(*left, *right, pair) for left, right in pairwise(groups)],
            fix: [(text,) for text in texts],
            lint: [(texts,)],
        }
        for job, calls in jobs.items():
            start = time.process_time()
            for arguments in calls:
                job(*arguments)
            times[job.__name__] += (time.process_time() - start) * bool(spaces)
    for name, seconds in times.items():
        print(f"{name}: {seconds / rounds / sum(map(len, texts)) * 1e6:.1f}")


if __name__ == "__main__":
    everything = (gates, flags, chunks, guard, seams, lints, agreement, speed)
    parts = {part.__name__: part for part in everything}
    for wanted in sys.argv[2:] or parts:
        parts[wanted](Path(sys.argv[1]))
