import numpy as np
import pytest
import soundfile

from backend.models import folders
from backend.models.client import GeneratorHost, Request
from backend.models.synth.bank import Bank
from backend.models.systems import resolve, scene_for
from backend.operations.job import finish
from workbench.errors import EarmarkError


def record(path, hertz, rate=44100, seconds=1):
    path.parent.mkdir(exist_ok=True)
    wave = 0.1 * np.sin(2 * np.pi * hertz * np.arange(round(rate * seconds)) / rate)
    soundfile.write(path, np.stack([wave, wave], axis=1), rate)


def play(host, phrase, seed=0):
    scene = scene_for(host.spec, "positive", [phrase], [])
    return finish(host.generate([Request(phrase, seed, scene)]))[0]


def pitch(made):
    return np.abs(np.fft.rfft(made.sound.mono())).argmax() / made.sound.seconds


def test_seeds_choose_among_a_labels_recordings_at_their_true_pitch(tmp_path):
    record(tmp_path / "Zither" / "short.wav", 440)
    record(tmp_path / "Zither" / "long.FLAC", 660, rate=8000, seconds=9)
    record(tmp_path / "Zither" / "silent.wav", 0)
    (tmp_path / "Zither" / "broken.wav").write_bytes(b"not audio")
    with GeneratorHost(resolve("control-aware", bank=tmp_path)) as host:
        made = [play(host, "zithers are played", seed) for seed in range(16)]
        assert all(clip.known and clip.sound.seconds == 5 for clip in made)
        assert {round(pitch(clip)) for clip in made} == {440, 660}
        assert play(host, "a siren wails").known, "what the bank lacks is synthesised"


def test_a_label_with_no_usable_recording_fails_its_clips(tmp_path):
    record(tmp_path / "Zither" / "silent.wav", 0)
    with GeneratorHost(resolve("control-aware", bank=tmp_path)) as host:
        assert "No recording" in play(host, "a zither").error


def test_a_replaced_recording_is_never_used_under_the_old_identity(tmp_path):
    record(tmp_path / "Zither" / "one.wav", 440)
    spec = resolve("control-deaf", bank=tmp_path)
    with GeneratorHost(spec) as running, GeneratorHost(spec) as later:
        finish(running.start())
        record(tmp_path / "Zither" / "one.wav", 441)
        assert "have changed" in play(running, "a zither").error
        with pytest.raises(EarmarkError, match="have changed"):
            finish(later.start())
    assert resolve("control-deaf", bank=tmp_path).checkpoint != spec.checkpoint


@pytest.mark.parametrize(
    ("phrase", "label"),
    [
        ("a puppy barks", "dog"),
        ("a dog growls", None),
        ("a dog drinks", None),
        ("an infant is crying", "crying_baby"),
        ("a woman cries", None),
        ("a woman talks", "FemaleSpeech"),
        ("a man talks", "01 - Male speech"),
        ("two zithers", "Zither"),
        ("a door creaks", None),
    ],
)
def test_labels_as_people_write_them_match_the_same_sound_only(tmp_path, phrase, label):
    for name in ("dog", "crying_baby", "FemaleSpeech", "01 - Male speech", "Zither", "door_knock"):
        record(tmp_path / name / "one.wav", 440, seconds=0.01)
    assert Bank(tmp_path, folders.bank_digest(tmp_path)).label_for(phrase) == label


def test_every_label_of_a_real_bank_is_found_and_heard(shared):
    folder = shared / "esc10"
    phrases = {
        "an infant cries": "Baby cry",
        "a chainsaw runs": "Chainsaw",
        "a watch is ticking": "Clock tick",
        "a terrier barks": "Dog bark",
        "a campfire crackles": "Fire crackling",
        "a helicopter hovers": "Helicopter",
        "a girl sneezes": "Person sneeze",
        "it is raining": "Rain",
        "a cockerel crows": "Rooster",
        "surf breaks": "Sea waves",
    }
    bank = Bank(folder, folders.bank_digest(folder))
    assert {phrase: bank.label_for(phrase) for phrase in phrases} == phrases
    with GeneratorHost(resolve("control-deaf", bank=folder)) as host:
        assert all(play(host, phrase).sound.peak > 0.05 for phrase in phrases)
