"""The first screen: the demo, a new study, and recent files."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QListWidget, QListWidgetItem, QWidget

from ui.desktop import preferences
from ui.desktop.parts.basics import button, card, column, holder, label, row, tip


class Welcome(QWidget):
    def __init__(
        self,
        demo: Callable[[], object],
        new: Callable[[], object],
        browse: Callable[[], object],
        open_study: Callable[[Path], object],
    ) -> None:
        super().__init__()
        starts = row()
        for title, words, pressed in (
            (
                "Try the demo",
                "Twenty captions are negated, sounded and measured as you listen. No download.",
                demo,
            ),
            ("New study…", "Start from your own captions: AudioCaps, Clotho or any table.", new),
            (
                "Open a study or pack…",
                "A study is an .earmark file. Raters are sent a pack, an .earpack file.",
                browse,
            ),
        ):
            start = button(title, pressed, primary=pressed is demo)
            start.setAutoDefault(True)  # so that Enter presses it
            starts.addWidget(card(column(start, label(words, "soft", wrap=True), None)), 1)
        self._paths: list[Path] = []
        self.recent, self._no_recent = (
            QListWidget(),
            label("Studies that you open will be listed here.", "soft"),
        )
        self.recent.setObjectName("list")
        self.recent.setAccessibleName("Recent studies")
        self.recent.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.recent.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

        def chosen(index: QModelIndex) -> None:
            """One click can send both signals, and an older study first shows a dialog."""
            if self.isVisible() and not QApplication.activeModalWidget():
                open_study(self._paths[index.row()])

        self.recent.activated.connect(chosen)
        self.recent.clicked.connect(chosen)
        motto = label("Does a text-to-audio model do what its prompt says?", "large")
        layout = column(
            label("Earmark", "brand"),
            motto,
            starts,
            label("Recent", "strong"),
            self.recent,
            self._no_recent,
        )
        layout.setSpacing(14)
        middle = holder(layout)
        middle.setFixedWidth(720)
        self.setLayout(column(None, row(None, middle, None), None))

    def showEvent(self, event: QShowEvent) -> None:
        self._paths = preferences.recent_studies()
        self.recent.clear()
        for path in self._paths:
            item = QListWidgetItem(f"{path.stem}   ·   {path.parent}", self.recent)
            item.setToolTip(tip(str(path)))
        self.recent.setFixedHeight(len(self._paths) * (self.fontMetrics().height() + 12) + 6)
        self.recent.setVisible(bool(self._paths))
        self._no_recent.setVisible(not self._paths)
