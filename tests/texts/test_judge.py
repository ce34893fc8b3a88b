import re

import pytest

import earmark
from backend.operations import judge
from backend.operations.campaigns import create_campaign, discard_campaign
from backend.operations.job import finish
from tests.support import studies
from workbench.campaigns.judging import NO_AUDIO, NO_OPTION
from workbench.errors import EarmarkError
from workbench.results import rating_tables
from workbench.results.view import View
from workbench.store.study import Study


def draw(path, system, items=6):
    finish(create_campaign(path, "heard", "aqa", items=items, labels=[system]))


@pytest.mark.slow
def test_a_real_host_answers_with_and_without_audio(sounding, tiny, cli):
    draw(sounding, "control-aware", 3)
    command = "judge", sounding, "heard", "--model", f"audio-flamingo-3={tiny('audio_flamingo')}"
    status, out, err = cli(*command)
    assert status == 0, err
    answers = studies.rows(sounding, "answers")
    heard = {a["item"] for a in answers if not a["rater"].endswith(NO_AUDIO)}
    assert heard == {a["item"] for a in answers if a["rater"].endswith(NO_AUDIO)} != set()
    # Random weights babble, and no option is made of that.
    assert {(a["source"], a["answer"]) for a in answers} == {("model", NO_OPTION)}
    assert "named no option" in err and "audio-flamingo-3@sha256:" in out
    assert "answered 0 questions" in cli(*command)[1]


def test_letters_become_options_and_the_judge_is_checked(sounding, tiny, hosted_here, monkeypatch):
    from backend.models.adapters.audio_chat import AudioChat

    def always_the_caption(self, asked):
        """A stand-in for a judge that is deaf to negation."""
        options = (re.findall(r"\((.)\) (.*)", question) for question, _ in asked)
        return [next(f"({x})" for x, text in each if text in studies.CAPTIONS) for each in options]

    monkeypatch.setattr(AudioChat, "_replies", always_the_caption)
    draw(sounding, "control-deaf")
    model = f"qwen2-audio={tiny('qwen2_audio')}"
    stopped = judge.judge(sounding, "heard", model)
    next(progress for progress in stopped if progress.done)
    stopped.close()
    assert len(studies.rows(sounding, "answers")) == 4
    assert judge.CHECK in finish(judge.judge(sounding, "heard", model)).notices[-1]
    answers = studies.rows(sounding, "answers")
    assert {a["answer"] for a in answers} <= set(studies.CAPTIONS)
    assert len({(a["campaign"], a["item"], a["rater"]) for a in answers}) == len(answers)
    asked = {True: [], False: []}
    for message in hosted_here:
        asked[bool(message.arrays)] += message.body["questions"]
    assert set(asked[False]) <= set(asked[True]) and asked[False]

    with Study(sounding) as study:
        tables = {table.key: table for table in rating_tables.tables(View(study))}
    negated = [row for row in tables["judges"].rows if row["type"] == "lexical"]
    assert negated and all(row["recall"].value == 0 for row in negated)
    assert {row["type"] for row in tables["judges"].rows} >= {"lexical", "semantic", "syntactic"}


def test_answers_never_go_to_the_successor_of_a_discarded_campaign(sounding, tiny, monkeypatch):
    def replies(self, questions, audio_ids):
        finish(discard_campaign(sounding, "heard"))
        finish(create_campaign(sounding, "other", "validity", items=6))
        yield
        return [judge.Reply("(a)")] * len(questions)

    monkeypatch.setattr(judge.Listener, "replies", replies)
    monkeypatch.setattr(judge, "_check", lambda *_: iter(()))
    draw(sounding, "control-deaf")
    with pytest.raises(EarmarkError, match="was discarded"):
        finish(judge.judge(sounding, "heard", f"qwen2-audio={tiny('qwen2_audio')}"))
    assert not studies.rows(sounding, "answers")


def test_without_control_clips_the_accuracy_is_said_to_be_unknown(tmp_path, tiny, hosted_here):
    path = studies.negated(tmp_path, ["A clock ticks"])
    earmark.generate(path, "control-deaf", seconds=0.5, seeds=[0])
    model = f"qwen2-audio={tiny('qwen2_audio')}"
    with pytest.raises(EarmarkError, match="campaign create"):
        finish(judge.judge(path, "heard", model))
    draw(path, "control-deaf", 1)
    with pytest.raises(EarmarkError, match="models install audio-flamingo-3"):
        finish(judge.judge(path, "heard"))
    assert "accuracy is unknown" in finish(judge.judge(path, "heard", model)).notices[-1]
