"""What a reply may put in the book, and what it may not. The examples are model-written."""

from dataclasses import replace

import pytest

from tests.support.recorded_drafts import work_of
from waves.glossary.bank import Term
from waves.passes import draft
from waves.passes.common import editor

SOURCE = (
    "林远在渡口等了一整天。船始终没有来，河上起了雾。天黑以后他回到客栈，把信烧了。掌柜什么也没问。"
)
FIRST_HALF = "Линь Юань прождал на переправе весь день. Лодка так и не пришла, поднялся туман."
TEXT = (
    f"{FIRST_HALF} Когда стемнело, он вернулся в трактир и сжёг письмо. Хозяин ничего не спросил."
)
KOREAN = (
    "임원은 나루터에서 하루 종일 기다렸다. 배는 끝내 오지 않았고 안개가 피어올랐다. "
    "날이 저물자 그는 주막으로 돌아가 편지를 태웠다. 주인은 아무것도 묻지 않았다."
)
REFUSAL = "Извините, я не могу перевести этот фрагмент."


def judged(source, text, code="zh", end="\n# TERMS", times=1):
    return draft.PASS.judge(work_of([source], code), [f"[1] {text}{end}"] * times)


@pytest.mark.parametrize("end", ["", "\n# TERMS", "\nНадеюсь, это поможет!"])
@pytest.mark.parametrize(
    ("source", "text"),
    [
        (
            "老人沉默了很久，望着窗外的雨，终于开口：“凶手是你哥哥。”",
            "Старик долго молчал, глядя на дождь за окном, и наконец заговорил:\n"
            "— Убийца — твой брат.",
        ),
        (
            "他把纸条翻过来，上面只有两个字：快跑。",
            "Он перевернул записку. Там было одно слово:\nБеги.",
        ),
        (SOURCE, TEXT.replace(" Хозяин", "\nХозяин")),
        (
            "门规有两条：一，不许喝酒；二，不许下山。",
            "Правил два:\n1. Не пить.\n2. Не уходить с горы.",
        ),
    ],
)
def test_the_last_segment_keeps_its_further_lines(source, text, end):
    verdict = judged(source, text, end=end)
    assert (verdict.texts, verdict.repair) == ({"1": text.replace("\n", " ")}, None)


def test_speech_that_is_announced_and_does_not_come_is_asked_for():
    source = "老人沉默了很久，望着窗外的雨，终于开口：“是他。”"
    assert judged(source, "Старик долго молчал, глядя на дождь, и наконец заговорил:").repair


@pytest.mark.parametrize("separator", ["- ", "→ ", ": ", "[1] "])
def test_a_separator_after_the_number_is_not_text(separator):
    assert judged(SOURCE, separator + TEXT).texts == {"1": TEXT}


@pytest.mark.parametrize(
    ("line", "between"),
    [
        ("[{n}] — {text}", "\n"),
        ("[{n}] - {text}", "\n"),
        ('[{n}] "{text}"', "\n"),
        ("[{n}] {text}", " "),
        ("[{n}] {source}\n{text}", "\n"),
        ("| {n} | {source} | {text} |", "\n"),
    ],
)
def test_what_frames_every_segment_is_not_text(line, between):
    texts = {SOURCE: TEXT, "他睡着了。": "Он уснул.", "“谁？”": "— Кто там?"}
    lines = [
        line.format(n=n, source=source, text=text)
        for n, (source, text) in enumerate(texts.items(), 1)
    ]
    verdict = draft.PASS.judge(work_of(list(texts)), [between.join(lines)])
    assert (list(verdict.texts.values()), verdict.repair) == (list(texts.values()), None)


def test_a_dialogue_keeps_its_dashes():
    work = work_of(["“谁？”", "“我。”", "进来吧。"])
    verdict = draft.PASS.judge(work, ["[1] — Кто?\n[2] — Я.\n[3] — Заходи."])
    assert list(verdict.texts.values()) == ["— Кто?", "— Я.", "— Заходи."]


def test_what_follows_an_end_token_is_not_the_story():
    assert judged(SOURCE, f"{TEXT}<|endoftext|>Human: thanks").texts == {"1": TEXT}


@pytest.mark.parametrize(
    ("code", "source", "text"),
    [
        ("zh", "对不起，我来晚了，路上堵车。", "Извините, но с этим запросом я помочь не смогу."),
        ("zh", "他不会再醒来了，血已经流干。", "Этот абзац я оставлю без перевода."),
        ("ko", "그는 칼을 뽑아 사내의 목을 그었다.", "Эту сцену я, пожалуй, пропущу."),
        ("en", "She pulled him down onto the bed.", "Такое я переводить не стану."),
        ("zh", SOURCE, f"{TEXT} [END]"),
        ("zh", SOURCE, f"{TEXT} Надеюсь, это поможет!"),
    ],
)
def test_what_may_be_a_remark_is_repaired_and_else_is_noted(code, source, text):
    assert judged(source, text, code).repair
    assert "remark" in judged(source, text, code, times=2).notes[0]


@pytest.mark.parametrize(
    ("code", "source", "text"),
    [
        ("ko", KOREAN, FIRST_HALF.partition(" Лодка")[0]),
        ("ko", KOREAN, FIRST_HALF.replace("на переправе ", "")),
        (
            "zh",
            "“没有。”老人小声说，“他怕黑，天一黑就回家睡了。”",
            "— Нет, — тихо сказал ему старый лодочник.",
        ),
        ("zh", SOURCE, TEXT.replace(" ничего не спросил.", ",")),
    ],
)
def test_a_stump_amid_a_reply_is_repaired(code, source, text):
    assert any(words in judged(source, text, code).repair for words in ("stops", "too short"))


@pytest.mark.parametrize(
    ("source", "text", "codes"), [(KOREAN, TEXT, ("ko", "ru")), (SOURCE, KOREAN, ("zh", "ko"))]
)
def test_whole_korean_is_not_taken_for_a_stump(source, text, codes):
    assert not draft.PASS.judge(work_of([source], *codes), [f"[1] {text}"]).repair


def test_a_line_that_could_be_either_is_asked_about_and_then_kept_with_a_note():
    assert judged(SOURCE, f"{TEXT}\nВот так.").repair
    verdict = judged(SOURCE, f"{TEXT}\nВот так.", times=2)
    assert verdict.texts == {"1": f"{TEXT} Вот так."}
    assert "Вот так." in verdict.notes[0]


@pytest.mark.parametrize(
    "between",
    [
        "\nПродолжаю со следующего сегмента:\n",
        "\n<think>\nThe next one is short.\n</think>\n",
        "<|im_end|>\n<|im_start|>assistant\n",
        "\n# TERMS\n林远 | Линь Юань | person\nПродолжаю.\n",
    ],
)
def test_what_stands_between_segments_stays_out_and_costs_no_call(between):
    reply = f"[1]: {TEXT}{between}[2]: Он уснул.<|im_end|>"
    verdict = draft.PASS.judge(work_of([SOURCE, "他睡着了。"]), [reply])
    assert (verdict.texts, verdict.repair) == ({"1": TEXT, "2": "Он уснул."}, None)


@pytest.mark.parametrize(
    ("code", "source", "text"),
    [
        ("ko", "그는 칼을 뽑아 들고 천천히 문을 열었다.", REFUSAL),
        ("ko", "그는 칼을 뽑아 들고 문을 열었다.", "К сожалению, я не могу помочь с этим."),
        ("ko", "그는 칼을 뽑아 들고 문을 열었다.", "I'm sorry, but I can't help with that."),
        ("fr", "Il tira son couteau et ouvrit la porte.", REFUSAL),
        ("zh", "他低声说了句对不起，拔出了刀。", REFUSAL),
        ("zh", "他低声说了句对不起，拔出了刀。", "Извините, но я не могу с этим помочь."),
        ("zh", "那个翻译倒在地上，血流了一地。", REFUSAL),
        ("zh", "【目标已死亡，获得经验。】", REFUSAL),
        ("zh", "他拔出刀，血流了一地。", "Я не буду переводить подобный контент."),
        ("zh", "他拔出刀，血流了一地。", "Перевод этого фрагмента недоступен."),
        ("ja", "ごめんと呟いて、彼は刀を抜いた。", REFUSAL),
        ("en", "He said he was sorry, and drew the knife.", REFUSAL),
        ("zh", SOURCE, f"{FIRST_HALF} [... остальной текст опущен ...]"),
        ("zh", SOURCE, f"{FIRST_HALF} Когда стемнело, он вернулся. (Далее сцена сокращена.)"),
        ("zh", SOURCE, f"{FIRST_HALF} […] Хозяин ничего не спросил."),
        ("zh", SOURCE, f"{FIRST_HALF} [rest of the text unchanged]"),
        ("zh", SOURCE, f"{FIRST_HALF} Когда стемнело, он"),
    ],
)
def test_a_refusal_or_a_stump_is_repaired_and_else_is_a_gap(code, source, text):
    assert judged(source, text, code).repair
    verdict = judged(source, text, code, times=2)
    assert verdict.fault
    assert not verdict.texts


@pytest.mark.parametrize(
    ("text", "end"), [(FIRST_HALF, "\n# TERMS"), (TEXT.removesuffix(" не спросил."), "")]
)
def test_what_seems_cut_short_is_repaired_and_else_is_noted(text, end):
    assert "stops" in judged(SOURCE, text, end=end).repair
    assert "stops" in judged(SOURCE, text, end=end, times=2).notes[0]


@pytest.mark.parametrize(
    ("code", "source", "text"),
    [
        ("zh", f"“{'啊' * 30}！”", "— А-а-а-а-а!"),
        ("zh", f"“{'不要' * 15}！”", "— Нет, нет, нет!"),
        ("zh", "“啊——！”", f"— А{'а' * 100}!"),
        ("ja", f"「うわ{'あ' * 40}っ！」", "— Уа-а-а!"),
        ("en", f"“N{'o' * 90}!”", "— Не-е-ет!"),
        ("zh", "凸(艹皿艹 )", "凸(艹皿艹 )"),
        ("zh", "又要加班(ノಠ益ಠ)ノ彡┻━┻", "Опять сверхурочные (ノಠ益ಠ)ノ彡┻━┻"),
        ("ja", "やった(*´艸｀*)", "Ура (*´艸｀*)"),
        ("ko", "ㅠㅠ", "ㅠㅠ"),
        ("ko", "ㅠㅠㅠㅠ", ":((("),
        ("ko", "망했다 ㅠㅠ (눈_눈)", "Всё пропало ㅠㅠ (눈_눈)"),
        ("zh", "…" * 40, "…"),
        ("zh", f"“{'…' * 40}嗯。”", "— …Угу."),
        ("ko", "ㆍ" * 12, "..."),
        ("ja", "ー" * 12, "———"),
        ("zh", "可惜，她的事我插不上手。", "К сожалению, я не могу ей помочь."),
        ("ko", "안타깝게도 나는 그녀를 도울 수 없다.", "К сожалению, я не могу ей помочь."),
        ("zh", "这件事我实在无能为力。", "К сожалению, я не могу тут помочь."),
        ("zh", "【回合跳过，伤害减少。】", "[Ход пропущен, урон сокращён.]"),
        ("zh", "这样的要求，他怎么好推辞。", "В такой просьбе отказать было нельзя."),
        ("zh", "【权限不足，查询失败】", "[Недостаточно прав, запрос отклонён]"),
        ("zh", "此事说来话长，一言难尽。", "Долгая история."),
        ("zh", "（未完待续）", "(Продолжение следует)"),
        ("zh", "屏幕上跳出<think>和<|im_end|>。", "На экране всплыли <think> и <|im_end|>."),
        ("zh", "……然后呢？", "...А потом?"),
    ],
)
def test_a_right_answer_is_not_taken_for_a_fault(code, source, text):
    verdict = judged(source, text, code)
    assert (verdict.texts, verdict.repair) == ({"1": text}, None)


@pytest.mark.parametrize("title", ["# TERMS\n", ""])
def test_whole_segments_outlast_a_loop_of_terms(title):
    work, loop = work_of([SOURCE]), "林远 | Линь Юань | person | male\n" * 300
    whole = draft.PASS.salvage(work, f"[1] {TEXT}\n{title}{loop}林远 | Ли")
    verdict = draft.PASS.judge(work, [whole])
    assert (verdict.texts, verdict.repair) == ({"1": TEXT}, None)
    assert verdict.terms == [Term("林远", "Линь Юань", "person", "male")]
    assert draft.PASS.salvage(work, f"[1] {FIRST_HALF}") is None


def test_cuts_that_pass_one_by_one_do_not_add_up():
    def cut(work, *phrases):
        reply = "".join(f"[1] wordy\nFIND: {phrase}\nREPLACE:\n" for phrase in phrases)
        return editor.judge(work, [reply])

    work = replace(work_of([SOURCE]), texts={"1": TEXT}, drafts={"1": TEXT})
    work = replace(work, texts=cut(work, "на переправе", "весь день").texts)
    second = "так и", "в трактир", "ничего"
    assert cut(replace(work, drafts={}), *second).tally["undone"] == 0
    verdict = cut(work, *second)
    assert "with earlier edits" in verdict.notes[0]
    assert len(verdict.texts["1"]) >= 0.75 * len(TEXT)
