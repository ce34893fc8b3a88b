"""What counts as an event, and what its denial must name."""

import pytest

from workbench.prompts.analysis import analyse


def events(caption):
    return "; ".join(event.phrase for event in analyse(caption).events)


DENIALS = {
    # every sound of a compound event
    "A saw cuts a plank and then idles": "no saw cutting a plank or idling",
    "Spoons clink, clatter and bang": "no spoons clinking, clattering, or banging",
    "A van swerves and drives off": "no van swerving or driving off",
    "A hatch opens and closes": "no hatch opening or closing",
    "A pump starts and runs for a while": "no pump starting or running",
    # a verb with what it needs
    "A pump is switched on and off": "no pump being switched on and off",
    "A boy is shaking around a tin box": "no boy shaking a tin box around",
    "Something comes to a squealing stop": "nothing squealing",
    "A winch motor increases in speed": "no winch motor speeding up",
    "A girl makes a goat sound": "no girl making goat noises",
}


@pytest.mark.parametrize(("caption", "denial"), DENIALS.items())
def test_a_denial_names_the_whole_event(caption, denial):
    (forms,) = analyse(caption).forms
    assert forms.absent.no == denial


EVENTS = {
    # unlike sounds of one source
    "A boy talks and makes a goat sound": "a boy talks; a boy makes a goat sound",
    "A timer ticks and sounds an alarm": "a timer ticks; a timer sounds an alarm",
    "An old engine runs and whistles": "an old engine runs; an old engine whistles",
    "A monkey chatters, then grunts": "a monkey chatters; a monkey grunts",
    # sounds inside a phrase
    "Humming grows louder over rushing air": "humming; air rushes",
    "A baby coos with a boy and a girl talking": "a baby coos; a boy talks; a girl talks",
    "A hen clucks beside a brook": "a hen clucks; the sound of a brook",
    "A girl sings next to a busy highway": "a girl sings; traffic",
    "A coach shouts to a noisy crowd": "a coach shouts; the sound of a noisy crowd",
    "The bell of a tram rings as it passes": "the bell of a tram rings; a tram passes",
    "The guests are very noisy as a bus passes": "guests talk; a bus passes",
    # no further sound
    "A cart rattles and hits a bump": "a cart rattles and hits a bump",
    "Thunder booms during a thunderstorm": "thunder booms",
    "A plank is being sawed with a hand saw": "a plank is sawed with a hand saw",
    "A gong rings with all kinds of sounds": "a gong rings",
    "A wasp buzzes and then flies away": "a wasp buzzes and flies away",
    "A waiter walks with his boots tapping": "a waiter walks",
    "Guests chat and a bell interrupts their conversation": "guests chat; a bell",
    # verbs and whose they are
    "A rifle clicks and fires": "a rifle clicks; a rifle fires",
    "One owl hoots while others screech": "an owl hoots; owls screech",
    "A van slows as a boy talks and accelerates": "a van slows down and accelerates; a boy talks",
    "Guests talking and then laugh": "guests talk; guests laugh",
    # articles, and slips that are words
    "A unidentified thud": "an unidentified thud",
    "A dark growls at night": "a dog growls at night",
    "A scooter revs and the idles": "a scooter revs and idles",
    "A gate creeks": "a gate creaks",
    "A facet drips slowly": "a faucet drips slowly",
}


@pytest.mark.parametrize(("caption", "expected"), EVENTS.items())
def test_events(caption, expected):
    assert events(caption) == expected
