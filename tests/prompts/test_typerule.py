import pytest

from workbench.prompts.typerule import classify


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("The geese are absent", "lexical"),
        ("The recording lacks applause", "lexical"),
        ("Applause is left out", "lexical"),
        ("There are no geese", "syntactic"),
        ("The goat doesn’t bleat", "syntactic"),
        ("Neither geese nor goats are heard, and nobody coughs", "syntactic"),
        ("The barn is quiet without the geese", "semantic"),
        ("A goat bleats rather than geese honking", "semantic"),
        ("The barn is still.", "semantic"),
        ("The barn is quiet, and no geese honk", "mixed"),
        ("A quiet street with no geese", "mixed"),
        ("The geese are missing and never heard", "mixed"),
        ("A goat bleats", None),
        ("A quiet room", None),
        ("A goat is still bleating over quiet music", None),
        ("Not only geese honk, with a notable noise", None),
        ("", None),
    ],
)
def test_the_mechanism_decides_the_type(text, kind):
    assert classify(text) == kind


def test_words_of_the_caption_do_not_count():
    caption = "A fan whirs without stopping as a goat bleats"
    assert classify(caption, caption) is None
    assert classify("A fan whirs without stopping, but no goat bleats", caption) == "syntactic"
