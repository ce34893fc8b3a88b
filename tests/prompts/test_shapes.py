"""Phrases fit a known shape or fall back, and one sound is one event however it is described."""

import tomllib

import pytest

from resources import ROOT
from tests.support.negations import negations_of
from workbench.prompts.analysis import analyse, analyse_split, as_heard
from workbench.prompts.rules import write_family
from workbench.prompts.vocabulary.lexicon import look_up

pytestmark = pytest.mark.usefixtures("undoubted")

EVENTS = {
    # a clause that fits no shape falls back to its source, or to its sound
    "A tram makes a sandwich": "the sound of a tram",
    "A hen clucks and a waiter rustles": "a hen clucks; rustling",
    # a verb phrase that is cut short or unidiomatic
    "A lorry drives": "a lorry drives along",
    "A ferry is driving": "a ferry moves along",
    "A waiter sips a mug": "a waiter sips from a mug",
    "A waiter is rustling with a napkin": "a waiter rustles a napkin",
    "Cowbells are being chimed": "cowbells ring",
    "A van engine drives away": "a van drives away",
    "A waiter knocks mud off of his boots": "a waiter knocks mud off of his boots",
    "A waiter plays with a flute": "a waiter plays a flute",
    "A kettle hisses at a moderate speed": "a kettle hisses",
    "A waiter chops a turnip up": "a waiter chops up a turnip",
    "Something clinks together": "something clinks",
    # the caption's own particle, object or path stays where the verb is cut short without it
    "A waiter screws a cap back on": "a waiter screws a cap back on",
    "A hatch is flicked open": "a hatch is flicked open",
    "A lorry splashes by": "a lorry splashes by",
    "A trolley bumps a wall": "a trolley bumps a wall",
    "A tram bumps over a joint": "a tram bumps over a joint",
    "A ladle is scraped along the rim of a pot": "a ladle is scraped along the rim of a pot",
    "Broth is slurped": "broth is slurped",
    "A waiter tells the guests about the menu": "a waiter speaks",
    "A lorry is going on a highway": "a lorry drives on a highway",
    "A rake is raked over the gravel": "a rake scrapes over the gravel",
    "A knife is being sliced through a leek": "a knife slices through a leek",
    "A ladle is dipped in syrup": "a ladle is dipped in syrup",
    "A waiter flushes in a cafe": "a waiter flushes a toilet in a cafe",
    "Drivers honk": "drivers honk horns",
    "A shredder is being shredded": "a shredder runs",
    "A lathe is operated": "a lathe runs",
    # a list of verbs says each deed once, in order
    "A hatch creaks open, opens and shuts": "a hatch creaks open and shuts",
    "A boy drops a tray, producing a clanging sound": "a boy drops a tray",
    "A lathe rattles as it runs": "a lathe runs and rattles",
    "A waiter drops beans into a tin and pours it": "a waiter drops beans into a tin",
    # the phrase after a verb
    "Water trickles down the spigot": "water trickles from the spigot",
    "A hiker walks on a surface of gravel": "a hiker walks on gravel",
    "Heavy sleet falls heavily": "heavy sleet falls",
    # nothing is left half said
    "A waiter is handling": "a waiter handles something",
    "Cups are being placed": "cups are set down",
    "A lathe is operating": "a lathe runs",
    "A waiter types a keyboard": "a waiter types on a keyboard",
    "A kettle beeps in a shrill beep": "a kettle beeps",
    "A hatch slams perfectly": "a hatch slams",
    "Trams blow its horn": "trams blow their horns",
    # words that do not belong in a name
    "Can guests chatting": "guests chat",
    "A kettle makes a hiss sound": "a kettle makes a hissing sound",
    "A hen clucks, then some pours": "a hen clucks; some pouring",
    # one sound, described twice
    "A hatch shuts with a thud": "a hatch shuts",
    "A waiter drags a ladder and the ladder scrapes": "a waiter drags a ladder",
    "A tractor idles and a farmer starts the tractor": "a tractor idles",
    "Sparrows with shrill chirps": "sparrows chirp",
    "Twigs snap as a hiker walks": "a hiker walks",
    "A tram passes, wheels clacking": "a tram passes",
    "A lathe with a wheel spinning": "a wheel spins",
    "A goat grunts or snorts": "a goat grunts and snorts",
    "Gulls squawk and screech": "gulls squawk and screech",
    # sounds that stay apart
    "A waiter and a girl talk and laugh": (
        "a waiter talks; a waiter laughs; a girl talks; a girl laughs"
    ),
    "A boy plays a flute and a boy plays a banjo": "a boy plays a flute; a boy plays a banjo",
    "A boy talks and another boy talks": "the first boy talks; a second boy talks",
}


@pytest.mark.parametrize(("caption", "expected"), EVENTS.items())
def test_events(caption, expected):
    assert "; ".join(event.phrase for event in analyse(caption).events) == expected


def test_a_denial_keeps_the_phrase_that_its_verb_needs():
    for text in negations_of(analyse("A waiter is fiddling with a latch"), "a"):
        assert "fiddling with a latch" in text, text


@pytest.mark.parametrize("corrected", [False, True])
def test_either_of_two_like_speakers_is_denied_by_name(corrected):
    analysis = analyse("A boy talks and then another boy talks")
    if corrected:
        analysis = analyse_split(analysis.caption, [event.phrase for event in analysis.events])
    for text in negations_of(analysis, "pa"):
        assert text.index("a boy") < text.index("other boy"), text
    for text in negations_of(analysis, "aa"):
        assert text.count("boy") == 1, text
    omissions = [p.text for p in write_family(analysis, range(1)) if p.kind == "omission"]
    assert not any("second" in text for text in omissions)


def test_a_shared_verb_is_said_once():
    analysis = analyse("A waiter and a girl talk while a hen clucks")
    for text in negations_of(analysis, "aaa") + negations_of(analysis, "ppa"):
        assert text.count("talk") == 1 or "neither" in text, text


def test_a_source_that_stays_is_not_introduced_again_in_the_denial():
    for text in negations_of(analyse("A girl sings and coughs"), "pa"):
        assert text.count("a girl") == 1, text


def test_no_prompt_says_twice_that_something_is_heard():
    for text in negations_of(analyse("Loud applause and several thuds"), "pa"):
        assert text.count("hear") <= 1, text


@pytest.mark.parametrize(
    ("phrase", "heard"),
    [
        ("a goat bleats loudly", "a goat bleating loudly"),
        ("a drawer is opened", "a drawer being opened"),
        ("a second boy talks", "a second boy talking"),
        ("loud applause", "loud applause"),
        ("一只狗在叫", "一只狗在叫"),
    ],
)
def test_an_event_can_follow_can_you_hear(phrase, heard):
    assert as_heard(phrase) == heard


PLAIN = {
    "A waiter sets a stopwatch": "a waiter sets a stopwatch",
    "Trams pass by and rumble": "trams rumble past",
    "A kettle hisses on and off": "a kettle hisses intermittently",
    "Trams run and pass by": "trams pass by",
    "Tankards are clinked": "tankards clink",
    "A girl mimics the noise of an owl": "a girl mimics an owl",
    "A girl runs from stall to stall": "a girl runs",
    "Trams pass on a fast road": "trams pass on a road",
    "A waiter climbs in a van": "a waiter climbs into a van",
    # a source keeps only what it is known to do
    "A turbine rehearses a speech": "the sound of a turbine",
    "Handbells tinkle a lullaby": "handbells tinkle",
    "A kettle whistles and flows": "a kettle whistles",
    "Sausages sizzle and cook": "sausages sizzle",
    "A gong rings and fades": "a gong rings and fades away",
    "A tram drives and passes by": "a tram passes by",
    "A tram rumbles and slows": "a tram rumbles and slows down",
    "A faucet flows into a bowl": "a faucet runs into a bowl",
    # a passive must be one that is heard
    "A copper tray is being processed": "a copper tray is processed",
    "A hatch is being knocked": "a hatch is knocked on",
    # a verb keeps the particles that it is known to take, and is never left unfinished
    "A tram clatters past the depot": "a tram clatters past",
    "Cups are clanged up against each other": "cups clang together",
    "A waiter bangs on it": "a waiter bangs on something",
    "A waiter jingles around some keys": "a waiter jingles some keys around",
    # a purpose names the deed, or goes
    "A girl uses a crayon to draw a map": "a girl draws a map with a crayon",
    "A waiter struggles to get a cork": "a waiter struggles with a cork",
    # only phrases that suit the verb
    "A goat bleats on a sunny afternoon": "a goat bleats",
    "A waiter talks on politics": "a waiter talks",
    "A tram rumbles at a heavy speed": "a tram rumbles",
    "Water laps against the jetty of the village": "water laps against the jetty",
    "A goat bleats in a barn outside": "a goat bleats in a barn",
    # one adverb of each sort
    "A gong rings repeatedly four times": "a gong rings four times",
    "A goat bleats nicely": "a goat bleats",
    "A waiter pours tea into a cup slowly": "a waiter slowly pours tea into a cup",
    # ordinary content stays
    "A girl sharpens an axe on a whetstone": "a girl sharpens an axe on a whetstone",
    "A goat bleats loudly in the distance": "a goat bleats loudly in the distance",
    "Hooves clop on cobbles": "hooves clop on cobbles",
    "A gong rings and echoes": "a gong rings and echoes",
    "A pump runs at a slow but steady pace": "a pump runs at a slow but steady pace",
    "Trams pass at a high rate of speed": "trams pass at a high rate of speed",
    "A kettle whistles loudly for a long time": "a kettle whistles loudly for a long time",
    "A hiker walks on pebbles outside": "a hiker walks on pebbles outside",
    "A goat grunts at another goat": "a goat grunts at another goat",
    "A boy pumps air into a tire": "a boy pumps air into a tire",
    "A waiter pushes a tray aside": "a waiter pushes a tray aside",
    "A girl plays chords on a banjo": "a girl plays chords on a banjo",
    # a set phrase or an adverb stays only with the verbs that it suits
    "A tram creaks to a halt": "a tram creaks to a halt",
    "A tram approaches closer": "a tram approaches",
    "A buzzer goes off deeply": "a buzzer goes off",
    "Hail hits a shed and pours out of it": "hail hits a shed",
    # the noise of a deed is a verb, or is left out
    "A pump runs and produces a whirring sound": "a pump runs and whirs",
    "A boy plays the banjo, producing some lovely music": "a boy plays the banjo",
    # "the" has something to point at, and an object says something
    "A waiter eats the sandwich": "a waiter eats a sandwich",
    "Hail falls on the container": "hail falls on a container",
    "A girl sands the same spot": "a girl sands",
    "A boy pours juice in a jug": "a boy pours juice into a jug",
    "A girl practices singing": "a girl sings",
    "Finches chirp in the distance and tweet": "finches chirp and tweet in the distance",
    # nothing is said twice
    "A girl scoops sand from sand": "a girl scoops sand",
    "A crowd of goats bleat": "goats bleat",
    # a name with a verb packed into it is unpacked
    "A creaking rope sound": "a rope creaks",
    "Clucking hen noises": "hens cluck",
}


@pytest.mark.parametrize(("caption", "phrase"), PLAIN.items())
def test_only_what_is_known_to_fit_is_said(caption: str, phrase: str) -> None:
    assert [event.phrase for event in analyse(caption).events] == [phrase]


DENIALS = {
    "A girl pounds away at a hatch": "no girl pounding on a hatch",
    "A girl presses a mug against a lever": "no girl pressing a mug against a lever",
    "A girl runs a nail down the side of a comb": "no girl running a nail down the side of a comb",
    "A tile is dragged over another": "no tile being dragged",
    "A shutter bangs in the wind": "no shutter banging",
    "A lorry makes a shattering noise": "no lorry making a shattering noise",
    "A whirring gadget shuts off": "no gadget whirring",
    "A girl runs a stick along a fence": "no girl running a stick along a fence",
    "A girl pulls tissues out of a carton": "no girl pulling tissues out of a carton",
    "A token is inserted into a slot": "no token being inserted into a slot",
    "A boy hits a mallet on a pipe": "no boy hitting a mallet on a pipe",
    "A heater bursts into flame": "no heater bursting into flame",
    "A lorry speeds up on a bridge": "no lorry speeding up",
    "A girl drops tokens into a jar": "no girl dropping tokens",
}


@pytest.mark.parametrize(("caption", "denial"), DENIALS.items())
def test_a_denial_keeps_only_the_phrase_that_its_verb_needs(caption: str, denial: str) -> None:
    assert [one.absent.no for one in analyse(caption).forms] == [denial]


def test_every_set_phrase_has_a_listed_verb():
    text = (ROOT / "lexicon" / "plain.toml").read_text(encoding="utf-8")
    for row in tomllib.loads(text)["phrases"].values():
        for phrase in row:
            verb = look_up(phrase.removeprefix("be ").split()[0])
            assert verb.group, phrase
