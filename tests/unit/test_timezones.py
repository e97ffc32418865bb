import json
from datetime import UTC, datetime
from random import Random
from zoneinfo import ZoneInfo

import pytest

from benchmarks import train_trigger
from config.errors import InputError
from orchestrator.timezones import model_question, start_time
from orchestrator.timezones.choose_zone import resolve
from orchestrator.timezones.message import LONGEST_MESSAGE, named_zone
from orchestrator.timezones.moments import stamp
from orchestrator.timezones.zone_classifier import WEIGHTS
from orchestrator.timezones.zone_names import names, regions

# A Wednesday, 09:00 in Tbilisi, four days before America's clocks go forward.
NOW = datetime(2026, 3, 4, 5, tzinfo=UTC)
TBILISI = ZoneInfo("Asia/Tbilisi")


def said(chat, adviser=None):
    *recent, text = chat.split(" || ")
    return resolve(text, NOW, TBILISI, recent, adviser)


def times(resolution):
    return " ".join(stamp(time).removeprefix("2026-") for time in resolution.times)


@pytest.mark.parametrize(
    ("chat", "trigger", "source", "expected"),
    [
        ("16:30 Мск", "explicit_tz", "Europe/Moscow", "03-04T16:30+03:00"),
        ("16:30+ Мск", "explicit_tz", "Europe/Moscow", "03-04T16:30+03:00"),
        ("давай в 15:00 Мск", "explicit_tz", "Europe/Moscow", "03-04T15:00+03:00"),
        ("15:00 по Тбилиси", "explicit_tz", "Asia/Tbilisi", "03-04T15:00+04:00"),
        ("в полдень по Тбилиси", "explicit_tz", "Asia/Tbilisi", "03-04T12:00+04:00"),
        ("3pm PST", "explicit_tz", "America/Los_Angeles", "03-04T15:00-08:00"),
        ("see you at 5pm PST", "explicit_tz", "America/Los_Angeles", "03-04T17:00-08:00"),
        ("по Мск", "explicit_tz", "Europe/Moscow", ""),
        ("UTC+3", "explicit_tz", "UTC+03:00", ""),
        ("МСК+2", "explicit_tz", "UTC+05:00", ""),
        ("встреча в 12", "none", "Asia/Tbilisi", "03-04T12:00+04:00"),
        ("давай в 3", "none", "Asia/Tbilisi", "03-04T15:00+04:00"),
        ("экскурсия по Риму в 15:00", "none", "Asia/Tbilisi", "03-04T15:00+04:00"),
        ("это по москве?", "clarification_question", "Europe/Moscow", ""),
        ("какая таймзона?", "clarification_question", "None", ""),
        ("какая у тебя таймзона?", "clarification_question", "None", ""),
        (
            "завтра в час || а это по москве?",
            "clarification_question",
            "Europe/Moscow",
            "03-05T13:00+03:00",
        ),
        (
            "15:00 по Минску || это по Киеву?",
            "clarification_question",
            "Europe/Minsk",
            "03-04T15:00+03:00",
        ),
        ("московское время", "conflict", "Europe/Moscow", ""),
        ("тбилисское время", "explicit_tz", "Asia/Tbilisi", ""),
        ("я в Тбилиси, но давай в 15 по Москве", "conflict", "Europe/Moscow", "03-04T15:00+03:00"),
        ("в 15 мск || нет, не по мск, а по Риге", "conflict", "Europe/Riga", "03-04T15:00+02:00"),
        ("в 15 мск || у меня UTC+6", "explicit_tz", "UTC+06:00", ""),
        ("Pacific Daylight Time", "conflict", "UTC-07:00", ""),
    ],
)
def test_a_message_resolves(chat, trigger, source, expected):
    result = said(chat)
    assert (result.trigger, str(result.source), times(result)) == (trigger, source, expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("с 10 до 12 мск", "03-04T10:00+03:00 03-04T12:00+03:00"),
        ("22:00–02:00 мск", "03-04T22:00+03:00 03-05T02:00+03:00"),
        ("10:00 UTC - 12:00 UTC", "03-04T10:00+00:00 03-04T12:00+00:00"),
        ("between 3 and 5pm CET", "03-04T15:00+01:00 03-04T17:00+01:00"),
        ("from 9 to 5 ET", "03-04T09:00-05:00 03-04T17:00-05:00"),
        ("Мск 12:00 / Екб 14:00", "03-04T12:00+03:00 03-04T14:00+05:00"),
        ("tomorrow at 3pm or Friday at 10am", "03-05T15:00+04:00 03-06T10:00+04:00"),
        ("в 15:00 по делу", "03-04T15:00+04:00"),
        ("лечу в 7 утра в Омск", "03-05T07:00+04:00"),
        ("at 5pm Victoria will call", "03-04T17:00+04:00"),
        ("3pm Athens, Ohio", "03-04T15:00-05:00"),
        ("3pm Manchester, NH time", "03-04T15:00-05:00"),
        ("3pm Austin, Texas", "03-04T15:00-06:00"),
        ("3pm Detroit (Michigan)", "03-04T15:00-05:00"),
        ("3pm Tbilisi, Georgia", "03-04T15:00+04:00"),
        ("3pm Perth, WA", "03-04T15:00+08:00"),
        ("at 5 eat something", "03-04T17:00+04:00"),
        ("в 5 главе в 3 раза больше имён, чем в 2024 году", ""),
        ("в 15:00 мск +2 главы выложу", "03-04T15:00+03:00"),
        ("через минут 10", ""),
        ("sold at 5 dollars, up by 3 points", ""),
    ],
)
def test_ranges_and_things_that_only_look_like_times_or_zones(text, expected):
    assert times(said(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "3pm CST",
        "3pm Georgia time",
        "в 15:00 по Урюпинску",
        "3pm Gotham time",
        "3pm in Paris, Texas",
        "3pm London, Virginia will join",
        "3pm Eastern Australia time",
        "15:00 UTC+25",
        "15:00 CET+1",
        "5pm your time",
        "в 15:00 по России",
        "в 15:00 || это по мск или по Киеву?",
    ],
)
def test_a_zone_in_doubt_is_unknown_and_not_the_users(text):
    result = said(text)
    assert (result.source, result.times) == (None, [])
    assert result.notes


def test_only_the_last_five_messages_count():
    assert said(" || ".join(["в 15:00", *["ок"] * 4, "это по москве?"])).times
    assert not said(" || ".join(["в 15:00", *["ок"] * 5, "это по москве?"])).times


def test_only_questions_reach_the_model_and_rules_are_less_sure():
    asked = []

    def adviser(messages, found):
        asked.append((messages, found))
        return ZoneInfo("Asia/Omsk"), 0.9

    said("16:30 Мск", adviser)
    result = said("в 15:00 || это по москве?", adviser)
    assert asked == [(["в 15:00", "это по москве?"], ["15:00"])]
    assert (times(result), result.confidence) == ("03-04T15:00+06:00", 0.9)
    assert said("в 15:00 || это по москве?", lambda *_: None).confidence < 0.9


@pytest.mark.parametrize(
    "reply",
    [
        "Moscow",
        '{"source_tz": null, "confidence": 0.9}',
        '{"source_tz": "Mars/Olympus", "confidence": 0.9}',
        '{"source_tz": "EST", "confidence": 0.9}',
        '{"source_tz": "Europe/Moscow", "confidence": 0.2}',
        '{"source_tz": "Europe/Moscow", "confidence": 95}',
    ],
)
def test_an_unusable_reply_is_no_advice(reply):
    assert model_question.judge(reply) is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2026-03-05T10:00:00+03:00", "03-05T10:00+03:00"),
        ("2026-03-05 10:00-05:00", "03-05T10:00-05:00"),
        ("20260305T1000Z", "03-05T10:00+00:00"),
        ("2026-03-05 10:00", "03-05T10:00+04:00"),
        ("now", "03-04T09:00+04:00"),
        ("09:00", "03-04T09:00+04:00"),
        ("03:00", "03-05T03:00+04:00"),
        ("завтра в 15:00 по Тбилиси", "03-05T15:00+04:00"),
        ("ЗАВТРА\u00a0в 15-00\u200b мск", "03-05T15:00+03:00"),
        ("в пятницу в семь вечера по московскому времени", "03-06T19:00+03:00"),
        ("в среду в 08:00", "03-11T08:00+04:00"),
        ("5 марта в 15.30 по Нижнему Новгороду", "03-05T15:30+03:00"),
        ("10.03 в 15 часов по времени Нью-Йорка", "03-10T15:00-04:00"),
        ("без четверти пять вечера по иркутскому", "03-04T16:45+08:00"),
        ("сегодня в полвторого ночи", "03-05T01:30+04:00"),
        ("в полночь", "03-05T00:00+04:00"),
        ("в 11 дня", "03-04T11:00+04:00"),
        ("полдвенадцатого дня", "03-04T11:30+04:00"),
        ("quarter to 12 pm", "03-04T11:45+04:00"),
        ("в 12 вечера", "03-05T00:00+04:00"),
        ("tonight at 6", "03-04T18:00+04:00"),
        ("в 6 ночи", "03-05T06:00+04:00"),
        ("tonight at 1am", "03-05T01:00+04:00"),
        ("сегодня ночью в 00:30", "03-05T00:30+04:00"),
        ("завтра в 3:30", "03-05T03:30+04:00"),
        ("10:00 UTC+5.45", "03-05T10:00+05:45"),
        ("3pm CET Paris time", "03-04T15:00+01:00"),
        ("15:00 UTC−3:30", "03-04T15:00-03:30"),
        ("March 10, 2026 at 3:30 p.m. Eastern Time", "03-10T15:30-04:00"),
        ("tomorrow morning at half past nine", "03-05T09:30+04:00"),
        ("tonight at 11", "03-04T23:00+04:00"),
        ("12am São Paulo time", "03-05T00:00-03:00"),
        ("2026-11-01 1:30 EDT", "11-01T01:30-04:00"),
        ("2026-11-01 1:30 EST", "11-01T01:30-05:00"),
        ("9pm CST (Beijing time)", "03-04T21:00+08:00"),
        ("15:00 Etc/GMT+3", "03-04T15:00-03:00"),
        ("18:00 -3", "03-04T18:00-03:00"),
        ("в 15:00 26.03", "03-26T15:00+04:00"),
        ("in 2 hours", "03-04T11:00+04:00"),
        ("in 1h30m", "03-04T10:30+04:00"),
        ("через полчаса", "03-04T09:30+04:00"),
        ("через два дня в 15:00", "03-06T15:00+04:00"),
    ],
)
def test_a_start_time_is_read(text, expected):
    assert stamp(start_time(text, NOW, TBILISI)) == f"2026-{expected}"


def test_a_delay_is_real_time_across_a_change_of_clocks():
    night = datetime(2026, 3, 29, 0, 30, tzinfo=UTC)
    start = start_time("in 2 hours", night, ZoneInfo("Europe/Berlin"))
    assert stamp(start) == "2026-03-29T04:30+02:00"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3pm CST", "several zones.*Asia/Shanghai.*America/Chicago"),
        ("2026-03-08 2:30 New York", "skips.*01:30-05:00.*03:30-04:00"),
        ("2026-10-25 02:30 по Берлину", r"repeats.*02:30\+02:00.*02:30\+01:00"),
        ("July 4 3pm PST", "not in force.*15:00-07:00.*15:00-08:00"),
        ("завтра в 3", "noon.*T15:00.*T03:00"),
        ("next Friday 3pm", "two days.*03-13.*03-06"),
        ("4/5 at 15:00", "two days.*05-04.*04-05"),
        ("завтра в полночь", "03-06T00:00.*03-05T00:00"),
        ("Friday night at 1am", "night before.*03-07T01:00.*03-06T01:00"),
        ("завтра в 2 ночи", "night before.*03-05T02:00.*03-06T02:00"),
        ("tomorrow 3:30", "noon.*T15:30.*T03:30"),
        ("в 12 утра", "noon"),
        ("сегодня в 08:00", "past.*03-05T08:00"),
        ("2020-01-01T00:00Z", "past"),
        ("31 февраля в 10:00", "not a date"),
        ("в пятницу 5 марта в 10:00", "two different days"),
        ("15:00 мск по Киеву", "zones that differ"),
        ("15:00 по Урюпинску", "not a known zone"),
        ("15:00 xyzt", "«xyzt».*not understood"),
        ("every day at 15:00", "«every day».*not understood"),
        ("не в 15:00", "not understood"),
        ("завтра утром в 15:00", "noon"),
        ("с 15 до 17", "more than one time"),
        ("25:00", "no time of day"),
        ("завтра", "no time of day"),
        ("", "no time of day"),
        ("x" * (LONGEST_MESSAGE + 1), "characters"),
    ],
    ids=lambda value: value[:30],
)
def test_a_doubtful_start_time_is_refused_with_its_choices(text, message):
    with pytest.raises(InputError, match=message):
        start_time(text, NOW, TBILISI)


def test_every_choice_offered_is_accepted_back():
    with pytest.raises(InputError) as refusal:
        start_time("2026-11-01 1:30 New York", NOW, TBILISI)
    choices = str(refusal.value).partition(": ")[2].split(" or ")
    assert len({start_time(choice, NOW, TBILISI).timestamp() for choice in choices}) == 2


def test_zones_in_options():
    found = [str(named_zone(name)) for name in ("asia/tbilisi", "UTC+3", "МСК", "Ереван")]
    assert found == ["Asia/Tbilisi", "UTC+03:00", "Europe/Moscow", "Asia/Yerevan"]
    with pytest.raises(InputError, match="Asia/Kolkata"):
        named_zone("IST")


def test_every_listed_name_has_a_real_zone():
    zones = {zone for name in names().values() for zone in name.zones}
    zones.update(*regions().values())
    assert all(ZoneInfo(zone).key == zone for zone in zones)


def test_any_jumble_gets_an_answer_or_a_clear_refusal():
    random = Random(0)
    words = (
        "в с до по at in - + : . / ? ( 0 3 12 24 59 99 2026 9999 15:00 24:00 1.5 pm ночи час пол "
        "без четверти третьего twenty five to half мск UTC CST Z Москве time через дня недели "
        "завтра next friday мая 31-го не İ ß ½ ² ٣ 😀 \0 \n t"
    )
    pieces = words.split(" ")
    for _ in range(600):
        text = "".join(each + random.choice(["", " ", " "]) for each in random.sample(pieces, 6))
        assert 0 <= resolve(text, NOW, TBILISI, ["в 15:00"]).confidence <= 1
        try:
            start = start_time(text, NOW, TBILISI)
        except InputError:
            continue
        assert start >= NOW, text


def test_the_shipped_weights_are_what_training_gives():
    trained = train_trigger.train(train_trigger.examples())
    assert trained == json.loads(WEIGHTS.read_bytes())


def test_no_held_out_message_is_trained_on():
    train, held_out = (
        {texts[-1].lower() for texts, _ in train_trigger.rows(name)}
        for name in ("train", "held_out")
    )
    assert not train & held_out
