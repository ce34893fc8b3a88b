"""The Generate page: choose a system and a sample, and see what is made and what is missing."""

from pathlib import Path

from PySide6.QtWidgets import QFormLayout, QLineEdit

from backend.generation.recipe import parse_seeds
from backend.models import catalogue, install
from backend.operations import generate as operation
from backend.operations.job import Job, Outcome, counted
from backend.operations.machine import install_model
from backend.operations.measure import measure
from ui.desktop import shortcuts
from ui.desktop.dialogs.choosing import folder_row
from ui.desktop.jobs import MEASURE_LANE, MODEL_LANE, Task
from ui.desktop.pages.page import Page
from ui.desktop.parts.basics import (
    Choice,
    button,
    card,
    column,
    label,
    line_edit,
    number,
    row,
    say,
    scrolled,
    shortened,
    tick_box,
    tip,
)
from ui.desktop.parts.grid import Grid
from ui.desktop.workspace import Workspace
from workbench.errors import EarmarkError
from workbench.store import counts, families, systems
from workbench.store.study import Study

_FIRST_SAMPLE = 20
_PARTS = [("Captions and groups", None), ("Captions", "captions"), ("Groups", "groups")]


class GeneratePage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._counts: list[systems.SystemCounts] = []
        self._to_measure: set[Task] = set()
        self.system = Choice("System", [(entry.name, entry) for entry in catalogue.generators()])
        self._about, self._lack = label(role="soft", wrap=True), label(role="problem", wrap=True)
        self._install = button("Install", self._start_install)
        self.seeds = line_edit("Seeds", "0,1")
        self.seeds.setToolTip("Baselines need two seeds or more.")
        self.limit = number("Families", _FIRST_SAMPLE, 0, 10**7, "All")
        self.limit.setToolTip("A family is a caption with its prompts, or a perturbation group.")
        self.folder, self._folder_title = line_edit("Folder"), label()
        self.settings: dict[str, QLineEdit] = {}
        self.then_measure = tick_box("Measure the clips afterwards")
        self.size_of_run = label(role="soft", wrap=True)
        self._form = QFormLayout()
        self.only = Choice("Take from", _PARTS)
        self._form.addRow("Take from", self.only)
        self._form.addRow("Families", self.limit)
        self._form.addRow("Seeds", self.seeds)
        self._form.addRow(self._folder_title, folder_row(self.folder, "Choose a folder"))
        choosing = column(
            row(self.system, self._install, grow=self.system), self._about, self._lack
        )
        go = row(
            self.size_of_run, button("Generate", self._start, primary=True), grow=self.size_of_run
        )
        left = scrolled(card(column(choosing, self._form, self.then_measure, go, None)))
        left.setFixedWidth(440)

        self.table, self._failure = Grid("Clips by system"), label(role="problem", wrap=True)
        self._resume = button("Resume", self._start_resume)
        self._discard = button("Discard unfinished", self._start_discard)
        foot = row(self._resume, self._discard, None, button(*self.go_to("Listen")))
        right = column(self.table, self._failure, foot, grow=self.table)
        self.lay_out("Generate", [None], row(left, right, grow=right))

        self.system.currentIndexChanged.connect(self._show_system)
        self.folder.textChanged.connect(self._show_status)
        self.only.currentIndexChanged.connect(self._count_run)
        self.limit.valueChanged.connect(self._count_run)
        self.seeds.textChanged.connect(self._count_run)
        self.table.itemSelectionChanged.connect(self._enable)
        workspace.jobs.ended.connect(self._measure_after)
        workspace.growing.connect(self._count_clips)
        shortcuts.bind(self, "generate", self._start)
        self._show_system()

    def offer_family(self, family_id: int) -> None:
        family = families.get(self.workspace.study, family_id)
        self.only.offer([*_PARTS, (f"Only “{shortened(family.text, 30)}”", family.key)])
        self.only.choose(family.key)

    def _show_system(self) -> None:
        entry: catalogue.Entry = self.system.value
        self._about.setText(entry.summary)
        self._folder_title.setText("Sound bank" if entry.is_control else "Checkpoint")
        self.folder.setPlaceholderText(
            "Optional: recordings by label" if entry.is_control else "Optional: your own weights"
        )
        self.folder.clear()
        while self.settings:
            self._form.removeRow(self.settings.popitem()[1])
        for key, setting in entry.settings.items():
            shown = (
                f"{setting.default:g}"
                if isinstance(setting.default, float)
                else str(setting.default)
            )
            title = key.replace("_", " ").capitalize().replace(" db", " (dB)")
            self.settings[key] = line_edit(title, shown)
            self.settings[key].setToolTip(tip(setting.help))
            self._form.addRow(label(title), self.settings[key])
        self._show_status()

    def _show_status(self) -> None:
        entry = self.system.value
        status = install.status(entry, weights=not self.folder.text().strip())
        say(self._lack, "" if status.installed else f"Not installed: {entry.name} {status.detail}.")
        self._install.setVisible(not status.installed)

    def refresh(self) -> None:
        self._show_status()
        self._count_run()
        self._count_clips()

    def _count_run(self) -> None:
        limit, only = self.limit.value() or None, self.only.value
        try:
            seeds = len(parse_seeds(self.seeds.text()))
        except EarmarkError as error:
            self.size_of_run.setText(str(error))
            return

        def read(study: Study) -> str:
            sample = families.sample(study, limit, only)
            clips = counted(seeds * counts.prompts_of(study, sample), "clip")
            return f"Up to {clips} for {counted(len(sample), 'family', 'families')}."

        self.workspace.loader.load("run size", read, self.size_of_run.setText)

    def _count_clips(self) -> None:
        if self.isVisible():
            self.workspace.loader.load(
                "clips",
                lambda study: (systems.counts(study), counts.holdings(study)),
                lambda found: self._show_counts(*found),
            )

    def _show_counts(self, found: list[systems.SystemCounts], held: counts.Holdings) -> None:
        if not (held.has_prompts or found):
            advice = "Import captions and negate them, or add the perturbation groups."
            self.show_empty("There are no prompts yet", advice, self.go_to("Prompts"))
            return
        self._counts = found
        rows = [
            [
                c.system.title,
                ", ".join(map(str, c.seeds)),
                *(f"{n:,}" for n in (c.made, c.waiting, c.failed)),
            ]
            for c in found
        ]
        self.table.fill(["System", "Seeds", "Made", "Waiting", "Failed"], rows, numeric=(2, 3, 4))
        if self.table.currentRow() < 0:
            self.table.selectRow(
                next((n for n, c in enumerate(found) if c.waiting or c.failed), -1)
            )
        self._enable()
        self.show_body()

    def _chosen(self) -> systems.SystemCounts | None:
        place = self.table.currentRow()
        return self._counts[place] if 0 <= place < len(self._counts) else None

    def _enable(self) -> None:
        chosen = self._chosen()
        idle = all(task.lane != MODEL_LANE for task in self.workspace.jobs.tasks)
        for each in (self._resume, self._discard):
            each.setEnabled(bool(idle and chosen and chosen.waiting + chosen.failed))
        say(self._failure, f"Why one failed: {chosen.error}" if chosen and chosen.error else "")

    def _run(self, name: str, job: Job) -> None:
        task = self.workspace.jobs.start(f"Generating with {name}", job, MODEL_LANE)
        if self.then_measure.isChecked():
            self._to_measure.add(task)
        self._enable()

    def _measure_after(self, task: Task) -> None:
        if task in self._to_measure and isinstance(task.outcome, Outcome):
            self.workspace.jobs.start("Measuring", measure(self.workspace.path), MEASURE_LANE)
        self._to_measure.discard(task)

    def _start(self) -> None:
        entry, folder = self.system.value, self.folder.text().strip()
        try:
            seeds = parse_seeds(self.seeds.text())
        except EarmarkError as error:
            self.workspace.problem.emit(str(error))
            return
        job = operation.generate(
            self.workspace.path,
            entry.name,
            seeds=seeds,
            only=self.only.value,
            limit=self.limit.value() or None,
            settings={key: field.text() for key, field in self.settings.items()},
            checkpoint=folder if folder and not entry.is_control else None,
            bank=Path(folder) if folder and entry.is_control else None,
        )
        self._run(entry.name, job)

    def _start_resume(self) -> None:
        if chosen := self._chosen():
            self._run(
                chosen.system.label, operation.resume(self.workspace.path, chosen.system.label)
            )

    def _start_discard(self) -> None:
        if chosen := self._chosen():
            job = operation.discard_unfinished(self.workspace.path, chosen.system.label)
            self.workspace.jobs.start("Discarding the plan", job)

    def _start_install(self) -> None:
        name = self.system.value.name
        job = install_model(name, weights=not self.folder.text().strip())
        self.workspace.jobs.start(f"Installing {name}", job, MODEL_LANE)
