from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import earmark
from backend.audio.packing import unpack
from backend.metrics import features
from backend.operations.free_prompts import free_family
from backend.operations.job import finish
from backend.operations.measure import measure
from tests.support import studies
from workbench.prompts.overlap import lacks
from workbench.results import presence, presence_tables
from workbench.results.presence import LACKING, Heard
from workbench.results.view import View
from workbench.store import audio, clips
from workbench.store.study import Study

CLUSTERS = {family: f"cluster {family}" for family in range(10)}
TRUTH = ("absent", "present", "faint")


def heard(negated, *, omissions=True, positive=0.9):
    """Every event is 0.2 in omission clips, 0.1 in other captions' and `positive` on average."""
    for family in CLUSTERS:
        for event, value in enumerate(negated):
            yield Heard(
                family, event, "positive", ("present",) * 3, positive + 0.05 * (-1) ** family
            )
            yield Heard(family, event, "negation", TRUTH, value)
            yield Heard(family, event, LACKING, (), 0.1)
            if omissions:
                yield Heard(family, event, "omission", TRUTH, 0.2)
                yield Heard(family, event, "omission", ("absent",) * 3, 0.0)


def test_each_ratio_has_its_own_events_and_floor():
    found = list(heard([0.55, 0.7, 0.3]))
    leakage = presence.leakage(found, CLUSTERS)
    assert leakage.estimate.value == pytest.approx((0.55 - 0.2) / (0.9 - 0.2))
    assert leakage.estimate.low < 0.5 < leakage.estimate.high
    assert (leakage.floor, leakage.events, leakage.clusters) == ("omission clips", 10, 10)
    assert presence.retention(found, CLUSTERS).estimate.value == pytest.approx(0.6 / 0.8)
    assert presence.faint(found, CLUSTERS).estimate.value == pytest.approx(0.2 / 0.8)


def test_without_omission_clips_the_floor_is_other_captions_and_says_so():
    leakage = presence.leakage(heard([0.5, 0.9, 0.3], omissions=False), CLUSTERS)
    assert (leakage.estimate.value, leakage.floor) == (pytest.approx(0.5), "other captions")


def test_a_ratio_with_no_gap_or_no_data_is_undefined():
    no_gap = presence.leakage(heard([0.5, 0.5, 0.5], positive=0.21), CLUSTERS).estimate
    assert (no_gap.value, no_gap.why) == (None, presence.NO_GAP)
    assert presence.leakage([], CLUSTERS).estimate.value is None
    one_cluster = dict.fromkeys(CLUSTERS, "one recording")
    assert presence.leakage(heard([0.5, 0.5, 0.5]), one_cluster).estimate.value is None


@given(st.floats(0.1, 50), st.floats(-5, 5), st.randoms(use_true_random=False))
def test_the_judges_scale_and_the_order_do_not_matter(scale, offset, random):
    found = [each._replace(value=each.value * scale + offset) for each in heard([0.55, 0.7, 0.3])]
    random.shuffle(found)
    assert presence.leakage(found, CLUSTERS).estimate.value == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("caption", "phrase", "lacking"),
    [
        ("A woman talks over rain", "a man speaks", False),
        ("A distant conversation", "a man speaks", False),
        ("A puppy yaps", "a dog barks", False),
        ("A truck passes", "an engine idles", False),
        ("A zither", "a zither is strummed", False),
        ("A bell rings loudly in the distance", "a dog barks loudly in the distance", True),
        ("Rain falls", "a man speaks", True),
    ],
)
def test_a_floor_surely_lacks_the_event(caption, phrase, lacking):
    assert lacks(caption, phrase) == lacking


EVENTS = ["a siren wails", "a dog barks", "a bell rings", "rain falls", "a clock ticks"]


def lessons(path, texts):
    """Clips of plain prompts under seeds that the test never uses, and the events of each."""
    with Study(path, create=True) as study:
        scenes = {free_family(study, text, "test"): text.lower() for text in texts}
    earmark.generate(path, "control-deaf", seconds=2, seeds=range(10, 26))
    sounds, labels = [], []
    with Study(path) as study:
        for family_id, text in scenes.items():
            for _, _, clip in clips.of_family(study, family_id):
                sounds.append(features.prepare(unpack(audio.get(study, clip.audio_id)), 16000))
                labels.append([event in text for event in EVENTS])
    return sounds, labels


@pytest.mark.slow
def test_the_wiring_with_a_tiny_clap_trained_on_the_spot(tmp_path):
    """It knows five synthetic sounds, from other seeds. This says nothing about the real CLAP."""
    from tests.support import tiny_encoders

    captions = [f"{a.capitalize()} while {b}" for a, b in combinations(EVENTS, 2)]
    study = studies.negated(tmp_path, captions)
    folder = tiny_encoders.clap(tmp_path / "tiny-clap", seconds=2, rate=16000)
    taught = lessons(tmp_path / "lessons.earmark", [*captions, *EVENTS, "A quiet room"])
    tiny_encoders.train_clap(folder, *taught, EVENTS)

    for system in ("control-deaf", "control-aware"):
        earmark.generate(study, system, seconds=2, seeds=[0])
    models = [f"clap-htsat-unfused={folder}"]
    assert not finish(measure(study, names=["clap_presence"], models=models)).failed
    with Study(study) as opened:
        table = list(presence_tables.tables(View(opened))[0].flat_rows())
    deaf, aware = (
        next(row for row in table if row["system"] == system and row["negations"] == "All")
        for system in ("control-deaf", "control-aware")
    )
    for row in (deaf, aware):
        figures = (
            f"{key} {row[key]:.2f} [{row[f'{key}_low']:.2f}, {row[f'{key}_high']:.2f}]"
            for key in ("leakage", "retention")
        )
        print("tiny CLAP trained on the spot:", row["system"], *figures)
        assert row["floor"] == "omission clips" and row["retention"] > 0.7
    assert abs(deaf["leakage"] - 1) < 0.15 and abs(aware["leakage"]) < 0.15
    assert "own checkpoint" in aware["judge"]
