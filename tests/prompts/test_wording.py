import re

import pytest

from workbench.prompts.analysis import analyse
from workbench.prompts.rules import write_family

EVENTS = {
    # unlike sounds of one object
    "A tram accelerates and squeaks": ["a tram accelerates", "a tram squeaks"],
    "A timer ticks and rings": ["a timer ticks", "a timer rings"],
    "A tractor rumbles and roars": ["a tractor rumbles and roars"],
    # like sounds with no source
    "Sloshing and bubbling": ["sloshing and bubbling"],
    "Sloshing, a hen clucks, and bubbling": ["sloshing", "a hen clucks", "bubbling"],
    # mentions that add no sound
    "A hiker walks and gravel crunches": ["a hiker walks"],
    "A chef chops onions using a knife": ["a chef chops onions"],
    "Hail patters during a storm": ["hail patters"],
    "A jogger walks and then picks up the pace": ["a jogger walks"],
    # plainer ways to say it
    "A soft kitten mews": ["a kitten mews softly"],
    "A scooter is being idled": ["a scooter idles"],
    "A puppy tries to howl": ["a puppy howls"],
    "A tram honks a horn": ["a tram honks its horn"],
    "A coin hits another coin": ["a coin hits another coin"],
    "The waiter coughs": ["a waiter coughs"],
    "A waiter repeatedly opens and shuts a hatch": ["a waiter repeatedly opens and shuts a hatch"],
}


def texts(caption, truth, kind="negation"):
    family = write_family(analyse(caption), range(60))
    wanted = [p.text for p in family if p.kind == kind and "".join(s[0] for s in p.truth) == truth]
    assert wanted
    return [text.lower() for text in wanted]


@pytest.mark.parametrize(("caption", "expected"), EVENTS.items())
def test_events_are_what_the_ear_can_deny_apart(caption, expected):
    assert [event.phrase for event in analyse(caption).events] == expected


def test_a_kept_sound_is_set_apart_from_a_denied_case_of_it():
    caption = "A waiter talks and then someone talks"
    for text in texts(caption, "ap"):
        assert text.index("waiter") < text.index("someone else"), text
    assert "else" not in texts(caption, "ap", "omission")[0]


def test_a_denial_that_says_other_comes_after_what_stays():
    for text in texts("A waiter talks while people chat", "pa"):
        assert text.index("waiter") < text.index("other people"), text


def test_a_denial_of_one_sound_of_a_source_comes_after_the_other():
    for text in texts("A puppy yips and growls", "pa"):
        assert text.index("yip") < text.index("growl"), text


def test_faint_attaches_to_one_event():
    family = write_family(analyse("A goat bleats, a hen clucks and geese honk"), range(60))
    for prompt in (p for p in family if p.scope == "mixed"):
        verb = ("bleat", "cluck", "honk")[prompt.truth.index("faint")]
        as_clause = rf"({verb}s?|(is|are) {verb}ing) faintly"
        as_last_noun = rf"the faint sound of [\w ]+ {verb}ing(,? (?!and|along)|;|$)"
        assert re.search(f"{as_clause}|{as_last_noun}", prompt.text), prompt.text


def test_a_bare_sound_is_never_left_where_a_subject_could_adopt_it():
    for text in texts("Geese honk and there is rattling as a waiter coughs", "ppa"):
        assert not re.search(r"honk(ing)?,? (and )?rattling", text), text


def test_every_verb_of_a_denied_event_is_denied():
    for text in texts("A creek flows and gurgles", "a"):
        assert "flow" in text and "gurgl" in text, text


def test_a_verb_with_no_sound_of_its_own_is_denied_in_the_progressive():
    assert not any(re.search(r"travels|not travel\b", text) for text in texts("A van travels", "a"))


def test_sounds_that_cannot_follow_the_sound_of_are_listed_as_they_are():
    for text in texts("A mechanical noise and a metallic sound", "aa"):
        assert "mechanical noise" in text and "metallic sound" in text, text
        assert "sound of" not in text, text


def test_a_faint_sound_of_a_source_that_stays_refers_back_to_it():
    analysis = analyse("A girl sings and giggles as a hen clucks")
    wanted = [p.text for p in write_family(analysis, range(30)) if p.truth[2] == "absent"]
    faint = [text for text in wanted if "faint" in text]
    assert faint and all(text.count("girl") == 1 for text in faint)
    assert all(re.search(r"she (is )?\w+ faintly|faint sound of her", text) for text in faint)


def test_a_fading_signal_is_still_an_event():
    assert len(analyse("A siren fades away as a hen clucks").events) == 2


@pytest.mark.parametrize(
    ("caption", "truth", "words"),
    [
        ("A rumble, then a lorry approaches", "ap", "separate rumbl"),
        ("An engine hums while scooters pass", "ap", "separate engine"),
        ("A van passes while traffic goes by", "ap", "other traffic"),
        ("A timer beeps and a device beeps", "pa", "other device"),
        ("A fly buzzes while bugs make noise", "ap", "other bugs"),
        ("A wolf howls and animals growl", "pa", "other animals"),
        ("A horn beeps as a door opens, then other beeping", "aaa", "other beeping"),
        ("A goose honks while geese call", "pa", "other geese"),
        ("A goose honks while birds call", "ap", "other birds"),
        ("Bugles play, then a drum thuds, and other horns", "ppa", "other horns"),
        ("A speaker talks and a girl talks", "ap", "other speaker"),
        ("A waiter speaks, and then voices speak", "ap", "other voices"),
        ("Goats bleat and animals bleat as a gong rings", "ppa", "other animals"),
        (
            "A waiter fills a jug and then gulps from it as a hen clucks",
            "ppa",
            "^(?!.*a jug.*a jug)",
        ),
        ("A waiter peels leeks and then eats leeks", "aa", "^(?!.*leeks.*leeks)"),
        ("A waiter knocks on a hatch and then slams a hatch", "pa", "^(?!.*a hatch.*a hatch)"),
        ("People cheer, girls cheer and boys cheer", "ppa", "girls.*other people"),
        ("Someone is playing music, and there is a drumbeat", "ap", "other music"),
        ("Traffic goes by and a van honks", "ap", "other traffic"),
        ("A van passes while traffic goes by", "aa", "^(?!.*other.*other)"),
        ("Hens cluck and an animal is heard", "pa", "other animal"),
        ("A waiter talks while other waiters talk at the back", "ap", "lone waiter"),
        ("Rain falls, a hen clucks, and water is heard", "ppa", "running water"),
        ("A girl talks, a scream, and more girls talk", "app", "lone girl"),
        ("Hens cluck while birds chirp", "pa", "other birds"),
        ("Engines hum as traffic goes by", "ap", "individual engines"),
        ("A baker kneads dough and slaps it on a bench", "aa", "slap\\w* it"),
        ("A tram passes and a vehicle idles", "ap", "another vehicle"),
        ("People make a speech in unison, then a waiter talks", "ap", "other people|else"),
        ("A voice, then people chat loudly", "ap", "other voice"),
        ("A boy talks and then another boy talks", "ap", "one boy.*another boy"),
        ("A boy talks and another boy coughs and talks", "ppa", "the second boy"),
        (
            "The sound of geese while a waiter coughs",
            "aa",
            "geese(?! (?:and|or) a waiter coughing)",
        ),
    ],
)
def test_every_prompt_says(caption, truth, words):
    assert [text for text in texts(caption, truth) if not re.search(words, text)] == []


@pytest.mark.parametrize(
    ("caption", "truth", "fault"),
    [
        ("A rumble, then a lorry approaches", "ap", "other"),
        ("Someone plays a flute while someone else plays a banjo", "ap", "else"),
        ("Wind noise while a hen clucks", "ap", "other"),
        ("A hatch opens and then slams shut", "pa", "other"),
        ("Spoons are sorted and then something slides shut", "pa", "else"),
        ("An alarm blares while sirens wail", "ap", "other"),
        ("A motor runs while tools clank", "ap", "separate"),
        ("Traffic goes by and a van door thumps", "ap", "other"),
        ("A van passes and then a large vehicle idles", "ap", "another large"),
        ("A waiter talks while other waiters talk at the back", "aa", "other"),
        ("Someone walks while people walk and chat", "aaa", "no one.*no other"),
        ("The chatter of a parrot and a loud bang and a hen clucks", "ppa", "parrot and a loud"),
        ("Van horns sound, and then ferry horns", "pa", "themthe"),
        ("A van passes while a hen clucks", "fa", "without a hen"),
        ("Vans and lorries pass amid traffic noise", "ap", "other vans"),
        ("A choir sings while a hen clucks", "ap", "no choir"),
        ("Plates and cutlery clink while a girl sings", "aa", "is no plates"),
        ("A gong rings and then a boy and a girl talk as a hen clucks", "pppa", "rings.*are talk"),
        ("A hen clucks, glass breaks and a goat bleats", "ppa", "is clucking.*breaks"),
        ("A tool whirs while a machine rumbles in the background", "ap", "other"),
        ("Loud applause and several thuds", "pa", "heard.*heard"),
        ("A ladle clanks while a hen clucks", "ap", "the ladle"),
        (
            "A hen clucks as geese honk, with noise in the distance",
            "aaa",
            "sounds of .* other noise",
        ),
        ("A waiter and girls sing while a hen clucks", "ppa", "waiter and girls"),
        ("A waiter coughs, opens and shuts a hatch, and a hen clucks", "ppa", "waiter.*waiter"),
        (
            "A gong in the distance, a hen clucks, and geese in the distance",
            "pap",
            "distance.*dist",
        ),
    ],
)
def test_no_prompt_says(caption, truth, fault):
    assert [text for text in texts(caption, truth) if re.search(fault, text)] == []


def test_a_further_sound_is_no_alternative_to_the_one_that_stays():
    family = write_family(analyse("A waiter talks while people chat"), range(12))
    further = [p.text for p in family if p.truth == ("present", "absent") and p.type == "semantic"]
    assert further and all("without" in text for text in further)


def test_one_of_two_like_sources_is_no_alternative_to_the_other():
    family = write_family(analyse("A boy talks and then another boy talks"), range(3))
    first = [p.text for p in family if p.truth == ("absent", "present") and p.type == "semantic"]
    assert first and all("without" in text for text in first)
