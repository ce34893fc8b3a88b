"""Writing negations, and screening them."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from backend.models import install, servers, text_models
from backend.models.text_models import TextModel
from backend.operations.model_writer import DEFAULT_TRIES, negate_with_model
from backend.operations.negate import negate
from backend.operations.screen import screen
from ui.desktop import preferences
from ui.desktop.dialogs.choosing import folder_row
from ui.desktop.dialogs.installing import InstallingDialog, marked
from ui.desktop.dialogs.keys import KeyDialog
from ui.desktop.form_memory import Kept, put
from ui.desktop.jobs import MODEL_LANE
from ui.desktop.parts.basics import Choice, button, holder, label, line_edit, number, row
from ui.desktop.workspace import Workspace
from workbench.errors import EarmarkError
from workbench.prompts import rules

OTHER, SERVER = "other", "server"

_FIRST_SAMPLE = 20


class _ModelDialog(InstallingDialog):
    """Chooses a text model, and offers to install one that is missing."""

    def _add_choice(self, title: str, role: str, options: Sequence[tuple[str, str]]) -> None:
        self._role = role
        self._offer_install()
        self.choice = Choice(title, options)
        self.about, self.lack = label(role="soft", wrap=True), label(role="problem", wrap=True)
        self.other = line_edit("Model", hint="A Hugging Face id as OWNER/NAME, or a folder")
        self._other_row = holder(folder_row(self.other, "Choose a model's folder"))
        self.form.addRow(title, row(self.choice, self.install, grow=self.choice))
        self.form.addRow("Id or folder", self._other_row)
        self.form.addRow("", self.about)
        self.form.addRow("", self.lack)
        self.choice.currentIndexChanged.connect(self._fit)
        self.other.textChanged.connect(self._fit)
        self.workspace.jobs.ticked.connect(self._show_installing)

    def _name(self) -> str:
        return self.other.text().strip() if self.choice.value == OTHER else str(self.choice.value)

    def _model(self) -> TextModel | None:
        is_local = self.choice.value not in (rules.WRITER, SERVER)
        return text_models.look_up(self._name()) if is_local else None

    def _summary(self) -> str:
        model = self._model()
        return model.summary if model else ""

    def _fit(self) -> None:
        model = self._model()
        status = install.status(model) if model else install.Status(True, "")
        self.about.setText(self._summary())
        self.lack.setText(f"Not installed: it {status.detail}.")
        self.form.setRowVisible(self._other_row, self.choice.value == OTHER)
        self.form.setRowVisible(self.about, bool(self._summary()))
        self.form.setRowVisible(self.lack, not status.installed)
        self._fit_install(status.installed)

    def _wanted(self) -> tuple[str, bool]:
        return self._name(), True

    def _show_installing(self) -> None:
        if self._installing:
            self.lack.setText(self._installing.progress.stage)

    def _ready_name(self) -> str:
        if not self._name():
            raise EarmarkError("Give the model's Hugging Face id, or choose its folder.")
        model = text_models.find(self._name(), self._role)
        self._require(model.name, install.status(model).installed)
        return model.name


def _local_options(role: str) -> list[tuple[str, str]]:
    listed = [(model.name + marked(model), model.name) for model in text_models.listed(role)]
    return [*listed, ("Another model on this computer", OTHER)]


class NegateDialog(_ModelDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        advice = (
            "A caption with one sound event gets 4 negations, and any other 15, in each wording. "
            "Prompts that exist are kept."
        )
        super().__init__(parent, workspace, "Negate captions", advice, "Negate")
        self.limit = number("Captions", 0, 0, 10**7, "All")
        self.variants = number("Wordings", 1, 1, 99)
        self.form.addRow("Captions", self.limit)
        self.form.addRow("Wordings of each", self.variants)
        options = [
            ("Rules (no model)", rules.WRITER),
            *_local_options(text_models.WRITER),
            ("An OpenAI-compatible server", SERVER),
        ]
        self._add_choice("Writer", text_models.WRITER, options)
        self.address = line_edit("Address", preferences.recall("address"), servers.EXAMPLE_ADDRESS)
        self.served = line_edit("Model", preferences.recall("served"), "As the server names it")
        self.tries = number("Tries", DEFAULT_TRIES, 1, 99)
        self.seed = number("Seed", 0, 0, 2**31 - 1)
        self.seed.setToolTip("Another seed gives new draws for the prompts that were left empty.")
        self.key = button("Key…", self._ask_for_key)
        self._address_row = holder(row(self.address, self.key, grow=self.address))
        self.form.addRow("Address", self._address_row)
        self.form.addRow("Model", self.served)
        self.form.addRow("Tries at each", self.tries)
        self.form.addRow("Seed", self.seed)
        self._suggested = 0
        self.choice.currentIndexChanged.connect(self._suggest_sample)
        self.memory.keep(wordings=self.variants, tries=self.tries, seed=self.seed)
        self.memory.keep(writer=self.choice, other_model=self.other, captions=self.limit)
        self.memory.keep(server=Kept(self._chosen_server, self._put_server))
        if self.choice.value == SERVER and not self.limit.value():
            self.limit.setValue(_FIRST_SAMPLE)  # the study may have grown since All was chosen
        self._suggested = self.limit.value()  # a remembered one was meant for its own writer
        self._fit()

    def _chosen_server(self) -> list[str]:
        """Only a chosen one's address has been checked for a secret."""
        return [self.address.text(), self.served.text()] * (self.choice.value == SERVER)

    def _put_server(self, saved: list[str]) -> bool:
        """This study's own, and not the one that was last used for another."""
        return all(map(put, (self.address, self.served), saved))

    def _suggest_sample(self) -> None:
        """A whole table can take a model days, and a server may charge for it."""
        if self.limit.value() == self._suggested:
            self._suggested = 0 if self.choice.value == rules.WRITER else _FIRST_SAMPLE
            self.limit.setValue(self._suggested)

    def _summary(self) -> str:
        if self.choice.value == SERVER:
            return "Your captions' events are sent to it, in one request for each try."
        return super()._summary()

    def _fit(self) -> None:
        for field in (self._address_row, self.served):
            self.form.setRowVisible(field, self.choice.value == SERVER)
        for box in (self.tries, self.seed):
            self.form.setRowVisible(box, self.choice.value != rules.WRITER)
        super()._fit()

    def carry_out(self) -> None:
        path, variants, limit = self.workspace.path, self.variants.value(), self.limit.value()
        if self.choice.value == rules.WRITER:
            job = negate(path, variants=variants, limit=limit or None)
            self.workspace.jobs.start("Writing negations", job)
            return
        name, address = (
            self._server() if self.choice.value == SERVER else (self._ready_name(), None)
        )
        job = negate_with_model(
            path,
            name,
            address=address,
            variants=variants,
            limit=limit or None,
            seed=self.seed.value(),
            tries=self.tries.value(),
        )
        self.workspace.jobs.start(f"Writing negations with {name}", job, MODEL_LANE)

    def _ask_for_key(self) -> None:
        address = self.address.text().strip()
        try:
            servers.endpoint(address)
        except EarmarkError as error:
            self.complain(str(error))
        else:
            self.complain("")
            advice = f"The key is sent only to the server at {address}."
            KeyDialog(self, address, "The server's key", advice).open()

    def _server(self) -> tuple[str, str]:
        name, address = self.served.text().strip(), self.address.text().strip()
        servers.endpoint(address)  # refuses one that holds a secret, before it is remembered
        if not name:
            raise EarmarkError("Give the name that the server has for its model.")
        preferences.remember("address", address)
        preferences.remember("served", name)
        return name, address


class ScreenDialog(_ModelDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        advice = (
            "A model reads each negation and says which sounds it leaves in. Where it disagrees "
            "with the stored truth, the prompt is marked as doubted. Nothing is removed."
        )
        super().__init__(parent, workspace, "Screen negations", advice, "Screen")
        self.limit = number("Families", _FIRST_SAMPLE, 0, 10**7, "All")
        self.limit.setToolTip("A fair sample. A larger one extends it.")
        self.form.addRow("Families", self.limit)
        self._add_choice("Model", text_models.SCREEN, _local_options(text_models.SCREEN))
        self.memory.keep(families=self.limit, model=self.choice, other_model=self.other)
        self._fit()

    def carry_out(self) -> None:
        job = screen(self.workspace.path, self._ready_name(), limit=self.limit.value() or None)
        self.workspace.jobs.start("Screening negations", job, MODEL_LANE)
