import random
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.support import rating, studies
from tests.support.studies import rows
from workbench.campaigns.packing import PackSitting
from workbench.store.packs import Pack

# Answers and undoes for ever. It prints each move once that is confirmed.
RATER = """
import random, sys
from pathlib import Path
from workbench.campaigns.packing import PackSitting
from workbench.campaigns.sitting import Sitting
from workbench.store import campaigns, packs
from workbench.store.study import Study

path = Path(sys.argv[1])
if packs.is_pack(path):
    sitting = PackSitting(packs.Pack(path), "simulated")
else:
    study = Study(path)
    sitting = Sitting(study, campaigns.find(study, "c"), "ann", "simulated")
for turn in range(10**9):
    if sitting.done and (random.random() < 0.4 or not sitting.question()):
        sitting.undo()
        print("undone", flush=True)
    else:
        name = f"{sys.argv[2]}/{turn}"
        sitting.answer("unrelated", details={"comment": name})
        print(name, flush=True)
"""


def log_of(study, held):
    if held != study:
        assert not rating.merge(study, held).failed
    return [row["comment"] or "undone" for row in rows(study, "answer-log")]


@pytest.mark.parametrize("place", ["pack", "study"])
@pytest.mark.parametrize("kills", [3, pytest.param(100, marks=pytest.mark.slow)])
def test_killing_the_rater_loses_no_confirmed_answer(tmp_path, place, kills):
    study = studies.negated(tmp_path)
    rating.draw(study, "validity", items=40)
    held = rating.pack(study, "ann") if place == "pack" else study
    moments, saved = random.Random(0), []
    for life in range(kills):
        command = [sys.executable, "-c", RATER, held, str(life)]
        root = Path(__file__).parents[2]
        with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as rater:
            confirmed = [rater.stdout.readline().strip()]
            time.sleep(moments.uniform(0, 0.02))
            rater.kill()
            confirmed += [line[:-1] for line in rater.stdout if line.endswith("\n")]
        expected, saved = saved + confirmed, log_of(study, held)
        assert saved[: len(expected)] == expected and len(saved) <= len(expected) + 1
    if place == "pack":
        with Pack(held) as opened:
            assert PackSitting(opened, "simulated").done == len(rows(study, "answers"))
