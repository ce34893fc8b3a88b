"""Each form, and each list that a frame is given, is one that is sure to read well."""

from functools import partial

import pytest

from tests.support.negations import negations as negations_in
from workbench.prompts.analysis import analyse
from workbench.prompts.rules import write_family

pytestmark = pytest.mark.usefixtures("undoubted")

KEPT = {
    # phrases that say nothing of the sound, or lean on words that are left out
    "A waiter walks with his tray": "a waiter walks",
    "A goat bleats for its supper": "a goat bleats",
    "A girl talks about her holiday": "a girl talks",
    "A crowd claps to show their thanks": "a crowd claps",
    "Trams race in a race": "trams race",
    "A tram passes by a bakery": "a tram passes by",
    # phrases that stay
    "A chef taps a bowl with a spoon": "a chef taps a bowl with a spoon",
    "Water drips from a pipe into a bucket": "water drips from a pipe into a bucket",
    "A hiker walks on gravel at a steady pace": "a hiker walks on gravel at a steady pace",
    # one adverb of each sort, in order
    "A hen clucks nearby twice": "a hen clucks twice nearby",
    "A goat bleats outside in the distance": "a goat bleats in the distance",
    "A waiter faintly coughs in the background": "a waiter coughs faintly in the background",
    "A goose honks so loudly": "a goose honks loudly",
    # plainer verbs
    "A waiter converses": "a waiter talks",
    "A girl replies": "a girl speaks",
    "A puppy produces whimpering": "a puppy whimpers",
    "A fountain sprays water": "a fountain sprays",
    "A waiter opens a hatch and shuts it": "a waiter opens and shuts a hatch",
    "A waiter makes talking sounds": "a waiter talks",
    "A goat bleats and makes a bleat": "a goat bleats",
    "A robin sings its song": "a robin sings",
    "The idling of a tractor": "a tractor idles",
    # plainer names
    "Boots walk on a bridge": "footsteps on a bridge",
    "Rattling hissing": "rattling and hissing",
    "A boy's voice sings": "a boy sings",
    "A tram's horn honks": "a tram horn honks",
    "A tractor engine drives by": "a tractor drives by",
    "Members of an audience laugh": "an audience laughs",
    "Whooshes of steam": "whooshes of steam",
    "Bleating goats bleat": "goats bleat",
    # a sound that its subject cannot make
    "A pony is chirping and neighing": "a pony neighs",
    "A goat quacks": "the sound of a goat",
    "A waiter is ringing": "ringing",
    "A lorry engine honks twice": "a lorry honks twice",
    "A banjo strums": "a banjo is strummed",
    "Firewood chops": "firewood is chopped",
    # words that describe the sound, or compare it with another
    "A prolonged kettle whistles": "a kettle whistles",
    "A closer goat bleats": "a goat bleats",
    "A rapid foghorn honks": "a foghorn honks",
    "A badly distorted waiter sings": "a waiter sings",
    # possessives
    "A girl blows their nose": "a girl blows her nose",
    "A waiter pours my coffee": "a waiter pours coffee",
    "Two lorries honk its horn": "two lorries honk their horns",
    # articles
    "Onions sizzle in a hot grease": "onions sizzle in hot grease",
    # phrases that name no place, or say the same again
    "A tractor starts on the fifth attempt": "a tractor starts",
    "A girl sings in a presenting voice": "a girl sings",
    "A fan spins fast at a fast speed": "a fan spins fast",
    "A goat bleats in a meadow outside": "a goat bleats in a meadow",
    # a sound as the owner of a sound
    "The rattle of knocking": "knocking",
    "The voice of three girls": "the voices of three girls",
    "The voices of girls sing": "girls sing",
    # what the verb can, and cannot, do without
    "A waiter sings something": "a waiter sings",
    "Trams drive past a single spot": "trams drive past",
    # an ending is no sound
    "A hen clucks and stops": "a hen clucks",
    # a word that describes a call or a flow, and not its source
    "A low lion growl": "a lion growls",
    "Fast flowing river water": "river water flows",
    # what is said twice
    "Faint pigeons coo and chirp": "pigeons coo and chirp faintly",
    "Soft quiet humming": "soft humming",
    "A female adult person talks": "a female adult talks",
    # a part that cannot do what its whole does
    "Motorcycle engines drive past": "motorcycles drive past",
    "People's voices chatter": "people chatter",
    "A male voice burps": "a male burps",
    "Hooves walking on cobbles": "hooves clop on cobbles",
    "Wood scrapes and sands": "wood scrapes",
    "The blades of a ceiling fan": "the sound of ceiling fan blades",
    "A tractor speeding up its engine": "a tractor revs its engine",
    "The speech of a teacher": "a teacher speaks",
    "Footsteps on tile floor": "footsteps on a tile floor",
    # a modifier of several words stays or goes as a whole
    "A wood fired stove crackles": "a wood-fired stove crackles",
    "A waiter walks on a moss covered path": "a waiter walks on a moss-covered path",
    "A crowd of several people chant": "a crowd of people chant",
    # "the" points at nothing
    "A waiter shuts the hatch": "a waiter shuts a hatch",
    "The engine of the tractor idles": "the engine of a tractor idles",
    "The three goats bleat": "three goats bleat",
    "A hiker walks on frozen ground": "a hiker walks on frozen ground",
    # a pronoun has its noun, and a noun is not said twice
    "A waiter drops forks into a sink and rinses the forks": (
        "a waiter drops forks into a sink and rinses them"
    ),
    "A set of spoons hit each other": "spoons hit each other",
    # "another" stays beside the first
    "A waiter rubs a piece of wood against another piece of wood": (
        "a waiter rubs a piece of wood against another piece of wood"
    ),
}

DENIED = {
    # no verb of a merged event is left standing
    "A tractor starts and drives away": "no tractor starting or driving away",
    "A spoon is lifted and dropped": "no spoon being lifted or dropped",
    "A sputtering tractor passes by": "no tractor sputtering or passing by",
    "A blender starts and stops": "no blender running",
    "A tractor slows down and speeds up": "no tractor speeding up or slowing down",
    # nor is any other use of its verb
    "A choir sings a hymn": "no choir singing",
    "A flute plays a melody": "no flute playing",
    "A waiter imitates laughing": "no waiter imitating laughing",
    "The flapping of the wind": "no wind",
    # unless the first takes in the rest
    "Hail falls and hits a shed": "no hail falling",
    "A tractor runs and drives away": "no tractor running",
    # what the verb needs
    "A boy plays with a balloon": "no boy playing with a balloon",
    "A girl uses a stick to tap a fence": "no girl tapping a fence",
    "A girl plays a tune on a banjo": "no girl playing a banjo",
    "A waiter takes ice out of a bucket": "no waiter taking ice out of a bucket",
    "A waiter drags the bench": "no waiter dragging a bench",
    # weather with a verb that is not its own
    "Wind attacks": "no wind",
    "A farmer pours some barley": "no farmer pouring barley",
    "A waiter bangs lids and trays": "no waiter banging lids and trays",
    "The dragging of a crate": "no crate being dragged",
    "Young and adult goats bleat": "no goats bleating",
    "The roar of cheering": "no cheering",
    "The whistling of a lullaby": "no whistling",
    "A rasping, scraping noise": "no rasping or scraping",
    # the name
    "Fierce winds": "no wind",
    "A twin cylinder engine idles": "no engine idling",
    "A rocking horse creaks": "no rocking horse creaking",
    "The horn of a tram blares": "no tram horn blaring",
    "A tin of buttons rattles": "no tin of buttons rattling",
    "The rumble of a quarry": "no quarry rumble",
    "The song of robins": "no robins singing",
    "A snow blowing machine roars": "no snow-blowing machine roaring",
    "The creaking of a ceiling": "no ceiling creaking",
    # the words that complete its verb, and no others
    "Two spoons are banged together": "no spoons being banged together",
    "Water slaps up against a jetty": "no water slapping",
    "A person rubs his hands": "no one rubbing their hands",
    "A toddler makes giggling sounds": "no toddler giggling",
    "Spooky noises": "no spooky noises",
    "A single laugh": "no laughter",
    "A fixed wing plane flies": "no fixed wing plane flying",
    "A small remote control tractor hums": "no remote control tractor humming",
}


negations = partial(negations_in, variants=60)


@pytest.mark.parametrize(("caption", "expected"), KEPT.items())
def test_a_kept_form_says_only_what_reads_well(caption, expected):
    assert [event.phrase for event in analyse(caption).events] == [expected]


@pytest.mark.parametrize(("caption", "expected"), DENIED.items())
def test_a_denial_leaves_nothing_of_its_event_standing(caption, expected):
    assert [forms.absent.no for forms in analyse(caption).forms] == [expected]


@pytest.mark.parametrize(
    ("caption", "truth"),
    [
        ("A hen clucks, geese honk and a creek flows and gurgles", "aaa"),
        ("A waiter sings and coughs while a hen clucks", "aaa"),
        ("A waiter and a girl sing, and there is a clunk", "aaa"),
        ("A hen clucks near a tractor and there are knocks", None),
    ],
)
def test_a_list_of_sounds_is_flat(caption, truth):
    for text in negations(caption, truth or "a" * len(analyse(caption).events)):
        assert " or of " not in text and " and of " not in text, text
        if "sound of" in text and "there is no " not in text:
            assert text.count(" or ") <= 1, text


def test_a_counted_sound_follows_the_sound_of_as_a_gerund():
    for text in negations("Several knocks and a hen clucks", "aa"):
        assert "of knocks" not in text, text


def test_a_general_denial_is_set_apart_from_its_own_particular():
    for text in negations("A waiter talks while people talk", "aa"):
        assert "no one" in text or text.index("waiter") < text.index("other people"), text


def test_a_faint_sound_does_not_pile_up_the_sound_of():
    analysis = analyse("A tractor passes by while a hen clucks")
    for prompt in write_family(analysis, range(60)):
        if prompt.scope == "mixed" and prompt.type != "mixed":
            assert prompt.text.lower().count("sound of") <= 1, prompt.text


def test_the_pronoun_for_an_owned_sound_is_that_of_its_maker():
    for text in negations("The laughing and talking of people as a hen clucks", "fpa"):
        assert " it " not in text, text


def first_variants(caption):
    return [
        p.text.lower() for p in write_family(analyse(caption), range(1)) if p.kind == "negation"
    ]


@pytest.mark.parametrize("third", ["a hen clucks", "geese honk", "a kettle whistles"])
def test_the_first_frames_do_not_repeat_a_denied_subject(third):
    for text in first_variants(f"A waiter sings and coughs while {third}")[:4]:
        assert text.count("waiter") == 1, text


@pytest.mark.parametrize("second", ["coughs", "sneezes", "whistles"])
def test_a_source_that_stays_is_not_denied_by_name(second):
    for text in first_variants(f"A waiter sings and {second}")[4:]:
        assert "no waiter" not in text, text


def test_weather_lends_no_verb_to_the_bare_sound_before_it():
    for text in negations("Hail while thunder rumbles and a hen clucks", "aaa"):
        assert "hail, thunder rumbling" not in text, text


def _texts(caption: str) -> list[str]:
    family = write_family(analyse(caption), range(12))
    return [prompt.text for prompt in family if prompt.kind == "negation"]


@pytest.mark.parametrize(
    ("caption", "fault"),
    [
        ("Someone drags a crate and then shakes a tin can", " else"),
        ("Announcements are made while people talk", "other announcements"),
        ("A person sings as people sing in the background", "a person or other people"),
        ("A girl and someone whisper while a goat bleats", "a girl and someone are"),
        ("A goat bleats, then a thud and squeals", "is no thud or squeals"),
        (
            "A goat bleats, a hen clucks, and there are sound effects",
            "clucking, and sound effects are",
        ),
        ("The shaking of a jar and a goat bleats", "sound of a jar,"),
        ("A goat bleats and there is a wobbly noise", "other wobbly"),
        ("A waiter talks, a hen clucks, and another waiter talks", "a waiter and a second"),
        ("A waiter and a girl sing and cough", "a waiter and a girl coughing"),
        ("A boy talks, a hen clucks, and people talk", "and a boy and other people"),
        ("A hen clucks, with humming and vibrations", "there are humming"),
        ("Traffic hums as a train passes", "other traffic"),
    ],
)
def test_no_wording_has_the_fault(caption: str, fault: str) -> None:
    texts = _texts(caption)
    assert not [text for text in texts if fault in text.lower()]


@pytest.mark.parametrize("vehicle", ["a bus idles", "a van engine hums", "a scooter revs"])
def test_traffic_is_denied_apart_from_a_road_vehicle_that_stays(vehicle: str) -> None:
    for text in negations(f"Traffic passes and {vehicle}", "ap"):
        assert "other traffic" in text, text


def test_a_vehicle_is_denied_apart_from_its_own_horn() -> None:
    for text in negations("The sound of a tram followed by a horn", "ap"):
        assert "other tram noise" in text, text


def test_a_bare_sound_that_stays_is_set_apart_from_its_denied_maker() -> None:
    for text in negations("A waiter talks, with distant speech", "ap"):
        assert "other distant speech" in text, text


def test_a_second_sound_of_one_source_follows_instead_of_alone() -> None:
    assert "you hear a baby laughing instead of crying" in negations(
        "A baby laughs and cries", "pa"
    )


def test_a_faint_sound_keeps_what_is_done_to_its_source() -> None:
    forms = analyse("The shaking of a jar and a goat bleats").forms[0]
    assert forms.faint[0].noun == "the faint sound of a jar shaking"


def test_a_subject_does_not_adopt_the_bare_sound_after_it() -> None:
    for text in negations("A waiter talks, sizzling occurs, and a hen clucks", "ppa"):
        assert "talking as well as sizzling" not in text, text


def test_two_subjects_share_two_verbs() -> None:
    for text in negations("A waiter and a girl talk and laugh", "aaaa"):
        assert "laughing and no girl" not in text, text


def test_joined_lists_keep_their_punctuation():
    texts = negations("A waiter speaks while spoons clink, clatter and bang", "aa")
    assert not [text for text in texts if ",," in text]


def test_two_men_are_not_denied_as_the_man():
    texts = negations("A man coughs, then another man coughs", "aa")
    assert not [text for text in texts if "the man " in text.lower()]


@pytest.mark.parametrize(
    ("caption", "truth", "words"),
    [
        ("A goose honks while other birds chirp", "pa", "other birds"),
        ("A tram passes and a vehicle idles", "pa", "other vehicle"),
        ("A tractor drives by and something moves", "pa", "else"),
    ],
)
def test_a_general_name_is_set_apart_from_a_case_of_it(caption, truth, words):
    for text in negations(caption, truth):
        assert words in text, text


@pytest.mark.parametrize(
    ("caption", "truth", "fault"),
    [
        ("A bleating goat walks and bleats", "pa", "bleating goat"),
        ("Boys and girls shout at each other", "ap", "each other"),
        ("A waiter drags a crate while another waiter stacks trays", "ap", "the first"),
    ],
)
def test_an_event_that_stays_does_not_lean_on_the_denied_one(caption, truth, fault):
    for text in negations(caption, truth):
        assert fault not in text, text
