"""The report's figures, as vector files."""

from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from workbench.results.table import Estimate, Table

# Okabe and Ito's colours, which stay apart under colour blindness.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
_MARKERS = "osD^vP*"
_STYLE: Any = {
    "font.size": 9,
    "text.parse_math": False,
    "pdf.fonttype": 42,
    "svg.hashsalt": "earmark",
}


def draw_shift(table: Table, stem: Path) -> bool:
    """Write `stem`.svg and .pdf, one panel a metric. False if no shift is defined."""
    cells = [cell for row in table.rows for cell in row.values() if isinstance(cell, Estimate)]
    if all(cell.value is None for cell in cells):
        return False
    metrics = [
        c for c in table.columns if any(isinstance(r.get(c.key), Estimate) for r in table.rows)
    ]
    edits = list(dict.fromkeys(str(row["comparison"]) for row in table.rows))
    systems = list(dict.fromkeys(str(row["system_title"]) for row in table.rows))
    with matplotlib.rc_context(_STYLE):
        height = 1.3 + len(edits) * (0.12 + 0.14 * len(systems))
        figure = Figure(figsize=(1.8 + 1.7 * len(metrics), height), layout="constrained")
        panels = figure.subplots(1, len(metrics), sharey=True, squeeze=False)[0]
        legend = {}
        for panel, metric in zip(panels, metrics, strict=True):
            for reference in (0, 1):
                panel.axvline(reference, color="0.75", linewidth=0.8, zorder=0)
            for row in table.rows:
                cell, system = row.get(metric.key), str(row["system_title"])
                if not isinstance(cell, Estimate):
                    continue
                n = systems.index(system)
                y = edits.index(str(row["comparison"])) + 0.7 * ((n + 0.5) / len(systems) - 0.5)
                colour = COLOURS[n % len(COLOURS)]
                if cell.value is None:
                    where = panel.get_yaxis_transform()
                    words = {"color": colour, "size": 7, "style": "italic", "va": "center"}
                    panel.text(0.02, y, "undefined: see the table", words, transform=where)
                    continue
                panel.plot([cell.low, cell.high], [y, y], color=colour, linewidth=1.2)
                marker = _MARKERS[n % len(_MARKERS)]
                (legend[system],) = panel.plot(cell.value, y, marker, color=colour, markersize=4)
            panel.set(title=metric.title, xlabel="Shift")
            panel.spines[["top", "right"]].set_visible(False)
        panels[0].set_yticks(range(len(edits)), edits)
        panels[0].set_ylim(len(edits) - 0.5, -0.5)
        figure.legend(legend.values(), legend, loc="outside upper center", ncols=2, frameon=False)
        figure.savefig(stem.with_suffix(".svg"), metadata={"Date": None})
        figure.savefig(stem.with_suffix(".pdf"), metadata={"CreationDate": None})
    return True
