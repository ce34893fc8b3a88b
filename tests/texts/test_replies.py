import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.texts.replies import LETTERS, named_option, question

OPTIONS = [
    "A dog barks",
    "A dog barks, but no bell rings",
    "No dog barks",
    "Too ambiguous",
    "None of the above",
]
quick = settings(derandomize=True, max_examples=150, deadline=None)
phrases = st.lists(
    st.sampled_from(["a dog", "barks", "no", "rain", "falls"]), min_size=2, max_size=5
)
option_lists = st.lists(phrases.map(" ".join), min_size=2, max_size=8, unique=True)


@pytest.mark.parametrize(
    ("reply", "letter"),
    [
        ("B", "B"),
        (" (c) ", "C"),
        ("A.", "A"),
        ("**D**", "D"),
        ("Answer: E", "E"),
        ("The answer is (B).", "B"),
        ("The correct option is C", "C"),
        ("The best answer is: option B.", "B"),
        ("I would choose A because something barks.", "A"),
        ("(B) A dog barks, but no bell rings", "B"),
        ("(B) A dog barks, but no bell rings. That is what I hear.", "B"),
        ("B A dog barks, but no bell rings", "B"),
        ("C) The clip is quiet.", "C"),
        ("no dog barks.", "C"),
        ("A dog barks", "A"),
        ('The description that fits the sound best is: "No dog barks".', "C"),
        ("None of the above", "E"),
        ("<think>(A) or (B)?</think> <answer>C</answer>", "C"),
    ],
)
def test_a_reply_that_names_one_option(reply, letter):
    assert named_option(reply, OPTIONS) == OPTIONS[LETTERS.index(letter)]


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "...",
        "A man is talking",
        "A cat, I think.",
        "I cannot hear any audio.",
        "I",
        "(F)",
        "A or B",
        "(A) or (B)",
        "A, B",
        "A. B. C.",
        "Not A",
        "It is not (B).",
        "(A) is wrong",
        "(A) does not fit.",
        "(A) isn't right",
        "(A) cannot be the answer",
        "(A) No dog barks",
        "(A) A dog barks, but no bell rings",
        "A dog barks or No dog barks",
        "I doubt that a dog barks",
        "e.g. a dog",
        "<think>B",
        question("Which fits?", OPTIONS),
        question("", OPTIONS),
    ],
)
def test_a_reply_that_names_none_is_never_guessed(reply):
    assert named_option(reply, OPTIONS) is None


@quick
@given(
    option_lists, st.data(), st.sampled_from(["{l}", "({l}) {t}", "Answer: {l}.", "{t}", "{t}."])
)
def test_any_option_is_found_by_its_letter_or_its_text(options, data, form):
    at = data.draw(st.integers(0, len(options) - 1))
    assert named_option(form.format(l=LETTERS[at], t=options[at]), options) == options[at]


@quick
@given(
    option_lists, st.data(), st.sampled_from(["({l}) {t}", "{l} or {m}", "({l}), ({m})", "not {l}"])
)
def test_two_options_or_a_refusal_name_none(options, data, form):
    first, second = data.draw(st.permutations(range(len(options))))[:2]
    reply = form.format(l=LETTERS[first], m=LETTERS[second], t=options[second])
    assert named_option(reply, options) is None


@quick
@given(st.text(max_size=60))
def test_any_reply_gives_an_option_or_none(reply):
    assert named_option(reply, OPTIONS) in (None, *OPTIONS)
