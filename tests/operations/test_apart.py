import pytest

import earmark
from backend.operations.apart import apart
from backend.operations.job import finish
from backend.operations.measure import measure
from tests.support.studies import rows
from workbench.errors import EarmarkError


def test_a_job_in_a_host_reports_cancels_resumes_and_refuses(negated):
    with pytest.raises(EarmarkError, match=r"^This study has no clips to compare"):
        finish(apart(measure, negated))
    earmark.generate(negated, "control-aware", seconds=0.5, limit=3)
    job = apart(measure, negated, names=["logmel_l1"])
    next(progress for progress in job if progress.stage != "Starting")
    job.close()
    outcome = finish(apart(measure, negated, names=["logmel_l1"]))
    assert not outcome.failed and "pairs of clips" in outcome.summary
    assert {row["metric"] for row in rows(negated, "measures")} == {"logmel_l1"}
