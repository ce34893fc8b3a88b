"""The clips on show: which one is current, which two are a pair, and their linked pictures."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent

from backend.audio import loudness, picture
from backend.audio.player import Span
from backend.operations import listening_pair
from backend.operations.listening import Comparison
from backend.operations.tiles import Tile, signed
from ui.desktop.listening.artist import Artist
from ui.desktop.listening.grid import TileGrid
from ui.desktop.listening.pair_panel import PairPanel
from ui.desktop.listening.tile import ClipTile
from ui.desktop.listening.zoom import Zoom
from ui.desktop.loader import ignore
from ui.desktop.parts.spectrogram import Point
from ui.desktop.workspace import Workspace
from workbench.store.notes import Note, Subject

_REST_MS = 1000


class Stage(TileGrid):
    chosen = Signal(int, object)  # a tile's place, and the moment that was clicked or None
    swept = Signal(int, float, float)
    menu_wanted = Signal()
    subject_changed = Signal()  # the current clip, the pair or the region

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._workspace = workspace
        self.shown: Comparison | None = None
        self.tiles: list[ClipTile] = []
        self.current = 0
        self.pair: tuple[int, int] | None = None
        self.wants_pair = False  # also while there are not two clips to make one
        self.region: Span | None = None
        self.point: Point | None = None
        self.zoom = Zoom(self)
        self.zoom.changed.connect(self._draw)
        self._made: list[ClipTile] = []
        self._notes: Sequence[Note] = ()
        self._artist = Artist(workspace.loader, self)
        self.change = self._new_tile(None)
        self.pair_panel: PairPanel | None = None
        self._is_warm = False
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._warm_up)

    def _new_tile(self, place: int | None) -> ClipTile:
        tile = ClipTile(self.floor)
        tile.hide()
        face = tile.spectrogram

        def own() -> int:
            return self.current if place is None else place

        tile.pressed.connect(lambda: self.chosen.emit(own(), None))
        tile.menu_wanted.connect(lambda: self._offer_menu(own()))
        face.clicked.connect(lambda seconds: self.chosen.emit(own(), seconds))
        face.dragging.connect(lambda *span: self._mark(span))
        face.dragged.connect(lambda *span: self.swept.emit(own(), *span))
        face.pointed.connect(self.show_point)
        face.zoomed.connect(self.zoom.scale)
        face.panned.connect(self.zoom.pan)
        return tile

    def _offer_menu(self, place: int) -> None:
        self.select(place)
        self.menu_wanted.emit()

    @property
    def audible(self) -> list[int]:
        return [place for place, tile in enumerate(self.tiles) if tile.sound]

    @property
    def on_show(self) -> list[ClipTile]:
        return [self.tiles[place] for place in self.pair] if self.pair else self.tiles

    @property
    def tile(self) -> Tile | None:
        return self.tiles[self.current].tile if self.tiles else None

    @property
    def subject(self) -> Subject | None:
        """What a note would be about."""
        tiles = [each.tile for each in self.on_show] if self.pair else [self.tile]
        sides = [tile.side for tile in tiles if tile and tile.side]
        return Subject(sides[0], sides[1] if self.pair else None, self.region) if sides else None

    def show_comparison(self, found: Comparison, *, afresh: bool) -> None:
        """`afresh` is for another family or stop, to which region and zoom do not carry over."""
        self.shown = found
        if not self._is_warm:
            self._rest.start()
        while len(self._made) < len(found.tiles):
            self._made.append(self._new_tile(len(self._made)))
        self.tiles = self._made[: len(found.tiles)]
        for place, widget in enumerate(self._made):
            tile = found.tiles[place] if place < len(found.tiles) else Tile("")
            widget.show_tile(tile, str(place + 1))
        sounds = [tile.sound for tile in self.tiles if tile.sound]
        longest = max((sound.seconds for sound in sounds), default=1.0)
        top = min(max((sound.rate / 2 for sound in sounds), default=8000.0), picture.TOP_HZ)
        self.zoom.fit(picture.View(0.0, longest, top, found.request.scale), keep=not afresh)
        a, b = found.focus if afresh else (None, None)
        if afresh:
            self.region = None
        if b is not None:
            # If one of the two has no audio, the grid says why. No other pair may stand in.
            self.pair = (a, b) if a is not None and {a, b} <= set(self.audible) else None
            self.current, self.wants_pair = b, self.pair is not None
        elif self.current not in self.audible and (afresh or self.current >= len(self.tiles)):
            self.current = next(iter(self.audible), 0)
        self._settle()

    def select(self, place: int) -> None:
        if self.pair and place not in self.pair and self.tiles[place].sound:
            self.current, self.pair = place, (self.pair[0], place)
            self._settle()
        elif place != self.current and not (self.pair and place not in self.pair):
            self.current = place
            self.ensureWidgetVisible(self.tiles[place], 0, 0)
            self.subject_changed.emit()

    def show_pair(self, wanted: bool, pair: tuple[int, int] | None = None) -> None:
        self.wants_pair, self.pair = wanted, pair
        self._settle()

    def make_reference(self) -> None:
        others = (*(self.pair or ()), *self.audible)
        other = next((place for place in others if place != self.current), None)
        self.show_pair(True, None if other is None else (self.current, other))

    def _likely_pair(self) -> tuple[int, int] | None:
        audible = self.audible
        if len(audible) < 2:
            return None
        if self.pair and self.pair[0] != self.pair[1] and set(self.pair) <= set(audible):
            return self.pair
        own = self.current if self.current in audible else audible[0]
        others = [place for place in audible if place != own]
        edits = [place for place in others if self.tiles[place].tile.reference == own]
        reference = self.tiles[own].tile.reference
        if reference in others and len(edits) < 2:  # a positive goes with its first negation
            return reference, own
        return (own, edits[0]) if edits else (others[0], own)

    def _warm_up(self) -> None:
        """The first pair waits seconds for libraries to load, so do one in a quiet moment."""
        if self._workspace.transport.player.playing:
            self._rest.start()
        elif self.isVisible() and (pair := self._likely_pair()):
            a, b = (self.tiles[place].tile for place in pair)
            self._is_warm = True
            work = partial(listening_pair.difference, a=a, b=b)
            self._workspace.loader.load("warming up", work, ignore, ignore)

    def _settle(self) -> None:
        self.pair = self._likely_pair() if self.wants_pair else None
        if self.pair and self.shown:
            self.current = self.current if self.current in self.pair else self.pair[1]
            a, b = (tile.tile for tile in self.on_show)
            words = "B minus A, at true levels. Red is louder in B, and blue in A."
            self.change.show_tile(Tile("Difference", words), "", drawn=True)
            self.pair_panel = self.pair_panel or PairPanel(self.floor, self._workspace)
            self.pair_panel.show_pair(a, b, captions=self.shown.is_caption)
            self.arrange([*self.on_show, self.change], self.pair_panel)
        else:
            self.arrange(self.tiles)
        self._draw()
        self.show_notes(self._notes)
        self.subject_changed.emit()

    def _draw(self) -> None:
        self._artist.draw(self.on_show, self.change if self.pair else None, self.zoom.view)
        if self.pair and self.pair_panel:
            self.pair_panel.show_view(self.zoom.view)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._artist.note_resize()

    def set_region(self, span: Span | None) -> None:
        self.region = span and (round(span[0], 3), round(span[1], 3))
        self._mark(self.region)
        self.subject_changed.emit()

    def _notes_on(self, widget: ClipTile) -> list[Note]:
        if widget is self.change:
            sides = tuple(tile.tile.side for tile in self.on_show)
            return [note for note in self._notes if note.subject[:2] == sides]
        side = widget.tile.side
        return [note for note in self._notes if side and side in note.subject[:2]]

    def _mark(self, region: Span | None) -> None:
        for widget in (*self.tiles, self.change):
            spans = [note.subject.span for note in self._notes_on(widget) if note.subject.span]
            widget.spectrogram.show_region(region, spans)

    def show_notes(self, notes: Sequence[Note]) -> None:
        self._notes = notes
        self._mark(self.region)
        if not self.shown:
            return
        matched = self.shown.request.levels != loudness.TRUE
        for place, (widget, gain) in enumerate(zip(self.tiles, self.shown.gains_db, strict=True)):
            own = [note.text for note in self._notes_on(widget)]
            parts = [
                f"{len(own)} notes" if len(own) > 1 else "1 note" if own else "",
                f"{signed(gain, 1, '+')} dB" if widget.sound and (matched or gain) else "",
                "AB"[self.pair.index(place)] if self.pair and place in self.pair else "",
            ]
            widget.show_badge(" · ".join(filter(None, parts)), "\n".join(own))

    def show_point(self, point: Point | None) -> None:
        self.point = point
        for widget in (*self.tiles, self.change):
            widget.spectrogram.show_point(point)

    def show_position(self, seconds: float | None, *, playing: bool) -> None:
        for place, widget in enumerate(self.tiles):
            own = place == self.current
            widget.spectrogram.show_playhead(seconds, bold=own)
            widget.show_state(active=own, playing=own and playing)
        if self.pair:
            self.change.spectrogram.show_playhead(seconds, bold=False)
