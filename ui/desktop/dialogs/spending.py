"""Asking from a job before money is spent."""

from concurrent.futures import Future

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from backend.operations.spending import Bill, Spend
from ui.desktop.dialogs.dialog import Question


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
