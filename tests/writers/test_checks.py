import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import real_captions
from workbench.prompts import llm_checks, llm_request, rules
from workbench.prompts.analysis import analyse, analyse_split
from workbench.prompts.model import SCOPES, TYPES
from workbench.prompts.slots import Slot, plan_slots
from workbench.prompts.typerule import classify

STATES = {"p": "present", "f": "faint", "a": "absent"}
PAIR = analyse("A woman speaks while a goat bleats")


def fault(reply, letters, analysis=PAIR, type_=None, taken=()):
    scope = "mixed" if "f" in letters else "partial" if "p" in letters else "full"
    text = llm_checks.tidy(reply)
    slot = Slot(type_ or classify(text) or "syntactic", scope, tuple(map(STATES.get, letters)))
    found = llm_checks.check(text, analysis, slot, taken)
    return found and found.kind


def accepted_as(reply, analysis=PAIR):
    return [truth for truth in ("aa", "pa", "ap", "fa", "af") if not fault(reply, truth, analysis)]


@pytest.mark.parametrize(
    ("reply", "truth"),
    [
        ("A woman speaks, but the goat doesn’t bleat", "pa"),
        ("A lady talks with no goat bleating", "pa"),
        ("A woman is speaking and there is no goat", "pa"),
        ("A woman talks while the goat stays silent", "pa"),
        ("A woman speaks—the goat's bleating is absent", "pa"),
        ("The bleating of a goat is replaced by a woman speaking", "pa"),
        ("A woman speaks no goat bleats", "pa"),
        ("A woman speaking - the goat is not bleating", "pa"),
        ("Without a woman speaking, a goat bleats", "ap"),
        ("Instead of a woman's speech, the bleating of a goat", "ap"),
        ("Only a goat bleats; the woman never speaks", "ap"),
        ("A woman speaks softly, and no goat bleats", "fa"),
        ("The woman's speech is missing while a goat bleats in the distance", "af"),
        ("Neither a woman speaks nor a goat bleats", "aa"),
        ("No woman speaks or goat bleats", "aa"),
        ("The clip is missing a woman speaking and a goat bleating", "aa"),
        ("A woman's speech and a goat's bleating are absent", "aa"),
        ("The street is quiet, without a woman speaking or a goat bleating", "aa"),
    ],
)
def test_a_sentence_passes_for_its_own_truth_alone(reply, truth):
    assert accepted_as(reply) == [truth]


@pytest.mark.parametrize(
    "reply",
    [
        "A woman speaks while a goat bleats",
        "A woman speaks",
        "No goat bleats",
        "A woman speaks, but the goat does not bleat loudly",
        "A woman speaks, without loud bleating",
        "A woman speaks, and the goat's bleating is not absent",
        "A woman speaks, not without a goat bleating",
        "A woman speaks, and the goat never stops bleating",
        "A woman speaks, and the goat is almost inaudible",
        "A woman speaks, but the goat does not run",
        "A woman speaks, but no cow moos",
        "A woman speaks and music plays, but no goat bleats",
        "A goat speaks, but no woman bleats",
        "A woman speaks in a quiet room while a goat bleats",
        "All is silent; a woman speaks, and no goat bleats",
        "A woman speaks and a goat bleats, but not really",
        "A woman speaks, with muted bleating",
        "A woman speaks, but no woman speaks and no goat bleats",
    ],
)
def test_a_sentence_that_is_wrong_or_unclear_passes_for_nothing(reply):
    assert accepted_as(reply) == []


@pytest.mark.parametrize(
    ("phrases", "reply", "truth"),
    [
        (["a boy laughs", "a girl laughs"], "A boy laughs, but no girl laughs", "pa"),
        (["a boy laughs", "a girl laughs"], "A boy and a girl do not laugh", "aa"),
        (["a boy laughs", "a boy coughs"], "A boy laughs but does not cough", "pa"),
        (["a boy laughs", "a boy coughs"], "A boy coughs without laughing", "ap"),
    ],
)
def test_events_that_share_a_word_are_told_apart(phrases, reply, truth):
    assert accepted_as(reply, analyse_split(" and ".join(phrases), phrases)) == [truth]


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        ("{}.", None),
        ('Prompt: "{}."\n', None),
        ("**{}**", None),
        ("<think>\nNo woman? Not so.\n</think>\n\n{}", None),
        ("The goat has to go.</think>{}", None),
        ("<think>{}", "unfinished"),
        ("<think>{}</think>", "unfinished"),
        ("{}" + llm_request.CUT_OFF, "unfinished"),
        ("", "unfinished"),
        ("Sure, {}", "chatter"),
        ("Here is one: {}", "chatter"),
        ("{}\nI hope that helps", "chatter"),
        ("{}. That is all.", "chatter"),
        ("1. {}", "chatter"),
    ],
)
def test_wrapping_is_removed_and_chatter_is_refused(reply, kind):
    sentence = "A woman speaks, but no goat bleats"
    assert fault(reply.format(sentence), "pa", type_="syntactic") == kind
    assert kind or llm_checks.tidy(reply.format(sentence)) == sentence


def test_a_sound_cannot_be_kept_by_its_noun_and_denied_by_its_verb():
    analysis = analyse("A goat bleats as wind blows")
    assert not accepted_as(
        "There is only wind instead of a goat bleating or wind blowing", analysis
    )


def test_the_wrong_type_and_a_near_duplicate_are_refused():
    sentence = "A woman speaks, but no goat bleats"
    assert fault(sentence, "pa", type_="lexical") == "type"
    taken = {llm_checks.fingerprint(sentence)}
    assert fault("a woman speaks but no goat bleats.", "pa", taken=taken) == "duplicate"


@pytest.mark.parametrize("scope", SCOPES)
@pytest.mark.parametrize("type_", TYPES)
def test_the_examples_shown_to_the_model_would_pass(type_, scope):
    for events, truth, answer in llm_request.examples(Slot(type_, scope, ())):
        analysis = analyse_split(" and ".join(events), events)
        assert llm_checks.check(answer, analysis, Slot(type_, scope, truth), ()) is None


def test_a_denied_event_is_given_without_the_modifiers_that_would_take_the_denial():
    slot = Slot("syntactic", "partial", ("present", "absent"))
    chat = llm_request.first_request(
        analyse("A bell rings twice as a goat bleats loudly"), slot, []
    )
    assert chat[-1]["content"] == "Heard: a bell rings twice\nNot heard: a goat bleating"


WORDS = (
    "a woman speaks goat bleats no not without , and or absent quiet faintly is that İ 3 </think>"
)


@given(st.text() | st.lists(st.sampled_from(WORDS.split()), max_size=12).map(" ".join))
def test_any_reply_is_judged_and_none_passes_for_two_truths(reply):
    assert len(accepted_as(reply)) <= 1


@pytest.mark.parametrize("table", ["audiocaps/val.csv", "clotho/development.csv"])
def test_real_prompts_pass_for_their_truth_and_hardly_ever_for_another(shared, table):
    right, wrong = [], []
    for analysis in map(analyse, real_captions.sample(shared / table, 100, seed=7)):
        places = {(slot.scope, slot.truth) for slot in plan_slots(analysis)}
        for prompt in rules.write_family(analysis, range(1)):
            for scope, truth in places if prompt.kind == "negation" else ():
                found = llm_checks.check(prompt.text, analysis, Slot(prompt.type, scope, truth), ())
                (right if truth == prompt.truth else wrong).append(found is None)
    print(f"\n{table}: {sum(right)} of {len(right)} right, {sum(wrong)} of {len(wrong)} wrong pass")
    assert sum(right) > 0.95 * len(right) and sum(wrong) < 0.005 * len(wrong)
