import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from workbench.prompts.analysis import analyse, analyse_split
from workbench.prompts.rules import write_family
from workbench.prompts.vocabulary import tables

SPLITS = {
    # shared subjects and verbs
    "A girl and a waiter argue": ["a girl argues", "a waiter argues"],
    "A toddler sneezes and then giggles": ["a toddler sneezes", "a toddler giggles"],
    "A brown and white goat bleats": ["a brown and white goat bleats"],
    "Hail falls on a shed and a bucket": ["hail falls on a shed and a bucket"],
    "Bacon and oil sizzle": ["bacon and oil sizzle"],
    "A tractor with a loose chain is passing by": ["a tractor passes by"],
    "A referee shouts, and later he coughs": ["a referee shouts", "a referee coughs"],
    "A waiter speaks and types on a laptop": ["a waiter speaks", "a waiter types on a laptop"],
    "A hatch opened and closed": ["a hatch opens and closes"],
    # one sound, mentioned twice
    "Bacon is frying and sizzles": ["bacon fries and sizzles"],
    "A gong rings, a hen clucks, and the gong rings again": ["a gong rings", "a hen clucks"],
    "A van drives off and its engine roars": ["a van drives off"],
    # lists, fragments and connectives
    "Thuds followed by a short beep": ["thuds", "a short beep"],
    "A teacher speaking with rattling in the background": [
        "a teacher speaks",
        "rattling in the background",
    ],
    "A chef chops onions with a knife": ["a chef chops onions with a knife"],
    "A reporter talks over sirens": ["a reporter talks", "sirens"],
    "A ticking timer and a barking puppy": ["a timer ticks", "a puppy barks"],
    "In the distance, a ferry horn blows": ["a ferry horn blows in the distance"],
    "Lady singing geese honking": ["a lady sings", "geese honk"],
    "It is raining as an owl hoots": ["rain falls", "an owl hoots"],
    "Creaking and thumping occur": ["creaking", "thumping"],
    "A pilot is speaking and beeps": ["a pilot speaks", "beeps"],
    "Rattling and humming of a tractor": ["the rattling and humming of a tractor"],
    "A scooter runs idle, then revs": ["a scooter idles and revs"],
    # what is not a sound
    "A referee shouts and his voice echoes": ["a referee shouts"],
    "A hen clucks while the goat stays silent": ["a hen clucks"],
    "A boy sits on a bench and whistles": ["a boy whistles"],
    "Silence, then a kettle whistles": ["a kettle whistles"],
    # slips
    "Two woman laughs while a dog barkking": ["two women laugh", "a dog barks"],
    "A scooter is roving": ["a scooter revs"],
    # a negation that the caption already holds
    "A fan whirs without stopping": ["a fan whirs"],
    "A doorbell rings but nobody answers": ["a doorbell rings"],
    "A cow moos and the dog doesn't bark": ["a cow moos"],
}


def phrases(caption):
    return [event.phrase for event in analyse(caption).events]


@pytest.mark.parametrize(("caption", "expected"), SPLITS.items())
def test_a_caption_splits_into_its_sounds(caption, expected):
    assert phrases(caption) == expected


def test_spans_point_at_every_mention():
    caption = "A gong rings, a hen clucks, and the gong rings again"
    mentioned = [[caption[a:b] for a, b in event.spans] for event in analyse(caption).events]
    assert mentioned == [["A gong rings", "the gong rings"], ["a hen clucks"]]


@pytest.mark.parametrize(
    ("caption", "reason"),
    [
        ("", "no words"),
        ("123 ...", "no words"),
        ("Ein Hund bellt und jemand spricht", "English"),
        ("一只狗在叫", "English"),
        ("The kettle does not whistle", "already negated"),
        ("No dogs or cats", "already negated"),
        ("An empty room", "names no sound"),
        ("a dog barks and " * 60, "longer than"),
    ],
)
def test_a_caption_that_cannot_be_handled_is_set_aside(caption, reason):
    analysis = analyse(caption)
    assert reason in analysis.set_aside
    assert analysis.events == ()
    assert write_family(analysis, range(2)) == []


VOCABULARY = sorted(
    {*tables.ROLE, *list(tables.SOURCE_KIND)[::6], *list(tables.NOUN_GROUP)[::4]}
    | {"barks", "talking", "opened", "loud", "loudly", "makes", "sound", "of", "dog's", "İ"}
)


@settings(max_examples=600)
@given(st.text() | st.lists(st.sampled_from(VOCABULARY), max_size=12).map(" ".join))
@example(
    "in door is and locker closed. locker something door metal metal is the A opened, then "
    "dropped is"
)
def test_any_text_gives_events_or_a_reason(text):
    analysis = analyse(text)
    assert bool(analysis.events) != bool(analysis.set_aside)
    for event in analysis.events:
        assert event.phrase.strip()
        assert all(0 <= start < end <= len(text) for start, end in event.spans)
    assert bool(write_family(analysis, range(1))) == bool(analysis.events)


def test_a_corrected_split_keeps_its_phrases_and_finds_their_spans():
    caption = "Bacon is frying and sizzles while a hen clucks"
    split = ["bacon is frying", "bacon sizzles", "a hen is clucking"]
    analysis = analyse_split(caption, split)
    assert [event.phrase for event in analysis.events] == split
    assert [caption[a:b] for a, b in analysis.events[0].spans] == ["Bacon is frying"]
    assert [caption[a:b] for a, b in analysis.events[2].spans] == ["a hen clucks"]
    assert sum(p.kind == "negation" for p in write_family(analysis, range(1))) == 15


def test_a_phrase_that_joins_two_sounds_is_stated_and_denied_whole():
    caption = "A girl and a boy sing as a hen clucks"
    analysis = analyse_split(caption, ["a girl and a boy sing", "a hen clucks"])
    assert len(analysis.events) == 2
    for prompt in write_family(analysis, range(8)):
        if prompt.kind == "negation" or prompt.truth[0] != "absent":
            assert "girl" in prompt.text and "boy" in prompt.text


def test_a_corrected_split_may_name_a_sound_that_the_lexicon_lacks():
    analysis = analyse_split("A didgeridoo and a hen", ["a didgeridoo", "a hen"])
    assert all("didgeridoo" in p.text for p in write_family(analysis, range(1)) if p.type)


@pytest.mark.parametrize(
    ("split", "reason"),
    [([], "no events"), ([" "], "no words"), (["a hen clucks", "A hen clucks"], "same sound")],
)
def test_a_bad_split_is_set_aside(split, reason):
    assert reason in analyse_split("A hen clucks", split).set_aside


@pytest.mark.parametrize("lead", [" ", '"', "- ", "  \u201c"])
@pytest.mark.parametrize(
    "caption", ["With a bang, a hatch closes", "Dull tocks as a plank is struck", "A goat bleats"]
)
def test_marks_before_the_first_word_change_neither_events_nor_highlights(lead, caption):
    def shown(text):
        return [(e.phrase, [text[a:b] for a, b in e.spans]) for e in analyse(text).events]

    assert shown(lead + caption) == shown(caption) != []
