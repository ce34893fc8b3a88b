"""A scheduler that holds its connections and says nothing, as behind a dead tunnel."""

import socket

import psutil
import pytest

from backend.cluster import pool
from tests.support.cluster import local_cluster
from workbench.errors import EarmarkError


def test_one_that_never_greets_is_given_up(monkeypatch):
    monkeypatch.setattr(pool, "_CONNECT_SECONDS", 0.2)
    with (
        socket.create_server(("127.0.0.1", 0)) as mute,
        pytest.raises(EarmarkError, match="cannot be reached"),
    ):
        pool.Cluster(f"tcp://127.0.0.1:{mute.getsockname()[1]}")


@pytest.mark.slow
def test_one_that_falls_silent_lets_the_job_tick_and_end(monkeypatch):
    monkeypatch.setattr(pool, "_SILENT_SECONDS", 4)
    with local_cluster(workers=0) as local, pool.Cluster(local.address) as cluster:
        monkeypatch.setattr(pool, "_CONNECT_SECONDS", 1)
        cluster.submit("stranded", print, ())
        psutil.Process(local.scheduler.pid).suspend()
        ticks = []
        with pytest.raises(EarmarkError, match="stopped answering"):
            for tick in cluster.map(print, []):
                ticks.append(tick)
        assert ticks
