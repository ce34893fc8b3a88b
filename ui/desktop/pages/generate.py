"""The Generate page: choose a system and a sample, and see what is made and what is missing."""

from typing import Any

from PySide6.QtCore import Qt, Signal

from backend.generation import estimate
from backend.generation.estimate import Estimate
from backend.generation.recipe import Recipe, parse_seeds, seeds_for
from backend.operations import generate as operation
from backend.operations.apart import apart
from backend.operations.job import Job, Outcome, counted
from backend.operations.measure import measure
from ui.desktop import shortcuts
from ui.desktop.dialogs import manifests
from ui.desktop.dialogs.spending import Question, asker
from ui.desktop.jobs import MEASURE_LANE, MODEL_LANE, Task
from ui.desktop.pages.generate_form import GenerateForm
from ui.desktop.pages.generate_status import GenerateStatus
from ui.desktop.pages.page import Page
from ui.desktop.parts.basics import button, card, column, label, row, scrolled, tick_box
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
        self._to_measure: set[Task] = set()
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
        go = row(
            self.then_measure, None, self._estimate, button("Generate", self._start, primary=True)
        )
        choices = scrolled(self.form)
        choices.setObjectName("choices")
        choices.setStyleSheet("#choices, #choices > * > QWidget { background: transparent; }")
        choices.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        left = card(column(choices, self.size_of_run, go, grow=choices))
        left.setFixedWidth(470)
        self._import = "Import audio…", lambda: manifests.import_audio(self, workspace)
        head = [
            None,
            button("Export a manifest…", lambda: manifests.export_manifest(self, workspace)),
            button(*self._import),
            button("Models…", self.form.manage_models),
        ]
        self.lay_out("Generate", head, row(left, self.status, grow=self.status))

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

    def _show_estimate(self, edits: int, text: str) -> None:
        if edits == self._edits:
            self._estimated = True
            self.size_of_run.setText(text)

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
                f"roughly {disk.spelled(guess.size)}{cost}."
            )

        def show(found: tuple[int | None, str]) -> None:
            self._most_clips = found[0]
            if not self._estimated:
                self.size_of_run.setText(found[1])

        self.workspace.loader.load("run size", read, show, lambda problem: show((None, problem)))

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
        except EarmarkError as error:
            self.workspace.problem.emit(str(error))
            return
        small = self._most_clips is not None and self._most_clips <= _SMALL_RUN
        if not trial_only and (small or self._estimated or self.form.entry.paid):
            self._generate(choices)
            return
        told: list[Estimate] = []
        job = operation.generate(
            self.workspace.path, **choices, estimate_only=True, tell=self._teller(told)
        )
        task = self.workspace.jobs.start(f"Timing {choices['system']}", job, MODEL_LANE)
        self._after_trial[task] = {} if trial_only else choices, told

    def _generate(self, choices: dict[str, Any]) -> None:
        job = operation.generate(
            self.workspace.path, **choices, spend=asker(self), tell=self._teller()
        )
        self._run(choices["system"], job)

    def _start_resume(self, system: systems.System, pay_again: bool) -> None:
        try:
            place = {} if Recipe.of(system).entry.paid else self.form.place.chosen()
        except EarmarkError as error:
            self.workspace.problem.emit(str(error))
            return
        job = operation.resume(
            self.workspace.path,
            system.label,
            **place,
            spend=asker(self),
            pay_again=pay_again,
        )
        self._run(system.label, job)

    def _run(self, name: str, job: Job) -> None:
        task = self.workspace.jobs.start(f"Generating with {name}", job, MODEL_LANE)
        if self.then_measure.isChecked():
            self._to_measure.add(task)
        self.status.enable()

    def _follow(self, task: Task) -> None:
        if task in self._after_trial:
            self._trial_ended(*self._after_trial.pop(task), task)
            return
        if task.lane == MODEL_LANE:
            self._choices_changed()
        if task in self._to_measure and isinstance(task.outcome, Outcome):
            job = apart(measure, self.workspace.path)
            self.workspace.jobs.start("Measuring", job, MEASURE_LANE)
        self._to_measure.discard(task)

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
