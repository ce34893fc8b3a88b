"""The Listen page: any clips side by side, with one transport."""

from pathlib import Path

from PySide6.QtCore import QMimeData, QSignalBlocker, Qt
from PySide6.QtGui import QCursor, QDragEnterEvent, QDropEvent, QHideEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QSplitter, QTabWidget

from backend.audio import picture
from backend.operations import listening
from backend.operations.listening import Comparison, Request, Selection
from backend.operations.tiles import NOT_MADE, WAITING, Pin
from ui.desktop import preferences
from ui.desktop.listening import commands, saving
from ui.desktop.listening.bar import TransportBar
from ui.desktop.listening.browser import Browser
from ui.desktop.listening.controls import hint, key_button, key_choice
from ui.desktop.listening.deck import Deck
from ui.desktop.listening.feed import Feed
from ui.desktop.listening.note_field import NoteField
from ui.desktop.listening.note_list import NoteList
from ui.desktop.listening.stage import Stage
from ui.desktop.listening.tile import ClipTile
from ui.desktop.listening.tray import Tray
from ui.desktop.pages.page import Page
from ui.desktop.parts.basics import column, holder, label, line_edit, row
from ui.desktop.parts.colour_bar import ColourBar
from ui.desktop.workspace import ListeningTarget, Workspace
from workbench.store.notes import Note
from workbench.store.stops import Stop
from workbench.tables.cells import AUDIO_SUFFIXES

_VIEWS = (
    ("Family", listening.FAMILY),
    ("Across systems", listening.SYSTEMS),
    ("Across seeds", listening.SEEDS),
    ("Pinned only", listening.PINNED),
)
_CHOICES = {"system": "System", "seed": "Seed", "row": "Scope", "place": "Prompt"}
_SCALES = (("Mel", picture.MEL), ("Linear", picture.LINEAR))


def _audio_files(data: QMimeData) -> list[Path]:
    paths = (Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile())
    return [path for path in paths if path.suffix.lower() in AUDIO_SUFFIXES]


class ListenPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.play_first_sound = False
        self._wanted = Selection()
        self._stop: Stop | None = None  # the list's, less what has been chosen otherwise since
        self._listed: Stop | None = None
        self._afresh = self._revealing = False
        self._opened: Note | None = None  # until its clips are on show
        self.stage, self.browser = Stage(workspace), Browser(workspace)
        self.deck, self.tray = Deck(workspace.transport, self.stage), Tray(workspace, self)
        self.bar = TransportBar(workspace.transport, self.deck, self.stage, self.browser.step)
        self.note, self.notes = NoteField(workspace, self.stage), NoteList(workspace)
        self._feed = Feed(workspace, self)
        self._build()
        self._connect()
        self.more.setMenu(commands.install(self))
        self.setAcceptDrops(True)

    def _build(self) -> None:
        self.choices = {"view": key_choice("View", "listen_view", _VIEWS)}
        self.choices |= {name: key_choice(t, f"listen_{name}") for name, t in _CHOICES.items()}
        # Wide enough for any family's scopes, or each step would move the choices beside it.
        widest = self.fontMetrics().horizontalAdvance("Partial scope, set 10")
        self.choices["row"].setFixedWidth(widest + 44)
        self.scale = key_choice("Frequency scale", "listen_scale", _SCALES)
        self.scale.choose(preferences.recall("scale"))
        self.pair = key_button("Pair", "listen_pair", self.toggle_pair, stays=True)
        self.more = key_button("More", "listen_menu", lambda: None)
        self.more.setProperty("menu", True)
        self._head = holder(row(*self.choices.values(), self.pair, self.scale, self.more))
        self.remark = label(role="soft", wrap=True)
        self.remark.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.unfilter = key_button("Show all", "listen_unfilter", self.browser.show_all)
        self._change_bar = ColourBar(difference=True)
        self.scratch = line_edit(
            "Scratch prompt", hint="Scratch prompt, made ahead of the queue (T)"
        )
        self.scratch.setAcceptDrops(False)
        hint(self.scratch, "listen_scratch")
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.addTab(self.browser, "Families")
        self.tabs.addTab(self.notes, "Notes")
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.tabBar().setProperty("flat", True)
        self.tabs.tabBar().setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabs.setMinimumWidth(150)
        facts = row(self.unfilter, self.remark, ColourBar(), self._change_bar, grow=self.remark)
        right = column(row(self.note, self.scratch), facts, self.stage, grow=self.stage)
        right.setSpacing(6)
        split = QSplitter(Qt.Orientation.Horizontal, handleWidth=10)
        split.addWidget(self.tabs)
        split.addWidget(holder(right))
        split.setStretchFactor(1, 1)
        split.setSizes([190, 920])
        self.lay_out("Listen", [None, self._head], column(self.bar, split, grow=split))

    def _connect(self) -> None:
        for name, choice in self.choices.items():
            choice.currentIndexChanged.connect(lambda _, name=name: self._choose(name))
        self.scale.currentIndexChanged.connect(self._choose_scale)
        self.bar.levels.currentIndexChanged.connect(lambda: self._ask())
        self.browser.moved.connect(self._follow_list)
        self.browser.listed.connect(self._follow_list)
        self.browser.search.returnPressed.connect(self.stage.setFocus)
        self.tray.changed.connect(self._ask)
        self._feed.arrived.connect(self._show)
        self.stage.subject_changed.connect(self._show_pairing)
        self.stage.menu_wanted.connect(lambda: self.more.menu().popup(QCursor.pos()))
        self.note.saved.connect(self.notes.refresh)
        self.notes.chosen.connect(self._open_note)
        self.scratch.returnPressed.connect(self._make_scratch)
        self.workspace.growing.connect(self._grow)

    @property
    def shown(self) -> Comparison | None:
        return self.stage.shown

    @property
    def tiles(self) -> list[ClipTile]:
        return self.stage.tiles

    def reveal(self, target: ListeningTarget) -> None:
        self._wanted = self._wanted._replace(view=listening.FAMILY)
        self._revealing, self.stage.wants_pair = True, False
        self.tabs.setCurrentWidget(self.browser)
        self.browser.reveal(target)
        if self.isVisible():
            self.refresh()

    def refresh(self) -> None:
        self._feed.note_change()
        self.browser.refresh()

    def _grow(self) -> None:
        if self.isVisible():
            self._feed.note_change()
            self.browser.grow()
            self._ask()

    def _follow_list(self) -> None:
        current = self.browser.current
        if current != self._listed or self._revealing:
            self._listed = self._stop = current
            self._afresh, self._revealing = True, False
            self._feed.forget()
        self._ask()

    def _choose(self, name: str) -> None:
        shown, value = self.shown, self.choices[name].value
        if shown and self._stop and self._stop != Stop(self._stop.family_id):
            self._wanted, self._stop = shown.selection, Stop(self._stop.family_id)
        tile = self.stage.tile
        if name == "view" and self._wanted.view == listening.FAMILY and tile and tile.prompt_id:
            self._wanted = self._wanted._replace(place=self.stage.current)
        self._wanted = self._wanted._replace(**{name: value})
        self._ask()

    def _choose_scale(self) -> None:
        preferences.remember("scale", self.scale.value)
        self._ask()

    def _ask(self) -> None:
        if self._stop or self.tray.pins or self.browser.is_narrowed:
            how = self._wanted, self.tray.pins, self.scale.value, self.bar.levels.value
            self._feed.ask(
                Request(self._stop, *how), [Request(s, *how) for s in self.browser.near()]
            )
            if self.shown:
                self._show_page(self.shown)
            return
        self._head.hide()
        self.deck.stop()
        add = "Add audio files…", lambda: saving.ask_for_files(self, self.tray.add_files)
        if self.workspace.jobs.tasks:
            self.show_empty("The first clips are on their way", "They appear as they are made.")
        else:
            advice = "Generate some. The two controls need no download and no GPU."
            self.show_empty("There is no audio yet", advice, self.go_to("Generate"), add)

    def _show(self, found: Comparison) -> None:
        afresh, self._afresh = self._afresh, False
        for name, choice in self.choices.items():
            if name != "view":
                choice.offer(found.choices.get(name, []))
            with QSignalBlocker(choice):
                choice.choose(getattr(found.selection, name))
            choice.setVisible(choice.count() > 0)
        self._show_page(found)
        if afresh and self.note.hasFocus():  # or its text would seem to be of the new family
            self.stage.setFocus()
        self.stage.show_comparison(found, afresh=afresh)
        if self._opened:
            self._show_subject(self._opened)
        self.note.read_notes()
        self.deck.carry_on(afresh=afresh)
        self.browser.follow_system(
            self._wanted.system or self.browser.system or found.selection.system
        )
        self._play_awaited()

    def _show_page(self, found: Comparison) -> None:
        browser, remark = self.browser, found.remark
        if not (browser.stops or found.tiles):
            remark = "Nothing matches."
        elif not found.tiles:
            remark = "Nothing is pinned. Press K on a clip, or drop audio files here."
        elif any(tile.absence in (NOT_MADE, WAITING) and not tile.pin for tile in found.tiles):
            remark = f"Press G to generate this family now. {remark}"
        if browser.origin:
            place = f"{browser.place + 1:,} of {len(browser.stops):,}"
            remark = f"{place} from {browser.origin}"
        self.remark.setText(remark)
        self.unfilter.setVisible(browser.is_narrowed)
        self._head.show()
        self.show_body()

    def _show_pairing(self) -> None:
        self.pair.setChecked(self.stage.wants_pair)
        self._change_bar.setVisible(self.stage.pair is not None)

    def toggle_pair(self) -> None:
        self.stage.show_pair(not self.stage.wants_pair)
        self.deck.carry_on(afresh=False)

    def _play_awaited(self) -> None:
        for place in self.stage.audible if self.isVisible() else ():
            pin = self.tiles[place].tile.pin
            if self.play_first_sound or (pin and pin == self.tray.awaited):
                self.play_first_sound, self.tray.awaited = False, None
                self.stage.select(place)
                self.deck.play(0.0)
                return

    def search_in(self, part: Browser | NoteList) -> None:
        self.tabs.setCurrentWidget(part)
        part.search.setFocus()
        part.search.selectAll()

    def _system_heard(self) -> Selection:
        heard = self.shown.selection if self.shown else self._wanted
        return heard if heard.system else heard._replace(system=self.browser.system)

    def write_scratch(self) -> None:
        self.scratch.setFocus()
        self.scratch.selectAll()  # typing replaces the last prompt, and an arrow key edits it

    def _make_scratch(self) -> None:
        if self.tray.scratch(self.scratch.text(), self._system_heard()):
            self.stage.setFocus()

    def generate_family(self) -> None:
        if self._stop:
            self.tray.generate(self._stop.family_id, self._system_heard(), "Generating this family")

    def _open_note(self, note: Note) -> None:
        self._opened, self._afresh = note, True
        self._feed.forget()
        sides = note.subject.sides
        if note.family_id:
            *_, clip_a, clip_b = None, None, *(side.clip_id for side in sides if side.clip_id)
            self._stop = Stop(note.family_id, clip_a=clip_a, clip_b=clip_b)
            self.browser.point_at(note.family_id)
            self._listed = self.browser.current
        self.tray.add(
            Pin("File" if s.file else "Clip", s) for s in sides if s.file or not note.family_id
        )

    def _show_subject(self, note: Note) -> None:
        self._opened = None
        (a, b, span), sides = note.subject, [tile.tile.side for tile in self.tiles]
        if a in sides and (b is None or b in sides):
            self.stage.current = sides.index(b or a)
            self.stage.show_pair(b is not None, b and (sides.index(a), sides.index(b)))
            self.stage.set_region(span)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            self.stage.setFocus()
            self.workspace.transport.player.warm()

    def hideEvent(self, event: QHideEvent) -> None:
        self.note.save()
        if not event.spontaneous():
            self.deck.stop()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """Anything but audio goes on to the window."""
        event.setAccepted(bool(_audio_files(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        self.tray.add_files(_audio_files(event.mimeData()))
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
