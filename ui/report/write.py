"""Writes a study's results as a folder that needs no network to read."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import jinja2

import resources
from backend.operations.files import make_folder, replacing
from backend.operations.job import Job, Outcome, Progress
from backend.operations.publishing import publishing
from backend.version import VERSION
from ui.report import latex
from workbench.results import examples
from workbench.results.collect import Results, collect
from workbench.results.filter import Filter
from workbench.results.table import Estimate, Table
from workbench.results.view import View
from workbench.store.study import Study
from workbench.tables.writer import write_csv

EXAMPLES = 8

_PANELS_TO_A_FIGURE = 16
# What the first release wrote, which kept no list of its files.
_EARLIER = (
    *("shift", "shift_by_type", "shift_by_writer", "distances", "validity", "aqa"),
    *("negations", "diversity", "events", "screening", "clips"),
)
_UNLISTED = [*(f"tables/{key}.csv" for key in _EARLIER), "figures/shift.svg", "figures/shift.pdf"]


def write_report(
    path: Path, folder: Path, chosen: Filter | None = None, *, grids: int = EXAMPLES
) -> Job:
    yield Progress("Working out the results")
    from ui.report import figures, media

    with Study(path) as study:
        view = View(study, chosen)
        results = collect(study, chosen)
        with publishing(folder, _UNLISTED) as draft:
            for part in ("tables", "figures", media.FOLDER):
                make_folder(draft / part)
            heard = []
            for done, grid in enumerate(examples.grids(view, grids)):
                yield Progress("Writing the examples", done, grids, "grids")
                heard.append((grid.title, media.write_grid(study, grid, draft)))
            drawn: dict[str, list[str]] = {}
            titles = [system.title for system in results.every_system]
            for done, plot in enumerate(results.plots):
                for start in range(0, len(plot.panels), _PANELS_TO_A_FIGURE):
                    yield Progress("Drawing the figures", done, len(results.plots), "figures")
                    stems = drawn.setdefault(plot.key, [])
                    stems.append(f"figures/{plot.key}" + f"-{len(stems) + 1}" * bool(stems))
                    panels = plot.panels[start : start + _PANELS_TO_A_FIGURE]
                    figures.draw(panels, titles, draft / stems[-1])
            yield Progress("Writing the report")
            _write_texts(draft, path.stem, results, drawn, heard)
    lacking = (
        f"Analyses that the data cannot support: {len(results.unsupported):,}. The report says why."
    )
    summary = [f"Wrote {folder / 'index.html'}", *results.findings]
    return Outcome("\n".join(summary), results.cautions + [lacking] * bool(results.unsupported))


def _write_lines(target: Path, lines: Iterable[str]) -> None:
    with replacing(target) as stream:
        stream.writelines(f"{line}\n" for line in lines)


def _write_texts(
    folder: Path, name: str, results: Results, drawn: dict[str, list[str]], heard: list[Any]
) -> None:
    for table in results.tables.values():
        _write_csv(table, folder / "tables" / f"{table.key}.csv")
        _write_lines(folder / "tables" / f"{table.key}.tex", latex.floats(table))
    _write_lines(folder / "methods.txt", [results.methods])
    _write_lines(folder / "methods.tex", [latex.escaped(results.methods)])
    _write_lines(folder / "report.tex", latex.document(name, results, drawn))
    with replacing(folder / "results.json") as stream:
        whole = {"earmark": VERSION, "study": name, **results.as_json()}
        json.dump(whole, stream, indent=1, ensure_ascii=False, allow_nan=False)
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(resources.ROOT / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )
    pages.tests["estimate"] = lambda cell: isinstance(cell, Estimate)
    page = pages.get_template("report.html")
    with replacing(folder / "index.html") as stream:
        shown = {"results": results, "drawn": drawn, "heard": heard}
        stream.writelines(page.generate(name=name, version=VERSION, **shown))


def _write_csv(table: Table, target: Path) -> None:
    columns = list(dict.fromkeys(key for row in table.flat_rows() for key in row))
    with replacing(target) as stream:
        write_csv(stream, columns, ([row.get(key) for key in columns] for row in table.flat_rows()))
