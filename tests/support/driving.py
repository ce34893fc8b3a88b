"""Drives the window with key and mouse events, finding things by what they say."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QLineEdit, QWidget


class User:
    def __init__(self, window, qtbot):
        self.window, self.qtbot = window, qtbot

    @property
    def view(self):
        return self.window.view

    @property
    def front(self):
        """The top window. There is no window manager to give it the keyboard, so do that."""
        front = QApplication.activeModalWidget() or self.window
        if not front.isActiveWindow():
            front.activateWindow()
            self.wait(front.isActiveWindow)
        return front

    def wait(self, condition, seconds=120):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=seconds * 1000)

    def settle(self):
        """Wait for jobs and reads to end."""
        self.qtbot.wait(20)
        if workspace := self.window.workspace:
            self.wait(lambda: not (workspace.jobs.tasks or workspace.loader.busy))

    def open(self, study, page):
        self.window.open_study(study, page=page)
        self.settle()

    def find(self, kind, test):
        def matches():
            return [w for w in self.front.findChildren(kind) if w.isVisible() and test(w)]

        self.wait(matches, 30)
        return matches()[0]

    def click(self, text):
        found = self.find(QAbstractButton, lambda b: b.text() == text and b.isEnabled())
        QTest.mouseClick(found, Qt.MouseButton.LeftButton)

    def pick(self, button, title):
        """Click an entry of a button's menu."""
        menu = self.find(QAbstractButton, lambda b: b.text() == button).menu()
        menu.popup(self.window.pos())
        (action,) = (each for each in menu.actions() if each.text() == title)
        QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())

    def click_row(self, view, row):
        place = view.visualRect(view.model().index(row, 0)).center()
        QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=place)

    def press(self, *sequences):
        for keys in sequences:
            QTest.keySequence(self.front.windowHandle(), QKeySequence(keys))

    def field(self, name):
        return self.find(QWidget, lambda w: w.accessibleName() == name)

    def fill(self, name, text):
        """Replace a field's text. In a combo box, the letters choose an option."""
        field = self.field(name)
        field.setFocus()
        if hasattr(field, "selectAll"):
            field.selectAll()
        QTest.keyClicks(field, text)

    def give_path(self, path):
        field = self.find(QLineEdit, lambda w: w.objectName() == "fileNameEdit")
        field.setText(str(path))  # typed, it would raise a list of completions
        QTest.keyClick(field, Qt.Key.Key_Return)

    def sees(self, text):
        return self.find(QLabel, lambda label: text in label.text())
