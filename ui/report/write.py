"""Writes a study's results as a folder that needs no network to read."""

import json
from pathlib import Path

import jinja2

import resources
from backend.operations.files import make_folder, replacing
from backend.operations.job import Job, Outcome, Progress
from backend.version import VERSION
from workbench.results.collect import TABLE_KEYS, collect
from workbench.results.table import Table
from workbench.store.study import Study
from workbench.tables.writer import write_csv


def write_report(path: Path, folder: Path) -> Job:
    yield Progress("Working out the results")
    with Study(path) as study:
        results = collect(study)
    yield Progress("Writing the report")
    from ui.report.figures import draw_shift

    for part in (folder, folder / "tables", folder / "figures"):
        make_folder(part)
    # What an earlier report left here would pass for this study's results.
    for stale in (
        *(f"tables/{key}.csv" for key in TABLE_KEYS),
        "figures/shift.svg",
        "figures/shift.pdf",
    ):
        (folder / stale).unlink(missing_ok=True)
    for table in results.tables.values():
        _write_table(table, folder / "tables" / f"{table.key}.csv")
    shift = results.tables.get("shift")
    has_figure = shift is not None and draw_shift(shift, folder / "figures" / "shift")
    with replacing(folder / "results.json") as stream:
        whole = {"earmark": VERSION, "study": path.stem, **results.as_json()}
        json.dump(whole, stream, indent=1, ensure_ascii=False, allow_nan=False)
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(resources.ROOT / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )
    page = pages.get_template("report.html")
    with replacing(folder / "index.html") as stream:
        stream.write(
            page.render(name=path.stem, version=VERSION, results=results, has_figure=has_figure)
        )
    summary = "\n".join([f"Wrote {folder / 'index.html'}", *results.findings])
    return Outcome(summary, results.cautions)


def _write_table(table: Table, target: Path) -> None:
    rows = list(table.flat_rows())
    columns = list(dict.fromkeys(key for row in rows for key in row))
    with replacing(target) as stream:
        write_csv(stream, columns, ([row.get(key) for key in columns] for row in rows))
