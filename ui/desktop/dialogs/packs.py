"""Writing packs, merging them, and withdrawing a rater."""

import re
from collections.abc import Callable
from itertools import count, islice
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QWidget

from backend.operations.files import make_folder
from backend.operations.job import counted, listed
from backend.operations.packs import merge_packs, write_packs
from backend.operations.withdrawal import withdraw
from ui.desktop.dialogs import choosing
from ui.desktop.dialogs.choosing import choose_files
from ui.desktop.dialogs.form import FormDialog
from ui.desktop.parts.basics import Choice, label, line_edit, say
from ui.desktop.workspace import Workspace
from workbench.campaigns import enrolment
from workbench.campaigns.design import Design
from workbench.campaigns.ledger import Ledger
from workbench.errors import EarmarkError
from workbench.store import packs, raters
from workbench.store.campaigns import PERSON, Campaign
from workbench.store.study import Study


def _file_name(campaign: str, rater: str) -> str:
    return (
        "-".join(re.sub(r"\W+", "-", x).strip("-")[:40] for x in (campaign, rater)) + packs.SUFFIX
    )


def _pseudonyms(places: int, is_taken: Callable[[str], bool] = lambda _: False) -> str:
    """One for each place that is left, or one more."""
    free = (name for n in count(1) if not is_taken(name := f"R{n}"))
    return ", ".join(islice(free, max(places, 1)))


class PackDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, campaign: Campaign) -> None:
        seats = Design.of(campaign).seats
        advice = (
            "Each rater gets one file with their items and audio, and no answer key. They open it "
            f"in Earmark and send it back. “{campaign.name}” was designed for "
            f"{counted(seats, 'rater')}. Put commas between the pseudonyms."
        )
        super().__init__(parent, workspace, "Write packs", advice, "Write")
        self._campaign = campaign
        self.raters = line_edit("Raters", _pseudonyms(seats))
        self._enrolled = label(role="soft", wrap=True)
        self.folder = line_edit("Folder", str(workspace.path.resolve().parent))
        self.simulated = QCheckBox("A trial: store the answers as simulated, never as people's")
        self.form.addRow("Pseudonyms", self.raters)
        self.form.addRow("Folder", choosing.folder_row(self.folder, "Where to write the packs"))
        self.form.addRow("", self.simulated)
        self.body.addWidget(self._enrolled)
        self.memory.keep(folder=self.folder)
        self.raters.selectAll()

        def read(study: Study) -> tuple[list[str], str]:
            """An excluded or withdrawn rater frees a place, but never their pseudonym."""
            book = Ledger(study, campaign)
            known = {*book.raters, *book.records}
            taken = {name.casefold() for name, _ in known}
            seated = sorted(n for n, of in known if of == PERSON and not book.is_excluded(n, of))
            return seated, _pseudonyms(
                seats - len(seated),
                lambda name: name.casefold() in taken or raters.has_withdrawn(study, name),
            )

        def show(found: tuple[list[str], str]) -> None:
            names, free = found
            extra = " Anyone else is an extra rater." * (len(names) >= seats)
            say(self._enrolled, f"Raters so far: {listed(names)}.{extra}" * bool(names))
            if not self.raters.isModified():
                self.raters.setText(free)
                self.raters.selectAll()

        self.load("enrolled", read, show)

    def carry_out(self) -> None:
        typed = [name for name in re.split("[,;]", self.raters.text()) if name.strip()] or [""]
        names = [enrolment.admitted(self.workspace.study, name) for name in typed]
        folder = choosing.typed_folder(self.folder, self.workspace.path)
        targets = {name: folder / _file_name(self._campaign.name, name) for name in names}
        if len({path.name.casefold() for path in targets.values()}) < len(names):
            raise EarmarkError("Two of the pseudonyms are too much alike. Change one.")
        make_folder(folder)
        job = write_packs(
            self.workspace.path, self._campaign.name, targets, simulated=self.simulated.isChecked()
        )
        self.workspace.jobs.start(f"Writing packs of “{self._campaign.name}”", job, writes=folder)


def ask_to_merge(parent: QWidget, workspace: Workspace) -> None:
    def merge(returned: list[Path]) -> None:
        workspace.jobs.start("Merging packs", merge_packs(workspace.path, returned))

    kinds = f"Packs (*{packs.SUFFIX});;All files (*)"
    choose_files(parent, "Merge the packs that raters sent back", kinds, merge)


class WithdrawDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        advice = (
            "This erases the rater's answers in every campaign, from the study and from its "
            "backups, and refuses their packs from now on. It cannot be undone."
        )
        super().__init__(parent, workspace, "Withdraw a rater", advice, "Erase for good")
        self.rater = Choice("Rater", [(name, name) for name in raters.names(workspace.study)])
        self.again = line_edit("Pseudonym again")
        self.form.addRow("Rater", self.rater)
        self.form.addRow("Type the pseudonym", self.again)

    def carry_out(self) -> None:
        if self.rater.value is None:
            raise EarmarkError("This study has no rater.")
        if self.again.text().strip().casefold() != self.rater.value.casefold():
            raise EarmarkError("To confirm, type the pseudonym of the rater that you chose.")
        self.workspace.jobs.start(
            "Withdrawing a rater", withdraw(self.workspace.path, self.rater.value)
        )
