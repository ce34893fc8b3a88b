"""The functions of `earmark` that run a model, each through to what it stores."""

from contextlib import closing

import earmark
from tests.support import studies
from tests.support.chat_server import ChatServer


def test_clips_are_described_by_a_model_and_from_a_file(sounding, tiny, hosted_here):
    model = f"whisper-small-captioner={tiny('whisper')}"
    assert not earmark.recaption(str(sounding), model, systems=["control-aware"], limit=1).failed
    described = studies.rows(sounding, "recaptions")
    assert {row["system"] for row in described} == {"control-aware"}
    lines = [(described[0]["clip_id"], "Something hums")]
    file = studies.write_table(sounding.with_name("said.csv"), ["clip_id", "heard"], lines)
    earmark.import_recaptions(sounding, str(file), captioner="mine", text_column="heard")
    assert studies.rows(sounding, "recaptions", captioner="mine", recaption="Something hums")


def test_a_model_judges_a_campaign(sounding, tiny, hosted_here):
    earmark.create_campaign(sounding, "heard", "aqa", items=1, systems=["control-aware"])
    earmark.judge(sounding, "heard", f"qwen2-audio={tiny('qwen2_audio')}", device="cpu")
    assert {row["source"] for row in studies.rows(sounding, "answers")} == {"model"}


def test_an_encoder_is_trained(wordy, tiny, hosted_here):
    settings = {"epochs": 1, "pairs": 64, "test_pairs": 64, "batch_size": 16}
    model = f"all-mpnet-base-v2={tiny('mpnet')}"
    earmark.train(wordy, "encoder", model=model, settings=settings, device="cpu")
    assert earmark.results(wordy)["tables"]["text_trainings"][0]["scorer"] == "Fine-tuned encoder"


def test_a_model_writes_the_negations(tmp_path):
    study = tmp_path / "study.earmark"
    earmark.import_captions(study, studies.caption_file(tmp_path, ["A clock ticks", "Rain falls"]))
    with closing(ChatServer()) as server:
        earmark.negate(study, writer="mock", address=server.address, limit=1, variants=2)
    assert len(studies.rows(study, "prompts", kind="negation", writer="server:mock")) == 8
