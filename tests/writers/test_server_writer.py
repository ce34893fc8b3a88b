"""The whole writer, against a mock server."""

import socket
import threading
from collections import Counter
from itertools import count

import psutil
import pytest

from backend.models import keys, servers
from backend.operations.corrections import correct_split
from backend.operations.job import finish
from backend.operations.model_writer import negate_with_model
from backend.operations.negate import negate
from backend.operations.service_keys import keep_key
from tests.support.chat_server import completion, obedient, refusal
from ui.cli.main import main
from workbench.errors import EarmarkError
from workbench.prompts.analysis import analyse
from workbench.prompts.slots import plan_slots
from workbench.store import families
from workbench.store.study import Study

ONE, TWO = "A goat bleats", "A goat bleats and a bell rings"
KEY = "made-up-key-0123456789"
AT_ONCE = {"Retry-After": "0"}


def write(path, server, **options):
    return finish(negate_with_model(path, "mock", address=server.address, **options))


def test_it_fills_the_default_writers_slots_once_in_each_variant(make_study, server, stored):
    path = make_study(TWO)
    assert write(path, server).failed == 0
    outcome = write(path, server, variants=2)
    assert outcome.summary == "Wrote 15 negated prompts for 1 caption with server:mock."
    negations = stored(path, "negation")
    assert Counter((p.type, p.scope, p.truth, p.variant) for p in negations) == Counter(
        (*slot, variant) for slot in plan_slots(analyse(TWO)) for variant in (0, 1)
    )
    assert {p.writer for p in negations} == {"server:mock"}
    assert len({p.text for p in negations}) == 30 == len(server.bodies)
    assert "had theirs already: 1" in write(path, server, variants=2).summary
    assert len(server.bodies) == 30 and set(server.keys) == {None}


@pytest.mark.parametrize("model_first", [True, False])
def test_both_writers_share_a_sample_and_its_other_prompts(make_study, server, stored, model_first):
    captions = [ONE, TWO, "A bell rings", "A bell rings while a goat bleats", "12", "345", "?"]
    path, alone = make_study(*captions), make_study(*captions, name="alone")
    finish(negate(alone, limit=3))
    steps = [lambda: write(path, server, limit=3), lambda: finish(negate(path, limit=3))]
    for step in steps if model_first else reversed(steps):
        step()

    def others(study):
        return sorted(p[1:] for p in stored(study) if p.kind != "negation")

    assert others(path) == others(alone)
    written = {p.family_id for p in stored(path) if p.writer == "server:mock"}
    assert written == {p.family_id for p in stored(alone)} and len(written) == 3


def test_a_refused_reply_is_sent_back_with_the_reason(make_study, server, stored):
    def second_thoughts(body):
        if "Try again" in body["messages"][-1]["content"]:
            return f"<think>\nNot so.\n</think>\n{obedient(body)}"
        return ONE

    server.answer = second_thoughts
    path = make_study(ONE)
    outcome = write(path, server)
    assert (outcome.failed, outcome.notices) == (0, ["Refused 4 of 8 replies: type 4."])
    said, told = server.bodies[-1]["messages"][-2:]
    assert said == {"role": "assistant", "content": ONE} and "denies nothing" in told["content"]
    assert not any("think" in p.text for p in stored(path))


def test_a_slot_that_keeps_failing_stays_empty_and_alone_is_tried_again(make_study, server, stored):
    def cut_short(body):
        lexical = "Deny with a word" in body["messages"][0]["content"]
        return completion(obedient(body), "length" if lexical else "stop")

    server.answer = cut_short
    path = make_study(ONE)
    assert write(path, server, tries=2).failed == 1
    assert {p.type for p in stored(path, "negation")} == {"semantic", "syntactic", "mixed"}
    assert len({body["seed"] for body in server.bodies}) == 5
    server.answer = obedient
    assert write(path, server).failed == 0
    assert len(server.bodies) == 6 and len(stored(path, "negation")) == 4
    assert server.bodies[-1] in server.bodies[:-1], "the same seed asks the same question"


def test_progress_counts_every_prompt_once(make_study, server):
    server.answer = lambda body: obedient(body) if "Deny in two" not in str(body) else ""
    path = make_study(ONE, TWO)
    for _ in range(2):
        job = negate_with_model(path, "mock", address=server.address, variants=2)
        steps = [(step.done, step.total) for step in job if step.unit == "prompts"]
        assert steps == sorted(steps) and steps[-1] == (38, 38)


def test_a_model_that_repeats_itself_gets_no_second_variant(make_study, server, stored):
    server.answer = lambda body: obedient(body).removeprefix("Throughout the clip, ")
    path = make_study(ONE)
    outcome = write(path, server, variants=2, tries=1)
    assert outcome.failed == 4 and "duplicate 4" in outcome.notices[0]
    assert {p.variant for p in stored(path, "negation")} == {0}


def test_cancelling_drops_the_request_and_a_rerun_finishes(make_study, server, stored):
    path, asked, release = make_study(ONE), threading.Event(), threading.Event()

    def hang_on_the_second_variant(body):
        if "differently" in body["messages"][-1]["content"]:
            asked.set()
            release.wait(60)
        return obedient(body)

    server.answer = hang_on_the_second_variant
    before = set(psutil.Process().children())
    job = negate_with_model(path, "mock", address=server.address, variants=2)
    while not asked.is_set():
        next(job)
    job.close()
    assert set(psutil.Process().children()) <= before and len(stored(path, "negation")) == 4
    release.set()
    assert write(path, server, variants=2).summary.startswith("Wrote 4 ")


def test_a_split_corrected_meanwhile_gets_no_truths_for_its_old_events(make_study, server, stored):
    path = make_study(TWO)
    job = negate_with_model(path, "mock", address=server.address)
    while not next(job).stage.startswith("Loading"):
        pass
    with Study(path) as study:
        correct_split(study, families.shuffled_captions(study)[0], ["a goat bleats"])
    finish(job)
    assert {(p.writer, len(p.truth)) for p in stored(path)} == {("rules", 1)}


def test_the_key_is_sent_and_is_kept_nowhere(make_study, server, monkeypatch, capsys, tmp_path):
    monkeypatch.setenv(servers.KEY_VARIABLE, KEY + "\n")
    command = ["negate", str(make_study(ONE)), "--writer", "mock", "--address", server.address]
    for status, told in ((401, "refused the key"), (400, "[key]")):
        server.answer = lambda _, status=status: refusal(status, f"Incorrect key: {KEY}")
        assert main(command) == 1
        said = "".join(capsys.readouterr())
        assert told in said and KEY not in said
    assert len(server.bodies) == 2, "a refusal costs one request"
    server.answer = obedient
    assert main(command) == 0 and set(server.keys) == {f"Bearer {KEY}"}
    assert not any(
        KEY.encode() in file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()
    )


def test_passing_faults_are_waited_out(make_study, server):
    past = {"Retry-After": "Thu, 01 Jan 2015 00:00:00 GMT"}
    faults = {0: refusal(429, "Slow down", headers=AT_ONCE), 1: refusal(503, "", headers=past)}
    faults[3] = None  # a dropped connection, which names no wait
    turns = count()
    server.answer = lambda body: faults.get(next(turns), obedient(body))
    assert write(make_study(ONE), server, tries=1).failed == 0
    assert len(server.bodies) == 7


def test_replies_that_came_before_a_lasting_fault_are_kept(make_study, server, stored):
    broke, turns = refusal(429, "No credit", "insufficient_quota"), count()
    server.answer = lambda body: obedient(body) if next(turns) < 2 else broke
    path = make_study(ONE)
    with pytest.raises(EarmarkError, match="out of credit"):
        write(path, server)
    assert len(stored(path, "negation")) == 2


def test_fields_that_a_server_refuses_are_left_out(make_study, server):
    complaints = {
        "chat_template_kwargs": "Unrecognized request argument: chat_template_kwargs",
        "max_tokens": "'max_tokens' is not supported. Use 'max_completion_tokens' instead.",
        "temperature": "'temperature' does not support 0.7 with this model.",
    }
    server.answer = lambda body: next(
        (refusal(400, said) for field, said in complaints.items() if field in body), obedient(body)
    )
    assert write(make_study(ONE), server).failed == 0
    assert set(server.bodies[-1]) == {"model", "messages", "seed", "max_completion_tokens"}


@pytest.mark.parametrize(
    ("answer", "told", "requests"),
    [
        (refusal(401, "Who?"), "wants a key.*EARMARK_API_KEY", 1),
        (refusal(404, "No such model"), "does not serve 'mock'.*No such model", 1),
        (refusal(429, "Slow down", headers=AT_ONCE), "still limiting requests", 8),
        (refusal(429, "Tomorrow", headers={"Retry-After": "86400"}), "Try later", 1),
        ((302, b"", {"Location": "/elsewhere"}), "redirects", 1),
        ((200, b"<html>Welcome</html>", {}), "OpenAI-compatible", 1),
    ],
)
def test_a_lasting_fault_stops_the_job_and_says_why(
    make_study, server, stored, answer, told, requests
):
    server.answer = lambda _: answer
    path = make_study(ONE)
    with pytest.raises(EarmarkError, match=told):
        write(path, server)
    assert len(server.bodies) == requests and not stored(path)


def test_an_address_where_nothing_listens(make_study):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{held.getsockname()[1]}"
        with pytest.raises(EarmarkError, match=r"Cannot reach .*server is running"):
            finish(negate_with_model(make_study(ONE), "mock", address=address))


@pytest.mark.parametrize("tail", ["", "/", "/v1", "/v1/", "/v1/chat/completions"])
def test_an_address_can_be_pasted_in_any_usual_form(tail):
    assert (
        servers.endpoint(f" http://localhost:1{tail} ") == "http://localhost:1/v1/chat/completions"
    )


@pytest.mark.parametrize(
    "address",
    [
        "",
        "localhost:1",
        "file:///v1",
        "http://",
        "http://localhost:x",
        "http://[",
        "http://a b",
        "http://me:secret@localhost/v1",
        "http://localhost/v1?key=secret",
    ],
)
def test_a_bad_address_is_refused_and_not_repeated(address):
    with pytest.raises(EarmarkError, match="address") as refused:
        servers.endpoint(address)
    assert "secret" not in str(refused.value)


def test_the_default_writer_takes_no_model_options(make_study, capsys):
    assert main(["negate", str(make_study(ONE)), "--seed", "0"]) == 2
    assert "--writer" in capsys.readouterr().err


def test_a_kept_key_goes_to_its_own_server_alone(make_study, server, monkeypatch):
    monkeypatch.setattr(keys, "_held", {})
    finish(keep_key("http://localhost:1/v1", "another-servers-key", or_hold=True))
    write(make_study(ONE), server)
    assert set(server.keys) == {None}
    finish(keep_key(server.address, KEY, or_hold=True))
    write(make_study(ONE, name="again"), server)
    assert set(server.keys) == {None, f"Bearer {KEY}"}
