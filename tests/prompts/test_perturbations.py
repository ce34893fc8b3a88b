import re
from collections import Counter

import pytest

from workbench.errors import EarmarkError
from workbench.prompts.perturbations import Group, builtin_groups, check_group

GROUPS = builtin_groups()
FRAME = "Generate music that feels "


def test_the_suite_has_75_groups_and_105_comparisons():
    sizes = Counter((group.kind, len(group.texts)) for group in GROUPS)
    assert sizes == {("mls", 2): 30, ("is", 4): 15, ("sr", 2): 30}
    assert len({group.name for group in GROUPS}) == 75
    assert len({text for group in GROUPS for text in group.texts}) == 180
    for group in GROUPS:
        check_group(group)


def test_every_kind_covers_every_mood():
    moods = {group.mood for group in GROUPS}
    assert len(moods) == 6
    assert len({(group.kind, group.mood) for group in GROUPS}) == 3 * 6


def test_substitutions_and_ladders_share_one_frame():
    for group in GROUPS:
        if group.kind != "sr":
            assert all(text.startswith(FRAME) for text in group.texts)
        if group.kind == "mls":
            assert all(text.removeprefix(FRAME).isalpha() for text in group.texts)


def test_a_rephrasing_keeps_its_content_words():
    def stems(text):
        grammar = {"a", "an", "is", "are", "by", "it", "that"}
        words = re.findall("[a-z]+", text.lower())
        return sorted(re.sub("(e?s|e?d|e|led)$", "", w) for w in words if w not in grammar)

    for group in GROUPS:
        if group.kind == "sr":
            assert stems(group.texts[0]) == stems(group.texts[1]), group.name


@pytest.mark.parametrize(
    ("group", "cause"),
    [
        (Group(" ", "mls", None, ("a", "b")), "no name"),
        (Group("g", "swap", None, ("a", "b")), "mls, is or sr"),
        (Group("g", "mls", None, ("a", " ")), "empty prompt"),
        (Group("g", "sr", None, ("a", "b", "c")), "exactly two"),
        (Group("g", "is", None, ("a", "b")), "three or more"),
        (Group("g", "is", None, ("a b", "c", "a  b")), "twice"),
    ],
)
def test_a_malformed_group_is_refused(group, cause):
    with pytest.raises(EarmarkError, match=cause):
        check_group(group)
