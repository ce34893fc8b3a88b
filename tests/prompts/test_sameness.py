"""Mentions that are one sound are one event, and those that a caption sets apart are two."""

import pytest

from workbench.prompts.analysis import analyse

pytestmark = pytest.mark.usefixtures("undoubted")

ONE = {
    "a description of its own sound": [
        "A buzzer rings with a rasping sound",
        "A dentist uses a drill with a buzzing sound",
        "A goose calls with a rattling noise",
        "A waiter folds napkins, creating a thumping sound",
        "A waiter sips broth, making bubbling sounds",
        "A tram stops with a screech",
        "A brook flows with a gentle murmur",
        "Guests are chatting, a steady murmur of voices",
        "A nun sings and her voice is high",
        "A waiter walks with the squeaking of footsteps",
        "A gong, followed by a long vibration",
        "A harp plays and the melody echoes",
        "A wolf snarls with a deep voice",
        "A winch runs with shrieking sounds",
        "A van honks as it goes past",
        "A smoke alarm beeps and then accelerates",
        "A waiter walks in boots and the thuds echo",
        "A gardener mows a verge and the engine roars",
        "Harp music is heard as someone plays",
    ],
    "a bare sound and its likely maker": [
        "Rocks tumble down a hillside, crashing and thudding",
        "A cork is pulled from a bottle with a loud pop",
        "A golfer swings a club with a whoosh",
        "A wolf howls with a long mournful cry",
        "A smoke detector goes off with piercing beeps",
        "A blacksmith strikes an anvil, making a loud ringing sound",
    ],
    "a sound and the deed that explains it": [
        "Dull tocks as a plank is struck",
        "Ringing tones as a girder is hit",
        "A clerk seals a crate with loud ripping noises",
        "Twangy noises come from a wire that is hit",
        "A mason cuts tiles with a machine that whines",
        "A mower runs as a gardener cuts a verge",
        "A crate slides past and the rumbling noise grows",
        "Angry voices as a group of people yell",
        "Twittering from a hedge where wrens sing",
        "Air roars as the wind swirls",
    ],
    "a source under a wider name": [
        "A tractor revs and the vehicle speeds off",
        "A cello is played and the instrument echoes",
        "Wasps buzz as the insects fly about",
        "A choir sings and the voices echo",
    ],
    "the manner of a sound": [
        "A stag calls with a deep nasal groan",
        "A kiln burns with a steady roar",
        "With a dull thud, a hatch shuts",
        "A gong is struck and the tone fades",
        "Onions sizzle and spit",
        "Digital beeps and blips come from a printer",
        "Sloshing as a flask is shaken",
        "A gale howls and whistles",
        "Wrens sing and their songs echo",
        "A plop as a pebble is thrown into a pond",
        "An anvil rings as it is knocked on a post",
        "Loud clangs sound as a girder is hit",
    ],
    "a deed and its means": [
        "A waiter flattens tins by stomping on them",
        "A clerk seals crates with a glue gun",
        "A mason splits a brick with sharp taps of a mallet",
        "Beads rattle as a tin is shaken",
        "Loud thumps are made with a mallet",
        "A waiter knocks on a hatch and then bangs on it",
    ],
    "a whole that is named beside its sound": [
        "People, both men and women, cheer",
        "The engine of a van purrs as it is driven uphill",
        "A hatch slides, thumps, and then it slides again",
    ],
    "a part, a tool or a load": [
        "A tram passes by with its wheels grinding on the rails",
        "An electric razor buzzes while a man shaves his beard",
        "A knife hits the board as someone chops onions",
        "A dishwasher is running and water sloshes inside",
        "A child jumps on a trampoline and the springs squeak",
        "A bus comes to a halt with a squeal of brakes",
    ],
    "a machine and its workings": [
        "A pump runs with a steady hum",
        "A winch motor is running and whirring is present",
        "A tractor engine starts, followed by revving",
        "A steady drone as a ferry passes",
        "A compressor rattles as it idles",
        "A tram engine runs, idles and then revs",
    ],
    "a deed and its effect": [
        "A waiter walks through slush, squishing",
        "A sleeper snores with a whistling sound",
        "A plank is rubbed with a squeak",
        "Steam escapes with a hiss",
        "A clerk types while the keys click",
        "A waiter pulls a rope and a bell rings",
        "A waiter writes and makes a scratching noise",
    ],
    "a whole and its part": [
        "A biplane flies over with its propeller spinning",
        "A gate opens as its hinges squeak",
        "Onions are frying and the oil pops",
        "A dryer runs while something tumbles",
        "An ambulance with its siren on",
        "A radio plays with static",
        "A valve is turned and water gushes",
        "A waltz tune with chimes",
    ],
    "the same water": [
        "A toilet is flushed and water swirls noisily",
        "Rain falls and water splashes on a ledge",
        "Water splashes while a girl rinses her brush",
    ],
    "near names": [
        "Droning and vibrations",
        "Hissing and spraying",
        "Guests cheer and shout",
        "A sleeper snores and wheezes",
        "A lamb bleats and screams",
        "Toddlers play and shout",
    ],
    "two names for one source": [
        "An engine roars as a van speeds off",
        "A goat bleats and another goat bleats",
        "A lorry beeps as it reverses",
        "A tram horn, then a tram honks",
        "A girl shakes a jar and shakes beans from the jar",
        "A gong rings and then a waiter rings the gong",
    ],
    "the states of one engine": [
        "A tractor idles and then revs",
        "A tractor idles, followed by a brief engine rev",
    ],
    "a vague deed": [
        "A toddler plays with something as a spring squeaks",
        "A waiter runs water and rinses a jug",
        "A clerk opens a book and turns the pages",
        "A girl wades, kicking the water",
        "A stool creaks as a toddler plays with it",
        "A gardener digs, with the spade clanging",
    ],
    "a vague passive": [
        "Gurgling as a jug is emptied",
        "An awning is pelted by rain",
        "Water sloshes while something moves in the water",
    ],
    "a source with no sound of its own": [
        "Scribbling with a marker",
        "Swans fly overhead, honking",
        "A finch comes closer, chirping",
    ],
    "a sure effect in a plain list": [
        "A girl swims and there is splashing",
        "A bag is opened and the plastic rustles",
        "A bowl is tapped and it rings",
        "A ball bounces as toddlers play basketball",
        "A van brakes and the brakes squeal",
    ],
    "music and what it is made of": [
        "Slow dance music plays, with the beat repeating",
        "Small bells with different tones",
        "A gong plays while a tune plays",
    ],
    "a motion and its sound": [
        "Tins clang, and some rolling",
        "Beads rattle as a tin shakes",
        "Hitting stones while shoveling",
        "A girl walks through straw and kicks through leaves",
        "A waiter moves a chain around and clanks the links",
        "A hedge is cut as the machine moves",
    ],
    "two sides of one sound": [
        "Two spoons clang and ding",
        "Two waiters argue and shout",
        "A kitten purrs and breathes",
        "A jet roars and hisses",
        "A van screeches as the brakes are hit",
        "A fountain sprays, with the water bubbling",
    ],
    "a sound that rings on": [
        "A girder is hit, then vibrations",
        "A musket is fired, followed by a boom",
    ],
    "a voice that is a thing's": [
        "A hatch swings with a long groan",
        "A kitten purrs with a low rumble",
        "A few trams roll past, each creating a murmur",
    ],
    "one crowd under two names": [
        "Vans and other vehicles pass by",
        "A crowd chats and many voices overlap",
        "Guests chat with voices echoing",
        "Waiters shout, and their voices",
    ],
    "a carrier and what it carries": [
        "A television is on and a reporter talks",
        "A banjo is played to a slow melody",
        "Dance music plays with heavy bass and percussion",
    ],
    "one task with two verbs": [
        "A waiter scrubs and washes a tray",
        "Trays are banged and scraped together",
        "A hatch is slid open and closed",
    ],
    "what a deed disturbs": [
        "A girl tosses a pebble into a pond and there is a splash",
        "A girl unwraps a toffee and the wrapper crinkles",
        "A stool is pushed and the seat creaks",
        "A candle burns and the wick crackles",
        "A waiter pours a drink and the liquid glugs",
        "A van drives over gravel and its tires crunch",
    ],
    "a sound that points back": [
        "A waiter shouts a long speech",
        "A tractor, then the same noise",
    ],
}
TWO = [
    "A boy splashes while the waves roll in",
    "Waiters talk over a murmur",
    "Crows caw and the birds chirp",
    "Insects chirp, wasps buzz, and the insects chirp again",
    "Tapping on a pipe as a van drives past",
    "Footsteps along with the rustle of a curtain",
    "Rain falls and a gutter drips",
    "A hose runs and a drain gurgles",
    "A brook flows with a few drips",
    "A clerk opens a locker and takes out plates",
    "A hose sprays as bottles rattle",
    "A clock alarm rings and cogs turn",
    "A tarp flaps and its poles creak",
    "A kettle is set down and the lid is removed",
    "A trowel scrapes over a steady hiss",
    "Soft cooing is interrupted by a harsh chirp",
    "A waiter crushes a tin and throws it away",
    "A clerk sets a tray on a shelf and flips a switch",
    "Rain falls with a few low booms",
    "A hatch opens and then slams shut",
    "A hunter loads a gun and shoots",
    "A stove fire crackles while a waiter puts logs on it",
    "A nun hums while folding sheets",
    "A waiter starts a van and drives off",
    "A toilet is flushed and then the tank refills",
    "A faucet runs while a girl rinses her brush",
    "A kettle boils and then clicks off",
    "A stove fire crackles and a log falls to the floor",
    "A tram arrives and its doors slide open",
    "A pony walks and its harness jingles",
    "A terrier barks and digs in the sand",
    "A dryer runs while buttons hit the drum",
    "A tram passes with the roar of the wind",
    "A waiter walks around and moves crates",
    "A clerk folds a letter and then staples it",
    "A clerk types and clicks a mouse",
    "A pump runs with a hum in the distance",
    "A pump runs with a few clicks",
    "A pump runs, then a clank",
    "A motor runs and a glider flies by",
    "Leaves rustle, some clanking",
    "A hatch is opened while several thuds occur",
    "Rain falls and a brook flows",
    "Rain falls and there is a clap of thunder",
    "A toilet flushes and a faucet runs",
    "Pans clank as onions fry",
    "A saw runs and then a plank falls",
    "A waiter talks while other toddlers play",
    "A waiter talks with distant murmuring",
    "Clicking and rustling",
    "A puppy barks and growls",
    "A hatch is shut with a low electric hum",
    "An ambulance speeds away with its siren on",
    "A motor hums while a tram passes",
    "A pump runs while something rattles",
    "A winch motor runs and its belt flaps",
    "Large gulls squawk while small gulls chirp",
    "A waiter talks, with people in the background",
    "A distant hum with nearby bees buzzing",
    "A napkin is torn and then scribbled on",
    "A waiter empties a bag, then moves plates",
    "A faucet runs while cups are placed",
    "Footsteps and rustling",
    "A copier runs and beeps",
    "A clerk sorts pens and moves a chair",
    "A waiter eats and drinks",
    "Doves coo and fly around",
    "A waiter walks as the floorboards creak",
    "Rain falls and water runs off a ledge",
    "A latch rattles and a gate opens",
    "A crate is dragged and then hammered",
    "A waiter fills a jug, then gulps it",
    "A pump runs while another pump runs",
    "A bird calls out while other birds chirp",
    "Guests cheer and scream",
    "A radiator hums while a waiter moves boxes",
    "Music plays, then a banjo is strummed",
    "Harp music with drums",
    "A jar is opened and poured into a pan",
    "Vans drive past as a large motor starts",
    "A tin is tapped and shaken",
    "A hatch is unlocked and then opened",
    "A hatch creaks and then slams",
    "A waiter sniffs and blows his nose",
    "A waiter jingles a chain while opening a drawer",
    "A waiter hammers a peg and uses a drill",
    "A piglet oinks and squeals",
    "A basin drains, then a faucet runs",
    "A fire crackles while twigs are snapped",
    "A van idles and its wipers move",
    "A pump runs with spurts of tapping",
    "A glider flies by while an engine idles",
    "A small van passes while a large van idles",
    "Machinery rattles while a lathe whines",
    "An announcement plays over voices chatting",
    "Waiters shout over a crowd",
    "Chanting, with finches chirping",
    "A hen clucks while other hens cluck in the distance",
]


@pytest.mark.parametrize("caption", [caption for kind in ONE.values() for caption in kind])
def test_one_sound_is_one_event(caption):
    assert len(analyse(caption).events) == 1


@pytest.mark.parametrize("caption", TWO)
def test_sounds_that_are_set_apart_are_two_events(caption):
    assert len(analyse(caption).events) == 2


@pytest.mark.parametrize(
    ("caption", "sounds"),
    [
        ("Droning and vibrations", ["droning", "vibrations"]),
        ("Rasping and scraping noises", ["rasping", "scraping"]),
        ("A pump runs with a steady hum", ["running", "humming"]),
        ("Guests cheer and shout", ["cheering", "shouting"]),
    ],
)
def test_a_joined_event_is_denied_whole(caption, sounds):
    (forms,) = analyse(caption).forms
    assert [sound for sound in sounds if sound not in forms.absent.no] == []


@pytest.mark.parametrize(
    "caption",
    [
        "Birds call while doves coo",
        "Kitchen noises with pans clanking",
        "Voices are heard and a waiter shouts",
        "A horn blows and then a lorry honks",
    ],
)
def test_a_loose_name_is_denied_as_other_sounds(caption):
    assert analyse(caption).forms[0].absent_otherwise


def test_a_voice_that_goes_on_without_its_source_is_no_new_event():
    events = analyse("A waiter talks, a gong rings, and then talking").events
    assert [event.phrase for event in events] == ["a waiter talks", "a gong rings"]


def test_deeds_that_are_split_each_name_their_thing():
    events = analyse("A waiter rips a napkin, then crumples it").events
    assert [event.phrase for event in events] == [
        "a waiter rips a napkin",
        "a waiter crumples a napkin",
    ]


def test_a_folded_mention_keeps_its_span():
    caption = "Steam escapes with a hiss"
    (event,) = analyse(caption).events
    assert event.spans[0][0] == 0 and event.spans[-1][1] == len(caption)


@pytest.mark.parametrize(
    "caption",
    [
        "Engines roar as lorries go by",
        "An aircraft engine whines as an airplane lands",
        "A van skids and tires screech",
        "A horn honks and a van beeps",
        "A clerk sews and a sewing machine runs",
        "An electric motor runs along with drilling",
        "Guests respond by cheering",
        "An audience reacts and applauds",
        "Guests make noise and applause",
        "A bleat and a lamb crying",
        "A pony makes noise with faint clip-clops",
        "A waiter shrieks with laughter",
        "A waiter talking and stammering",
        "A toddler makes noises and babbling",
        "Gulls fly and wings flap",
        "A mule clip-clops as it walks",
        "A boy walks into water and the water splashes",
        "A toilet flushes and water gurgles nearby",
        "Firewood is chopped with thuds and bangs",
        "Gunshots and loud bangs",
        "A balloon pops with a bang",
        "Bells ring to a tune",
    ],
)
def test_a_sound_that_is_named_twice_is_one_event(caption):
    assert len(analyse(caption).events) == 1


@pytest.mark.parametrize(
    "caption",
    [
        "A vehicle engine idles while a vehicle goes past",
        "A young male speaks and an adult male speaks",
        "A waiter responds and laughs",
        "Something hisses and then explodes",
        "Onions sizzle and are stirred",
        "A waiter drills a plank and then saws it",
        "A clock ticks and an alarm goes off",
        "Wind blows, followed by a loud burst",
        "A grinding noise while wasps buzz",
        "Milk flows while a spoon hits",
        "A mouse clicking and typing",
        "A horn and three beeps",
    ],
)
def test_a_neighbour_with_a_sound_of_its_own_is_a_second_event(caption):
    assert len(analyse(caption).events) == 2


@pytest.mark.parametrize(
    "caption",
    [
        "A cat meows, and then some kittens meow",
        "Engines hum while traffic passes",
        "A tram stops and brakes squeal",
        "A vehicle horn, followed by a tram horn",
        "A rumble, then a lorry approaches",
        "Clattering, a hen clucks, and pans clank",
        "Birds sing and an owl hoots",
        "Birds tweet while a raven caws",
        "Gulls squawk and then one loud gull chirps",
        "Instruments play, then a snare drum is hit",
        "The hum of traffic as a van passes",
        "A pump runs while another pump whines",
    ],
)
def test_a_denial_spares_the_narrower_sound_that_stays(caption):
    assert analyse(caption).forms[0].absent_otherwise


def test_a_start_keeps_the_running_that_follows():
    (forms,) = analyse("A pump starts and runs").forms
    assert forms.absent.no == "no pump starting or running"


def test_a_door_that_shuts_later_is_denied_both_ways():
    forms = analyse("A gate opens, a hen clucks, and the gate shuts").forms
    assert forms[0].absent.no == "no gate opening or shutting"
