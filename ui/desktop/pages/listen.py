"""The Listen page: a family's clips side by side, with one transport."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QSplitter

from backend.operations import listening
from ui.desktop import shortcuts
from ui.desktop.pages.page import Page
from ui.desktop.parts.basics import Choice, column, holder, label, row, say
from ui.desktop.parts.clip_tile import ClipTile
from ui.desktop.parts.family_list import FamilyList
from ui.desktop.parts.spectrogram import colour_key
from ui.desktop.workspace import ListeningTarget, Workspace
from workbench.store import clips, prompts
from workbench.store.study import Study

_KEYS = "1–6 switch clips · Space pauses · ← → change family · S changes system"


class ListenPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.play_first_sound = False
        self.shown: listening.Comparison | None = None
        self._transport = workspace.transport
        self._wanted = listening.Selection()
        self._target = ListeningTarget()
        self.list = FamilyList(workspace.study)
        self.system, self.seed, self.scope = Choice("System"), Choice("Seed"), Choice("Scope")
        self.tiles: list[ClipTile] = []
        self._grid = QGridLayout()
        self._grid.setSpacing(8)
        self._remark, keys = label(role="soft", wrap=True), label(_KEYS, "soft")
        keys.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        split = QSplitter(Qt.Orientation.Horizontal, handleWidth=12)
        split.addWidget(self.list)
        split.addWidget(holder(column(self._remark, self._grid, grow=self._grid)))
        split.setSizes([200, 900])
        body = column(split, row(keys, colour_key(), grow=keys), grow=split)
        self._choices = holder(row(self.system, self.seed, self.scope))
        self.lay_out("Listen", [None, self._choices], body)

        self.list.chosen.connect(self._load)
        for each in (self.system, self.seed, self.scope):
            each.currentIndexChanged.connect(self._choose)
        self._transport.moved.connect(self._follow_player)
        self.follow_jobs()
        shortcuts.bind(self, "clip", self._switch_to)
        shortcuts.bind(self, "pause", self._toggle_current)
        shortcuts.bind(self, "rewind", lambda: self._play(self._current(), 0.0))
        shortcuts.bind(self, "previous", partial(self.list.step, -1))
        shortcuts.bind(self, "next", partial(self.list.step, 1))
        shortcuts.bind(self, "system", self._next_system)

    def reveal(self, target: ListeningTarget) -> None:
        self._target = target
        place = listening.OMISSIONS if target.kind == "omission" else target.scope
        self._wanted = self._wanted._replace(
            system=target.system or self._wanted.system,
            row=(place, 0) if place else self._wanted.row,
        )

    def refresh(self) -> None:
        target, self._target = self._target, ListeningTarget()

        def read(study: Study) -> tuple[list[int], int | None]:
            ids = clips.families_with_audio(study)
            if target.kind:
                return ids, prompts.first_family_with(study, ids, target.kind, target.scope)
            return ids, target.family_id

        key = "audible" if target == self._target else "revealed"  # a refresh must not replace it
        self.workspace.loader.load(key, read, lambda found: self._show_families(*found))

    def _show_families(self, ids: list[int], wanted: int | None) -> None:
        self._choices.setVisible(bool(ids))
        if ids:
            self.list.show_ids(ids, wanted if wanted in ids else None)
            self._load()
        elif self.workspace.jobs.tasks:
            self.show_empty(
                "The first clips are on their way", "They appear here as they are made."
            )
        else:
            advice = "Generate some. The two controls need no download and no GPU."
            self.show_empty("There is no audio yet", advice, self.go_to("Generate"))

    def _choose(self) -> None:
        self._wanted = listening.Selection(
            self.system.value, self.seed.value, self.scope.value or self._wanted.row
        )
        self._load()

    def _next_system(self) -> None:
        if self.system.count():
            self.system.setCurrentIndex((self.system.currentIndex() + 1) % self.system.count())

    def _load(self) -> None:
        family_id, wanted, before = self.list.current, self._wanted, self.shown

        def show(found: listening.Comparison) -> None:
            if (family_id, wanted) == (self.list.current, self._wanted):
                self._show(found)

        if family_id is not None:
            self.workspace.loader.load(
                "comparison",
                lambda study: listening.comparison(study, family_id, wanted, before),
                show,
            )

    def _show(self, found: listening.Comparison) -> None:
        before, self.shown = self.shown, found
        self.system.offer(found.systems)
        self.seed.offer(found.seeds)
        self.scope.offer(found.rows)
        choices = self.system, self.seed, self.scope
        for choice, value in zip(choices, found.selection, strict=True):
            with QSignalBlocker(choice):
                choice.choose(value)
            choice.setVisible(choice.count() > 0)
        say(self._remark, found.remark)
        active = self._transport.owner
        sounding = active.sound if isinstance(active, ClipTile) else None
        self._arrange(len(found.tiles))
        sounds = [tile.heard.sound for tile in found.tiles if tile.heard]
        longest = max((sound.seconds for sound in sounds), default=1.0)
        top = max((sound.rate / 2 for sound in sounds), default=1.0)
        for widget, tile in zip(self.tiles, found.tiles, strict=False):
            widget.show_tile(tile, longest, top)
        if isinstance(active, ClipTile) and active.sound is not sounding:
            # The same place under another system or seed plays on, for comparison.
            goes_on = (
                before and before.family_id == found.family_id and self._transport.player.playing
            )
            position = self._transport.player.position
            self._transport.stop()
            if goes_on:
                self._play(active, position)
        self._follow_player()
        self.show_body()
        if self.play_first_sound and sounds and self.isVisible():
            self.play_first_sound = False
            self._play(self._current(), 0.0)

    def _arrange(self, count: int) -> None:
        while len(self.tiles) < count:
            tile = ClipTile(len(self.tiles) + 1)
            tile.toggled.connect(partial(self._toggle, tile))
            tile.spectrogram.clicked.connect(partial(self._play, tile))
            self.tiles.append(tile)
        if self._grid.count() == count:
            return
        across = 3 if count > 4 else 2
        for place, tile in enumerate(self.tiles):
            self._grid.removeWidget(tile)
            if place < count:
                self._grid.addWidget(tile, *divmod(place, across))
            else:
                tile.sound = None
            tile.setVisible(place < count)
        for place in range(3):
            self._grid.setColumnStretch(place, int(place < across))
        for place in range(max(self._grid.rowCount(), 2)):
            self._grid.setRowStretch(place, int(place * across < count or place == 1))

    def _current(self) -> ClipTile | None:
        owner = self._transport.owner
        return (
            owner if isinstance(owner, ClipTile) else next((t for t in self.tiles if t.sound), None)
        )

    def _play(self, tile: ClipTile | None, start: float) -> None:
        if tile and tile.sound:
            self._transport.play(tile, tile.sound, start if start < tile.sound.seconds else 0.0)

    def _switch_to(self, place: int) -> None:
        if place < len(self.tiles):
            tile, player = self.tiles[place], self._transport.player
            switching = player.playing and self._transport.owner is not tile
            self._play(tile, player.position if switching else 0.0)

    def _toggle_current(self) -> None:
        if tile := self._current():
            self._toggle(tile)

    def _toggle(self, tile: ClipTile) -> None:
        player, is_own = self._transport.player, self._transport.owner is tile
        if is_own and player.playing:
            self._transport.pause()
        else:
            self._play(tile, player.position if is_own and not player.finished else 0.0)

    def _follow_player(self) -> None:
        player = self._transport.player
        for tile in self.tiles:
            is_own = self._transport.owner is tile
            tile.show_position(player.position if is_own else None, is_own and player.playing)

    def hideEvent(self, event: QHideEvent) -> None:
        if isinstance(self._transport.owner, ClipTile) and not event.spontaneous():
            self._transport.stop()
