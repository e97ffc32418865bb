from dataclasses import replace

import pytest
from scipy.stats import ttest_rel

from config.errors import InputError
from config.knobs import Knobs
from orchestrator.experiments import trap_finding
from orchestrator.experiments.measures import Rate, checked
from orchestrator.experiments.model_roles import resolve_roles
from orchestrator.experiments.outcomes import Outcome, beside
from orchestrator.experiments.paired_tests import holm, paired
from orchestrator.experiments.plan_file import ANCHOR, read_plan_file, ready_plans
from orchestrator.experiments.trap_judging import BROKEN, RIGHT, Judges, TrapVotes, Vote
from orchestrator.experiments.traps import CutChapter, Trap, parse_traps
from orchestrator.experiments.verdicts import Contrast, Finding, Verdict, decide, findings, signals
from tests.support.books import chapter_of, chinese_chapter, recipe
from tests.support.trials import careful, first_picker, judged_trap, placed, trials


def rates(*amounts, out_of=1000):
    return {number: Rate(amount, out_of) for number, amount in enumerate(amounts)}


def test_a_plan_with_an_impossible_date_is_refused(tmp_path):
    (tmp_path / "plan.yaml").write_text("question: 2026-13-45")
    with pytest.raises(InputError, match="is not YAML: month"):
        read_plan_file(str(tmp_path / "plan.yaml"))


def honest(random, passes):
    return list(passes)


def lenient(random, passes):
    return [True, True]


def test_the_paired_test_agrees_with_scipy():
    anchor, arm = [300, 120, 450, 280, 90, 200], [340, 180, 440, 390, 150, 210]
    ours, theirs = paired(rates(*anchor), rates(*arm), 1), ttest_rel(arm, anchor)
    assert ours.p == pytest.approx(theirs.pvalue)
    assert [1000 * end for end in ours.interval] == pytest.approx(theirs.confidence_interval())
    assert paired(rates(*anchor), rates(*arm), -1).gain == pytest.approx(-ours.gain)


def test_chapters_that_agree_exactly_prove_no_certainty():
    same = rates(1, 1, 1, 1, 1, out_of=2)
    assert paired(same, same, 1).interval[1] > 0.2


def test_holm():
    assert holm([0.04, 0.01, 0.03, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.9])


def test_a_planted_gain_is_found_and_identical_arms_seldom_differ():
    assert sum(arms[0][1] == "candidate" for arms in trials(10, gain=0.4)) >= 9
    assert sum(arms[0][0].verdict in ("better", "worse") for arms in trials(40)) <= 5


def test_a_taste_for_the_first_text_makes_neither_a_winner_nor_an_equal():
    for ((finding, decision),) in trials(2, 0.4, "q0", traps=3, judges=[first_picker] * 2):
        assert (finding.verdict, decision) == ("too little data", "undecided")
        assert "undecided" in finding.why


def test_a_win_that_rests_on_one_judge_does_not_stand():
    (((finding, _),),) = trials(1, gain=0.4, judges=[careful, first_picker])
    assert finding.p < 0.05
    assert finding.verdict != "better"


@pytest.mark.parametrize(
    ("judges", "votes", "scores"),
    [
        ([honest, honest], 6, (0, 1)),
        # Three rounds against two are still one judge against one.
        ([honest, lenient], 10, (0.5, 1)),
        ([honest, lenient, honest], 10, (0, 1)),
        # It answers only when the arm is first, so none of its votes counts.
        ([lambda random, passes: passes[0] and [True, False], honest], 4, (0, 1)),
    ],
)
def test_voting(judges, votes, scores):
    heard = judged_trap(placed(1), (False, True), judges)
    assert (len(heard.votes), heard.scores()) == (votes, scores)


@pytest.mark.parametrize(
    ("quote", "counts"),
    [("«она ушла»", True), ("Она … домой", True), ("Он ушёл", False), ("", False), ("…", False)],
)
def test_a_vote_counts_only_with_words_from_its_text(quote, counts):
    def judge(prompt, repeat):
        return f"```\n**[1]** {quote} | **Right**.\n[2] {quote} | right\n```"

    voters = Judges({"a": judge, "b": judge}, recipe())
    heard = voters.vote_on(placed(1), "她走了。", ("Она ушла домой.", "Она ушла к себе домой."), 0)
    assert heard.scores() == ((1, 1) if counts else None)


def test_a_judge_that_never_answers_in_form_is_not_paid_for_long():
    voters = Judges(dict.fromkeys("ab", lambda prompt, repeat: "Both are lovely."), recipe())
    with pytest.raises(InputError, match="choose another --judge"):
        [voters.vote_on(placed(1), "她走了。", ("Она", "Он"), turn) for turn in range(5)]


def judged(plan, contrast, twin):
    plan_file = read_plan_file(plan)
    found = findings(plan_file, dict.fromkeys(plan_file.arms, contrast), twin, ["0", "1"])
    arm = next(iter(plan_file.arms))
    return found[arm], *decide(plan_file.rule, arm, contrast, found)


@pytest.mark.parametrize(
    ("cost", "omissions", "twin_cost", "verdict", "decision"),
    [
        ([800, 820, 790, 810, 780], [5] * 5, 1000, "better", "candidate"),
        ([800, 820, 790, 810, 780], [50] * 5, 1000, "better", "keep the anchor"),
        ([800, 820, 790, 810, 780], [0, 40, 0, 0, 0], 1000, "better", "undecided"),
        ([800, 820, 790, 810, 780], [5] * 5, 700, "no worse", "undecided"),
        ([800, 820, 790, 810], [5] * 5, 1000, "too little data", "undecided"),
        ([990, 1010, 1000, 995, 1005], [5] * 5, 1000, "equivalent", "keep the anchor"),
        ([500, 1500, 700, 1300, 1000], [5] * 5, 1000, "too little data", "undecided"),
        ([1300, 1310, 1290, 1320, 1280], [5] * 5, 1000, "worse", "keep the anchor"),
    ],
)
def test_the_rule_of_a_plan(cost, omissions, twin_cost, verdict, decision):
    anchor = {"cost": rates(*[1000] * 5), "omissions": rates(*[5] * 5)}
    arm = Contrast(anchor, {"cost": rates(*cost), "omissions": rates(*omissions)})
    twin = Contrast(anchor, anchor | {"cost": rates(*[twin_cost] * 5)})
    found, decided, _ = judged("q2a", arm, twin)
    assert (found["cost"].verdict, decided) == (verdict, decision)


def test_a_winner_is_held_back_by_a_catastrophe_or_by_poor_compliance():
    def heard(passes):
        return [judged_trap(placed(n % 6, "inversion"), passes, [honest] * 2) for n in range(30)]

    clean = {"omissions": rates(*[0] * 6)}
    winner, twin = (
        Contrast(clean, clean, heard((False, ours)), compliance=1) for ours in (True, False)
    )
    broken = TrapVotes(placed(0, "inversion"), [Vote(j, (RIGHT, BROKEN), ("", "")) for j in "01"])
    assert judged("q4b", winner, twin)[1:] == ("candidate", [])
    for spoilt, reason in [
        ({"trap_votes": [*winner.trap_votes, broken]}, "catastrophes: 1 against the anchor's 0"),
        ({"gaps": (0, 2)}, "catastrophes: 2 against the anchor's 0"),
        ({"compliance": 0.8}, "compliance: 80%, under 90%"),
    ]:
        assert judged("q4b", replace(winner, **spoilt), twin)[1:] == ("keep the anchor", [reason])
    assert (
        "inversion 9 of 10"
        in judged("q4b", replace(winner, trap_votes=winner.trap_votes[:9]), twin)[2][0]
    )


def test_accepted_chapters_pay_for_a_failed_one():
    anchor, arm = (Outcome(costs={1: 100, 2: 100}, accepted=n) for n in (2, 1))
    assert beside(anchor, arm).paired("cost").arm == 2


def test_measures_with_one_driver_are_one_signal():
    found = dict.fromkeys(["cost", "paragraphs", "length"], Finding(Verdict.BETTER))
    assert signals(found, Verdict.BETTER) == []
    found |= dict.fromkeys(["omissions", "faults"], Finding(Verdict.BETTER))
    assert signals(found, Verdict.BETTER) == ["content", "length"]


def test_a_lost_number_is_an_omission_and_a_moved_one_is_not():
    pair, sources = recipe("en").pair, ["The road was long.", "It had 250 steps."]
    moved = ["Дорога в 250 шагов была долгой.", "Столько в ней было."]
    assert checked(sources, moved, pair)["omissions"] == (0, 2)
    assert checked(sources, ["Дорога была долгой.", moved[1]], pair)["omissions"] == (1, 2)


def cut_chapter(size):
    settings = recipe(knobs={"chunker": {"strategy": "greedy", "target_output_tokens": size}})
    return CutChapter(
        chapter_of([*chinese_chapter("traps"), "好。好。"], settings), settings.pair.source
    )


def test_a_trap_must_cross_a_cut_of_the_anchor():
    small, whole = cut_chapter(150), cut_chapter(3000)
    first, second = small.chunks[:2]
    trap = Trap(chapter=1, kind="gender", passage=second[0], clue=first[-2], right="f", wrong="m")
    found = small.place(trap)
    assert found.distance == 2
    assert second[0] in small.paragraphs[found.shown[-1]]
    assert not whole.parts(found.offsets)
    for change, why in [
        ({"clue": second[1]}, "no cut"),
        ({"kind": "cataphora"}, "wrong side"),
        ({"passage": "没有这句话"}, "not in the chapter"),
        ({"passage": "好。"}, "more than once"),
    ]:
        assert why in small.place(trap.model_copy(update=change))
    assert small.place(trap.model_copy(update={"kind": "inversion", "clue": ""})).distance == 0


def test_the_miner_is_taken_at_its_word_only_where_that_is_whole():
    reply = "Here:\n[2] Gender | [1] | she | he\n[9] gender | 1 | a | b\n[2] tense | 1 | a | b\n"
    reply += "[2] gender | 1 | she"
    (trap,) = trap_finding.proposals(
        trap_finding.CutSides(4, ["她来了。"], ["走了。"]), ["gender"], reply, "m"
    )
    assert (trap.chapter, trap.passage, trap.clue) == (4, "走了。", "她来了。")
    assert trap.label == "model-labelled by m"


def test_a_faulty_trap_is_named():
    with pytest.raises(InputError, match=r"t\.yaml: trap 1: right: field required"):
        parse_traps([{"chapter": 1, "kind": "tense", "passage": "x"}], "t.yaml")


@pytest.mark.parametrize("plan", ready_plans())
def test_every_ready_arm_differs_from_its_anchor(plan):
    plan_file = read_plan_file(plan)
    for name, arm in plan_file.arms.items():
        assert arm.rival or plan_file.knobs(name, Knobs()) != plan_file.knobs(ANCHOR, Knobs())


@pytest.mark.parametrize(
    "judges",
    [
        ["custom:deepseek/deepseek-r1", "custom:glm-5"],
        ["custom:gemini-2.5-flash", "custom:google/gemma-3"],
        ["custom:glm-5", "custom:o3-mini"],
    ],
)
def test_no_judge_is_kin_to_a_translator_the_miner_or_another_judge(judges):
    names, server = [*["custom:deepseek-chat"] * 3, "custom:gpt-5"], ("http://localhost", "0,0,0")
    assert resolve_roles([*names, "custom:glm-5", "custom:qwen3"], *server).judges
    with pytest.raises(InputError, match="of one family"):
        resolve_roles([*names, *judges], *server)
