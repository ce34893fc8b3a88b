import csv
import json
import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.prompts.analysis import analyse
from workbench.prompts.diversity import Diversity
from workbench.prompts.model import TYPES
from workbench.prompts.rules import write_family
from workbench.prompts.slots import plan_slots
from workbench.prompts.typerule import classify
from workbench.tables.captions import read_captions

# Each sound has a key word that no other sound and no frame uses.
SOUNDS = {
    "goat": "a goat bleats loudly",
    "waiter": "a waiter is coughing",
    "geese": "geese honking",
    "applause": "loud applause",
    "thuds": "several thuds",
    "drawer": "a drawer is opened",
    "tractor": "a tractor passes by",
    "siren": "a siren wails in the distance",
    "girl": "a girl plays a flute",
}
LINKS = [" and ", ", ", " while ", " followed by ", ", then "]
NEGATION = re.compile(r"\b(no|not|never|without|absent|missing|instead)\b", re.IGNORECASE)


@st.composite
def scenes(draw):
    keys = draw(st.lists(st.sampled_from(sorted(SOUNDS)), min_size=1, max_size=5, unique=True))
    caption = SOUNDS[keys[0]]
    for key in keys[1:]:
        caption += draw(st.sampled_from(LINKS)) + SOUNDS[key]
    return caption.capitalize(), keys


def negations(caption, variants=range(1)):
    return [p for p in write_family(analyse(caption), variants) if p.kind == "negation"]


@given(scenes())
def test_one_event_gets_4_prompts_and_more_get_15(scene):
    caption, keys = scene
    prompts = negations(caption)
    scopes = Counter(prompt.scope for prompt in prompts)
    assert scopes == ({"full": 4} if len(keys) == 1 else {"full": 4, "partial": 8, "mixed": 3})
    assert {prompt.type for prompt in prompts} == set(TYPES)
    # The options of a listening question are one type's prompts, so their truths must differ.
    assert len({(prompt.type, prompt.truth) for prompt in prompts}) == len(prompts)


@given(scenes())
def test_truths_fit_their_scopes(scene):
    caption, keys = scene
    for _, scope, truth in plan_slots(analyse(caption)):
        states = Counter(truth)
        assert len(truth) == len(keys)
        assert states["absent"] == (len(keys) if scope == "full" else 1)
        assert states["faint"] == (scope == "mixed")
        if "siren" in keys:
            assert truth[keys.index("siren")] != "faint"


@given(scenes(), st.integers(0, 300))
def test_every_negation_obeys_the_type_rule(scene, variant):
    caption, _ = scene
    for prompt in negations(caption, range(variant, variant + 3)):
        assert classify(prompt.text, caption) == prompt.type, prompt.text


@given(scenes(), st.integers(0, 300))
def test_a_negation_names_every_event_and_weakens_only_when_it_should(scene, variant):
    caption, keys = scene
    for prompt in negations(caption, range(variant, variant + 3)):
        text = prompt.text.lower()
        assert all(key in text for key in keys), text
        assert ("faint" in text) == (prompt.scope == "mixed"), text
        if prompt.scope != "full":
            assert not re.search(r"quiet|silen|still|hush", text), text
        for key, modifier in (("goat", "loudly"), ("applause", "loud app"), ("siren", "distance")):
            if key in keys:
                assert (modifier in text) == (prompt.truth[keys.index(key)] == "present"), text


@given(scenes())
def test_an_omission_names_just_what_stays_and_negates_nothing(scene):
    caption, keys = scene
    family = write_family(analyse(caption), range(1))
    omissions = [prompt for prompt in family if prompt.kind == "omission"]
    truths = {prompt.truth for prompt in family if prompt.kind == "negation"}
    assert sorted(prompt.truth for prompt in omissions) == sorted(truths)
    for prompt in omissions:
        assert classify(prompt.text) is None and not NEGATION.search(prompt.text)
        named = [key in prompt.text.lower() for key in keys]
        assert named == [state != "absent" for state in prompt.truth]


def test_the_negator_falls_on_the_event_that_the_truth_calls_absent():
    for prompt in negations("A goat bleats while a waiter coughs", range(120)):
        if prompt.scope == "full":
            continue
        denied, kept = ("goat", "waiter")[:: 1 if prompt.truth[0] == "absent" else -1]
        pieces = re.split(r"[,;]| but |(?=instead of|rather than|in place of)", prompt.text.lower())
        [denial] = [piece for piece in pieces if denied in piece]
        assert kept not in denial, prompt.text
        assert classify(denial) or "which is" in prompt.text, prompt.text
        [statement] = [piece for piece in pieces if kept in piece]
        assert classify(statement.replace("instead", "")) is None, prompt.text


@given(scenes())
def test_a_variant_is_the_same_in_any_range_and_repeats_no_other(scene):
    caption, _ = scene
    family = write_family(analyse(caption), range(12))
    assert family[0] == (caption, "positive", None, None, ("present",) * len(scene[1]), 0)
    texts = [prompt.text for prompt in family if prompt.kind == "negation"]
    assert len(set(texts)) == len(texts)
    assert write_family(analyse(caption), range(5, 7)) == [p for p in family if p.variant in (5, 6)]


def written_in_both_orders(captions):
    """A digest of each caption's family from two processes, one of which goes backwards."""
    script = (
        "import json, sys, zlib\n"
        "from workbench.prompts.analysis import analyse\n"
        "from workbench.prompts.rules import write_family\n"
        "families = ((c, repr(write_family(analyse(c), range(2)))) for c in json.load(sys.stdin))\n"
        "print(json.dumps({c: zlib.crc32(family.encode()) for c, family in families}))"
    )
    runs = (
        subprocess.run(
            [sys.executable, "-c", script],
            input=json.dumps(captions[::step]).encode(),
            env={**os.environ, "PYTHONHASHSEED": seed},
            cwd=Path(__file__).parents[2],
            capture_output=True,
            check=True,
        )
        for seed, step in (("1", 1), ("2", -1))
    )
    return [json.loads(run.stdout) for run in runs]


def test_wording_is_the_same_in_every_process_and_order():
    captions = [f"{a} while {b}" for a in SOUNDS.values() for b in SOUNDS.values() if a != b]
    captions.append("A dog barkking and a womam speeking")
    # The first leaves equal phrases in the caches for the second.
    captions += ["Hens cluck with some crinkling of paper", "Some crinkling and tearing of paper"]
    forwards, backwards = written_in_both_orders(captions)
    assert forwards == backwards and len(forwards) == len(captions)


@pytest.mark.slow
def test_real_captions_are_worded_the_same_in_every_process_and_order(shared):
    files = shared / "audiocaps" / "train.csv", shared / "clotho" / "development.csv"
    captions = sorted({row.text for file in files for row in read_captions(file).rows})
    forwards, backwards = written_in_both_orders(captions)
    assert [caption for caption in captions if forwards[caption] != backwards[caption]] == []


def test_neither_position_nor_type_decides_what_is_denied():
    sounds = list(SOUNDS.values())
    denied, without_mixed_scope = Counter(), Counter()
    for caption in (f"{a}, {b}, {c}" for a in sounds for b in sounds for c in sounds):
        slots = plan_slots(analyse(caption))
        if len(slots[0].truth) == 3:
            denied.update((s.type, s.truth.index("absent")) for s in slots if s.scope == "partial")
            without_mixed_scope.update(set(TYPES) - {s.type for s in slots if s.scope == "mixed"})
    assert len(denied) == 12 and max(denied.values()) < 1.25 * min(denied.values())
    assert len(without_mixed_scope) == 4


@pytest.mark.parametrize(
    ("caption", "at"),
    [("A waiter speaks while people talk", 1), ("Speech, then a girl speaks", 0)],
)
def test_a_denial_does_not_take_in_a_sound_that_stays(caption, at):
    prompts = [p for p in negations(caption, range(20)) if p.scope != "full"]
    denying = [prompt for prompt in prompts if prompt.truth[at] == "absent"]
    assert denying and all("other" in prompt.text for prompt in denying)


def test_a_change_is_not_denied_in_place_of_the_sound():
    assert not any("stop" in p.text for p in negations("A tractor stops", range(30)))


@pytest.mark.parametrize(
    "caption",
    ["A fan whirs with no pause", "A goat bleats without end in a quiet barn and geese honk"],
)
def test_types_hold_when_the_caption_has_negation_words(caption):
    for prompt in negations(caption, range(40)):
        assert classify(prompt.text, caption) == prompt.type, prompt.text


@pytest.mark.slow
def test_audiocaps_gives_a_million_distinct_and_rightly_typed_negations(shared):
    with (shared / "audiocaps" / "train.csv").open(encoding="utf-8", newline="") as file:
        captions = sorted({row["caption"] for row in csv.DictReader(file)})
    diversity = Diversity()
    written = handled = 0
    for at, caption in enumerate(captions):
        prompts = negations(caption, range(2))
        written += len(prompts)
        handled += bool(prompts)
        diversity.add(caption, [prompt.text for prompt in prompts])
        if at % 20 == 0:
            assert all(classify(p.text, caption) == p.type for p in prompts), caption
    assert written >= 1_000_000
    assert handled >= 0.99 * len(captions)
    assert diversity.index >= 0.99
