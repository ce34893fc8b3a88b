import io
import json
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import keyring
import pytest

from backend.models.adapters import stable_audio_api
from backend.operations import generate, spending
from backend.operations.free_prompts import free_family
from backend.operations.job import finish
from tests.support import stability
from tests.support.scratch import generate_scratch
from tests.support.studies import rows
from workbench.errors import EarmarkError
from workbench.store.study import Study

NAME = "stable-audio-2.5"
WORDS = "--system", NAME, "--seconds", "1", "--seeds", "1"


@pytest.fixture
def study(tmp_path):
    with Study(tmp_path / "study.earmark", create=True) as new:
        for number in range(6):
            free_family(new, f"Café sound number {number}", "test")
    return new.path


def paying(study, **options):
    options = {"seconds": 1, "seeds": [1], "spend": spending.agreed} | options
    return generate.generate(study, NAME, **options)


def test_nothing_is_sent_or_planned_without_consent(study, service, cli):
    status, _, err = cli("generate", study, *WORDS)
    assert status == 1 and "would cost about US$" in err and "--yes" in err
    for spend in (None, lambda _: False, lambda _: "no"):
        with pytest.raises(spending.ConsentNeeded):
            finish(paying(study, spend=spend))
    assert "for about US$" in cli("generate", study, *WORDS, "--estimate")[1]
    assert rows(study, "systems") == []
    with pytest.raises(spending.ConsentNeeded):
        finish(generate_scratch(study, "a kettle sings", NAME))
    assert service.requests == []


def test_the_bill_is_what_is_charged_and_a_rerun_is_free(study, service):
    bills = []
    for _ in range(2):
        finish(paying(study, seeds=None, spend=lambda bill: bills.append(bill) or True))
    (bill,) = bills
    made = rows(study, "clips")
    assert sorted(service.charged) == sorted((row["text"], row["seed"]) for row in made)
    assert (bill.clips, bill.price) == (len(made), 0.2) and {row["seed"] for row in made} == {1, 2}
    assert {(r["sample_rate"], r["channels"], r["seconds"]) for r in made} == {(44100, 2, 1)}
    assert {(r["model"], r["output_format"]) for r in service.requests} == {(NAME, "wav")}


def test_seed_0_is_refused_because_it_means_random(study, service):
    with pytest.raises(EarmarkError, match="seed 0 means a random clip"):
        finish(paying(study, seeds=[0, 1]))
    assert service.requests == []


def test_a_request_is_noted_before_it_arrives(study, service):
    noted = []

    def count(_):
        with closing(sqlite3.connect(study)) as db:
            noted.append(db.execute("SELECT count(*) FROM paid_requests").fetchone()[0])

    service.on_request = count
    finish(paying(study))
    assert noted and all(count > place for place, count in enumerate(sorted(noted)))


def test_it_waits_as_the_service_asks(study, service):
    service.script += [(429, {"Retry-After": "0"}), (500, {"Retry-After": "0"}), None, (429, {})]
    service.script += [(429, {})]
    with closing(paying(study)) as job:
        next(p for p in job if "as the service asks" in p.stage)
        for _ in range(5):  # with no Retry-After, it is shut out for a minute
            assert "as the service asks" in next(job).stage
        assert len(service.requests) == 5
    assert not finish(paying(study)).failed
    assert len(service.charged) == len(set(service.charged)) == len(rows(study, "clips"))


def test_moderation_fails_one_prompt_and_is_not_blamed_on_the_key(study, service):
    service.forbidden = "number 3"
    outcome = finish(paying(study))
    assert outcome.failed and rows(study, "clips") and "moderation" in outcome.notices[0]
    assert all(service.forbidden in row["text"] for row in rows(study, "failures"))


@pytest.mark.parametrize("fate", ["drop", "cut", (504, {})])
def test_a_lost_answer_is_paid_for_again_only_on_request(study, service, cli, fate):
    service.script.append(fate)
    assert finish(paying(study)).failed == 1
    sent = len(service.requests)
    assert cli("resume", study, "--system", NAME, "--yes")[0] == 1
    assert cli("discard", study, "--system", NAME)[0] == 0
    status, _, err = cli("generate", study, *WORDS, "--yes")
    assert status == 1 and "--pay-again" in err and len(service.requests) == sent
    status, _, err = cli("generate", study, *WORDS, "--yes", "--pay-again")
    assert status == 0 and "1 may have been charged" in err and len(service.requests) == sent + 1


def test_a_run_killed_in_mid_request_does_not_pay_twice(study, service):
    command = [sys.executable, "-m", "ui.cli.main", "generate", study, *WORDS, "--yes"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as run:
        service.on_request = lambda _: run.kill()
    service.on_request = lambda _: None
    assert finish(paying(study)).failed == 1
    assert len(service.charged) == len(set(service.charged)) > 1


def test_cancelling_keeps_what_was_paid_for(study, service):
    arrived, answer = threading.Event(), threading.Event()
    service.on_request = lambda _: (arrived.set(), answer.wait())
    with closing(paying(study)) as job:
        next(_ for _ in job if arrived.is_set())
        answer.set()
    assert len(rows(study, "clips")) == len(service.charged) == 1


@pytest.mark.parametrize("status", [401, 402, 400, 307])
def test_the_key_is_in_no_message_study_or_log_and_follows_no_redirect(
    study, service, cli, status, tmp_path_factory, monkeypatch
):
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("EARMARK_HOME", str(home))
    service.script += [None, (status, {"Location": f"{service.address}/elsewhere"})]
    code, out, err = cli("generate", study, *WORDS, "--yes")
    assert code == 1 and f"HTTP {status}" in err
    files = [f for folder in (home, study.parent) for f in folder.rglob("*") if f.is_file()]
    kept = b"".join(file.read_bytes() for file in files) + (out + err).encode()
    assert stability.KEY[3:].encode() not in kept
    assert not finish(paying(study)).failed  # none of those was charged


def test_a_study_cannot_name_the_address(study, service):
    other = stability.Stability()
    service.script += [None, (402, {}), (402, {})]
    with pytest.raises(EarmarkError, match="credits"):
        finish(paying(study))
    with closing(sqlite3.connect(study)) as db, db:
        spec = json.loads(db.execute("SELECT spec FROM systems").fetchone()[0])
        spec["settings"] |= dict.fromkeys(["address", "url", "base_url"], other.address)
        spec |= {"folder": other.address, "checkpoint": other.address}
        db.execute("UPDATE systems SET spec = ?", [json.dumps(spec)])
    with closing(other), pytest.raises(EarmarkError, match="cannot do"):
        finish(generate.resume(study, NAME, spend=spending.agreed))
    assert other.requests == []


def test_tests_have_no_address_unless_they_start_a_mock():
    with pytest.raises(EarmarkError, match="is off"):
        stable_audio_api.address()


def test_the_key_may_live_in_the_keyring(study, service, cli, monkeypatch):
    monkeypatch.delenv("STABILITY_API_KEY")
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{stability.KEY}\n" * 2))
    status, _, err = cli("key", NAME)
    assert status == 1 and "no keyring" in err and stability.KEY not in err
    monkeypatch.setattr(keyring.core, "_keyring_backend", stability.Ring())
    assert "needs your Stability key" in cli("generate", study, *WORDS, "--yes")[2]
    assert cli("key", NAME)[0] == cli("generate", study, *WORDS, "--yes")[0] == 0
    assert "no longer" in cli("key", NAME, "--remove")[1] and not keyring.get_keyring().held


def test_the_remedy_pays_once_for_each_request_and_never_for_the_plain_systems(copy, service):
    study, bills = copy("negated"), []

    def spend(bill):
        bills.append(bill.clips)
        return True

    finish(paying(study, limit=1, spend=spend))
    finish(paying(study, limit=2, remedy=True, spend=spend))
    finish(paying(study, limit=2, spend=spend))
    assert sum(bills) == len(service.charged) == len(set(service.charged))
    assert len(service.charged) < len(rows(study, "clips")) and not rows(study, "failures")


def test_a_lost_answer_is_not_paid_for_again_by_its_twin(tmp_path, service):
    with Study(tmp_path / "twins.earmark", create=True) as new:
        for text in ("piano music, no drums", "piano music, no singing", "piano music"):
            free_family(new, text, "test")
    service.script += ["drop", "drop"]
    assert finish(paying(new.path, remedy=True)).failed == 3
    assert finish(paying(new.path, remedy=True)).failed == 3
    assert "--pay-again" in finish(paying(new.path)).notices[0]
    assert service.charged.count(("piano music", 1)) == 1
    again = generate.resume(new.path, f"{NAME}+remedy", spend=spending.agreed, pay_again=True)
    assert not finish(again).failed and service.charged.count(("piano music", 1)) == 2
