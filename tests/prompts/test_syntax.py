"""Which word is the verb, and whose verb it is. The checks hold whatever an event's wording."""

import pytest

from workbench.prompts.grammar.reader import find_mentions
from workbench.prompts.grammar.segments import split
from workbench.prompts.rewriting.rewrites import rewritten
from workbench.prompts.rewriting.tokens import tokenise


def reading(caption):
    """Each mention as its head noun, the head of its owner, its verb and its object."""
    found = []
    for mention in find_mentions(split(rewritten(tokenise(caption)))[0]):
        subject = mention.subject
        words = [noun.head.text for noun in (*subject.partners, subject)]
        words += ["of", subject.owner.head.text] if subject.owner else []
        for predicate in mention.predicates:
            target = predicate.object
            words += [predicate.word.verb, *([target.head.text] if target else [])]
        found.append(" ".join(words))
    return "; ".join(found)


def cases(readings):
    return pytest.mark.parametrize(("caption", "expected"), readings.items())


@cases(
    {
        "A winch whines and then drops": "winch whine; winch drop",
        "A cockerel struts and then crows": "cockerel strut; cockerel crow",
        "A clerk fills a flask and corks it": "clerk fill flask; clerk cork it",
        "A clerk treads on twigs and leaves": "clerk tread",
        "Leeks are rinsed and then cut": "leeks rinse; leeks cut",
        "The hatch bangs": "hatch bang",
        "A van backing up beeps": "van back; van beep",
        "A sign swinging in the wind squeaks": "sign swing; sign squeak",
        "The waiters in a hall all start singing": "waiters sing",
        "A pipe that was not mended is dripping": "pipe; pipe drip",
        "A van that is parked revs": "van park; van rev",
        "A hatch opens, change is counted": "hatch open; change count",
        "Jars are stacked and a few of them fall": "jars stack; jars fall",
        "A clerk climbs stairs which creak": "clerk climb stairs; stairs creak",
        "A tram idling, its fans humming, rings a bell": "tram idle; fans hum; tram ring bell",
        "Pins dropped in a jar clink on the glass": "pins drop; pins clink",
        "A raft going through rough water creaks": "raft go; raft creak",
        "A van honks and splashes mud": "van honk; van splash mud",
        "A hatch opens with a hiss and slaps closed": "hatch open; hiss; hatch slap",
        "A boiler sits there hissing": "boiler sit; boiler hiss",
        "A siren does not vary but a goat bleats": "siren; goat bleat",
        "A music student coughs": "student cough",
        "A clerk is cutting an orange and humming softly": "clerk cut orange; clerk hum",
    }
)
def test_a_word_that_agrees_with_its_subject_is_its_verb(caption, expected):
    assert reading(caption) == expected


@cases(
    {
        "A clerk takes a key out of a tin and shuts it": "clerk take key; clerk shut tin",
        "A clerk puts a jar in a crate and opens it": "clerk put jar; clerk open it",
        "A clerk drags a bench and it groans": "clerk drag bench; bench groan",
        "A clang comes from a pail being struck": "clang come; pail strike",
        "The voices of boys and girls blend": "voices of boys; voices of girls blend",
        "A honk and some rustling of paper": "honk; rustling of paper",
    }
)
def test_a_pronoun_or_an_owner_is_the_noun_that_fits(caption, expected):
    assert reading(caption) == expected


@cases(
    {
        "A clerk makes a noise by slapping on a desk": "clerk make noise; clerk slap",
        "A boy calls a bleating goat by whistling": "boy call; goat; boy whistle",
        "A boy mops a deck while gulls cry, wringing a rag": (
            "boy mop deck; gulls cry; boy wring rag"
        ),
        "Someone hums while frogs croak and they cough": "someone hum; frogs croak; someone cough",
        "A boy lights rockets and they shoot up": "boy light rockets; rockets shoot",
        "A saw cuts a limb and it topples": "saw cut limb; limb topple",
        "A clerk takes the cap off a jug and empties it": "clerk take cap; clerk empty jug",
        "A cook stirs soup with a ladle and taps it": "cook stir soup; cook tap ladle",
        "A harp with a lot of echo rings out": "harp ring",
        "Boys and girls go by": "boys go; girls go",
        "Frogs and a few vans going by": "frogs; vans go",
        "A waiter greets a guest and the girls cheer": "waiter greet guest; girls cheer",
        "A crowd of all ages is singing": "crowd sing",
    }
)
def test_a_deed_goes_to_whatever_could_do_it(caption, expected):
    assert reading(caption) == expected


@cases(
    {
        "A van honks, fires up and leaves": "van honk; van fire; van leave",
        "Clerks sand planks and drill holes": "clerks sand planks; clerks drill holes",
        "A clerk works a lathe": "clerk work lathe",
        "One jet idles and the other flies by": "jet idle; jet fly",
        "A saw starts and goes screaming through a plank": "saw start; saw scream",
        "A clerk treads on stones and dried up twigs": "clerk tread",
        "A clerk sorts beads making clicks and knocks": (
            "clerk sort beads; clerk make clicks; knocks"
        ),
        "A clerk slices bread with the radio on": "clerk slice bread; radio play",
        "A gong rings at a slow and even pace": "gong ring",
    }
)
def test_a_word_of_two_classes_is_read_by_its_neighbours(caption, expected):
    assert reading(caption) == expected


@cases(
    {
        "Ponies neigh, sneeze, and cough": "ponies neigh; ponies sneeze; ponies cough",
        "Waiters shout and splash in a pond": "waiters shout; waiters splash",
        "A clerk talks and then files down a key": "clerk talk; clerk file key",
        "A tram slows and then brakes a few times": "tram slow; tram brake",
        "A waiter laughs and oinks": "waiter laugh; waiter oink",
        "A waiter sings and tap some jars": "waiter sing; waiter tap jars",
        "Parrots are squawking and conversing": "parrots squawk; parrots converse",
        "A hatch sliding and creaking open": "hatch slide; hatch creak",
        "A ferry motors along a canal": "ferry motor",
        "A carpenter hammers and drills": "carpenter hammer; carpenter drill",
        "A lad is heard singing and is heard coughing": "lad sing; lad cough",
        "A van reverses, beeping": "van reverse; van beep",
        "A pump revved and then cut off": "pump rev; pump cut",
        "Waiters talk laugh clap": "waiters talk; waiters laugh; waiters clap",
        "It thunders and then starts raining": "thunder rumble; rain fall",
        "A mixer boiling milk and preparing food": "mixer boil milk; mixer prepare food",
    }
)
def test_a_further_verb_is_not_taken_for_a_noun(caption, expected):
    assert reading(caption) == expected


@cases(
    {
        "Waiters shout, splashing water, a bell rings": "waiters shout; water; bell ring",
        "Music playing, sizzling": "music play; sizzling",
        "Gulls squawk and wind": "gulls squawk; wind",
        "Goats bleating and blowing wind": "goats bleat; wind",
        "A pump is running, hissing and ticking sounds occur": "pump run; hissing; sounds occur",
    }
)
def test_an_item_of_a_list_is_not_taken_for_a_verb(caption, expected):
    assert reading(caption) == expected


@cases(
    {
        "A waiter then coughs": "waiter cough",
        "A jar is opened and the lid is then dropped": "jar open; lid drop",
        "Two owls, hoot": "owls hoot",
        "A tram idling rings its bell": "tram idle; tram ring bell",
        "A guard sleeping is snoring": "guard sleep; guard snore",
        "Ducks sitting on a wall quack": "ducks sit; ducks quack",
        "A device, possibly a printer, is running": "device run",
        "A finch, as well as a frog, is calling": "finch call; frog",
        "A waiter, walking on gravel, whistles": "waiter; waiter walk; waiter whistle",
        "A hall for fans that are spinning": "hall; fans spin",
        "The owls outside hoot": "owls hoot",
        "A nurse holding a baby sings": "nurse hold baby; nurse sing",
        "A clerk sweeping the floor coughs": "clerk sweep floor; clerk cough",
        "A toddler playing with a toy giggles": "toddler play; toddler giggle",
        "A fan that rattles is spinning": "fan; fan rattle; fan spin",
        "A lad taps a pan with a stick making a noise": "lad tap pan; lad make noise",
        "A loose part moving": "part move",
        "Soap bubbles slowly rise": "bubbles rise",
        "A mass of waiters talking": "waiters talk",
        "Puppy high pitched barking": "puppy bark",
        "A tram is rolling along ringing its bell": "tram roll; tram ring bell",
        "Waiters at a circus or wedding talk": "waiters talk",
    }
)
def test_a_subject_finds_its_verb_across_other_words(caption, expected):
    assert reading(caption) == expected


@cases(
    {
        "In a corner of the workshop tools are rattling": "tools rattle",
        "Under a steep bank frogs croak": "frogs croak",
        "Outside of a house owls hoot": "owls hoot",
        "In a hall or cafe waiters talk": "waiters talk",
        "A fan running faint speech": "fan run; speech",
        "Steam hissing distant goats bleating": "steam hiss; goats bleat",
        "As the wind howls thunder rumbles": "wind howl; thunder rumble",
        "Jazz playing oil sizzles": "jazz play; oil sizzle",
    }
)
def test_clauses_part_where_punctuation_is_missing(caption, expected):
    assert reading(caption) == expected


@cases(
    {
        "A lad and a girl sing and laugh": "lad sing; lad laugh; girl sing; girl laugh",
        "A lad and a girl sing and walk": "lad sing; girl sing; people walk",
        "A waiter and a wolf are howling": "waiter howl; wolf howl",
        "Boys girls and teachers shouting": "boys shout; girls shout; teachers shout",
        "A chef sings with cups and plates rattling": "chef sing; cups plates rattle",
        "A waiter speaks, then a girl": "waiter speak; girl speak",
        "A waiter and then a girl talking": "waiter talk; girl talk",
        "A waiter speaks before a lad and a girl laugh": "waiter speak; lad laugh; girl laugh",
        "After idling, a van leaves": "van idle; van leave",
        "Finches and dogs barking": "finches; dogs bark",
        "A van passes a cart and a bus honks": "van pass; bus honk",
        "While talking, a chef stirs a pot": "chef talk; chef stir pot",
        "Chirping loudly, birds fly around": "birds chirp; birds fly",
        "The sound of vans and buses passing": "vans pass; buses pass",
    }
)
def test_a_verb_is_shared_by_those_it_is_said_of(caption, expected):
    assert reading(caption) == expected


@cases(
    {
        "Humming and rattling of a tractor": "humming of tractor; rattling of tractor",
        "Humming and bleating of goats": "humming; bleating of goats",
        "Humming and revving of a motor speeding off": "humming of motor; revving of motor",
        "Gunshots and shattering of a jar": "gunshots; shattering of jar",
        "A thud, a trickle of water": "thud; trickle of water",
    }
)
def test_a_source_is_shared_only_by_sounds_that_it_makes(caption, expected):
    assert reading(caption) == expected


@cases(
    {
        "A girl sings and a boy coughs as she laughs": "girl sing; boy cough; girl laugh",
        "A lad shouts at a puppy while he barks": "lad shout; puppy bark",
        "A lad sings, a girl shouts and they laugh": "lad sing; girl shout; people laugh",
        "Girls chat and one sneezes": "girls chat; girl sneeze",
        "A nurse sings to a baby and it laughs": "nurse sing; baby laugh",
        "A tram with two wagons passing blows its horn": "wagons pass; tram blow horn",
        "Vans pass, some honking": "vans pass; vans honk",
        "A finch sings and another answers": "finch sing; finch answer",
        "Boots step on snow as it creaks": "boots step; snow creak",
        "A lad runs with keys jingling and then coughs": "lad run; keys jingle; lad cough",
        "A puppy barks as another one whimpers": "puppy bark; puppy whimper",
        "A van idles as waiters chat and then skids": "van idle; waiters chat; van skid",
        "A van idles with its horn blaring and then drives off": "van idle; horn blare; van drive",
    }
)
def test_a_missing_subject_is_the_one_that_fits(caption, expected):
    assert reading(caption) == expected


@cases(
    {
        "A wheezing, mechanical sound": "sound",
        "A scraping, grating noise": "noise",
        "A hissing and clicking sound": "hissing; sound",
        "A metal and glass door slams": "door slam",
    }
)
def test_modifiers_in_a_list_share_their_noun(caption, expected):
    assert reading(caption) == expected


@cases(
    {
        "Owls hoot and a van with a loud engine passes": "owls hoot; van pass",
        "A van with a broken muffler passing": "van pass",
        "A lad with a stick hitting a fence": "lad hit fence",
        "A puppy with a hoarse voice barking": "puppy bark",
        "Waiters with girls are singing": "waiters sing; girls sing",
        "A fair with bells being rung": "fair; bells ring",
    }
)
def test_a_verb_passes_over_what_its_subject_carries(caption, expected):
    assert reading(caption) == expected


@cases(
    {
        "A lad switches on and runs a drill": "lad switch drill; lad run it",
        "A lad opens and looks through a drawer": "lad open drawer; lad look",
        "Pigs and ducks oink and quack": "pigs oink; ducks quack",
        "The voices of boys and girls singing": "boys sing; girls sing",
        "Scraping and bleating of goats": "scraping; bleating of goats",
        "Goats bleating and scraping": "goats bleat; scraping",
    }
)
def test_each_item_of_a_list_takes_only_what_is_its_own(caption, expected):
    assert reading(caption) == expected


@cases(
    {
        "A lad sings while running water": "lad sing; lad run water",
        "Girls stand around giggling": "girls stand; girls giggle",
        "A van came speeding down a lane": "van speed",
        "A tram stops, opens its doors and leaves": "tram stop; tram open doors; tram leave",
        "Vans driving on a road splash water": "vans drive; vans splash water",
        "The rain falls hard owls hoot": "rain fall; owls hoot",
        "Ferry running wind blowing": "ferry run; wind blow",
        "A nurse heard the phone ringing": "phone ring",
        "A lad sings over plates being washed": "lad sing; plates wash",
        "A lad yells a long greeting": "lad yell greeting",
        "A lad is putting away a jar": "lad put jar",
    }
)
def test_a_verb_is_found_where_a_noun_could_stand(caption, expected):
    assert reading(caption) == expected


@cases(
    {
        "A tram bell rings as it rolls along": "bell ring; tram roll",
        "A pony trots and he neighs": "pony trot; pony neigh",
        "The hum of a tram which honks": "hum of tram; tram honk",
        "Water runs into a toilet and it flushes": "water run; toilet flush",
    }
)
def test_a_pronoun_may_stand_for_a_noun_inside_a_phrase(caption, expected):
    assert reading(caption) == expected


@cases(
    {
        "A lad sings into a microphone waves crashing": "lad sing; waves crash",
        "A toy that plays music is wound up": "toy; toy play music; toy wind",
        "A thud followed by a hiss and then by girls laughing": "thud; hiss; girls laugh",
        "Pupils open and close lockers": "pupils open; pupils close lockers",
        "Coins fall, clinking on a tray": "coins fall; coins clink",
    }
)
def test_a_clause_ends_where_the_next_one_begins(caption, expected):
    assert reading(caption) == expected


@cases(
    {
        "A lad shakes keys and they jingle": "lad shake keys; keys jingle",
        "A cat meows, a gate opens and it purrs": "cat meow; gate open; cat purr",
        "A boy hums while she sings": "boy hum; woman sing",
        "A van sound driving on a lane": "van drive",
        "The horn of a van sounds": "horn of van sound",
        "Guests clap for a girl giving a speech": "guests clap; girl give speech",
    }
)
def test_a_verb_goes_to_the_noun_that_can_do_it(caption, expected):
    assert reading(caption) == expected


@cases(
    {
        "Waves hitting a boat make splashing sounds": "waves hit boat; waves make sounds",
        "Men and women talk and laugh": "men talk; women talk; people laugh",
    }
)
def test_the_main_verb_belongs_to_the_main_subject(caption, expected):
    assert reading(caption) == expected


@cases(
    {
        "Laughter bacon sizzling": "laughter; bacon sizzle",
        "A loud thud people shouting": "thud; people shout",
        "Female voice kettle whistling": "voice; kettle whistle",
        "Girls singing and laughing music playing": "girls sing; girls laugh; music play",
        "A fan running ticking noise": "fan run; noise",
        "A tractor revving a horn honking": "tractor rev; horn honk",
        "Wind howls and blows hard and soft music plays": "wind howl; wind blow; music play",
        "A girl sobbing faint music": "girl sob; music",
    }
)
def test_a_clause_that_runs_on_keeps_its_own_subject(caption, expected):
    assert reading(caption) == expected


@cases(
    {
        "A goat bleats and she laughs": "goat bleat; woman laugh",
        "Waiters sing and he coughs": "waiters sing; man cough",
        "A goat bleats and she sneezes": "goat bleat; goat sneeze",
        "A waiter and a goat bleating": "waiter; goat bleat",
        "A mother and baby goat bleating": "goat bleat; goat bleat",
        "A siren wailing and clattering": "siren wail; clattering",
        "A gong ringing and rattling": "gong ring; gong rattle",
        "Water trickles and pops": "water trickle; water pop",
        "Water gurgling and dripping from a pipe": "water gurgle; water drip",
        "A boy sings and another softly laughs": "boy sing; boy laugh",
        "A boy begins sings": "boy sing",
        "A tractor idles making a clatter": "tractor idle; tractor make clatter",
        "A fan makes a ticking and buzzing noise": "fan make noise; fan make noises",
        "A boy humming soft music": "boy hum music",
        "The sound of hail falling and of thunder": "hail fall; thunder",
        "A gate shuts and scuffing footsteps": "gate shut; footsteps",
        "A tractor idling with warning beeps": "tractor idle; beeps",
        "Goats bleating and barking": "goats bleat; barking",
        "Finches tweeting and cawing": "finches tweet; finches caw",
        "Bacon sizzling and clattering": "bacon sizzle; clattering",
        "A clerk talking and snoring": "clerk talk; snoring",
    }
)
def test_a_further_verb_goes_to_whoever_could_do_it(caption, expected):
    assert reading(caption) == expected


@cases(
    {
        "Leaves blown by the wind scrape along a wall": "leaves blow; leaves scrape",
        "A waiter trying to open a jar grunts": "waiter try; waiter grunt",
        "Hail hitting the roof of a van gets louder": "hail hit roof; hail get",
        "Roofers working on a roof hammer nails": "roofers work; roofers hammer nails",
        "A girl humming opens the gate": "girl hum; girl open gate",
        "A pot with soup boiling in it rattles": "soup boil; pot rattle",
        "A boy who is carrying boxes walks up the stairs": "boy carry boxes; boy walk",
        "A hum that is reminiscent of a fan": "hum",
        "Girls cheering on a boat ride": "girls cheer",
    }
)
def test_the_main_verb_is_found_beyond_what_describes_its_subject(caption, expected):
    assert reading(caption) == expected


@cases(
    {
        "A waiter opens a bag of snack chips": "waiter open bag",
        "A girl rides in a pony drawn cart": "girl ride",
        "A banjo player plays a tune": "player play tune",
        "A copper or tin pan rattles": "pan rattle",
        "A girl slides open a window": "girl slide window",
        "A clerk shifts around boxes": "clerk shift",
        "A clerk pushes around furniture": "clerk push furniture",
        "In a shed or barn, a drill runs": "drill run",
    }
)
def test_a_noun_phrase_is_not_cut_into_a_clause(caption, expected):
    assert reading(caption) == expected


@cases(
    {
        "The wind moans and sighs": "wind moan; wind sigh",
        "A kiosk beeps and spits out a ticket": "kiosk beep; kiosk spit ticket",
        "Finches chirp as they communicate": "finches chirp; finches communicate",
        "As they fall, coins clink": "coins fall; coins clink",
        "Nails are dropped on a tray, bouncing": "nails drop; nails bounce",
        "Stacking crates and throwing them": "someone stack crates; someone throw them",
        "Pour the milk into a jug": "someone pour milk",
        "More than ten owls are hooting": "owls hoot",
    }
)
def test_a_person_is_supplied_only_where_no_subject_is_named(caption, expected):
    assert reading(caption) == expected


@cases(
    {
        "A lad stands under a clock as it chimes": "lad stand; clock chime",
        "Inside a tram, waiters chat as it rumbles": "waiters chat; tram rumble",
        "A pump starts, but after a short run it stalls": "pump start; run; pump stall",
        "Milk bubbles as it is poured": "milk bubble; milk pour",
        "Hail falls with a hiss before hitting a tent": "hail fall; hiss; hail hit tent",
        "A clerk feeds cards into a printer which then prints": "clerk feed cards; printer print",
        "The whine of a saw is cutting a plank": "saw cut plank",
        "A drink with bubbles is poured": "bubbles; drink pour",
        "A waiter keeps a motor running": "waiter; motor run",
        "A pup yaps as a bigger one howls": "pup yap; pup howl",
        "Men on a quay wall hammer nails": "men hammer nails",
        "Jars thrown into a skip shatter loudly": "jars throw; jars shatter",
    }
)
def test_a_verb_goes_to_a_noun_that_is_known_to_do_it(caption, expected):
    assert reading(caption) == expected


@cases(
    {
        "Pages of a diary or magazine are turned": "pages turn",
        "Phone or radio static": "static",
        "Rattling past is a tractor": "tractor rattle",
        "A waiter turns over and shakes a tin": "waiter turn tin; waiter shake it",
        "Sleet and hail hit a tent": "sleet hit tent; hail hit tent",
        "The hissing of steam and water": "hissing of water",
        "A key ring jingles": "key ring jingle",
        "A neon light starts buzzing": "neon light buzz",
        "Waiters take turns yodeling": "waiters yodel",
        "A gong as loud as a cannon rings": "gong ring",
        "A player scores": "player score",
    }
)
def test_guesses_inversions_and_names_keep_their_sense(caption, expected):
    assert reading(caption) == expected


@cases(
    {
        "As trams pass waiters are shouting": "trams pass; waiters shout",
        "While the pump runs crates are dropped": "pump run; crates drop",
        "Water trickle into a pail": "water trickle",
        "Behind the hum is a harp": "hum; harp",
        "Carts rolling in the street heavy vans passing": "carts roll; vans pass",
    }
)
def test_clauses_part_where_no_comma_says_so(caption, expected):
    assert reading(caption) == expected


@cases(
    {
        "A van revs, tires squeal, and accelerates": "van rev; tires squeal; van accelerate",
        "A waiter drops a lid that spins": "waiter drop lid; lid spin",
        "A waiter stacks cups and one falls": "waiter stack cups; cup fall",
        "Vans pass, one honking its horn": "vans pass; van honk horn",
        "While eating some corn, a goat bleats": "goat eat corn; goat bleat",
        "A waiter, after coughing, sings": "waiter; waiter cough; waiter sing",
        "A bell rings over a boy and a girl singing": "bell ring; boy sing; girl sing",
        "A bird, a gull, squawks": "bird squawk",
        "A tram is fast approaching": "tram approach",
        "A waiter knocks down boxes": "waiter knock boxes",
        "A hiss follows knocking": "hiss follow; knocking",
        "Bus and tram bells and go": "bells; bells; bells go",
        "The turning of pages": "turning of pages",
        "Bus and tram bells ring": "bells ring; bells ring",
    }
)
def test_a_verb_finds_the_subject_that_agrees_and_fits(caption, expected):
    assert reading(caption) == expected


@cases(
    {
        "A waiter runs a blender, making a whine": "waiter run blender; blender make whine",
        "A tram skids with force, creating a screech": "tram skid; tram create screech",
        "A van stops on a road, which makes a squeal": "van stop; van make squeal",
        "A bang that is making a boom": "bang; bang make boom",
        "A tram rolls on, displacing mud": "tram roll; tram displace mud",
        "A waiter is stacking and moving tin cups": "waiter stack; waiter move cups",
        "A tram, with bells ringing and doors hissing, pulls up": (
            "tram; bells ring; doors hiss; tram pull"
        ),
        "A waiter sharpens an axe, a heavy tool, and sings": "waiter sharpen axe; waiter sing",
        "The calls and songs of finches": "calls of finches; songs of finches",
        "The hands on a clock tick": "hands of clock tick",
        "A bar of soap squeaks": "bar of soap squeak",
        "A goat bleats with a low voice": "goat bleat",
        "A waiter plays a tune with a drum": "waiter play tune",
        "A hall has waiters and girls singing": "hall have; waiters sing; girls sing",
        "A chirp with a high pitch is repeating": "chirp repeat",
        "A goat bleats through the roar of trams": "goat bleat; roar of trams",
        "Boots approach the gate": "boots approach",
        "A waiter pries open crates": "waiter pry crates",
        "A waiter waits for a tram to pass and then speaks": "waiter wait; tram pass; waiter speak",
        "Short horn blasts": "blasts",
        "Someone spoons sugar": "someone spoon sugar",
        "A tram passes through a field of bleating goats": "tram pass; goats",
        "A finch's wings flap as it lands": "wings flap; finch land",
        "A boiler hisses and gurgles": "boiler hiss; boiler gurgle",
        "People board a tram": "people board tram",
        "A waiter works the lever": "waiter work lever",
        "Pans are stacked and scraped clean": "pans stack; pans scrape",
        "A goat bleats and drinks from a pail": "goat bleat; goat drink",
        "A hum hides soft voices": "hum hide; voices",
    }
)
def test_a_result_an_aside_or_a_part_goes_with_what_it_is_said_of(caption, expected):
    assert reading(caption) == expected
