"""The main window: which study is open, and what happens when that changes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QMessageBox, QStackedWidget

from backend.home import home
from backend.operations import files
from backend.operations.demo import build_demo
from ui.desktop import menus, preferences, shortcuts, theme
from ui.desktop.dialogs import choosing, importing
from ui.desktop.dialogs.trouble import TroubleWatcher
from ui.desktop.dialogs.upgrading import UpgradeDialog
from ui.desktop.jobs import MEASURE_LANE, MODEL_LANE
from ui.desktop.pack_window import PackWindow
from ui.desktop.pages.welcome import Welcome
from ui.desktop.parts.banner import Banner
from ui.desktop.parts.basics import column, holder
from ui.desktop.parts.job_dock import JobDock
from ui.desktop.study_view import StudyView
from ui.desktop.workspace import Workspace
from workbench.errors import EarmarkError
from workbench.store import packs, upgrade
from workbench.store.study import SUFFIX

_FIRST_SIZE = QSize(1360, 840)
_TITLE_BAR = 40
_OPENABLE = f"Earmark studies and packs (*{SUFFIX} *{packs.SUFFIX});;All files (*)"


_Then = Callable[[], object] | None


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.workspace: Workspace | None = None
        self.view: StudyView | None = None
        self.dock: JobDock | None = None
        self.pack_window: PackWindow | None = None
        self._trouble = TroubleWatcher(self)
        theme.apply()
        self.banner, self._screens = Banner(), QStackedWidget()
        self.welcome = Welcome(
            self.open_demo, self.ask_new_study, self.ask_open_study, self.open_study
        )
        self._screens.addWidget(self.welcome)
        # Below the pages, so that a message never moves what is under the pointer.
        layout = column(self._screens, self.banner, grow=self._screens)
        layout.setSpacing(0)
        self.setCentralWidget(holder(layout))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setAcceptDrops(True)
        self._study_actions = menus.build(self)
        shortcuts.ignore_held_keys(self)
        self._show_state()
        geometry = preferences.settings().value("geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            room = self.screen().availableSize()
            self.resize(room.boundedTo(_FIRST_SIZE))
            if room.height() < _FIRST_SIZE.height() + _TITLE_BAR:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def _show_state(self) -> None:
        self.setWindowTitle(
            f"{self.workspace.path.stem} · Earmark" if self.workspace else "Earmark"
        )
        for action in self._study_actions:
            action.setEnabled(self.workspace is not None)

    def set_theme(self, choice: str) -> None:
        theme.choose(choice)
        if self.workspace:
            self.workspace.changed.emit()

    def set_device(self, name: str) -> None:
        if self.workspace:
            self.workspace.transport.set_device(name)
        else:
            preferences.remember("device", name)

    def ask_open_study(self) -> None:
        def chosen(path: Path) -> None:
            is_table = path.suffix.lower() in choosing.TABLE_SUFFIXES
            (self._take if is_table else self.open_study)(path)

        choosing.choose_file(self, "Open a study or a pack", _OPENABLE, chosen)

    def ask_new_study(self, captions: Path | None = None) -> None:
        def create(path: Path) -> None:
            if self._is_free(path):
                then = partial(self._take, captions) if captions else None
                self.open_study(path, create=True, then=then)

        choosing.name_study(
            self, "Name the new study", captions.stem if captions else "study", create
        )

    def ask_save_copy(self, workspace: Workspace) -> None:
        def save(path: Path) -> None:
            if self._is_free(path):
                workspace.jobs.start(
                    "Saving a copy", files.save_copy(workspace.path, path), writes=path
                )

        choosing.name_study(self, "Save a copy", f"{workspace.path.stem} copy", save)

    def _is_free(self, path: Path) -> bool:
        if path.exists():
            self.banner.problem(
                f"{path} exists, and Earmark never replaces a study. Choose another name."
            )
        return not path.exists()

    def open_demo(self) -> None:
        files.make_folder(home())
        path = home() / f"Demo{SUFFIX}"

        def build() -> None:
            assert self.workspace and self.view
            self.view.listen.play_first_sound = True
            job = build_demo(path)
            self.workspace.jobs.start("Making the demo", job, MODEL_LANE, also=MEASURE_LANE)

        self.open_study(path, create=True, page="Listen", then=build)

    def open_study(
        self,
        path: Path,
        *,
        create: bool = False,
        page: str = "Prompts",
        then: _Then = None,
    ) -> None:
        """`then` is called once the study is open, which for an older one is after its upgrade."""
        show = partial(self._show_study, path, create, page, then)
        if packs.is_pack(path) or path.suffix.lower() == packs.SUFFIX:
            self._open_pack(path)
        elif not self._may_stop_jobs():
            return
        elif upgrade.is_due(path):
            UpgradeDialog(self, path, show, self.banner.problem).open()
        else:
            show()

    def _show_study(self, path: Path, create: bool, page: str, then: _Then) -> None:
        try:
            workspace = Workspace(path, self, create=create)
        except EarmarkError as error:
            self.banner.problem(str(error))
            return
        self._release()
        self.workspace, self.view = workspace, StudyView(workspace, page)
        self.dock = JobDock(workspace.jobs)
        self.addDockWidget(Qt.DockWidgetArea.BottomDockWidgetArea, self.dock)
        self.dock.hide()
        workspace.notice.connect(self.banner.notice)
        workspace.written.connect(self.banner.notice)
        workspace.opening_wanted.connect(self.banner.open_outside)
        workspace.problem.connect(self.banner.problem)
        if workspace.study.warning:
            self.banner.problem(workspace.study.warning)
        self._name_stopped(workspace, self.view.generate.stopped_runs)
        preferences.note_study(path)
        self._screens.setCurrentIndex(self._screens.addWidget(self.view))
        self._show_state()
        if then:
            then()

    def _name_stopped(self, workspace: Workspace, runs: list[str]) -> None:
        others = [title for title in preferences.take_stopped(workspace.path) if title not in runs]
        if not (runs or others):
            return
        advice = ["For the runs, press Start again on Generate."] * bool(runs)
        if others:
            each = "each other job" if runs else "each"
            advice.append(f"Start {each} again to go on from where it was.")
        titles = "; ".join(runs + others)
        text = f"Stopped when this study was closed: {titles}.\n{' '.join(advice)}"
        self.banner.notice(text)
        if not others:
            workspace.jobs.added.connect(lambda _: self.banner.withdraw(text))

    def _open_pack(self, path: Path) -> None:
        """This window waits out of sight, so that the rater sees only the task."""
        try:
            opened = PackWindow(path)
        except EarmarkError as error:
            self.banner.problem(str(error))
            return
        if self.pack_window:
            self.pack_window.close()
        if self.workspace:
            self.workspace.transport.stop()
        self.pack_window = opened
        opened.closed.connect(self._return_from_pack)
        preferences.note_study(path)
        opened.show()
        self.hide()

    def _return_from_pack(self) -> None:
        if self.pack_window:
            self.pack_window.deleteLater()
        self.pack_window = None
        self.show()

    def close_study(self) -> bool:
        if not self._may_stop_jobs():
            return False
        self._release()
        self._show_state()
        return True

    def _may_stop_jobs(self) -> bool:
        if not (self.workspace and self.workspace.jobs.tasks):
            return True
        buttons = QMessageBox.StandardButton
        jobs = "".join(
            f"• {task.name}{' (waiting)' * (task.thread.ident is None)}\n"
            for task in self.workspace.jobs.tasks
        )
        question = (
            f"Stop this work?\n\n{jobs}\nWhat is finished is saved. Generate keeps its runs, "
            "waiting ones too, and offers them when you open the study again. Any other job is "
            "dropped, and goes on from where it was if you start it again."
        )
        choices = buttons.Yes | buttons.No
        return QMessageBox.question(self, "Earmark", question, choices, buttons.No) == buttons.Yes

    def _release(self) -> None:
        self.banner.clear()
        if self.workspace and self.view and self.dock:
            self._screens.removeWidget(self.view)
            self.removeDockWidget(self.dock)
            self.workspace.close()
            for part in (self.view, self.dock, self.workspace):
                part.deleteLater()
        self.workspace = self.view = self.dock = None

    def _take(self, path: Path) -> None:
        """Do what a dropped file or folder suggests."""
        if path.suffix.lower() in (SUFFIX, packs.SUFFIX) or packs.is_pack(path):
            self.open_study(path)
        elif self.workspace and path.is_dir():
            importing.take_recordings(self.workspace, path)
        elif self.workspace:
            importing.CaptionsDialog(self, self.workspace, path).open()
        else:
            self.ask_new_study(path)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self._take(
            next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        )

    def closeEvent(self, event: QCloseEvent) -> None:
        preferences.remember("geometry", self.saveGeometry())
        event.setAccepted(self.close_study())
