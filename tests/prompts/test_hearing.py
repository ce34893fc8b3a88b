"""Every sound that a caption says is heard gets an event, and nothing else does."""

import pytest

from workbench.prompts.analysis import analyse

pytestmark = pytest.mark.usefixtures("undoubted")


def _check(caption: str, words: str) -> None:
    """`words` has one word for each event, which that event's phrase must hold."""
    phrases = [event.phrase for event in analyse(caption).events]
    wanted = words.split()
    assert len(phrases) == len(wanted), phrases
    assert all(word in phrase for word, phrase in zip(wanted, phrases, strict=True)), phrases


@pytest.mark.parametrize(
    ("caption", "words"),
    [
        ("A finch sings against the traffic", "finch traffic"),
        ("A waiter talks over electronic beeps", "waiter beeps"),
        ("Two girls chat near a dripping faucet", "girls drips"),
        ("A goat bleats at a passing tractor", "goat tractor"),
        ("A gong rings against a backdrop of street noise", "gong street"),
        ("A gate opens to the sound of rain", "gate rain"),
        ("A ball bounces to the cheers of a crowd", "ball cheers"),
        ("A pilot speaks through static", "pilot static"),
        ("A tram is overtaken by a scooter", "tram scooter"),
        ("A goat bleats on a windy morning", "goat wind"),
        ("A hose is on and a hen clucks", "hose hen"),
    ],
)
def test_a_sound_in_a_phrase_is_an_event(caption: str, words: str) -> None:
    _check(caption, words)


def test_a_phrase_that_becomes_an_event_leaves_its_clause() -> None:
    found = analyse("A finch sings against the traffic in the background")
    assert [event.phrase for event in found.events] == [
        "a finch sings",
        "traffic in the background",
    ]
    (first,), (second,) = (event.spans for event in found.events)
    assert first[1] <= second[0]


@pytest.mark.parametrize(
    ("caption", "words"),
    [
        ("A raven calls in a harsh croak", "raven"),
        ("A flag flaps in the wind", "flag"),
        ("Twigs rattle on a windy morning", "twigs"),
        ("A van idles in heavy traffic", "van"),
        ("A boy walks on a creaking deck", "boy"),
        ("A boy whistles like a siren", "boy"),
        ("A buzzer sound beeps twice", "buzzer"),
    ],
)
def test_a_word_that_describes_the_same_sound_adds_no_event(caption: str, words: str) -> None:
    _check(caption, words)


@pytest.mark.parametrize(
    ("caption", "words"),
    [
        ("A hammering action and a hen clucks", "hammering hen"),
        ("A hen clucks, then a shrill frequency resonates", "hen tone"),
        ("A sobbing toddler is carried as a hen clucks", "sobs hen"),
        ("A clerk types while listening to the radio", "clerk radio"),
        ("A girl talks, interrupted by a waiter", "girl waiter"),
        ("A pilot on the intercom and a hen clucks", "pilot hen"),
        ("The sounds of a farm and a girl talks", "farm girl"),
        ("A waiter speaks, a goat growling a banging noise", "waiter goat banging"),
    ],
)
def test_a_sound_is_saved_from_a_clause_that_names_none(caption: str, words: str) -> None:
    _check(caption, words)


@pytest.mark.parametrize(
    ("caption", "words"),
    [
        ("A waiter sneezes and takes a sip", "sneezes sips"),
        ("A tram idles and releases steam", "idles steam"),
        ("A hen clucks and a girl repeats a phrase", "hen speaks"),
        ("A hen clucks while a farmer is interviewed", "hen speaks"),
        ("A barn has bleating goats", "bleat"),
        ("Two waiters are deep in conversation", "talk"),
        ("A hum fades into music", "hum music"),
        ("A hen clucks while a clerk looks through folders", "hen rummages"),
        ("A toddler wails and a nurse tries to calm her", "toddler speaks"),
        ("A tram blows its horn as it passes", "horn passes"),
    ],
)
def test_a_roundabout_deed_stands_for_its_sound(caption: str, words: str) -> None:
    _check(caption, words)


@pytest.mark.parametrize(
    ("caption", "words"),
    [
        ("A lathe hums while a clerk performs a task", "lathe"),
        ("A choir sings as the guests leave the hall", "choir"),
        ("A hen clucks and the camera is carried", "hen"),
        ("A tram passes after a storm", "tram"),
        ("A clerk rips tape so that she can open a crate", "rips"),
        ("A timer beeps which indicates the water has boiled", "timer"),
    ],
)
def test_what_nobody_hears_is_no_event(caption: str, words: str) -> None:
    _check(caption, words)


@pytest.mark.parametrize(
    ("caption", "words"),
    [("A tourist is waiting for a tram", "tram"), ("It is a rainy afternoon", "rain")],
)
def test_with_no_clause_the_clearest_word_is_the_event(caption: str, words: str) -> None:
    _check(caption, words)


@pytest.mark.parametrize(
    ("caption", "words"),
    [
        ("A goat bleats and a waiter mimics it", "goat imitates"),
        ("A hen clucks as a boy tries to imitate her", "hen imitates"),
        ("A waiter talks while riding a scooter", "talks rides"),
        ("A chef talks while stirring", "talks stirs"),
        ("A girl sings while making a sandwich", "sings prepares"),
        ("A waiter gets into a van as a gong rings", "climbs gong"),
        ("A farmer uses a grinder and then knocks on a barrel", "grinder knocks"),
        ("Something beeps as something else churns", "beeps churns"),
        ("A gong, then flipping through a book", "gong flips"),
        ("Girls chat on a tram as it slows down", "girls tram"),
        ("Bottles clink in a van as it drives along", "bottles van"),
        ("A waiter shouts over a waterfall", "waiter waterfall"),
        ("A waiter talks behind escaping steam", "waiter steam"),
        ("Two girls chat beside a working generator", "girls generator"),
        ("A goat bleats with a freeway in the distance", "goat traffic"),
        ("A waiter snores with a movie in the background", "waiter movie"),
        ("A nurse sings and rocks a crying baby", "sings cries"),
        ("A gong rings as an object is used to scrape a pan", "gong scrapes"),
        ("A goat bleats and a farmer comes to open the gate", "goat opens"),
        ("A waiter talks with a basketball in the background", "waiter basketball"),
        ("A girl sings with coins", "girl coins"),
        ("A gong followed by a puff", "gong puffing"),
        ("A gong followed by a piano solo", "gong piano"),
        ("A goat bleats with some handling", "goat handling"),
        ("A giggling girl walks on gravel", "giggles walks"),
        ("A farmer walks through a creaky gate", "walks creaks"),
        ("A goat bleats while someone does chores in the background", "goat moves"),
        ("A waiter shouts and is then shot", "shouts gunshot"),
        ("A nurse calms a crying baby", "nurse cries"),
        ("Finches communicate through chirping", "chirp"),
        ("A cheering crowd claps", "cheers claps"),
        ("A girl talks as a spoon is used for stirring", "girl stirs"),
        ("A waiter talks about soup and a gong rings", "waiter gong"),
        ("A waiter talks about soup and laughs", "talks laughs"),
        ("A waiter talks about soup and types", "talks types"),
        ("An eerie pitch rises as a goat bleats", "tone goat"),
    ],
)
def test_a_sound_that_is_named_indirectly_gets_an_event(caption: str, words: str) -> None:
    _check(caption, words)


@pytest.mark.parametrize(
    ("caption", "words"),
    [
        ("A waiter laughs and shakes his head", "laughs"),
        ("A crowd cheers as a player scores a goal", "cheers"),
        ("A goat bleats as the cave echoes", "goat"),
        ("A barn is pelted with hail", "hail"),
        ("Waves slap a pier and a yacht", "waves"),
        ("Steam hisses in short bursts and then a long burst", "steam"),
        ("Gulls squawk as they fly overhead", "squawk"),
        ("A gong rings while a waiter takes his time", "gong"),
        ("A ball hits a van and it rolls away", "ball"),
        ("A waiter talks about a goat bleating", "waiter"),
        ("A girl sings a song about goats and tractors", "girl"),
        ("A farmer tells the goat to stop bleating", "farmer"),
        ("A gong rings as fog rolls in", "gong"),
        ("A hen clucks as the sun sets", "hen"),
        ("A goat bleats with bursts of silence", "goat"),
    ],
)
def test_gestures_and_scenery_are_no_events(caption: str, words: str) -> None:
    _check(caption, words)


def test_a_participle_with_its_own_event_is_in_no_other() -> None:
    events = analyse("A giggling girl walks and then opens a gate").events
    assert ["giggl" in event.phrase for event in events] == [True, False, False]


@pytest.mark.parametrize(
    ("caption", "words"),
    [
        ("A puppy whines and is scolded by a farmer", "puppy farmer"),
        ("A toddler wails and is shushed", "toddler shushes"),
        ("A goat bleats and a waiter mocks it", "bleats imitates"),
        ("Hens cluck with a farmer in the background", "hens farmer"),
        ("A captain gives commands as gulls squawk", "speaks gulls"),
        ("Steam pressure hisses and a gong rings", "steam gong"),
        ("Wind howling and pouring rain", "wind rain"),
        ("A twang followed by a gong", "twang gong"),
        ("A waiter talks with fireworks noises", "waiter fireworks"),
        ("A waiter talks through hiccups", "waiter hiccups"),
        ("A girl hums to the music", "girl music"),
        ("A farmer talks near wasps", "farmer wasps"),
        ("A waiter talks over plates", "waiter plates"),
        ("Thunderstorm sounds with drizzle", "thunder drizzle"),
        ("A toddler cries and a nurse tries to calm him down", "toddler nurse"),
        ("A phone rings and is answered by a clerk", "phone clerk"),
        ("A waiter laughs along with the guests", "waiter guests"),
        ("A ticking echo and a pump runs", "ticking pump"),
        ("A frog croaks by a brook", "frog brook"),
        ("An explosion in the rain", "explosion rain"),
        ("Two grunting piglets scratch on a board", "grunt scratch"),
    ],
)
def test_a_sound_that_is_not_the_clauses_own_gets_an_event(caption: str, words: str) -> None:
    _check(caption, words)


@pytest.mark.parametrize(
    ("caption", "words"),
    [
        ("Kittens play and meow", "meow"),
        ("A clerk talks and the fan is off", "clerk"),
        ("A kettle whistles and there is some sharpness", "kettle"),
        ("Singing with a girl in the background", "singing"),
        ("Finches sing over water", "finches"),
        ("Sputtering followed by smooth running", "sputtering"),
        ("A van has its alarm going off", "alarm"),
        ("Chimes are ringing in the distance to a melody", "chimes"),
        ("A lamb bleats while grazing", "bleats"),
        ("A pump runs followed by an abrupt cut off", "pump"),
        ("A waiter talks and his voice breaks up", "waiter"),
        ("A waiter talks and the phone cuts out", "waiter"),
        ("An infant wails and sounds upset", "wails"),
    ],
)
def test_what_only_describes_another_sound_is_no_event(caption: str, words: str) -> None:
    _check(caption, words)


def test_only_the_noun_after_with_is_company() -> None:
    (event,) = analyse("A mayor with a deep voice addresses a crowd").events
    assert "with a crowd" not in event.phrase


@pytest.mark.parametrize(
    ("caption", "words"),
    [
        ("Guests chat and a porter carries luggage", "guests"),
        ("A clerk sighs while reading", "sighs"),
        ("Tailors hum a tune as they work", "hum"),
        ("A finch hops off, trills and moves away", "trills"),
        ("A fountain gurgles while fish swim", "fountain"),
        ("A hen clucks and a gutter collects leaves", "hen"),
        ("A pump drones and a piston arm moves", "pump"),
        ("A pilot talks while riding in a glider", "talks"),
        ("A gong is struck with a gap between each hit", "gong"),
        ("A hen clucks with long noises", "hen"),
        ("A gong rings in a cellar with water in it", "gong"),
        ("A gong followed by signalling and climbing", "gong"),
    ],
)
def test_what_is_not_known_to_be_heard_is_no_event_beside_what_is(caption: str, words: str) -> None:
    _check(caption, words)


@pytest.mark.parametrize(
    ("caption", "words"),
    [
        ("A hen clucks while a farmer works", "hen works"),
        ("A tailor talks and works on a sewing machine", "talks works"),
        ("A clerk talks while adjusting a radio", "talks adjusts"),
        ("A hen clucks and a farmer tries to start a tractor", "hen starts"),
        ("A gong followed by a loud noise", "gong noise"),
        ("A waiter carries luggage", "carries"),
    ],
)
def test_a_general_deed_is_an_event_where_it_must_be_the_sound(caption: str, words: str) -> None:
    _check(caption, words)


@pytest.mark.parametrize(
    ("caption", "words"),
    [
        ("A lathe masks the voices of workers", "lathe voices"),
        ("A gust rattles the wind chimes", "gust chimes"),
        ("A skylight reveals the pouring rain", "rain"),
        ("A tourist stands beside a busy highway", "traffic"),
        ("A farmer leads a chant", "chant"),
        ("The wind carries the sound of bells", "wind bells"),
    ],
)
def test_a_sound_that_is_only_an_object_is_an_event(caption: str, words: str) -> None:
    _check(caption, words)


@pytest.mark.parametrize(
    ("caption", "words"),
    [
        ("A joiner works with a sander", "sander"),
        ("A pump chugs, with its mechanisms varying in speed", "pump"),
        ("A gale howls and swirls in circles", "gale"),
        ("A tram pulls away as the brake pedal is released", "tram"),
        ("A clerk taps a jug that is full of water", "taps"),
        ("A tourist is travelling in a tram", "tram"),
    ],
)
def test_a_part_or_a_means_is_no_event_of_its_own(caption: str, words: str) -> None:
    _check(caption, words)


@pytest.mark.parametrize(
    ("caption", "words"),
    [
        ("A waiter laughs with a girl", "waiter girl"),
        ("A deep voice speaks while walking", "voice walks"),
        ("A tractor revs and blows up", "revs explodes"),
        ("Nose blowing and a gong", "nose gong"),
        ("A gunshot followed by quick running", "gunshot runs"),
        ("A railway crossing goes off and a tram passes", "crossing tram"),
        ("A clerk talks followed by air pressure", "clerk air"),
        ("A clerk vocalizes in a thick accent and laughs", "speaks laughs"),
        ("A hen clucks while two guests are engaged in a discussion", "hen talk"),
        ("A hen clucks while a tourist looks for a map in a suitcase", "hen rummages"),
        ("A hen clucks while a barista makes coffee", "hen coffee"),
        ("A ferry leaves the harbor and sounds its horn", "departs horn"),
        ("A tourist sits on a squeaky bench while a hen clucks", "squeaks hen"),
        ("A shed is pelted by hail", "hail"),
        ("A storm brings thunder and drizzle", "thunder drizzle"),
    ],
)
def test_a_roundabout_deed_is_its_plain_sound(caption: str, words: str) -> None:
    _check(caption, words)


@pytest.mark.parametrize(
    ("caption", "words"),
    [
        ("A tourist deals cards while guests chat", "cards guests"),
        ("A porter unlatches a trunk and a hen clucks", "trunk hen"),
        ("A drill whines and a patient groans", "drill patient"),
        ("A tram rolls along and a hen clucks", "rolls hen"),
    ],
)
def test_an_everyday_deed_keeps_its_source_and_verb(caption: str, words: str) -> None:
    _check(caption, words)


@pytest.mark.parametrize(
    ("caption", "words"),
    [
        ("A girl rattles spoons to make music", "spoons"),
        ("A gong rings as a clerk is out with colleagues", "gong"),
        ("A gong rings and lips close", "gong"),
        ("A gong rings while a clerk uses a ruler", "gong"),
        ("A gong rings while a tourist goes through a museum", "gong"),
        ("Pebbles clink in a tin, and some rolling", "pebbles"),
    ],
)
def test_what_only_leads_to_a_sound_or_stands_by_is_no_event(caption: str, words: str) -> None:
    _check(caption, words)


@pytest.mark.parametrize(
    ("caption", "words"),
    [
        ("A hen clucks and a hole drips", "hen dripping"),
        ("A tuner picks up some interference", "interference"),
    ],
)
def test_a_source_whose_name_is_no_sound_gives_way_to_its_sound(caption: str, words: str) -> None:
    _check(caption, words)


@pytest.mark.parametrize(
    ("caption", "words"),
    [
        ("A hen clucks while a clerk inspects some jars", "hen handles"),
        ("A hen clucks while a clerk wrangles a chain", "hen handles"),
        ("A hen clucks while a clerk admires a vase", "hen"),
        ("A hen clucks while a clerk looks through a pile of coins", "hen rummages"),
        ("A hen clucks while an orchestra warms up", "hen tunes"),
        ("A hen clucks while a plant runs a compressor", "hen compressor"),
        ("A hen clucks while a girl watches a tv show", "hen television"),
        ("A hen clucks while a foot dips into a creek", "hen splashes"),
        ("A hen clucks while a boy lets the air out of a tire", "hen released"),
        ("An oven beeps and then heats a pie", "beeps runs"),
        ("A lathe hums and releases a cloud of steam", "lathe steam"),
        ("Two clerks chat while working on a tractor", "chat work"),
        ("A gong rings, with a vocalist in the distance", "gong sings"),
        ("A gong rings and there is some leaking", "gong leaking"),
        ("A hen clucks while there is a hollow noise", "hen hollow"),
    ],
)
def test_what_plainly_makes_a_sound_is_an_event(caption: str, words: str) -> None:
    _check(caption, words)


@pytest.mark.parametrize(
    ("caption", "phrase"),
    [
        ("Three notes are played on a harp", "a harp plays"),
        ("A boy uses his fingers to tap a jar", "a boy taps a jar"),
        ("A courier accelerates a scooter", "a scooter accelerates"),
        ("A blender suddenly stops", "a blender runs"),
    ],
)
def test_an_event_is_named_by_what_is_heard_of_it(caption: str, phrase: str) -> None:
    assert [event.phrase for event in analyse(caption).events] == [phrase]


@pytest.mark.parametrize(
    ("caption", "words"),
    [
        ("A clerk talks underneath a blanket of static", "clerk static"),
        ("A clerk talks on top of loud machinery", "clerk machinery"),
        ("A girl hums over an instrumental track", "girl music"),
        ("A hen clucks near a construction site", "hen construction"),
        ("A gate squeaks in the rain", "gate rain"),
        ("A gate squeaks in the wind", "gate"),
        ("A hen clucks with a radio in the background", "hen plays"),
        ("A gale howls, causing crashing waves", "gale waves"),
        ("A hen clucks while a clerk takes nails out of a tin", "hen nails"),
        ("A hen clucks while a pebble skips across a pond", "hen splashes"),
        ("The playing of a harp and a cough", "harp cough"),
        ("The sole of a boot squeaks", "boot"),
    ],
)
def test_a_sound_beside_or_behind_another_is_kept(caption: str, words: str) -> None:
    _check(caption, words)


@pytest.mark.parametrize(
    ("caption", "words"),
    [
        ("A hen clucks as a creaky valve is shut off", "hen creaks"),
        ("A hatch opens, then starting up a tractor", "hatch someone"),
        ("A hen clucks while a basin empties", "hen drains"),
        ("A hen clucks while a clerk reaches into a sack", "hen rummages"),
        ("A hen clucks while the gate is open", "hen"),
        ("A hen clucks as the guests move closer", "hen"),
        ("Notes are written on a slate", "writes"),
    ],
)
def test_a_thing_is_an_event_only_by_what_is_heard_of_it(caption: str, words: str) -> None:
    _check(caption, words)


@pytest.mark.parametrize(
    ("caption", "words"),
    [
        ("A hen clucks with keys in the background", "hen keys"),
        ("A hen clucks with a pianist in the distance", "hen plays"),
        ("A hen clucks and a carnival can be heard", "hen carnival"),
        ("A clerk stirs with a spoon in the background", "stirs"),
        ("A lathe shrieks while it is used", "shrieks"),
    ],
)
def test_what_is_placed_in_the_background_is_heard(caption: str, words: str) -> None:
    _check(caption, words)


@pytest.mark.parametrize(
    ("caption", "words"),
    [
        ("A hen clucks while a clerk refurbishes a ladle", "hen ladle"),
        ("A hen clucks while a ladle is refurbished", "hen ladle"),
        ("A hen clucks while a lorry inches forward", "hen moves"),
        ("A hen clucks while a clerk admires a ladle", "hen"),
    ],
)
def test_an_unlisted_verb_is_heard_as_handling_or_motion(caption: str, words: str) -> None:
    _check(caption, words)


@pytest.mark.parametrize(
    ("caption", "words"),
    [
        ("A shout pierces the rumble of a tram", "shout tram"),
        ("A goat bleats in the midst of a rainstorm", "goat rainstorm"),
        ("A porter jogs through a crowd", "porter crowd"),
        ("A tram is approaching its stop and honking", "approaches honks"),
        ("A hen clucks while someone leaves a hose on", "hen hose"),
        ("A lathe whirs as someone works", "lathe"),
        ("A drone builds into a shriek", "drone shriek"),
        ("A hen clucks while a market bustles", "hen market"),
        ("A clerk takes two gulps of milk and then sneezes", "gulps sneezes"),
        ("A hen clucks while a clerk is stirring and whistling", "hen stirs whistles"),
    ],
)
def test_a_sound_behind_a_roundabout_phrase_is_found(caption: str, words: str) -> None:
    _check(caption, words)


@pytest.mark.parametrize(
    ("caption", "phrase"),
    [
        ("A porter rolls up a canvas awning", "a porter rolls up a canvas awning"),
        ("A girl screws on a metal cap", "a girl screws on a metal cap"),
        ("A waiter burnishes a kettle", "a waiter burnishes a kettle"),
        ("A stamp is banged on a desk", "a stamp is banged on a desk"),
        ("A boy sloshes through a ditch", "a boy sloshes through a ditch"),
        ("A band saw is used to cut a plank", "a band saw cuts a plank"),
        ("A hatch folds open", "a hatch opens"),
        ("Soft squishing steps", "soft squishing footsteps"),
    ],
)
def test_a_deed_keeps_its_own_verb_and_thing(caption: str, phrase: str) -> None:
    assert [event.phrase for event in analyse(caption).events] == [phrase]


@pytest.mark.parametrize(
    ("caption", "words"),
    [
        ("A planer hums as planks go through", "planer"),
        ("A factory drones and a goat bleats", "machinery goat"),
        ("A gong fades and only the frogs remain", "gong frogs"),
        ("A distant motorway and a gong", "traffic gong"),
        ("A foyer is filled with giggles", "giggles"),
        ("A gong rings and the crickets get louder and louder", "gong crickets"),
        ("A hen clucks while a boy tugs on a chain", "hen tugs"),
        ("A girl walks toward an idling tractor", "girl tractor"),
        ("A goat bleats beside a motorway", "goat traffic"),
        ("A harp plays over a brook", "harp brook"),
        ("A boy coughs and takes the cork out of a flask", "coughs cork"),
    ],
)
def test_only_what_sounds_is_kept(caption: str, words: str) -> None:
    _check(caption, words)


@pytest.mark.parametrize(
    ("caption", "words"),
    [
        ("Giggles are heard through a low hum", "giggl hum"),
        ("Something revolves with a shrill squeak", "squeak"),
        ("Bleating can be heard over a distant tractor", "bleating tractor"),
        ("A waiter knocks over the whir of a blender", "knocks blender"),
        ("A waiter coughs in a droning hall", "coughs droning"),
        ("A gong dies away into static", "gong static"),
        ("A tourist goes along a muddy trail as a goat bleats", "walks goat"),
        ("A waiter goes out the door as a goat bleats", "door goat"),
        ("A gong and then a recorded message", "gong announcement"),
        ("A waiter coughs while he takes a shower", "coughs shower"),
    ],
)
def test_a_sound_in_a_phrase_or_under_another_name_is_kept(caption: str, words: str) -> None:
    _check(caption, words)
