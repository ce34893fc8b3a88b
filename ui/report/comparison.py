"""A comparison of clips as a figure for a paper: 7 inches wide, with text that stays text."""

import io
import math
import re
import textwrap
from collections.abc import Sequence
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.image import AxesImage

from backend.audio import picture
from backend.operations.tiles import Tile

_WIDTH, _PANEL_HEIGHT, _LINE_HEIGHT = 7.0, 1.55, 0.115  # inches
_LETTERS_ACROSS = 108
_COLUMNS = 900
_STYLE: Any = {
    "font.size": 7,
    "axes.titlesize": 7,
    "axes.linewidth": 0.6,
    "xtick.major.size": 2,
    "ytick.major.size": 2,
    "text.parse_math": False,
    "pdf.fonttype": 42,
    "svg.fonttype": "none",
}


def _panel(axes: Axes, drawn: picture.Picture, view: picture.View) -> AxesImage:
    difference = drawn.wave is None
    low, high = picture.ends(difference=difference)
    image = axes.imshow(
        drawn.decibels,
        extent=(drawn.view.begin, drawn.view.end, 0, float(view.height_of(drawn.view.top))),
        aspect="auto",
        cmap="RdBu_r" if difference else "magma",
        vmin=low,
        vmax=high,
    )
    ticks = [view.top * quarter / 4 for quarter in range(5)]
    if view.scale == picture.MEL:
        ticks = [hertz for hertz in (0, 500, 1000, 2000, 4000, 8000, 16000) if hertz <= view.top]
    axes.set_yticks(view.height_of(ticks), [f"{round(hertz):d}" for hertz in ticks])
    axes.set(xlim=(view.begin, view.end), ylim=(0, 1), facecolor="0.9")
    return image


def _wrap(text: str, letters: int) -> list[str]:
    """A seed stays on one line with its number."""
    lines = textwrap.wrap(re.sub(r"(?<=seed) (?=\d)", "\xa0", text), letters)
    return [line.replace("\xa0", " ") for line in lines]


def _entitle(axes: Axes, title: list[str], maker: list[str], lines: int) -> None:
    """Titles of a row start level, `lines` above their panels. The maker is in grey italics."""
    axes.set_title("\n".join(title) + "\n" * (lines - len(title)), loc="left")
    axes.annotate(
        "\n".join(maker),
        (0, 1),
        (0, 4),
        xycoords="axes fraction",
        textcoords="offset points",
        va="bottom",
        color="0.35",
        style="italic",
    )


def _maker(tile: Tile) -> str:
    """Left out where the title has said it."""
    return "" if tile.system is None or tile.title == tile.system.title else tile.maker


def draw(tiles: Sequence[Tile], view: picture.View, kind: str, *, pair: bool = False) -> bytes:
    """The audible tiles at their true levels, as pdf, svg or png. A pair gains its difference."""
    sounds = [tile.heard.sound for tile in tiles if tile.heard]
    shown = [tile for tile in tiles if tile.heard]
    makers = {_maker(tile) for tile in shown}
    texts = {tile.text for tile in shown}
    common = [each.pop() for each in (makers, texts) if len(each) == 1]  # said once, at the top
    heading = [line for part in common for line in textwrap.wrap(part, _LETTERS_ACROSS)]
    longest, top = max(s.seconds for s in sounds), max(s.rate for s in sounds) / 2
    view = view._replace(
        end=min(view.end, longest) if longest > view.begin else view.end, top=min(view.top, top)
    )
    pictures = [picture.of(sound, view, _COLUMNS) for sound in sounds]
    words = [
        [f"({chr(97 + n % 26)}) {tile.title}"]
        + ["" if part in common else part for part in (tile.text, _maker(tile))]
        for n, tile in enumerate(shown)
    ]
    if pair:
        pictures.append(picture.difference(sounds[0], sounds[1], view, _COLUMNS))
        words.append(["(c) Difference", "(b) minus (a)", ""])
    across = 2 if len(pictures) == 4 else min(len(pictures), 3)
    down, letters = math.ceil(len(pictures) / across), _LETTERS_ACROSS // across - 3 * pair
    titles = [
        (_wrap(name, letters) + _wrap(text, letters), _wrap(maker, letters))
        for name, text, maker in words
    ]
    sizes = [len(title) + len(maker) for title, maker in titles]
    lines = [max(sizes[at : at + across]) for at in range(0, len(sizes), across)]

    with matplotlib.rc_context(_STYLE):
        height = down * _PANEL_HEIGHT + (sum(lines) + len(heading) + 2) * _LINE_HEIGHT
        figure = Figure(figsize=(_WIDTH, height), layout="constrained")
        panels = list(figure.subplots(down, across, sharey=True, squeeze=False).flat)
        images = []
        for place, (drawn, (title, maker)) in enumerate(zip(pictures, titles, strict=True)):
            images.append(_panel(panels[place], drawn, view))
            _entitle(panels[place], title, maker, lines[place // across])
            if place % across == 0:
                panels[place].set_ylabel(f"Frequency (Hz, {view.scale} scale)")
            if place >= len(pictures) - across:
                panels[place].set_xlabel("Time (s)")
        for spare in panels[len(pictures) :]:
            spare.set_axis_off()
        levelled = panels[:2] if pair else panels
        figure.colorbar(images[0], ax=levelled, label="Level (dBFS)", aspect=18 * down, pad=0.02)
        if pair:
            figure.colorbar(images[2], ax=panels[2], label="Difference (dB)", aspect=18, pad=0.04)
        if heading:
            figure.suptitle("\n".join(heading), x=0.01, ha="left", fontsize=7, weight="bold")
        stream = io.BytesIO()
        figure.savefig(stream, format=kind, dpi=300)
    return stream.getvalue()
