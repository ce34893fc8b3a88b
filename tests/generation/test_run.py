import os
import re
import shutil
import subprocess
import sys
import threading
from collections import Counter
from contextlib import closing

import psutil
import pytest

import earmark
from backend.operations import generate, planning
from backend.operations.job import finish
from tests.support.scratch import generate_scratch
from tests.support.studies import rows
from workbench.errors import EarmarkError
from workbench.store import families, freshness, prompts, rejections, systems
from workbench.store.study import Study


def run_until(job, condition):
    next(progress for progress in job if condition(progress))


def made(study):
    return {(row["text"], row["seed"], "") for row in rows(study, "clips")}


@pytest.fixture
def whole(copy, reins):
    """The clips of an undisturbed run."""
    path = copy("whole")
    finish(generate.generate(path, "steered"))
    reins.forget()
    return rows(path, "clips")


def test_cancelling_keeps_finished_clips_and_the_rerun_makes_exactly_the_rest(study, reins, whole):
    reins.steer(hold_after=2)
    with closing(generate.generate(study, "steered")) as job:
        run_until(job, lambda _: reins.log("held"))
    assert not psutil.pid_exists(reins.log("held")[0]["pid"])
    assert made(study) == set(reins.requests()) and len(made(study)) == 8
    reins.steer()
    finish(generate.generate(study, "steered"))
    assert rows(study, "clips") == whole and len(reins.requests()) == len(whole)


def test_a_killed_host_loses_nothing_and_fails_nothing(study, reins, whole):
    reins.steer(hold_after=2)
    job = generate.generate(study, "steered")
    run_until(job, lambda _: reins.log("held"))
    psutil.Process(reins.log("held")[0]["pid"]).kill()
    reins.steer()
    assert not finish(job).failed
    assert rows(study, "clips") == whole and len(reins.requests()) == len(whole)


def test_exhausted_memory_halves_the_batch(study, reins, whole):
    reins.steer(largest=2)
    assert not finish(generate.generate(study, "steered")).failed
    assert max(len(batch["requests"]) for batch in reins.log()) == 2
    assert rows(study, "clips") == whole and len(reins.requests()) == len(whole)


def test_only_the_guilty_prompt_fails_and_resume_tries_only_it(study, reins, cli):
    reins.steer(guilty="A clock ticks")
    assert finish(generate.generate(study, "steered", seeds=[0])).failed == 1
    assert [row["text"] for row in rows(study, "failures")] == ["A clock ticks"]
    reins.steer()
    reins.forget()
    assert cli("resume", study, "--system", "steered")[0] == 0
    assert reins.requests() == [("A clock ticks", 0, "")] and not rows(study, "failures")


def test_a_prompt_rejected_after_planning_is_not_waited_for(study, reins):
    with closing(generate.generate(study, "steered", limit=1)) as job:
        run_until(job, lambda progress: progress.unit == "clips")
    with Study(study) as opened:
        rejected = prompts.of_family(opened, families.sample(opened, 1)[0])[1]
        rejections.store(opened, True, {rejected.id})
        finish(generate.resume(study, "steered"))
        assert [count.waiting for count in systems.counts(opened)] == [0]
    assert made(study) and rejected.text not in {text for text, *_ in reins.requests()}


def test_families_finish_whole_one_after_another(study, reins):
    finish(generate.generate(study, "steered", batch_size=3))
    owners = {}
    for row in rows(study, "prompts"):
        owners.setdefault(row["text"], set()).add(row["family"])
    order = [min(owners[text]) for text, *_ in reins.requests() if len(owners[text]) == 1]
    assert order == sorted(order) and len(set(order)) == 4
    assert max(len(batch["requests"]) for batch in reins.log()) == 3


@pytest.fixture
def two_gpus(tmp_path, monkeypatch):
    if sys.platform == "win32":
        pytest.skip("the stand-in for nvidia-smi is a shell script")
    program = tmp_path / "bin" / "nvidia-smi"
    program.parent.mkdir()
    program.write_text("#!/bin/sh\necho 0,GPU-a,900,900,1,A\necho 1,GPU-b,900,900,1,B\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{program.parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)


def test_two_devices_work_at_once_and_give_the_same_rows(study, reins, whole, two_gpus):
    reins.steer(hold_after=1)
    job = generate.generate(study, "steered", devices=["cuda:0", "cuda:1"])
    run_until(job, lambda _: len(reins.log("held")) == 2)
    reins.steer()
    finish(job)
    assert rows(study, "clips") == whole and len(reins.requests()) == len(whole)
    with Study(study) as opened:
        runs = systems.runs(opened, systems.named(opened, "steered").id)
    assert {run["device"] for run in runs} == {"GPU-a", "GPU-b"}


@pytest.mark.slow
def test_a_run_goes_on_without_a_device_that_fails(study, reins, two_gpus):
    reins.steer(broken="GPU-b", hold_after=0)
    job = generate.generate(study, "steered", devices=["all"])
    run_until(job, lambda _: reins.log("held"))
    run_until(job, lambda _: "cuda:1" not in {t.name for t in threading.enumerate()})
    reins.steer()
    outcome = finish(job)
    assert not outcome.failed and "without cuda:1" in outcome.notices[0]


def test_a_family_wanted_by_another_process_is_the_next_batch(study, reins):
    reins.steer(hold_after=1)
    job = generate.generate(study, "steered")
    run_until(job, lambda _: reins.log("held"))
    with Study(study) as opened:
        last = families.sample(opened, None)[-1]
        texts = {prompt.text for prompt in prompts.of_family(opened, last)}
    script = (
        "import sys; from backend.operations.wanted import want, Study;"
        "want(Study(sys.argv[1]), int(sys.argv[2]))"
    )
    subprocess.run([sys.executable, "-c", script, study, str(last)], check=True)
    next(job), next(job)
    reins.steer()
    finish(job)
    assert {text for text, *_ in reins.log()[2]["requests"]} <= texts
    assert max(Counter(reins.requests()).values()) == 1


def test_a_scratch_prompt_joins_a_run_ahead_of_its_queue(study, reins):
    reins.steer(hold_after=1)
    job = generate.generate(study, "steered", seeds=[3])
    run_until(job, lambda _: reins.log("held"))
    scratch = generate_scratch(study, " a  kettle sings", "steered")
    run_until(scratch, lambda progress: progress.unit == "clips")
    next(job), next(job)
    reins.steer()
    finish(job)
    assert "Made 1 " in finish(scratch).summary
    assert reins.log()[2]["requests"] == [["a kettle sings", 3, ""]]
    assert len({batch["pid"] for batch in reins.log()}) == 1


@pytest.mark.slow
def test_a_scratch_prompt_is_made_when_the_run_stops_first(study, reins):
    reins.steer(hold_after=0)
    with closing(generate.generate(study, "steered", seeds=[3])) as job:
        run_until(job, lambda _: reins.log("held"))
        scratch = generate_scratch(study, "a kettle sings", "steered")
        run_until(scratch, lambda progress: progress.unit == "clips")
    reins.steer()
    finish(scratch)
    assert made(study) == {("a kettle sings", 3, "")}


def test_an_estimate_changes_nothing_and_foretells_the_run(study, reins, cli):
    told = []
    finish(generate.generate(study, "steered", seconds=1, estimate_only=True, tell=told.append))
    assert rows(study, "systems") == [] and len(reins.requests()) < told[0].clips
    before = study.stat().st_size
    status, out, err = cli("generate", study, "--system", "steered", "--seconds", 1)
    assert status == 0 and f"Made {told[0].clips} " in out
    assert re.search(r"clips to make: about .* of disk and \d+ second", err)
    assert study.stat().st_size - before == pytest.approx(told[0].size, rel=0.15)
    options = "--system", "steered", "--seconds", 1, "--estimate"
    assert "No clips are missing" in cli("generate", study, *options)[1]


def test_a_run_stops_cleanly_before_the_disk_is_full(study, reins, monkeypatch, cli):
    real = shutil.disk_usage(study)

    def shrinking(_):
        return real._replace(total=10**7, free=10**6 + 10**6 - 22_000 * len(reins.requests()))

    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", shrinking)
        with pytest.raises(EarmarkError, match="nearly full"):
            finish(generate.generate(study, "steered", seconds=1))
    assert made(study) and made(study) == set(reins.requests())
    assert cli("check", study)[0] == 0
    finish(generate.generate(study, "steered", seconds=1))
    assert max(Counter(reins.requests()).values()) == 1


@pytest.mark.slow
def test_a_model_that_fails_every_prompt_is_not_left_to_run_all_night(study, reins, monkeypatch):
    monkeypatch.setattr("backend.generation.run._MOST_FAILED_IN_A_ROW", 4)
    reins.steer(largest=0)
    with pytest.raises(EarmarkError, match=r"in a row failed.*memory"):
        finish(generate.generate(study, "steered"))


@pytest.mark.parametrize(
    "options, said",
    [
        (["--device", "cuda:77"], "no device 'cuda:77'"),
        (["--scheduler", ""], "not a scheduler's address"),
        (["--scheduler", "not an address", "--device", "cpu"], "a device or a scheduler"),
    ],
)
def test_a_place_that_cannot_be_used_leaves_no_plan(study, cli, options, said):
    status, _, err = cli("generate", study, "--system", "control-deaf", *options)
    assert status == 1 and said in err and rows(study, "systems") == []


def test_a_scratch_prompt_does_not_put_the_results_out_of_date(study, reins):
    with Study(study) as opened:
        before = freshness.changes(opened)
        finish(generate_scratch(study, "a kettle sings", "steered", seeds=[0]))
        assert made(study) and freshness.changes(opened) == before
        finish(generate.generate(study, "steered", limit=1, seeds=[0]))
        assert freshness.changes(opened) > before


def test_new_prompts_move_a_sample_unless_it_was_drawn_before(negated):
    short = {"seconds": 0.5, "seeds": [0], "limit": 1}
    with Study(negated) as opened:
        drawn = planning.sample(opened, 1, None)
    assert not finish(generate.generate(negated, "control-deaf", **short)).notices
    earmark.perturb(negated)
    assert not finish(generate.generate(negated, "control-aware", sample=drawn, **short)).notices
    moved = finish(generate.generate(negated, "control-aware", **short)).notices
    assert any("lacks 1 family that control-deaf has" in notice for notice in moved)
