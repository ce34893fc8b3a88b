"""Slips, idioms and connectives: a caption must read as its plainly written twin does."""

import re

import pytest

from workbench.prompts.analysis import analyse
from workbench.prompts.rewriting.contexts import FACTS
from workbench.prompts.rewriting.rewrites import rewritten
from workbench.prompts.rewriting.token_edits import stands_in
from workbench.prompts.rewriting.tokens import tokenise
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.edit_cost import edit_cost, nearest


def words(caption: str) -> list[str]:
    return [token.word.text for token in rewritten(tokenise(caption))]


def assert_reads_as(caption: str, meant: str) -> None:
    assert " ".join(words(caption)) == meant


def test_likely_slips_cost_less_than_unlikely_ones():
    doubled, vowel, swapped = (edit_cost(slip, "kettle") for slip in ("ketle", "kittle", "ketlte"))
    assert max(doubled, vowel, swapped) < edit_cost("kemtle", "kettle")


def test_a_limit_only_cuts_short_what_would_pass_it():
    assert edit_cost("ketlte", "kettle", 0.6) == edit_cost("ketlte", "kettle")
    assert edit_cost("tractor", "kettle", 1.0) == float("inf")


def test_the_commoner_of_two_near_words_wins():
    rarity = {"tocking": 0.9, "ticking": 0.5}
    assert nearest("tcking", rarity, 1.0, rarity) == "ticking"
    assert nearest("tractor", rarity, 1.0, rarity) is None


@pytest.mark.parametrize(
    ("caption", "meant"),
    [
        ("a tractor rumbels anf a hen clukcs", "a tractor rumbles and a hen clucks"),
        ("teh old kettle whisles qietly on a hob", "the old kettle whistles quietly on a hob"),
        ("a ferry blows its nhorn", "a ferry blows its horn"),
        ("churchbells toll", "church bells toll"),
        ("a clerk is redialing", "a clerk is dialing"),
        ("a boy throwed a stone at the wolfs", "a boy threw a stone at the wolves"),
        ("theres alot of rain", "there is a lot of rain"),
        ("a mule clip-cops past a dirt-bike", "a mule clip-clops past a dirt bike"),
        ("a waiter speaks on a p.a. system", "a waiter speaks on a PA system"),
        ("the drip dripping of a gutter", "the dripping of a gutter"),
        ("a squelchy thud", "a squelchy thud"),
        ("a bell rings continuosely", "a bell rings continuously"),
        ("a kettle hissesand a gong sounds", "a kettle hisses and a gong sounds"),
        ("a gong snd a cough", "a gong and a cough"),
        ("a mule xqzt brays", "a mule brays"),
        ("an atv passes a kazoo", "an atv passes a kazoo"),
    ],
)
def test_a_non_word_is_mended_and_a_rare_word_is_not(caption, meant):
    assert_reads_as(caption, meant)


@pytest.mark.parametrize(
    ("caption", "meant"),
    [
        ("a waiter hums and a fog barks", "a waiter hums and a dog barks"),
        ("a cot purrs and a cap meows", "a cat purrs and a cat meows"),
        ("two hens cluck and a pigeon coops", "two hens cluck and a pigeon coos"),
        ("water tickles into a jug", "water trickles into a jug"),
        ("an old frog is cracking", "an old frog is croaking"),
        ("a gong and a slinking noise", "a gong and a clinking noise"),
        ("a gong and then a loud thumb", "a gong and then a loud thump"),
        ("a gate creaks and a door is shouting", "a gate creaks and a door is shutting"),
        ("a big dog grows loudly", "a big dog growls loudly"),
        ("a siren is waiting nearby", "a siren is wailing nearby"),
        ("a tractor engine is ruining", "a tractor engine is running"),
        ("a gong and tickling water", "a gong and trickling water"),
        ("a gong and a crow cheering", "a gong and a crowd cheering"),
    ],
)
def test_a_real_word_is_mended_by_its_subject_or_verb(caption, meant):
    assert_reads_as(caption, meant)


@pytest.mark.parametrize(
    "caption",
    [
        "a whistle blows at a dog park",
        "the hood is slammed",
        "a waiter trips over a stool",
        "hair spray hisses",
        "a girl in running shoes is panting",
        "a boy laughs at a clown",
        "a clerk taps the drum",
        "a wheel squeaks on a dog's cart",
        "a plank is filed with a rasp",
        "a waiter and cook are arguing",
        "a farmer shouts and rain",
        "a tap on a window",
        "revelers sing on a boardwalk",
        "a knocker bangs",
        "a waiter is boxing",
        "a dog grows louder",
        "a tram quakes",
        "a clerk takes off",
        "a match is struck and lighting",
        "a cart rolls over the breaks in a floor",
    ],
)
def test_what_makes_sense_is_left_alone(caption):
    assert_reads_as(caption, caption)


@pytest.mark.parametrize(
    ("caption", "meant"),
    [
        ("a tram passes a the depot", "a tram passes the depot"),
        ("a kettle hisses a whistles", "a kettle hisses and whistles"),
        ("geese a honking nearby", "geese honking nearby"),
        ("a girl sobs an another laughs", "a girl sobs and another laughs"),
        ("a gull squawks while and owl hoots", "a gull squawks while an owl hoots"),
        ("a waiter in singing a song", "a waiter is singing a song"),
        ("a fan whirs at someone coughs", "a fan whirs as someone coughs"),
        ("the buzzing if wasps", "the buzzing of wasps"),
        ("a gate creaks while he hens are clucking", "a gate creaks while the hens are clucking"),
        ("a kettle rattles as its boiling", "a kettle rattles as it is boiling"),
        ("a ferry passes as it's horn blows", "a ferry passes as its horn blows"),
        ("a gull and a fan humming the background", "a gull and a fan humming in the background"),
        ("a mule walks on a stony ground", "a mule walks on a stony surface"),
        ("some kicks a bucket", "someone kicks a bucket"),
        ("a fan whirs is a boy coughs", "a fan whirs as a boy coughs"),
        ("hail falls a on tent", "hail falls on a tent"),
        ("a gong followed by coughed", "a gong followed by coughing"),
        ("a waiter coughs and speeches", "a waiter coughs and speaks"),
        ("a boy hums as the walk by", "a boy hums as they walk by"),
    ],
)
def test_one_small_word_typed_for_another(caption, meant):
    assert_reads_as(caption, meant)


@pytest.mark.parametrize(
    ("caption", "meant"),
    [
        ("a tractors idles", "a tractor idles"),
        ("a mules snort and then brays", "a mule snorts and then brays"),
        ("the women sings", "the woman sings"),
        ("gull are squawking", "gulls are squawking"),
        ("a flock of goose honking", "a flock of geese honking"),
        ("a tractors' engine rattles", "a tractor's engine rattles"),
        ("several gulls' squawk", "several gulls squawk"),
        ("brake's squealing", "brakes squealing"),
        ("a goat bleats and scream", "a goat bleats and screams"),
        ("a waiter is humming and cough", "a waiter is humming and coughing"),
    ],
)
def test_agreement_sides_with_the_words_that_agree(caption, meant):
    assert_reads_as(caption, meant)


@pytest.mark.parametrize(
    ("caption", "meant"),
    [
        ("soup comes to the boil", "soup boils"),
        ("a mule was passing gas", "a mule was farting"),
        ("two geese took flight", "two geese flew away"),
        ("a metronome tick locking", "a metronome tick-tocking"),
        ("more than one goose honks", "a goose honks"),
        ("a gull squawks in the back ground", "a gull squawks in the background"),
        ("distant machine gun fire", "distant machine gun fire"),
        ("the old tap is turned off", "the old faucet is turned off"),
        ("a boiler kicks in and hums", "a boiler starts and hums"),
        ("a boy kicks in a door", "a boy kicks in a door"),
        ("a waiter goes on singing", "a waiter continues singing"),
        ("a gull won't stop squawking", "a gull continues squawking"),
        ("a toddler bursts into tears", "a toddler cries"),
        ("a driver leans on the horn", "a driver honks"),
        ("a tractor is ticking over", "a tractor is idling"),
        ("a sailor throws up", "a sailor vomits"),
        ("a boy throws up a ball", "a boy throws up a ball"),
        ("a tram applies its brakes", "a tram is braking"),
        ("a metal on metal screech", "a metal screech"),
        ("a tractor won't start", "a tractor tries to start"),
        ("a wall is built brick by brick", "a wall is built"),
    ],
)
def test_an_idiom_is_read_as_its_plain_words_in_the_same_form(caption, meant):
    assert_reads_as(caption, meant)


@pytest.mark.parametrize("caption", ["Der Regen fallt und donnert", "Un cane abbaia nella notte"])
def test_another_language_is_not_mended_into_english(caption):
    assert "English" in analyse(caption).set_aside


def test_a_mended_event_points_at_the_words_as_written():
    caption = "A gull squawks and a mule passes gas"
    ((start, end),) = analyse(caption).events[1].spans
    assert caption[start:end] == "a mule passes gas"


@pytest.mark.parametrize(
    "connective",
    [
        "followed soon after by",
        "followed almost immediately by",
        "is succeeded by",
        "coupled with",
        "interspersed by",
        "against a backdrop of",
        "culminating in",
        "in reaction to",
        "subsequent to",
    ],
)
def test_a_connective_parts_two_sounds(connective):
    events = analyse(f"A gull squawking {connective} a cough").events
    assert [event.phrase for event in events] == ["a gull squawks", "a cough"]


@pytest.mark.parametrize(
    "aside",
    [
        "halfway through",
        "every now and then",
        "without a pause",
        "once or twice",
        "later on",
        "two seconds later",
        "above it all",
        "last of all",
    ],
)
def test_an_aside_hides_no_clause(aside):
    events = analyse(f"A gull squawks and {aside} a bell rings").events
    assert [event.phrase for event in events] == ["a gull squawks", "a bell rings"]


@pytest.mark.parametrize(
    ("caption", "meant"),
    [
        ("a hum , like a tram passing , and a cough", "a hum , and a cough"),
        ("a boy hoots like an owl in the distance", "a boy hoots in the distance"),
        ("a noise like a gate creaking", "there is a gate creaking"),
        ("hail hits a surface such as slate or tile", "hail hits a surface"),
        ("a gull squawks and it sounds like a baby", "a gull squawks and"),
        ("a soft siren like whistle", "a soft whistle"),
    ],
)
def test_a_simile_adds_no_sound(caption, meant):
    assert_reads_as(caption, meant)


@pytest.mark.parametrize(
    ("caption", "meant"),
    [
        ("thunder and then lighting", "thunder and then lightning"),
        ("a van stops and the breaks hiss", "a van stops and the brakes hiss"),
        ("a duck paddles and quakes", "a duck paddles and quacks"),
        ("a steam is trickling", "a stream is trickling"),
    ],
)
def test_the_topic_tells_a_slip(caption, meant):
    assert_reads_as(caption, meant)


@pytest.mark.parametrize(
    "remark",
    [
        ", creating a sense of urgency",
        ", lending the hall a solemn and peaceful atmosphere",
        ", which marks the hour",
        ", and it sounds pleasant",
        ", which is rather loud and annoying",
    ],
)
def test_a_remark_on_a_sound_is_left_out(remark):
    assert_reads_as(f"A gong rings{remark}", "a gong rings")


def test_a_sound_in_the_place_of_a_remark_stays():
    assert "hum" in words("A gong rings, filling the silence with a hum")


def test_a_source_between_a_subject_and_an_object_is_a_verb():
    assert rewritten(tokenise("A waiter oils a hinge"))[2].word.verb == "oil"


def test_a_name_is_not_mended():
    assert "allen" in words("A mechanic turns an Allen key")


@pytest.mark.parametrize(
    ("caption", "events"),
    [
        ("A goat bleats and so does a lamb", ["a goat bleats", "a lamb bleats"]),
        ("A boy whistles, as does a waitress", ["a boy whistles", "a waitress whistles"]),
        ("A van passes by and so does a tram", ["a van passes by", "a tram passes by"]),
        ("Hens are clucking and so are turkeys", ["hens cluck", "turkeys cluck"]),
        ("A boy coughs and a girl does too", ["a boy coughs", "a girl coughs"]),
        ("A female voice and then a male one", ["a female voice", "a male voice"]),
    ],
)
def test_an_ellipsis_is_written_out(caption, events):
    assert [event.phrase for event in analyse(caption).events] == events


@pytest.mark.parametrize(
    ("caption", "meant"),
    [
        ("a hum is being produced by a fridge", "a hum from a fridge"),
        ("a whistle caused by the wind blowing", "the wind blowing"),
        ("the hall is filled with birdsong", "there is birdsong"),
        ("the kitchen is filled with steam", "the kitchen is filled with steam"),
        ("light to moderate hail and a gong", "moderate hail and a gong"),
        ("a kettle whistles from soft to loud", "a kettle whistles"),
        ("a waiter sings , earning applause", "a waiter sings , then applause"),
        ("a joke made a boy laugh", "a joke while a boy laughing"),
        ("a pilot comes on the intercom", "a pilot speaks over the intercom"),
    ],
)
def test_a_long_way_round_is_shortened(caption, meant):
    assert_reads_as(caption, meant)


@pytest.mark.parametrize(
    ("caption", "meant"),
    [
        ("a worn out fan squeaks", "a worn-out fan squeaks"),
        ("a girl walked up stairs", "a girl walked up stairs"),
        ("a far off gong", "a distant gong"),
        ("a not so loud bang", "a bang"),
        ("a loud but not harsh bang", "a loud bang"),
        ("a never ending hum", "a continuous hum"),
    ],
)
def test_a_modifier_of_several_words_is_one(caption, meant):
    assert_reads_as(caption, meant)


@pytest.mark.parametrize(
    ("caption", "meant"),
    [
        ("waiters chat and laughs", "waiters chat and laugh"),
        ("waiters chat and beeps", "waiters chat and beeps"),
        ("a tractor is at idle", "a tractor is idling"),
        ("a tractor sits in idle", "a tractor idles"),
        ("a tractor revs at idle", "a tractor revs at idle"),
        ("a tractor revs and returns to idle", "a tractor revs and idles"),
        ("a long goat bleat", "a goat bleat"),
        ("a quick waiter cough", "a brief waiter cough"),
        ("a quick pony gallops", "a quick pony gallops"),
        ("a boy lets out a sigh and gasp", "a boy lets out a sigh and lets out a gasp"),
        ("a boy makes a speech and applause", "a boy makes a speech and applause"),
        ("a boy sings and is booed by a crowd", "a boy sings and then a crowd booing"),
        ("a crowd reacts with laughter", "a crowd laughs"),
        ("guests reply by softly laughing", "guests softly laugh"),
        ("a girl says good dog and a gong rings", "a girl speaks and a gong rings"),
        ("a waiter talks though radio", "a waiter talks through radio"),
        ("an infant is drying loudly", "an infant is crying loudly"),
        ("an infant tries to stand", "an infant tries to stand"),
        ("a puppy parks twice", "a puppy barks twice"),
        ("a van parks", "a van parks"),
        ("the hum of a and a gong", "the hum and a gong"),
        ("a jar is shaken a dropped", "a jar is shaken and dropped"),
        ("a tractor sits idle", "a tractor idles"),
        ("the earth is quaking", "the earth is quaking"),
        ("a girl answers with a shout", "a girl shouts"),
        ("a series loud thuds", "a series of loud thuds"),
        ("a flock geese honk", "a flock of geese honk"),
        ("a flock chirps", "a flock chirps"),
        ("a tram horns twice", "a tram honks twice"),
        ("a guard walks through a megaphone", "a guard talks through a megaphone"),
        ("a guard walks through a hall", "a guard walks through a hall"),
        ("a waiter talks and stutters", "a waiter talks and stammers"),
        ("a tractor idles and stutters", "a tractor idles and stutters"),
        ("the chipping of stone", "the chipping of stone"),
        ("the chipping of a finch", "the chirping of a finch"),
        ("a gong along laughter", "a gong with laughter"),
        ("a female , adult sings", "a adult female sings"),
        ("a gong and aniengine idling", "a gong and an engine idling"),
    ],
)
def test_a_loose_phrase_is_read_as_the_plain_one(caption, meant):
    assert_reads_as(caption, meant)


@pytest.mark.parametrize(
    ("caption", "phrase"),
    [
        ("A blender is whirling", "a blender whirs"),
        ("Leaves whirl", "leaves whirl"),
        ("A small bird chips", "a small bird chirps"),
    ],
)
def test_a_slip_is_told_by_its_source(caption, phrase):
    assert [event.phrase for event in analyse(caption).events] == [phrase]


@pytest.mark.parametrize(
    ("pattern", "holds"),
    [
        ("HUMAN HELPER* _ ARTICLE", True),
        ("HUMAN _", False),
        (". a waiter is softly _ a #ring .", True),
        ("_ DETERMINER SOUND+!PLURAL|THING", True),
        ("_ DETERMINER SOUND+PLURAL|THING", False),
        ("_ WORD|FUNCTION* .", True),
    ],
)
def test_a_context_is_matched_outwards_from_its_word(pattern, holds):
    assert stands_in(tokenise("a waiter is softly striking a gong"), 4, pattern) is holds


def test_every_capital_name_in_a_slot_is_defined():
    patterns = [pattern for _, patterns in tables.SLIPS for pattern in patterns]
    slots = " ".join([*patterns, *tables.WORD_CLASSES.values(), *tables.SUITS])
    listed = {*tables.SOURCE_KIND.values(), *tables.PHRASE_ROLE.values(), *tables.ROLE.values()}
    defined = {*FACTS, *tables.WORD_CLASSES, *map(str.upper, listed), "BASE", "S", "ING", "PAST"}
    assert set(re.findall(r"[A-Z][A-Z_]*", slots)) <= defined
    groups = {*tables.VERB_GROUP.values(), *tables.NOUN_GROUP.values()}
    assert set(re.findall(r"#(\w+)", slots)) <= groups


@pytest.mark.parametrize(
    ("caption", "meant"),
    [
        ("a clerk is paying a banjo", "a clerk is playing a banjo"),
        ("a clerk is paying a waiter", "a clerk is paying a waiter"),
        ("a twig brakes underfoot", "a twig breaks underfoot"),
        ("a tram is breaking hard", "a tram is braking hard"),
        ("a stool is drug over tiles", "a stool is dragged over tiles"),
        ("a cupboard hinge creeks", "a cupboard hinge creaks"),
        ("a mule wades in a creek", "a mule wades in a creek"),
        ("a rusty entryway slams", "a rusty door slams"),
        ("a boy whistles in an entryway", "a boy whistles in an entryway"),
        ("two individuals yodel", "two people yodel"),
        ("a winged creature squawks", "a bird squawks"),
        ("a clerk drops some change", "a clerk drops some coins"),
        ("a buzzer sounds as the lights change", "a buzzer sounds as the lights change"),
        ("a gong sounds almost forty two times", "a gong sounds many times"),
        ("a bumble bee drones", "a bumblebee drones"),
    ],
)
def test_a_word_is_read_as_what_its_neighbours_call_for(caption, meant):
    assert_reads_as(caption, meant)


@pytest.mark.parametrize(
    ("caption", "meant"),
    [
        ("a magnificent tractor idles", "a tractor idles"),
        ("a loud and very hideous screech", "a loud screech"),
        ("a nice , loud gong", "a loud gong"),
        ("a torrential gull squawks", "a gull squawks"),
        ("torrential hail falls", "torrential hail falls"),
        ("a hideous noise", "a hideous noise"),
        ("a gull squawks over a magnificent harbor", "a gull squawks over a magnificent harbor"),
        ("the night is lovely and loud owls hoot", "the night is lovely and loud owls hoot"),
        ("a splendid gong and a feeble gong", "a splendid gong and a feeble gong"),
    ],
)
def test_an_adjective_stays_only_where_it_suits_or_is_needed(caption, meant):
    assert_reads_as(caption, meant)


@pytest.mark.parametrize(
    ("caption", "meant"),
    [
        ("a pedal operated lathe squeaks", "a pedal-operated lathe squeaks"),
        ("a mule walks on a straw covered floor", "a mule walks on a straw-covered floor"),
        ("a digitally produced beep", "a beep"),
        ("a pump produced noise", "a pump produced noise"),
        ("a clerk loaded paper", "a clerk loaded paper"),
        ("a faint goose like noise", "a faint goose noise"),
        ("a boy taps a bone like stick", "a boy taps a stick"),
        ("a gate squeals like a nail on a slate", "a gate squeals"),
        ("a thud as if a boy hits a tent with a stick and a cough", "a thud and a cough"),
        ("the noise was like a gate creaking", "there is a gate creaking"),
        ("a mule breaks into a trot", "a mule trots"),
        ("a waiter gives the boy a drink", "a waiter gives the boy a drink"),
        ("a herd of hungry goat are bleating", "a herd of hungry goats are bleating"),
        ("the ferries horn blows", "the ferry horn blows"),
    ],
)
def test_no_half_of_a_phrase_is_left_behind(caption, meant):
    assert_reads_as(caption, meant)


@pytest.mark.parametrize(
    "caption",
    [
        "a waiter is chipping ice",
        "a clerk is taping it down",
        "a dock squeaks",
        "birds coming",
        "a slurry of duvets",
        "a label is peeled off",
        "a jump rope whirs",
    ],
)
def test_a_word_that_may_well_be_meant_is_not_mended(caption):
    assert_reads_as(caption, caption)


@pytest.mark.parametrize(
    ("caption", "meant"),
    [
        ("something thin and plastic flaps", "a plastic object flaps"),
        ("something electronic hums", "an electronic device hums"),
        ("a gong is being strike", "a gong is being struck"),
        ("a waiter stacks tray after tray", "a waiter stacks trays"),
        ("something like a lathe whines", "a lathe whines"),
        ("a boy uses his palms to slap a crate", "a boy slaps a crate"),
        ("a pub is filled with laughter", "there is laughter"),
        ("a noise resembling a lathe whines", "a lathe whines"),
        ("something made of wood creaks", "a wooden object creaks"),
        ("bleating are two goats in a pen", "two goats are bleating in a pen"),
        ("not many owls hoot", "a few owls hoot"),
        ("a chain of clicks", "a series of clicks"),
    ],
)
def test_a_vague_or_figurative_phrase_is_made_plain(caption, meant):
    assert_reads_as(caption, meant)


@pytest.mark.parametrize(
    ("caption", "lacking"),
    [
        ("A boy strips the bark off a branch", "barking"),
        ("A cook whisks the batter", "battering"),
        ("A waiter slices a squash", "squashing"),
        ("A mule trots around a ring", "ringing"),
        ("A row of bottles rattles", "rowing"),
        ("A pram rattles over the cracks", "cracks"),
        ("A tram hums and then leaves", "rustle"),
        ("Hockey fans are booing", "fans"),
        ("A mule brays in a light shower", "runs"),
    ],
)
def test_a_word_of_two_meanings_brings_in_no_sound(caption, lacking):
    events = analyse(caption).events
    assert events
    assert not any(lacking in event.phrase for event in events)


@pytest.mark.parametrize(
    ("caption", "events"),
    [
        (
            "A waiter stacks saucers and drinking glasses",
            ["a waiter stacks saucers and drinking glasses"],
        ),
        ("Masking tape rips", ["masking tape rips"]),
        ("A rubber band snaps", ["a rubber band snaps"]),
        ("They were sanding a canoe", ["someone sands a canoe"]),
        ("They were giggling", ["people giggle"]),
        ("A crowd is buzzing about the result", ["a crowd chatters"]),
        ("A girl is thumbing through a magazine", ["a girl flips through a magazine"]),
        ("A boy roots around in a trunk", ["a boy rummages around in a trunk"]),
        ("A baby cow is lowing", ["a calf moos"]),
        ("A colony of gulls squawks", ["a colony of gulls squawk"]),
        ("Being shaken is a crate", ["a crate is shaken"]),
        ("A waiter gives a jar a good shake", ["a waiter shakes a jar"]),
        ("A girl is doing some sweeping", ["a girl sweeps"]),
        ("A boy takes a saw to a plank", ["a boy saws a plank"]),
        ("A gull squawks, almost similar to a human shout", ["a gull squawks"]),
        ("A speaker crackles", ["a loudspeaker crackles"]),
        ("Binder clips are dropped", ["binder clips are dropped"]),
        ("A kettle whistles with a siren like noise", ["a kettle whistles"]),
        ("A cook whistles", ["a cook whistles"]),
        ("A girl bows a cello", ["a girl plays a cello"]),
        ("A banner waves", ["a banner flaps"]),
        ("A girl is shacking a can", ["a girl shakes a can"]),
        ("A pepper mill rattles", ["a pepper mill rattles"]),
        ("A cicada is crying", ["a cicada chirps"]),
    ],
)
def test_names_and_verbs_are_read_as_they_were_meant(caption, events):
    assert [event.phrase for event in analyse(caption).events] == events


def test_a_hot_dog_is_no_dog():
    (event,) = analyse("Hot dogs sizzle on a grill").events
    assert event.phrase == "hot dogs sizzle on a grill"
