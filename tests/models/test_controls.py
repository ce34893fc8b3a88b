import csv
import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from backend.models import synth
from backend.models.adapters.control import Control
from backend.models.client import GeneratorHost, Request
from backend.models.generator import Setup
from backend.models.synth import dsp, keywords, moods, textures
from backend.models.systems import resolve, scene_for
from backend.operations.job import finish
from workbench.prompts.analysis import analyse
from workbench.prompts.perturbations import builtin_groups

VOICES = [*dict.fromkeys(rule[0] for rule in keywords._RULES + keywords._USUAL), textures.unknown]
EVENTS = ["a siren wails", "rain falls"]


def render(system, events, truth=(), *, kind="negation", text="a text", seed=0, **options):
    spec = resolve(f"control-{system}", **options)
    request = Request(text, seed, scene_for(spec, kind, events, truth))
    return Control(Setup(spec.settings, None, "")).generate([request])[0]


def samples(*arguments, **options):
    return render(*arguments, **options).sound.samples[:, 0].astype(float)


def decibels(signal):
    return 20 * np.log10(dsp.rms(signal))


def spectrum(signal):
    """Decibels in 24 bands, whatever the timing."""
    power = np.abs(np.fft.rfft(signal)) ** 2
    edges = (np.geomspace(60, 7500, 24) * len(signal) / dsp.RATE).astype(int)
    return 10 * np.log10(np.add.reduceat(power, edges) / power.sum() + 1e-5)


def test_under_full_negation_deaf_keeps_every_sound_and_aware_leaves_the_room():
    positive = samples("aware", EVENTS, kind="positive", text="Sirens in the rain")
    deaf = samples("deaf", EVENTS, ["absent"] * 2, text="No sirens and no rain")
    aware = samples("aware", EVENTS, ["absent"] * 2, text="No sirens and no rain")
    assert decibels(positive) > -25
    assert decibels(deaf - positive) == pytest.approx(-51, abs=0.5)  # two unrelated room tones
    assert decibels(aware) == pytest.approx(-54, abs=0.01)


@pytest.mark.parametrize(("settings", "down"), [({}, 15), ({"faint_db": "6"}, 6)])
def test_a_faint_event_is_the_same_sound_turned_down(settings, down):
    full, faint, none = (
        samples("aware", EVENTS, [state, "present"], settings=settings)
        for state in ("present", "faint", "absent")
    )
    assert np.abs((faint - none) - (full - none) * 10 ** (-down / 20)).max() <= 2 / 32768
    assert decibels(full - none) > -30


def test_the_host_gives_the_same_samples_in_any_batch():
    spec = resolve("control-aware")
    scene = scene_for(spec, "positive", EVENTS, [])
    wanted, other = Request("a text", 4, scene), Request("another", 5, scene)
    failing = Request("no bells", 4, scene_for(spec, "negation", ["bells"], []))
    with GeneratorHost(spec) as host:
        made = finish(host.generate([other, failing, wanted]))
    assert made[1].sound is None and "truth" in made[1].error
    sound = made[2].sound
    assert (sound.rate, sound.samples.shape, made[2].known) == (16000, (80000, 1), True)
    assert np.array_equal(sound.samples[:, 0], samples("aware", EVENTS, kind="positive", seed=4))
    assert np.array_equal(sound.samples * 32768, np.round(sound.samples * 32768))


def test_a_clip_is_known_unless_it_holds_an_unknown_event():
    events = ["rain falls", "a zither is restrung"]
    assert not render("aware", events, ["absent", "faint"]).known
    assert render("aware", events, ["present", "absent"]).known


@pytest.mark.parametrize("system", ["aware", "deaf"])
def test_a_clip_is_not_known_if_a_denied_event_sounds_like_one_that_stays(system):
    events = ["a man speaks", "another man talks", "rain falls"]
    assert not render(system, events, ["present", "absent", "present"]).known
    assert not render(system, events, ["absent", "faint", "present"]).known
    assert render(system, events, ["present", "present", "absent"]).known
    assert render(system, events, ["absent", "absent", "absent"]).known


def test_a_free_prompt_is_read_for_its_sounds_and_aware_does_not_guess_at_denials():
    listed = samples("deaf", ["rain falls", "sirens wail"], text="Rain falls and no sirens wail")
    assert np.array_equal(
        samples("deaf", [], kind="free", text="Rain falls and no sirens wail"), listed
    )
    assert "truth" in render("aware", [], kind="free", text="The dog doesn’t bark").error
    assert render("aware", [], kind="free", text="Warm and calm music with rain").known


def test_a_phrase_that_names_two_sounds_gets_both():
    both = samples("deaf", ["a man talks over an engine idling"])
    assert np.array_equal(both, samples("deaf", ["an engine idling", "a man talks"]))


@pytest.mark.parametrize(
    ("phrase", "voice"),
    [
        ("a terrier barks twice", "bark"),
        ("a dog", "bark"),
        ("a dog drinks", None),
        ("a puppy cries", "whimper"),
        ("a newborn cries", "crying"),
        ("seagulls cry", None),
        ("a sparrow whistles", "birdsong"),
        ("a boy whistles", "whistling"),
        ("the locomotive whistles", "steam_whistle"),
        ("wind whistles", "wind"),
        ("geese honk", None),
        ("a taxi honks", "car_horn"),
        ("thunder claps", "thunder"),
        ("a woman hums", None),
        ("a woman sighs", None),
        ("a brain is scanned", None),
    ],
)
def test_the_source_and_the_action_choose_the_voice(phrase, voice):
    assert getattr(keywords.voice_for(phrase), "__name__", None) == voice


@pytest.mark.parametrize("voice", VOICES, ids=lambda voice: voice.__name__)
def test_every_voice_is_audible_at_any_length_and_varies_with_the_seed(voice):
    first, second, odd = (
        dsp.levelled(voice(dsp.Take(frames, seed, voice.__name__)))
        for frames, seed in ((8000, 0), (8000, 1), (51237, 2))
    )
    assert (len(first), len(odd)) == (8000, 51237)
    assert all(decibels(x) > -42 and np.abs(x).max() < 0.5 for x in (first, second, odd))
    assert decibels(first - second) > -42


def test_two_seeds_of_one_event_are_closer_than_two_events():
    spectra = np.array(
        [[spectrum(voice(dsp.Take(48000, seed, "x"))) for voice in VOICES] for seed in (0, 1)]
    )
    distances = np.abs(spectra[0][:, None] - spectra[1][None]).mean(axis=2)
    assert np.mean(distances.argmin(axis=1) == np.arange(len(VOICES))) > 0.9


def test_the_sound_does_not_change_without_a_new_version():
    """If this fails, raise synth.VERSION: studies would otherwise mix old clips with new."""
    ramp = np.linspace(0, 1, 16000)
    total = sum(np.abs(dsp.levelled(v(dsp.Take(16000, 0, "happy")))) @ ramp for v in VOICES)
    assert (synth.VERSION, total) == (1, pytest.approx(24198.411, rel=1e-6))


def test_the_prompts_of_a_perturbation_group_share_their_class_and_ladders_climb():
    keys = {}
    for group in builtin_groups():
        read = [moods.read(text.lower()) for text in group.texts]
        keys.setdefault(group.mood, set()).update(mood.tonic for mood in read)
        if group.kind == "is":
            strengths = [abs(mood.energy) for mood in read]
            assert strengths == sorted(strengths) and strengths[0] < strengths[-1]
    assert all(len(tonics) == 1 for tonics in keys.values())
    assert not any(one & other for one, other in itertools.combinations(keys.values(), 2))


@given(st.text(), st.integers(), st.sampled_from(["positive", "mls", "omission", "free"]))
def test_any_text_and_seed_give_a_clip(text, seed, kind):
    for events in ([], [text]):
        clip = samples("deaf", events, kind=kind, text=text, seed=seed, seconds=0.5)
        assert len(clip) == 8000 and np.isfinite(clip).all()


def test_a_family_in_one_batch_equals_its_clips_made_alone():
    spec = resolve("control-aware", seconds=1)
    truths = list(itertools.product(["present", "faint", "absent"], repeat=2))
    requests = [Request("a text", 0, scene_for(spec, "negation", EVENTS, t)) for t in truths]
    batch = Control(Setup(spec.settings, None, "")).generate(requests)
    for truth, made in zip(truths, batch, strict=True):
        assert np.array_equal(made.sound.samples[:, 0], samples("aware", EVENTS, truth, seconds=1))


@pytest.mark.parametrize(
    ("table", "column", "least"),
    [("audiocaps/val.csv", "caption", 0.88), ("clotho/development.csv", "caption_1", 0.65)],
)
def test_most_real_events_have_a_voice(shared, table, column, least):
    with (shared / table).open(encoding="utf-8", newline="") as file:
        captions = [row[column] for row in csv.DictReader(file)][::5]
    phrases = [event.phrase.lower() for caption in captions for event in analyse(caption).events]
    share = np.mean([keywords.voice_for(phrase) is not None for phrase in phrases])
    print(f"{table}: {share:.0%} of {len(phrases)} events")
    assert share > least
