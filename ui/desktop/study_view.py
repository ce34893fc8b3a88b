"""The side bar and the five pages of an open study."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QListWidget, QStackedWidget, QWidget

from ui.desktop import shortcuts
from ui.desktop.pages.generate import GeneratePage
from ui.desktop.pages.listen import ListenPage
from ui.desktop.pages.prompts import PromptsPage
from ui.desktop.pages.rate import RatePage
from ui.desktop.pages.results import ResultsPage
from ui.desktop.parts.basics import row
from ui.desktop.workspace import PAGES, ListeningTarget, Workspace


class StudyView(QWidget):
    def __init__(self, workspace: Workspace, first_page: str) -> None:
        super().__init__()
        self.prompts, self.generate = PromptsPage(workspace), GeneratePage(workspace)
        self.listen, self.rate = ListenPage(workspace), RatePage(workspace)
        self.results = ResultsPage(workspace)
        pages = self._pages = QStackedWidget()
        for page in (self.prompts, self.generate, self.listen, self.rate, self.results):
            pages.addWidget(page)
        self.sidebar = QListWidget()
        self.sidebar.setObjectName("sidebar")
        self.sidebar.setAccessibleName("Pages")
        self.sidebar.setFixedWidth(128)
        self.sidebar.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.sidebar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.sidebar.addItems(PAGES)
        self.sidebar.currentRowChanged.connect(self._turn_to)
        layout = row(self.sidebar, pages, grow=pages)
        layout.setSpacing(0)
        self.setLayout(layout)
        self.show_page(first_page)
        workspace.page_wanted.connect(self.show_page)
        workspace.listening_wanted.connect(self._listen_to)
        workspace.generating_wanted.connect(self._generate_for)
        shortcuts.bind(self, "page", self.sidebar.setCurrentRow)

    def _turn_to(self, index: int) -> None:
        self._pages.setCurrentIndex(index)
        # Qt passes the keyboard to the first button, and from a blank page on to a job's Pause.
        focused, page = self.window().focusWidget(), self._pages.currentWidget()
        astray = focused and (
            isinstance(focused, QAbstractButton) or not self.isAncestorOf(focused)
        )
        if page and astray and self.isVisible():
            page.setFocus()

    def show_page(self, name: str) -> None:
        self.sidebar.setCurrentRow(PAGES.index(name))

    def _listen_to(self, target: ListeningTarget) -> None:
        self.listen.reveal(target)
        self.show_page("Listen")

    def _generate_for(self, family_id: int) -> None:
        self.generate.offer_family(family_id)
        self.show_page("Generate")
