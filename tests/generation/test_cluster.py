import json
import subprocess
import sys
import time
from contextlib import closing

import psutil
import pytest

from backend.cluster.pool import Cluster
from backend.operations import generate
from backend.operations.job import finish
from tests.support.cluster import local_cluster, until
from tests.support.studies import rows
from workbench.errors import EarmarkError


def test_a_cluster_gives_the_rows_of_a_local_run_even_if_a_worker_is_killed(copy, reins):
    local, remote = copy("local"), copy("remote")
    finish(generate.generate(local, "steered"))
    reins.forget()
    reins.steer(hold_after=1)
    with local_cluster(workers=2) as cluster:
        until(lambda: _workers(cluster.address) == 2)
        job = generate.generate(remote, "steered", scheduler=cluster.address)
        next(_ for _ in job if len(reins.log("held")) == 2)
        assert {batch["parent"] for batch in reins.log("held")} == {w.pid for w in cluster.workers}
        listening = [c for c in psutil.Process().net_connections() if c.status == "LISTEN"]
        assert listening == []
        cluster.kill_worker()
        reins.steer()
        assert not finish(job).failed
        until(lambda: not psutil.Process(cluster.workers[0].pid).children())
        assert rows(remote, "clips") == rows(local, "clips")

        taken = []
        tasks = ((taken.append(n) or n, (n, n % 5)) for n in range(20))
        with Cluster(cluster.address) as pool:
            done = {}
            for each in filter(None, pool.map(divmod, tasks)):
                done[each.tag] = each.value or each.error
                assert len(taken) - len(done) <= 3  # two for the one worker, and the next
        assert len(done) == 20 and done[7] == (3, 1) and "ZeroDivisionError" in done[5]


@pytest.mark.slow
def test_results_of_an_abandoned_map_never_reach_the_next():
    with local_cluster(workers=1) as local, Cluster(local.address) as cluster:
        with closing(cluster.map(time.sleep, [(0, ("fails",)), (1, (1,))])) as first:
            assert next(filter(None, first)).error
        assert list(filter(None, cluster.map(abs, [(1, (-7,))]))) == [(1, 7, None)]


def _workers(address):
    with Cluster(address) as pool:
        pool.has_room()
        return pool.workers


@pytest.mark.slow
def test_it_waits_for_workers_and_survives_a_cancel_and_a_lost_scheduler(copy, reins):
    local, remote = copy("local"), copy("remote")
    finish(generate.generate(local, "steered"))
    reins.steer(hold_after=1)
    with local_cluster(workers=0) as cluster:
        with closing(generate.generate(remote, "steered", scheduler=cluster.address)) as job:
            next(progress for progress in job if "Waiting for a worker" in progress.stage)
            cluster.add_worker()
            next(progress for progress in job if progress.done and reins.log("held"))
        until(lambda: not psutil.Process(cluster.workers[0].pid).children())
        job = generate.resume(remote, "steered", scheduler=cluster.address)
        next(progress for progress in job if progress.done)
        cluster.scheduler.kill()
        with pytest.raises(EarmarkError, match="stopped answering"):
            finish(job)
    reins.steer()
    assert len(rows(remote, "clips")) == 8
    finish(generate.resume(remote, "steered"))
    assert rows(remote, "clips") == rows(local, "clips")


@pytest.mark.slow
def test_a_worker_that_cannot_load_the_model_is_left_out_and_says_why(study, reins, monkeypatch):
    reins.steer(hold_after=0)
    with local_cluster(workers=0) as cluster:
        with monkeypatch.context() as patch:
            patch.setenv("STEERED_IS_BROKEN", "1")
            cluster.add_worker()
        with pytest.raises(EarmarkError, match=r"No worker can.*off the bus"):
            finish(generate.generate(study, "steered", scheduler=cluster.address))
        assert rows(study, "systems") == []
        cluster.add_worker()
        until(lambda: _workers(cluster.address) == 2)
        job = generate.generate(study, "steered", scheduler=cluster.address)
        for _ in range(150):  # time for the broken one to fail again and again
            next(job)
        reins.steer()
        outcome = finish(job)
    assert not outcome.failed and "off the bus" in outcome.notices[0]


@pytest.mark.slow
def test_tls_takes_its_certificates_from_dasks_configuration(study, tmp_path, monkeypatch):
    cert, key = str(tmp_path / "cert.pem"), str(tmp_path / "key.pem")
    make = "openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=earmark"
    subprocess.run([*make, "-keyout", key, "-out", cert], check=True, capture_output=True)
    roles = {role: {"cert": cert, "key": key} for role in ("scheduler", "worker", "client")}
    comm = {"require-encryption": True, "tls": {"ca-file": cert, **roles}}
    (tmp_path / "tls.yaml").write_text(json.dumps({"distributed": {"comm": comm}}))
    monkeypatch.setenv("DASK_CONFIG", str(tmp_path / "tls.yaml"))
    with local_cluster(workers=1, protocol="tls") as cluster:
        assert cluster.address.startswith("tls://")
        command = [sys.executable, "-m", "ui.cli.main", "generate", study, "--limit", "1"]
        command += ["--system", "control-deaf", "--seconds", "1", "--scheduler", cluster.address]
        assert subprocess.run(command, capture_output=True).returncode == 0
        monkeypatch.delenv("DASK_CONFIG")
        refused = subprocess.run([*command, "--seeds", "5"], capture_output=True, text=True)
    assert refused.returncode == 1 and "certificate" in refused.stderr
    assert "Traceback" not in refused.stderr and rows(study, "clips")
