"""Taking the key of a paid service, of a chat server or of the Hugging Face hub."""

from PySide6.QtWidgets import QLineEdit, QWidget

from backend.operations import service_keys
from ui.desktop.dialogs.dialog import Dialog, button_box
from ui.desktop.jobs import Jobs, Task
from ui.desktop.parts.basics import button, label, line_edit, linked, say

_HUB_ADVICE = (
    "A gated model needs a token. Accept the model's terms on its page, and make a read token at "
    "https://huggingface.co/settings/tokens."
)


class KeyDialog(Dialog):
    """It needs no study, and stays open to say where the key went."""

    def __init__(self, parent: QWidget, service: str, title: str, advice: str = "") -> None:
        super().__init__(parent, title)
        self.setMinimumWidth(560)
        self._service, self._jobs, self._closing = service, Jobs(self), False
        self.key, self.told = line_edit("Key", hint="Paste it here"), label(wrap=True)
        self.key.setEchoMode(QLineEdit.EchoMode.Password)
        self.told.hide()
        advice += (
            " It is kept in this computer's keyring, or with none until Earmark closes, and never "
            f"in a study or a log. The environment variable {service_keys.variable_of(service)} "
            "is used first if it is set."
        )
        self._keep = button("Keep the key", self._keep_key, primary=True)
        self._close = button("Close", self.reject)
        forget = button("Forget the key", lambda: self._start(None))
        foot = button_box(self._keep, self._close, forget)
        words = linked(advice.strip(), "soft")
        self.lay_out(words, self.key, self.told, self.problem, None, foot)
        self._keep.setDefault(True)
        self.key.textEdited.connect(lambda: self._keep.setDefault(True))
        self._jobs.ended.connect(self._end)
        self.finished.connect(self._jobs.close)
        self.key.setFocus()

    def _keep_key(self) -> None:
        self._start(self.key.text())

    def _start(self, key: str | None) -> None:
        job = service_keys.keep_key(self._service, key, or_hold=True)
        self._jobs.start("Opening the keyring", job)

    def _end(self, task: Task) -> None:
        self.complain(task.error or "")
        say(self.told, task.told if task.outcome else "")
        if task.outcome:
            self.key.clear()
            self._close.setDefault(True)
            if self._closing:
                self.reject()

    def reject(self) -> None:
        """Closing now would cancel the job, and lose the key that was just given."""
        self._closing = bool(self._jobs.tasks)
        if not self._closing:
            super().reject()


def ask_for_token(parent: QWidget) -> None:
    KeyDialog(parent, service_keys.HUB, "Hugging Face token", _HUB_ADVICE).open()
