"""What follows any job on a study: a backup if one is due, and care of the search index."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from backend import log
from backend.operations.backups import keep_safe
from backend.operations.job import Job, Outcome, Progress, finish
from workbench.errors import EarmarkError
from workbench.store import files, textindex, upgrade
from workbench.store.study import Study

Watch = Callable[[Progress], object]


def finish_on(path: Path, job: Job, watch: Watch = lambda _: None) -> Outcome:
    """Run `job`. One that fails or is interrupted may have stored answers too."""
    try:
        outcome = finish(job, watch)
    except (Exception, KeyboardInterrupt):
        if not upgrade.is_due(path):  # else the job was refused before it opened the study
            for text in _keep(path, watch):
                log.LOG.warning("%s", text)
        raise
    outcome.notices += _keep(path, watch)
    complete_index(path)
    return outcome


def _keep(path: Path, watch: Watch) -> list[str]:
    try:
        with Study(path) as study:
            return [text for text in (study.warning, keep_safe(path, watch)) if text]
    except EarmarkError:  # there is no study there that could be backed up
        return []


def complete_index(path: Path) -> None:
    """Index what a job, a restore or an earlier release left. Searches are right without it."""
    if files.writable(path):
        with suppress(EarmarkError), Study(path) as study:
            textindex.complete(study)
