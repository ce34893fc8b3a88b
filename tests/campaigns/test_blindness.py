import sqlite3
from collections import Counter
from contextlib import closing

import numpy as np
import pytest
import soundfile
from scipy import stats

import earmark
from backend.audio import loudness
from backend.operations import hearing
from tests.support import rating, studies
from tests.support.rating import draw, key_of, pack, scripted
from tests.support.studies import rows
from workbench.campaigns.design import KINDS
from workbench.campaigns.packing import PackSitting, question_in
from workbench.campaigns.rounds import PackCue
from workbench.store import campaigns
from workbench.store.packs import Pack
from workbench.store.study import Study

UNLIKELY = 1e-3  # of chance alone; the secret is fixed, so the tests cannot be unlucky


def fix_secret(path):
    with Study(path) as study:
        study.run("UPDATE campaigns SET secret = 'a secret that only the study holds'")


def contents(packed):
    with Pack(packed) as opened:
        ids = opened.item_ids()
        return list(ids.values()), [question_in(opened, position) for position in ids]


@pytest.mark.parametrize("kind", KINDS)
def test_a_packs_bytes_hold_no_key(measured, kind):
    draw(measured, kind, items=16, raters=2, practice=2, checks=4, repeats=2)
    fix_secret(measured)
    packed, other = pack(measured, "ann"), pack(measured, "bo")
    data, (ids, questions) = packed.read_bytes(), contents(packed)
    items = key_of(measured, packed, "ann")
    hidden = {"control-", "a secret that", measured.name, "lexical", "syntactic", "semantic"}
    hidden |= {"expected", "planted", "scored", "repeat", "truth", "partial", "other-seed", "fLaC"}
    hidden |= {item.key for item in rating.items(measured)}
    for clip in rows(measured, "clips"):
        hidden |= {clip["clip_id"], clip["prompt_id"], clip["sha256"]}
    assert [text for text in hidden if text.encode() in data] == []
    assert [bool(q.accepted or q.why) for q in questions] == [i.role == "practice" for i in items]
    assert sum(item.role == "scored" for item in items) == 8
    assert not set(ids) & set(contents(other)[0]) and len(set(map(len, ids))) == 1
    assert len({(len(q.texts), len(q.flags), len(q.tags), q.sounds) for q in questions}) == 1


def predicts(clue, truth):
    clue = np.array(clue, float)
    return stats.mannwhitneyu(clue[np.array(truth)], clue[~np.array(truth)]).pvalue < UNLIKELY


def test_position_and_id_do_not_predict_the_key(measured):
    draw(measured, "aqa", items=10_000, checks=30, seconds=0.1)
    fix_secret(measured)
    packed = pack(measured, "ann")
    (ids, questions), items = contents(packed), key_of(measured, packed, "ann")
    checks = [item.role == "control" for item in items]
    assert predicts([item.id for item in items], checks)  # the study's own ids would
    aware = [item.facts["system"] == "control-aware" for item in items]
    positive = [item.facts["clip"] == "positive" for item in items]
    for truth in (checks, aware, positive):
        assert not predicts(range(len(ids)), truth)
        assert not predicts([int(each[:12], 16) for each in ids], truth)
    places = Counter(
        [option for option, _ in question.options].index(item.facts["expected"])
        for question, item in zip(questions, items, strict=True)
        if item.question["shuffled"] == 5
    )
    assert len(places) == 5 and stats.chisquare(list(places.values())).pvalue > UNLIKELY


@pytest.fixture
def mixed(tmp_path):
    """A caption whose recording is longer, louder and wider than its clips, and has tags."""
    (tmp_path / "audio").mkdir()
    tone = 3 * np.sin(np.arange(120_000) * 0.3)
    with soundfile.SoundFile(tmp_path / "audio" / "video000000.wav", "w", 8000, 2, "FLOAT") as file:
        file.title = "the original recording"
        file.write(np.column_stack([tone, tone]))
    path, table = tmp_path / "mixed.earmark", studies.caption_file(tmp_path, ["A siren wails"])
    earmark.import_captions(path, table, audio_dir=tmp_path / "audio")
    earmark.negate(path)
    earmark.generate(path, "control-aware", seconds=1)
    return path


def test_every_sound_has_one_length_and_format(mixed, cli):
    assert "padded with silence" in cli("campaign", "create", mixed, "c", "--kind", "aqa")[2]
    packed = pack(mixed, "ann")
    assert cli("check", packed)[0] == cli("campaign", "merge", mixed, packed)[0] == 0
    with closing(sqlite3.connect(packed)) as raw:
        assert len(raw.execute("SELECT DISTINCT length(samples) FROM sounds").fetchall()) == 1
    assert b"original" not in packed.read_bytes()
    kinds = [item.facts["clip"] for item in key_of(mixed, packed, "ann")]
    (sound,) = hearing.sounds(PackCue(packed, kinds.index("original")))
    spectrum = np.abs(np.fft.rfft(sound.mono()))
    assert spectrum.argmax() / sound.seconds == pytest.approx(0.3 * 8000 / 2 / np.pi, abs=1)
    assert sound.peak / sound.mono().std() == pytest.approx(2**0.5, rel=0.1)  # lowered, unclipped


def test_loudness_is_matched_only_when_asked(measured):
    def levels(name, **options):
        campaign = draw(measured, "pairs", name, items=6, labels=["control-deaf"], **options)
        found = []
        with Study(measured) as study:
            sitting = scripted(study, campaign)
            while sitting.question():
                sounds = hearing.sounds(sitting.cues()[0])
                assert all(sound.peak <= 1 for sound in sounds)
                found.append([loudness.measure(sound).lufs for sound in sounds])
                sitting.answer("3")
        return np.array(found)

    made, together = levels("made"), levels("together", match_loudness="together")
    assert np.abs(np.diff(made)).max() > 1
    assert np.diff(together) == pytest.approx(np.diff(made), abs=0.1)
    assert np.median(together.max(axis=1)) == pytest.approx(-23, abs=0.1)
    assert np.abs(np.diff(levels("each", match_loudness="each"))).max() < 0.1


def test_a_pairs_sides_are_shuffled(measured):
    campaign = draw(measured, "pairs", items=40, seconds=0.1)
    with Study(measured) as study:
        drawn = {tuple(campaigns.audio_ids(study, item)) for item in rating.items(measured)}
        sitting, as_drawn = scripted(study, campaign), 0
        for _ in range(40):
            as_drawn += sitting.cues()[0].audio_ids in drawn
            sitting.postpone()
    assert 10 < as_drawn < 32
    with Pack(pack(measured, "ann")) as opened:
        assert not PackSitting(opened).briefing.spectrogram
