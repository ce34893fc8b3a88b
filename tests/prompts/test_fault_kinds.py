"""One case for each kind of clumsy or self-contradicting prompt."""

import pytest

from tests.support.negations import negations
from workbench.prompts.analysis import analyse

EVENTS = {
    # either of two sources is denied with both
    "A waiter or a girl is yodeling": "a person yodels",
    # words that name no sound of their own
    "A goat bleats more loudly than the others": "a goat bleats",
    "A gong rings with a hollow echo": "a gong rings",
    "A kettle makes a whistling type sound": "a kettle makes a whistling sound",
    "A waiter coughs right before a gong": "a waiter coughs; a gong",
    # one sound under two names
    "A horse canters and hooves clop": "a horse canters",
    "A goat crunches and chews": "a goat crunches and chews",
    "A lathe starts and then the machine hums": "a lathe starts and hums",
    "Humming and rattling of a tractor idling": "a tractor idles",
    "A band plays while instruments are played": "a band plays",
    "A waiter swims and the water splashes": "a waiter swims",
    "A waiter plays the banjo prominent": "a waiter plays the banjo",
    # phrases that were left half said, or out of order
    "A tray is placed on another": "a tray is set down",
    "Pans are striking": "pans are struck",
    "A waiter drags around crates": "a waiter drags crates around",
    "A door comes to a close in a barn": "the sound of a door",
    "Guests clap hands": "guests clap their hands",
    "A tractor engine revs its engine": "a tractor engine revs",
    "Guests give applause": "guests applaud",
    "A voice male yodels": "a male voice yodels",
    # a source that is known for one sound
    "A waiter coughs and turkeys make noises": "a waiter coughs; turkeys gobble",
    "A lathe in the distance": "a lathe runs in the distance",
    "A rattling lathe is shaking everything": "a lathe rattles",
    "A waiter coughs and then shaking": "a waiter coughs; an object is shaken",
    # a sound and its maker
    "The creak and thud from a hatch": "the creak and thud from a hatch",
    "The scream from some jets": "the scream of some jets",
    "The thunder of a tractor": "the roar of a tractor",
    "Clanking noises from a waiter": "clanking",
    "The eating of a waiter": "a waiter eats",
    "Dings of all pitches": "dings",
    "A rasping type of sound": "a rasping sound",
    "A huge flock chirps": "birds chirp",
    "A waiter plays a piece of merry tune": "a waiter plays a tune",
    "A waiter lets a ladle fall": "a waiter drops a ladle",
    "A waiter is undoing a buckle": "a waiter undoes a buckle",
    "A ladle hits a ground": "a ladle hits the ground",
    # articles and counts
    "A three tone gong rings": "a three-tone gong rings",
    "A roll up door rattles": "a roll-up door rattles",
    "A much larger tram passes": "a tram passes",
    "A waiter drops one ladle": "a waiter drops a ladle",
    "A waiter pours grout": "a waiter pours grout",
    "The paprika is shaken": "paprika is shaken",
    "A waiter drops the parsnip": "a waiter drops the parsnip",
    "A waiter loads a tape": "a waiter loads a tape",
    "Rosin is dropped": "the rosin is dropped",
    "Several livestock bleat": "livestock bleat",
    "A choir stomps their feet": "a choir stomps its feet",
    "Every gong rings": "a gong rings",
    "A faint snoring": "faint snoring",
    # modifiers that do not go together
    "A slow and metallic ticking": "a slow metallic ticking",
    "Squelching steps": "squelching footsteps",
    # stiff names, and owners that add nothing
    "A few words from a waiter": "a waiter speaks",
    "Gongs of various sizes ring": "gongs ring",
    "A baby pig squeals": "a piglet squeals",
    "The kettle of a waiter whistles": "a kettle whistles",
    "Members of a choir sing": "a choir sings",
    "The static of rain": "rain",
    "A waiter's sharp gasp": "the sharp gasp of a waiter",
    # articles, portions and the order of modifiers
    "Masking tape is ripped": "masking tape is ripped",
    "A waiter rattles the pegs": "a waiter rattles pegs",
    "Hail taps on the structure": "hail taps on a structure",
    "A waiter shreds the cardboard": "a waiter shreds cardboard",
    "A waiter nibbles the pretzel": "a waiter nibbles a pretzel",
    "The little brook babbles": "a little brook babbles",
    "Plenty of goats bleat": "plenty of goats bleat",
    "Forks and other utensils clink": "forks and other utensils clink",
    "A brick knocks against a brick": "a brick knocks against another brick",
    "An operating lathe whirs": "a lathe whirs",
    "A notification sound": "a notification sound",
    "The belt rumbles": "a conveyor belt rumbles",
    "A coffee machine motor whirs": "a coffee machine motor whirs",
    "The whine of the motor of a tram": "the whine of a tram motor",
    "Something strikes something": "something strikes something else",
    "The herd moos": "cows moo",
    "A waiter scrapes a pan with the spoon": "a waiter scrapes a pan with a spoon",
    "Our goat bleats": "a goat bleats",
    "A group of trams pass by": "trams pass by",
    "Background soft giggling": "soft background giggling",
    "A continual knock": "continual knocking",
    "A lathe sound": "a lathe runs",
    "A slowly creaking gate creaks": "a gate creaks",
    "A steam roar": "steam roars",
    # a phrase stays with its own sound
    "A tram gets closer then farther away, followed by a goat bleating": (
        "the sound of a tram; a goat bleats"
    ),
}
DENIALS = {
    "A waiter picks up and drops a tray": "a waiter picking up or dropping a tray",
    "The lid of a kettle rattles": "a kettle lid rattling",
    "A waiter rummages through a box of forks and spoons": (
        "a waiter rummaging through a box of forks"
    ),
    "The hair of a waiter is being cut": "hair being cut",
    "The strings of a banjo are plucked": "banjo strings being plucked",
    "The striking of a mallet": "a mallet striking",
    # a name keeps the word or the contents that say what it is
    "A waiter unwraps a chocolate bar": "a waiter unwrapping a chocolate bar",
    "A waiter drops a tray of teacups": "a waiter dropping a tray of teacups",
    "Pieces of a vase are dropped": "pieces of a vase being dropped",
    "The cockpit of a glider rattles": "a glider cockpit rattling",
    "A bank of sirens wails": "sirens wailing",
    "A hollow tone": "a hollow tone",
    "The sharpening of a knife": "a knife being sharpened",
    "The branches of a tree creak": "tree branches creaking",
    "A waiter's boots squeak": "boots squeaking",
    "A goat's collar jingles": "a goat collar jingling",
    "The drone of a sleepy town": "a town drone",
    "A heavy pipe strikes a thin pipe": "a pipe striking another pipe",
    "A long blast from a ferry": "a blast from a ferry",
    "A short blast of air": "a blast of air",
    "A garbled noise": "a garbled noise",
    "The striking of a pan": "a pan being struck",
    "A big barn coffee machine gurgles": "a coffee machine gurgling",
}
# A caption, a truth, and what none of its prompts may say.
NEVER = [
    ("A waiter opens and shuts a hatch and kicks a crate", "aa", "opening, "),
    ("A hatch is being opened", "a", "heard being"),
    ("A goat bleats, a hen clucks and a gong rings", "aaa", "neither"),
    ("A tram passes and honks", "aa", "neither"),
    ("Goats bleat and a hen clucks", "aa", "there are no"),
    ("A goat bleats while something creaks", "aa", "cannot hear a goat bleating or something"),
    ("A waiter talks and laughs while other people talk", "app", "of the waiter"),
    ("A girl hiccups and another girl giggles", "pa", "of the girl"),
    ("Guests sing, rain falls and a gong rings", "ppa", "singing along"),
]


@pytest.mark.parametrize(("caption", "expected"), EVENTS.items())
def test_events(caption, expected):
    assert "; ".join(event.phrase for event in analyse(caption).events) == expected


@pytest.mark.parametrize(("caption", "expected"), DENIALS.items())
def test_denials(caption, expected):
    assert [one.absent.any for one in analyse(caption).forms] == [expected]


@pytest.mark.parametrize(("caption", "truth", "clumsy"), NEVER)
def test_no_prompt_says(caption, truth, clumsy):
    assert [text for text in negations(caption, truth) if clumsy in text] == []


def test_a_wide_name_that_stays_leaves_out_the_denied_source():
    for text in negations("A wasp buzzes while numerous insects buzz", "ap"):
        assert "other insects" in text, text


def test_a_long_plain_list_is_no_strain():
    animals = "A goat bleats, a hen clucks, a cow moos, a pig oinks, a gong rings, a girl giggles"
    assert (
        len(analyse(f"{animals}, a tram passes, a kettle whistles and a gate creaks").events) == 9
    )


@pytest.mark.parametrize(
    "caption",
    [
        "A robot assembles a car while a dragon roars",
        "A cellist tunes her instrument as an audience murmurs",
        "A goblin cackles and a troll grunts.",
    ],
)
def test_plain_clauses_are_not_doubted_for_their_rare_words(caption):
    assert len(analyse(caption).events) == 2


def test_rare_words_alone_are_no_strain():
    caption = "A tractor passes by, a girl plays a flute, a drawer is opened and several thuds"
    assert len(analyse(caption).events) == 4
