import multiprocessing
import random
import time
from contextlib import suppress

import pytest

from tests.support import rating, restless_rater
from tests.support.studies import rows


def processes():
    """Where it can, each rater is forked from a process that has Qt loaded."""
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([restless_rater.__name__])
    return context


def confirmed_until_killed(path, life, seconds):
    context = processes()
    heard, told = context.Pipe(duplex=False)
    rater = context.Process(target=restless_rater.rate, args=(path, life, told))
    rater.start()
    told.close()
    try:
        assert heard.poll(120)
        confirmed = [heard.recv()]
        time.sleep(seconds)
    finally:
        rater.kill()
        rater.join()
    with heard, suppress(EOFError, OSError):
        while True:
            confirmed.append(heard.recv())
    return confirmed


@pytest.mark.parametrize("place", ["pack", "study"])
@pytest.mark.parametrize("kills", [3, pytest.param(100, marks=pytest.mark.slow)])
def test_killing_the_rater_loses_no_confirmed_answer(negated, place, kills):
    rating.draw(negated, "validity", items=40, instructions="", consent="", break_every=0)
    held = rating.pack(negated, "ann", simulated=True) if place == "pack" else negated
    moments, saved = random.Random(0), []
    for life in range(kills):
        expected = saved + confirmed_until_killed(held, life, moments.uniform(0, 0.04))
        assert place == "study" or not rating.merge(negated, held).failed
        saved = [row["comment"] or "undone" for row in rows(negated, "answer-log")]
        assert saved[: len(expected)] == expected and len(saved) <= len(expected) + 1
