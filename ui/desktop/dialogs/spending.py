"""Asking before money or hours are spent, and taking a paid service's key."""

from concurrent.futures import Future

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from backend.models.catalogue import Entry
from backend.operations.service_keys import keep_key
from backend.operations.spending import Bill, Spend
from ui.desktop.dialogs.form import FormDialog
from ui.desktop.parts.basics import button, column, label, line_edit, row
from ui.desktop.workspace import Workspace
from workbench.errors import EarmarkError


class Question(QDialog):
    """Enter and Escape both say no, so that a stray key spends nothing."""

    def __init__(self, parent: QWidget, title: str, facts: str, advice: str, verb: str) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(480)
        cancel = button("Cancel", self.reject)
        cancel.setDefault(True)
        foot = row(None, cancel, button(verb, self.accept, primary=True))
        layout = column(label(facts, wrap=True), label(advice, "soft", wrap=True), foot)
        layout.setContentsMargins(16, 16, 16, 16)
        layout.setSpacing(12)
        self.setLayout(layout)
        cancel.setFocus()


class _Asker(QObject):
    asked = Signal(object)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._parent = parent
        self.asked.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def ask(self, bill: Bill) -> Future[bool]:
        answer: Future[bool] = Future()
        self.asked.emit(lambda: (bill, answer))  # wrapped, or Qt would convert the tuple
        return answer

    def _show(self, asked: object) -> None:
        assert callable(asked)
        bill, answer = asked()
        advice = "The prompts are sent to the service, which charges your account as it goes."
        verb = f"Spend US${bill.clips * bill.price:,.2f}"
        question = Question(self._parent, "Spend money?", str(bill), advice, verb)
        question.finished.connect(lambda code: answer.set_result(bool(code)))
        question.open()


def asker(parent: QWidget) -> Spend:
    """Make it on the GUI thread. A job may then call it from its own."""
    direct = Qt.FindChildOption.FindDirectChildrenOnly
    return (parent.findChild(_Asker, options=direct) or _Asker(parent)).ask


class KeyDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, entry: Entry) -> None:
        advice = (
            "The key is kept in this computer's keyring, and never in a study or a log. "
            f"The environment variable {entry.options['key_variable']} is used first if it is set."
        )
        super().__init__(parent, workspace, f"Key for {entry.title}", advice, "Keep the key")
        self._name, self.key = entry.name, line_edit("Key")
        self.key.setEchoMode(QLineEdit.EchoMode.Password)
        self.form.addRow("Key", self.key)
        self.offer_removal("Forget the key", lambda: self._start(None))

    def carry_out(self) -> None:
        if not self.key.text().strip():
            raise EarmarkError("Paste the key from your account's page.")
        self._start(self.key.text())

    def _start(self, key: str | None) -> None:
        self.workspace.jobs.start("Opening the keyring", keep_key(self._name, key))
