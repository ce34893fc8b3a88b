"""Withdrawing a rater for good."""

import re
import time
from collections.abc import Callable, Generator
from contextlib import ExitStack, suppress
from pathlib import Path

from backend import log
from backend.operations.job import Job, Outcome, Progress, counted, listed
from workbench.campaigns import enrolment
from workbench.campaigns.ledger import refresh_rejections, rejected_prompts
from workbench.errors import EarmarkError
from workbench.store import backups, erasure, raters
from workbench.store.leases import lease
from workbench.store.study import Study

_PATIENCE_SECONDS = 60


def _backups(path: Path) -> list[Path]:
    """With those that were renamed in their folder, which can still be restored."""
    return sorted(backups.folder(path).glob(f"*{backups.SUFFIX}"))


def _in_backups(path: Path, rater: str) -> bool:
    for backup in _backups(path):
        try:
            if erasure.holds(backup, rater):
                return True
        except EarmarkError:
            continue  # erasing names it, if the rater is found elsewhere
    return False


def _erase_from_log(rater: str) -> None:
    """This machine's log repeats what commands said: "Ann Lee", or "valid_ann-lee.earpack"."""
    name = r"[\W_]+".join(re.findall(r"[^\W_]+", rater)) or re.escape(rater)
    naming = re.compile(rf"(?im)^.*(?<![^\W_]){name}(?![^\W_]).*\n?")
    for file in log.path().parent.glob(f"{log.path().name}*"):
        with suppress(OSError):
            file.write_text(naming.sub("", file.read_text("utf-8", "replace")), "utf-8")


def _hold_backups(study: Study, held: ExitStack) -> Generator[Progress, None, Callable[[], None]]:
    """A backup that is under way would keep the rater, so wait for it."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(EarmarkError):
            return held.enter_context(lease(study, backups.WORK))
        yield Progress("Waiting for a backup to end")
        time.sleep(0.2)
    return held.enter_context(lease(study, backups.WORK))


def withdraw(path: Path, rater: str) -> Job:
    """Running it again finishes what a crash or a locked file left."""
    yield Progress("Erasing the rater")
    with Study(path) as study, ExitStack() as held:
        renew = yield from _hold_backups(study, held)
        rater, known = enrolment.spelling(study, rater), raters.names(study)
        if not (rater in known or raters.has_withdrawn(study, rater) or _in_backups(path, rater)):
            raise EarmarkError(
                f"This study has no rater called {rater!r}. It has: {listed(known) or 'none'}."
            )
        refusal = raters.refusal(study, rater)
        erased = erasure.erase(path, rater, refusal)
        refresh_rejections(study)
        backups.discard_drafts(path)
        copies, problems, rejected = _backups(path), [], rejected_prompts(study)
        # Nothing is yielded from here on, so that cancelling cannot leave it half done.
        for each in (*copies, path):
            try:
                if each != path:
                    erasure.erase(each, rater, refusal)
                    erasure.limit_rejections(each, rejected)
                erasure.scrub(each)
            except EarmarkError as error:
                problems.append(f"Traces may remain in {each}. {error} Then withdraw them again.")
            renew()
    _erase_from_log(rater)
    return Outcome(
        f"Erased the rater, with {counted(erased, 'entry', 'entries')}, from the study and "
        f"{counted(len(copies), 'backup')}. Their packs and answers will be refused.",
        [*problems, "Their packs, and your own copies, exports and reports, are yours to delete."],
        failed=len(problems),
    )
