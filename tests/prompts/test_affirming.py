import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.prompts.affirming import QUIET_SCENE, affirm
from workbench.prompts.analysis import analyse
from workbench.prompts.rules import write_family
from workbench.prompts.typerule import classify

TYPED = {
    "piano music, no drums": ("piano music", "drums"),
    "No drums, piano music": ("Piano music", "drums"),
    "slow jazz no vocals": ("slow jazz", "vocals"),
    "a street without sirens": ("a street", "sirens"),
    "jazz without drums, bass or vocals": ("jazz", "drums, bass, vocals"),
    "drum-free ambient music": ("ambient music", "drum"),
    "Rain with no thunder, in a forest": ("Rain, in a forest", "thunder"),
    "A waiter speaks but the goat doesn’t bleat.": ("A waiter speaks", "the goat bleating"),
    "Don't include any speech. Waves at night.": ("Waves at night", "speech"),
    "Rain and wind are absent as geese honk": ("Geese honk", "rain, wind"),
    "The street is quiet, with no sirens": ("The street is quiet", "sirens"),
    "Static and the sound of geese are missing": (QUIET_SCENE, "static, geese"),
    "There are no tram bells": (QUIET_SCENE, "tram bells"),
}


@pytest.mark.parametrize(("text", "expected"), TYPED.items())
def test_a_typed_prompt_loses_what_it_denies(text, expected):
    found = affirm(text)
    assert (found.text, found.negative_prompt) == expected


@pytest.mark.parametrize(
    "text",
    [
        "",
        "A muted trumpet",
        "A fan whirs without pause.",
        "calm piano, not too loud",
        "A silent room",
    ],
)
def test_a_text_that_denies_nothing_is_unchanged(text):
    assert affirm(text) == (text, ())


def test_every_frame_of_the_default_writer_is_undone():
    keys = ("goat", "applause", "drawer")
    analysis = analyse("A goat bleats, loud applause, and a drawer is opened")
    for prompt in write_family(analysis, range(40)):
        if prompt.kind == "negation":
            found = affirm(prompt.text)
            for key, state in zip(keys, prompt.truth, strict=True):
                assert (key in found.negative_prompt) == (state == "absent"), prompt.text
                assert (key in found.text.lower()) == (state != "absent"), prompt.text
            assert classify(found.text) is classify(found.negative_prompt) is None, prompt.text


WORDS = ["no", "not", "without", "is absent", "rain", "a dog barks", ",", "and", "or", "but", "."]


@given(st.text() | st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join))
def test_any_text_leaves_something_to_ask_for(text):
    found = affirm(text)
    assert found.text == text or found.text.strip()
    assert all(phrase.strip() for phrase in found.denied)
