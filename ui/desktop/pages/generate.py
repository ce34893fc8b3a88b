"""The Generate page: choose a system and a sample, and see what is made and what is missing."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal

from backend.generation import estimate
from backend.generation.estimate import Estimate
from backend.generation.recipe import Recipe, parse_seeds, seeds_for
from backend.metrics.choice import Choice
from backend.operations import generate as operation
from backend.operations.job import Job, counted
from ui.desktop import measuring, shortcuts
from ui.desktop.advice import reworded
from ui.desktop.dialogs import manifests
from ui.desktop.dialogs.spending import Question, asker
from ui.desktop.jobs import MODEL_LANE, Task
from ui.desktop.pages.generate_form import GenerateForm
from ui.desktop.pages.generate_status import GenerateStatus
from ui.desktop.pages.page import Page
from ui.desktop.parts.basics import button, card, column, label, row, say, scrolled, tick_box
from ui.desktop.workspace import Workspace
from workbench.errors import EarmarkError
from workbench.store import counts, disk, families, systems
from workbench.store.study import Study

_SMALL_RUN = 100  # clips: so few that a trial of its own would be much of the run
_LONG_SECONDS, _LARGE_BYTES = 120, 1e9  # beyond either, the user is asked


class GeneratePage(Page):
    _told = Signal(int, str)  # from a job's thread: the edit that it began at, and its estimate

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._to_measure: dict[Task, Choice] = {}
        self._after_trial: dict[Task, tuple[dict[str, Any], list[Estimate]]] = {}
        self._most_clips: int | None = None
        self._edits = 0
        self._estimated = False  # the estimate on show is of the present choices
        self.form = GenerateForm(workspace)
        self.status = GenerateStatus(workspace, self.go_to("Listen"))
        self.then_measure = tick_box("Measure the clips afterwards")
        self.size_of_run = label(role="soft", wrap=True)
        self._estimate = button("Estimate", lambda: self._start(trial_only=True))
        self._estimate.setToolTip("Time one batch, to see the disk and time that the run needs.")
        self._problem = label(role="problem", wrap=True)
        self._problem.hide()
        choices = scrolled(self.form)
        choices.setObjectName("choices")
        choices.setStyleSheet("#choices, #choices > * > QWidget { background: transparent; }")
        choices.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # At the top, where the bar of a job or of a message does not move them.
        start = button("Generate", self._start, primary=True)
        go = row(start, self._estimate, self.then_measure, None)
        right = column(
            card(column(go, self.size_of_run, self._problem)), self.status, grow=self.status
        )
        left = card(column(choices))
        left.setFixedWidth(470)
        self._import = "Import audio…", lambda: manifests.import_audio(self, workspace)
        head = [
            None,
            button("Export a manifest…", lambda: manifests.ManifestDialog(self, workspace).open()),
            button(*self._import),
            button("Models…", self.form.manage_models),
        ]
        self.lay_out("Generate", head, row(left, right, grow=right))

        self.form.changed.connect(self._choices_changed)
        self.status.resume_wanted.connect(self._start_resume)
        self._told.connect(self._show_estimate, Qt.ConnectionType.QueuedConnection)
        workspace.jobs.ended.connect(self._follow)
        workspace.growing.connect(self._count_clips)
        shortcuts.bind(self, "generate", self._start)

    def offer_family(self, family_id: int) -> None:
        self.form.sample.offer_family(families.get(self.workspace.study, family_id))

    def refresh(self) -> None:
        self.form.refresh()
        self._count_run()
        self._count_clips()

    def _choices_changed(self) -> None:
        self._edits, self._estimated, self._most_clips = self._edits + 1, False, None
        self._count_run()

    def _complain(self, problem: str) -> None:
        say(self._problem, reworded(problem[:1].upper() + problem[1:]))

    def _show_estimate(self, edits: int, text: str) -> None:
        if edits == self._edits:
            self._estimated = True
            say(self.size_of_run, text)

    def _teller(self, kept: list[Estimate] | None = None) -> operation.Tell:
        edits = self._edits

        def tell(found: Estimate) -> None:
            if kept is not None:
                kept.append(found)
            self._told.emit(edits, str(found))

        return tell

    def _count_run(self) -> None:
        sample, name, settings = self.form.sample, self.form.entry.name, self.form.setting_values()
        limit, only, seeds = sample.limit.value() or None, sample.only.value, sample.seeds.text()

        def read(study: Study) -> tuple[int, str]:
            recipe = Recipe.chosen(name, settings=settings)
            each = len(seeds_for(recipe.entry, parse_seeds(seeds)))
            taken = families.sample(study, limit, only)
            guess = estimate.guessed(study.path, recipe, each * counts.prompts_of(study, taken))
            cost = "" if guess.dollars is None else f" and US${guess.dollars:,.2f}"
            return guess.clips, (
                f"Up to {counted(guess.clips, 'clip')} for "
                f"{counted(len(taken), 'family', 'families')}: "
                f"roughly {disk.spelled(guess.size)}{cost}. Those that exist are not made again."
            )

        def show(found: tuple[int | None, str], problem: str = "") -> None:
            self._most_clips = found[0]
            self._complain(problem)
            if not self._estimated:
                say(self.size_of_run, found[1])

        self.workspace.loader.load("run size", read, show, partial(show, (None, "")))

    def _count_clips(self) -> None:
        if self.isVisible():
            self.workspace.loader.load(
                "clips",
                lambda study: (systems.counts(study), counts.holdings(study)),
                lambda found: self._show_counts(*found),
            )

    def _show_counts(self, found: list[systems.SystemCounts], held: counts.Holdings) -> None:
        if held.has_prompts or found:
            self.status.show_counts(found)
            self.show_body()
        else:
            advice = "Import captions and negate them, or add the perturbation groups."
            self.show_empty("There are no prompts yet", advice, self.go_to("Prompts"), self._import)

    def _start(self, trial_only: bool = False) -> None:
        """All but a small run is timed first, unless the user has just seen its estimate."""
        try:
            choices = self.form.chosen()
            Recipe.chosen(choices["system"], settings=choices["settings"])  # refuses a bad setting
        except EarmarkError as error:
            self._complain(str(error))
            return
        small = self._most_clips is not None and self._most_clips <= _SMALL_RUN
        if not trial_only and (small or self._estimated or self.form.entry.paid):
            self._generate(choices)
            return
        told: list[Estimate] = []
        job = operation.generate(
            self.workspace.path, **choices, estimate_only=True, tell=self._teller(told)
        )
        title = f"{'Timing' if trial_only else 'Generating with'} {choices['system']}"
        task = self.workspace.jobs.start(title, job, MODEL_LANE)
        self._after_trial[task] = {} if trial_only else choices, told

    def _generate(self, choices: dict[str, Any]) -> None:
        job = operation.generate(
            self.workspace.path, **choices, spend=asker(self), tell=self._teller()
        )
        self._run(choices["system"], job, choices)

    def _start_resume(self, system: systems.System, pay_again: bool) -> None:
        try:
            place = {} if Recipe.of(system).entry.paid else self.form.place.chosen()
        except EarmarkError as error:
            self._complain(str(error))
            return
        job = operation.resume(
            self.workspace.path,
            system.label,
            **place,
            spend=asker(self),
            pay_again=pay_again,
        )
        self._run(system.label, job, place)

    def _run(self, name: str, job: Job, place: dict[str, Any]) -> None:
        task = self.workspace.jobs.start(f"Generating with {name}", job, MODEL_LANE)
        if self.then_measure.isChecked():
            device, *_ = place.get("devices", ["auto"])  # the user may be sparing the others
            self._to_measure[task] = Choice((), device, place.get("scheduler"))
        self.status.enable()

    def _follow(self, task: Task) -> None:
        if task in self._after_trial:
            self._trial_ended(*self._after_trial.pop(task), task)
            return
        if task.lane == MODEL_LANE:
            self._choices_changed()
        if (choice := self._to_measure.pop(task, None)) and task.outcome:
            measuring.follow_run(self.workspace, choice)

    def _trial_ended(self, choices: dict[str, Any], told: list[Estimate], task: Task) -> None:
        if task.cancelled or not (told and choices):
            return
        (found,) = told
        if (found.seconds or 0) < _LONG_SECONDS and found.size < _LARGE_BYTES and found.fits:
            self._generate(choices)
            return
        advice = (
            "You can stop at any time and keep what is made: families finish whole. "
            "For a sample, cancel and lower Families."
        )
        question = Question(self, "Start this run?", str(found), advice, "Start")
        question.accepted.connect(lambda: self._generate(choices))
        question.open()
