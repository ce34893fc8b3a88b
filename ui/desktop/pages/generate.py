"""The Generate page: choose a system and a sample, and see what is made and what is missing."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal

from backend.generation import estimate
from backend.generation.estimate import Estimate
from backend.generation.recipe import Recipe, parse_seeds, seeds_for
from backend.operations.job import counted
from ui.desktop import shortcuts
from ui.desktop.advice import reworded
from ui.desktop.dialogs import manifests
from ui.desktop.pages.generate_form import GenerateForm
from ui.desktop.pages.generate_runs import Runs
from ui.desktop.pages.generate_status import GenerateStatus
from ui.desktop.pages.page import Page
from ui.desktop.parts.basics import button, card, column, label, row, say, scrolled, tick_box
from ui.desktop.workspace import Workspace
from workbench.errors import EarmarkError
from workbench.store import counts, disk, families, systems, thinning
from workbench.store.study import Study

_SMALL_RUN = 100  # clips: so few that a trial of its own would be much of the run


def _dropped(study: Study) -> dict[int, int]:
    """By system, or empty if no audio was dropped."""
    every = systems.every(study) if thinning.any_dropped(study) else []
    return {system.id: thinning.dropped_clips(study, system.id) for system in every}


class GeneratePage(Page):
    _told = Signal(int, str)  # from a job's thread: the edit that it began at, and its estimate

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._most_clips: int | None = None
        self._edits = 0
        self._estimated = False  # the estimate on show is of the present choices
        self.form = GenerateForm(workspace)
        self.status = GenerateStatus(workspace, self.go_to("Listen"))
        self.then_measure = tick_box("Measure the clips afterwards")
        self.form.memory.keep(measuring=self.then_measure)
        self._runs = Runs(self, workspace, self.then_measure.isChecked)
        self.size_of_run = label(role="soft", wrap=True)
        # Room for an estimate's two lines, or Resume would move as one arrives.
        self.size_of_run.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self._estimate = button("Estimate", lambda: self._start(trial_only=True))
        self._estimate.setToolTip("Time one batch, to see the disk and time that the run needs.")
        self._elsewhere = label(role="strong", wrap=True)
        self._problem = label(role="problem", wrap=True)
        self._problem.hide()
        choices = scrolled(self.form)
        choices.setObjectName("choices")
        choices.setStyleSheet("#choices, #choices > * > QWidget { background: transparent; }")
        choices.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # At the top, where the bar of a job or of a message does not move them.
        start = button("Generate", self._start, primary=True)
        go = row(start, self._estimate, self.then_measure, None)
        self._stopped_names = label(wrap=True)
        again = button("Start again", self._runs.start_stopped, primary=True)
        forget = button("Forget", self._runs.forget_stopped)
        self._stopped = card(row(self._stopped_names, again, forget, grow=self._stopped_names))
        starting = card(column(go, self.size_of_run, self._elsewhere, self._problem))
        right = column(starting, self._stopped, self.status, grow=self.status)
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
        workspace.jobs.added.connect(lambda _: self.status.enable())
        self._runs.ended.connect(self._choices_changed)  # the estimate counted clips now made
        self._runs.stopped_changed.connect(self._show_stopped)
        self._show_stopped()
        self._name_cluster()
        workspace.growing.connect(self._count_clips)
        shortcuts.bind(self, "generate", self._start)

    @property
    def stopped_runs(self) -> list[str]:
        return [order.title for order in self._runs.stopped]

    def _show_stopped(self) -> None:
        names = [order.described for order in self._runs.stopped]
        self._stopped.setVisible(bool(names))
        self._stopped_names.setText(
            f"{counted(len(names), 'run')} did not finish: {', '.join(names)}. "
            "Start again goes on from where each stopped."
        )

    def offer_family(self, family_id: int) -> None:
        self.form.sample.offer_family(families.get(self.workspace.study, family_id))

    def refresh(self) -> None:
        self.form.refresh()
        self._count_run()
        self._count_clips()

    def _choices_changed(self) -> None:
        self._edits, self._estimated, self._most_clips = self._edits + 1, False, None
        self._name_cluster()
        self._count_run()

    def _name_cluster(self) -> None:
        """Its field may be scrolled away, or hidden by a paid system, and Resume uses it too."""
        address, paid = self.form.place.cluster, self.form.entry.paid
        runs = "Resumed runs of other systems" if paid else "New and resumed runs"
        say(self._elsewhere, f"{runs} go to the cluster at {address}." * bool(address))

    def _complain(self, problem: str) -> None:
        titled = re.sub(r"^\w+ must", lambda setting: setting[0].capitalize(), problem)
        say(self._problem, reworded(titled))

    def _show_estimate(self, edits: int, text: str) -> None:
        if edits == self._edits:
            self._estimated = True
            say(self.size_of_run, text)

    def _teller(self) -> Callable[[Estimate], None]:
        edits = self._edits
        return lambda found: self._told.emit(edits, str(found))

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
                lambda study: (systems.counts(study), _dropped(study), counts.holdings(study)),
                lambda found: self._show_counts(*found),
            )

    def _show_counts(
        self, found: list[systems.SystemCounts], dropped: dict[int, int], held: counts.Holdings
    ) -> None:
        if held.has_prompts or found:
            self.status.show_counts(found, dropped)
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
        self.form.memory.save()
        small = self._most_clips is not None and self._most_clips <= _SMALL_RUN
        if trial_only:
            self._runs.estimate(choices, self._teller())
        else:
            known = small or self._estimated or self.form.entry.paid
            self._runs.start(choices, self._teller(), timed=not known)

    def _start_resume(self, system: systems.System, pay_again: bool) -> None:
        try:
            place = {} if Recipe.of(system).entry.paid else self.form.place.chosen()
        except EarmarkError as error:
            self._complain(str(error))
        else:
            self._runs.resume(system.label, place, pay_again=pay_again)
