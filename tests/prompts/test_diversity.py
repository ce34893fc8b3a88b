import pytest

from workbench.prompts.diversity import Diversity


def figures(diversity):
    return (
        diversity.index,
        diversity.distinct_bigrams,
        diversity.frames,
        diversity.commonest_frame_share,
    )


def test_figures_are_undefined_until_there_is_a_prompt():
    diversity = Diversity()
    diversity.add("A goat bleats", [])
    assert figures(diversity) == (None, None, None, None)


def test_a_worked_example():
    diversity = Diversity()
    diversity.add("A goat bleats", ["No goat bleats", "No goat bleats", "Bleating is absent"])
    diversity.add("Bells ring", ["No bells are ringing."])
    # Bigrams: no goat, goat bleats, bleating is, is absent, no bells, bells are, are ringing.
    # Frames: "no" three times, "absent" once.
    assert figures(diversity) == (pytest.approx((2 / 3 + 1) / 2), 7, 2, 0.75)


def test_counts_beyond_the_limit_are_close_estimates():
    diversity = Diversity(limit=1000)
    for number in range(10_000):
        diversity.add("A goat", ["no goat", f"goat w{number}x"])
    assert diversity.distinct_bigrams == pytest.approx(10_001, rel=0.15)
    assert diversity.frames == pytest.approx(10_001, rel=0.15)
    assert diversity.commonest_frame_share == 0.5


def test_a_frame_is_what_is_left_without_the_captions_words_in_any_inflection():
    diversity = Diversity()
    wordings = ["A goat bleats, but no waiter is coughing", "Waiters cough but no goats bleat"]
    diversity.add("A goat bleats while a waiter coughs", wordings)
    assert diversity.frames == 1
