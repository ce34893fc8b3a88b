"""Steps that the tests of the Generate page share."""

import threading

from backend.operations.job import Outcome, Progress
from ui.desktop.jobs import MODEL_LANE


def choose(user, system, **fields):
    """One family, unless `fields` say more, and no measuring afterwards."""
    page = user.view.generate
    page.form.system.setCurrentText(system)
    assert page.form.entry.name == system
    page.then_measure.setChecked(False)
    for name, text in ({"families": 1} | fields).items():
        user.fill(name.capitalize(), str(text))
    user.wait(lambda: not user.window.workspace.loader.busy)


def queue(user, system, families=1):
    jobs = user.window.workspace.jobs
    before = len(jobs.tasks)
    choose(user, system, families=families, seconds=0.5, seeds=7)
    user.click("Generate")
    user.wait(lambda: len(jobs.tasks) > before)
    return jobs.tasks[-1]


def hold_the_lane(user, title="Earlier", lane=MODEL_LANE):
    """Start a job that ends when the returned event is set."""

    def earlier():
        while not may_end.wait(0.01):
            yield Progress("Working")
        return Outcome("Done.")

    may_end = threading.Event()
    user.window.workspace.jobs.start(title, earlier(), lane)
    return may_end


def take_every_run_as_long(monkeypatch):
    monkeypatch.setattr("ui.desktop.pages.generate._SMALL_RUN", 0)
    monkeypatch.setattr("ui.desktop.pages.generate_runs._LONG_SECONDS", 0)


def leave_clips_waiting(user, measured):
    """By correcting a caption whose clips were made."""
    user.open(measured, "Prompts")
    user.view.generate.then_measure.setChecked(False)
    user.click("Correct the events…")
    user.fill("Events", "a kettle whistles")
    user.click("Save")
