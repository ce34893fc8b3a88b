"""One caption for each kind of construction. The checks hold whatever the wording of an event."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.prompts.analysis import analyse, analyse_split
from workbench.prompts.grammar.reader import find_mentions
from workbench.prompts.grammar.segments import split
from workbench.prompts.rewriting import rewrites, slips
from workbench.prompts.rewriting.rewrites import rewritten
from workbench.prompts.rewriting.tokens import tokenise


def mentions(caption):
    return find_mentions(split(rewritten(tokenise(caption)))[0])


def reading(caption):
    """Each mention as its head noun, verb and object."""
    found = []
    for mention in mentions(caption):
        words = [mention.subject.head.text]
        for predicate in mention.predicates:
            target = predicate.object
            words += [predicate.word.verb, *([target.head.text] if target else [])]
        found.append(" ".join(words))
    return "; ".join(found)


READINGS = {
    # rewritten constructions
    "A gate makes creaking and rattling noises": "gate make noises; gate make noises",
    "A breeze causes the shutters to rattle": "breeze; shutters rattle",
    "Waiters, male and female, are chatting": "waiters chat",
    "A van without a muffler rumbles past": "van rumble",
    "Insects including wasps and hornets are buzzing": "wasps buzz; hornets buzz",
    "A choir bursts into laughter": "choir laugh",
    "A lamb goes baa": "lamb baa",
    "A scooter has trouble starting": "scooter try",
    "Two waiters carry on a conversation": "waiters have conversation",
    "A fan drowns the voices of the waiters": "fan; voices",
    "A boy watches rockets explode": "boy; rockets explode",
    "Sounds like a kettle whistling": "kettle whistle",
    "A hatch is open and shut": "hatch open; hatch shut",
    "A moped is alternating between idling and revving": "moped idle; moped rev",
    "A toddler tries to sing": "toddler sing",
    "A parrot makes a siren like squawk": "parrot make squawk",
    "A ferry signaling with its horn": "ferry blow horn",
    # whose verb it is
    "A wasp buzzes and dripping water": "wasp buzz; water",
    "A tram with people chatting inside rolls away": "people chat; tram roll",
    "A tractor with a siren approaches and passes": "siren; tractor approach; tractor pass",
    "A fair with bells being rung": "fair; bells ring",
    "In the distance a boy and a girl shout": "boy shout; girl shout",
    "A cello and a flute are playing": "cello play; flute play",
    "A campfire burns, crackling": "campfire burn; campfire crackle",
    "A puppy answers by yelping": "puppy yelp",
    "A jogger wearing heavy boots running on a bridge": "jogger wear boots; jogger run",
    "A chef holds a can and crushes it": "chef hold can; chef crush can",
    "A hinge squeaks as a boy turns it": "hinge squeak; boy turn hinge",
    "Hail hitting the bucket is heard": "hail hit bucket",
    "Steam escapes from a boiler running slowly": "steam escape; boiler run",
    "A grinder running and sanding wood": "grinder run; grinder sand wood",
    "Dragging and dropping a crate": "someone drag; someone drop crate",
    "A boy hums, opening and shutting a box": "boy hum; boy open; boy shut box",
    "At a camp for boys and girls, teachers chat": "teachers chat",
    "A boy in a tub full of water sings": "boy sing",
    "Vans pass and others beep": "vans pass; vans beep",
    "A girl says meow": "girl say meow",
    # where the verb is
    "A farmer rakes his yard": "farmer rake yard",
    "A tram started moving": "tram move",
    "A glider flies getting closer": "glider fly; glider get",
    "A heavy thumping starts": "thumping start",
    "A hiker walks on gravel and sand": "hiker walk",
    "Outside a pony slowly trots along": "pony trot",
    # what is, and is not, a further sound
    "A kettle whistles as if a train is coming": "kettle whistle",
    "A clock ticks while many others tick": "clock tick",
    "A bus idles with its door open": "bus idle",
    "A canary sings with different tunes": "canary sing",
    "A puppy yaps at a van driving by": "puppy yap; van drive",
    "A clerk taps a key to pause and play a film": "clerk tap key",
    "While opening a box, paper and plastic rustle": "someone open box; plastic rustle",
    "A moped and other traffic are passing": "moped pass; traffic pass",
    "Two vans back up": "vans back",
    "A printer hums, keys are pressed, and it beeps": "printer hum; keys press; printer beep",
    # slips
    "A lamb fleets and a siren whales": "lamb bleat; siren wail",
    "A tram rings is horn": "tram ring horn",
    "A loud sign from a waiter": "sigh",
    "A womam sneezes": "woman sneeze",
    "A gaggle of ducks quack": "ducks quack",
}


@pytest.mark.parametrize(("caption", "expected"), READINGS.items())
def test_a_construction_is_read_as_it_is_meant(caption, expected):
    assert reading(caption) == expected


@pytest.mark.parametrize(
    "caption", ["Two whales sing", "A boy threw a ball", "The door is open", "A hen pecks at chips"]
)
def test_a_word_that_can_be_a_slip_is_kept_where_it_fits(caption):
    assert [token.word.text for token in tokenise(caption)] == caption.lower().split()


@pytest.mark.parametrize(
    ("caption", "reason"),
    [
        ("A zorbler is rattling in a corner", '"zorbler" is not a word'),
        ("The group tourists chat", "name of one thing"),
        ("A waiter idles", "unlikely thing to say"),
    ],
)
def test_a_doubtful_parse_is_set_aside_and_a_split_overrides_that(caption, reason):
    analysis = analyse(caption)
    assert "could be misread" in analysis.set_aside
    assert reason in analysis.set_aside
    assert analyse_split(caption, [caption]).events


@pytest.mark.parametrize(
    "caption",
    [
        "A waiter talks over a blender",
        "In a tiled hall at a steady pace a fan is running",
        "A wooden floor creaks",
        "A hen clucks and the goat does not bleat",
    ],
)
def test_a_weak_sign_alone_sets_nothing_aside(caption):
    assert analyse(caption).events


TRIGGERS = sorted({*rewrites._REWRITES, *rewrites._SLIPS, *slips.SLIPS})
FILLING = ["a", "the", "to", "and", ",", "dog", "people", "noises", "buzzing", "laughter", "into"]
FILLING += ["between", "trouble", "on", "with", "horn", "speech", "then", "is", "shut", "bark"]


@settings(max_examples=500, derandomize=True)
@given(st.lists(st.sampled_from(TRIGGERS) | st.sampled_from(FILLING), max_size=10).map(" ".join))
def test_rewrites_keep_every_span_inside_the_caption(text):
    for mention in mentions(text):
        assert all(0 <= start < end <= len(text) for start, end in mention.spans)
