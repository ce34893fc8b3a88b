import dataclasses
import io
import json
import os
import struct
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from backend.models import protocol
from backend.models.client import GeneratorHost, Request
from backend.models.systems import resolve
from backend.operations.job import finish
from tests.support import faulty_model
from workbench.errors import EarmarkError


@pytest.fixture
def host(tmp_path, monkeypatch):
    faulty_model.plug_in(tmp_path, monkeypatch)
    threads = set(threading.enumerate())
    with GeneratorHost(resolve("faulty")) as host:
        yield host
    assert set(threading.enumerate()) <= threads


def make(host, *texts):
    return finish(host.generate([Request(text, seed) for seed, text in enumerate(texts, 1)]))


def pid(host):
    return int(finish(host.start())["pid"])


def ends(pid):
    for _ in range(600):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.05)
    return False


def test_clips_keep_their_order_rate_channels_and_level(host):
    made = make(host, "one", "two", "three")
    assert [(m.sound.peak, m.sound.rate, m.sound.channels) for m in made] == [
        (1, 8000, 2),
        (2, 8000, 2),
        (3, 8000, 2),
    ]
    assert not any(m.known for m in made), "only a control's clips are known answers"


def test_a_library_that_prints_and_reads_cannot_reach_the_pipes(host):
    assert [m.sound.peak for m in make(host, "print", "print")] == [1, 2]


def test_an_interpreter_that_prints_as_it_starts_is_understood(host, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("print('Welcome to the cluster')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert make(host, "one")[0].sound.peak == 1


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("exit", "code 3. Its last output: last words"),
        ("kill", "its process"),
        ("raise", "RuntimeError: device fault"),
        ("skip", "0 clips came back for 1 prompts"),
    ],
)
def test_only_the_guilty_prompt_fails(host, fault, reason):
    first = pid(host)
    before, guilty, after = make(host, "fine", fault, "fine")
    assert guilty.sound is None and reason in guilty.error
    assert (before.sound.peak, after.sound.peak) == (1, 3)
    assert pid(host) != first


def test_a_host_that_is_killed_once_fails_no_clip(host, tmp_path):
    (made,) = finish(host.generate([Request("die once", 4, negative=str(tmp_path / "died"))]))
    assert made.sound.peak == 4 and (tmp_path / "died").exists()


def test_a_refusal_is_given_in_the_adapters_own_words(host):
    assert [made.error for made in make(host, "fine", "refuse")] == [None, "Say that another way."]


def test_a_batch_halves_until_it_fits_without_loading_again(host):
    with GeneratorHost(resolve("faulty", settings={"fits": "3"})) as small:
        first = pid(small)
        batches = list(filter(None, small.make([Request("fine", seed) for seed in range(11)])))
        assert (small.batch_size, pid(small)) == (2, first)
    assert [(place, made.sound.peak) for done in batches for place, made in done] == [
        (place, place) for place in range(11)
    ]


def test_a_halved_batch_grows_again_and_shrinks_if_it_must(host):
    with GeneratorHost(resolve("faulty", settings={"fits": "3"})) as small:
        sizes = {small.batch_size for done in small.make([Request("fine", 1)] * 100) if done}
    assert sizes == {2, 4}


def test_a_prompt_that_fits_in_no_memory_says_so(host):
    with GeneratorHost(resolve("faulty", settings={"fits": "0"})) as small:
        assert all("out of memory on this prompt alone" in m.error for m in make(small, "a", "b"))


def test_a_plan_from_before_a_setting_existed_takes_its_default(host):
    earlier = dataclasses.replace(host.spec, settings={"seconds": 1.0, "loads": True})
    with GeneratorHost(earlier) as old:
        assert make(old, "one")[0].sound.peak == 1


@pytest.mark.parametrize(
    "odd",
    [
        {"folder": "beside-the-study"},  # with no digest, it would pass for the published model
        {"batch_size": 0},
        {"is_control": True},
        {"settings": {"seconds": "1"}},
        {"settings": {"adapter": "os:system"}},
        {"settings": None},
    ],
)
def test_a_stored_plan_that_no_user_could_have_made_is_refused(host, odd):
    with pytest.raises(EarmarkError, match="cannot do"):
        finish(GeneratorHost(dataclasses.replace(host.spec, **odd)).start())


def test_a_built_in_model_is_not_given_a_services_key(monkeypatch):
    monkeypatch.setenv("STABILITY_API_KEY", "sk-secret")
    with GeneratorHost(resolve("control-deaf")) as control:
        finish(control.start())
        assert "sk-secret" not in psutil.Process(control._process._process.pid).environ().values()


@pytest.mark.parametrize(
    ("fault", "reason"), [("nan", "NaN"), ("empty", "empty"), ("sideways", "(channels, frames)")]
)
def test_bad_samples_cost_one_clip(host, fault, reason):
    before, bad, after = make(host, "fine", fault, "fine")
    assert bad.sound is None and reason in bad.error
    assert (before.sound.peak, after.sound.peak) == (1, 3)


def test_a_host_that_died_while_idle_costs_nothing(host):
    first = pid(host)
    psutil.Process(first).kill()
    while host._process.alive:
        time.sleep(0.01)
    assert make(host, "fine")[0].sound.peak == 1


def test_cancelling_ends_the_work_and_no_late_reply_is_taken_for_the_next(host):
    first = pid(host)
    steps = host.generate([Request("hang", 9)])
    assert [next(steps), next(steps)] == [None, None]
    steps.close()
    assert ends(first)
    assert make(host, "fine")[0].sound.peak == 1


def test_a_host_that_hangs_is_ended_and_only_its_prompt_fails(host, monkeypatch):
    make(host, "fine")
    monkeypatch.setattr("backend.models.patience._LEAST", 1.0)
    first = pid(host)
    fine, hung = make(host, "fine", "hang")
    assert fine.sound.peak == 1 and "hung" in hung.error and ends(first)


def test_a_model_that_never_loads_is_ended(host, monkeypatch):
    monkeypatch.setenv("EARMARK_LOAD_SECONDS", "0.3")
    with (
        GeneratorHost(resolve("faulty", settings={"loading": "600"})) as stuck,
        pytest.raises(EarmarkError, match=r"not loaded after 0\.3 seconds.*EARMARK_LOAD_SECONDS"),
    ):
        finish(stuck.start())
    assert not stuck.started


def test_a_plug_in_is_given_time_to_download_and_a_built_in_model_is_not(host, monkeypatch):
    monkeypatch.setattr("backend.models.patience._LOADING", 1e-6)
    with GeneratorHost(resolve("faulty", settings={"loading": "0.3"})) as slow:
        finish(slow.start())
        assert slow.started
    with (
        GeneratorHost(resolve("control-deaf"), tick=1e-4) as stuck,
        pytest.raises(EarmarkError, match="not loaded after"),
    ):
        finish(stuck.start())


def test_leaving_the_block_ends_a_busy_host(host):
    with host:
        first = pid(host)
        steps = host.generate([Request("hang", 0)])
        next(steps)
    assert ends(first)
    steps.close()


def test_a_busy_host_dies_with_its_parent(host, tmp_path):
    script = (
        "from backend.models.client import *; from backend.models.systems import resolve\n"
        "from backend.operations.job import finish\n"
        "host = GeneratorHost(resolve('faulty')); pid = finish(host.start())['pid']\n"
        "for _ in host.generate([Request('hang', 0)]): print(pid, flush=True)"
    )
    paths = os.pathsep.join([str(Path(__file__).parents[2]), str(tmp_path)])
    with subprocess.Popen(
        [sys.executable, "-c", script],
        stdout=subprocess.PIPE,
        env=dict(os.environ, PYTHONPATH=paths),
    ) as parent:
        orphan = int(parent.stdout.readline())
        parent.kill()
    assert ends(orphan)


def test_a_model_that_cannot_load_says_why(host):
    broken = GeneratorHost(resolve("faulty", settings={"loads": "no"}))
    with broken, pytest.raises(EarmarkError, match=r"could not be loaded.*no such layer\. Install"):
        finish(broken.start())


@given(
    st.dictionaries(st.text(), st.text() | st.integers()),
    st.lists(arrays.arrays(np.float32, arrays.array_shapes(min_side=0, max_dims=3)), max_size=3),
)
def test_messages_arrive_bit_for_bit_and_cut_ones_never_do(body, sent):
    data = protocol.encode(protocol.Message(body, sent))
    stream = io.BytesIO(data * 2)
    for _ in range(2):
        message = protocol.read(stream)
        assert message.body == body
        assert [(a.shape, a.tobytes()) for a in message.arrays] == [
            (a.shape, a.tobytes()) for a in sent
        ]
    with pytest.raises(EOFError):
        protocol.read(io.BytesIO(data[:-1]))


def test_another_version_of_the_protocol_is_refused():
    header = json.dumps({"version": protocol.VERSION + 1, "body": {}, "shapes": []}).encode()
    with pytest.raises(protocol.ProtocolError, match="speaks protocol"):
        protocol.read(io.BytesIO(protocol.MAGIC + struct.pack("<I", len(header)) + header))


def test_the_manuals_plug_in_works(tmp_path, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs" / "models.md").read_text(encoding="utf-8")
    (tmp_path / "my_model.py").write_text(manual.split("```python")[1].split("```")[0])
    faulty_model.plug_in(tmp_path, monkeypatch, "my_model:ENTRY")
    with GeneratorHost(resolve("noise", seconds=2)) as host:
        assert [made.sound.seconds for made in make(host, "one", "two")] == [2, 2]
