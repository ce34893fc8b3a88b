import json
import threading

from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from backend.operations.job import Outcome, Progress
from backend.operations.listening_order import Listing, titles
from backend.operations.measure import measure
from tests.support import planted
from tests.support.planted import pick
from ui.desktop.parts.result_plot import Canvas
from workbench.store import prompts
from workbench.store.stops import Stop
from workbench.store.study import Study

LEFT = Qt.MouseButton.LeftButton


def listed_pairs(user):
    user.settle()
    assert user.view.listen.isVisible()
    return user.view.listen.browser.stops


def test_a_click_on_a_cell_opens_its_pairs(user, measured):
    user.open(measured, "Results")
    page = user.view.results
    user.sees("control-deaf (not a model): under full negation")
    page.show_section("shift")
    cells, table = page.table.cells, page.results.tables["shift"]
    row = pick(table.rows, system="control-aware", comparison="Partial negation")
    index = cells.model().index(table.rows.index(row), 3)
    assert f"n = {row['logmel_l1'].n}" in index.data()
    QTest.mouseClick(cells.viewport(), LEFT, pos=cells.visualRect(index).center())
    stops = listed_pairs(user)
    assert len(stops) == row["logmel_l1"].n
    assert all(stop.system == "control-aware" and stop.clip_a and stop.clip_b for stop in stops)
    user.sees("Partial negation · Log-mel L1")

    user.press("Ctrl+5")
    user.settle()
    cells.setFocus()
    user.press("Down", "Return")
    assert len(listed_pairs(user)) == table.rows[index.row() + 1]["logmel_l1"].n


def test_a_point_opens_its_pairs_by_mouse_and_by_keys(user, measured):
    user.open(measured, "Results")
    canvas = user.view.results.overview.cards["shift"].canvas
    mark = next(each for each in canvas.marks if each.label == "Full omission")
    QTest.mouseClick(canvas.viewport(), LEFT, pos=canvas.place_of(mark).toPoint())
    assert [stop.system for stop in listed_pairs(user)] == ["control-aware"] * mark.x.n

    user.press("Ctrl+5")
    user.settle()
    user.view.results.sections.setFocus()
    for _ in range(8):
        if not canvas.hasFocus():
            user.press("Tab")
    user.press("Down")
    mark = canvas.marks[canvas.current]
    user.sees(f"{mark.series} · {mark.label} · shift")
    user.press("Return")
    assert [stop.system for stop in listed_pairs(user)] == ["control-deaf"] * mark.x.n


def test_an_axis_keeps_its_scale_when_it_is_drawn_again(user, measured):
    planted.cosines(measured, {"control-deaf": 0.6, "control-aware": 0.7})
    user.open(measured, "Results")
    user.view.results.refresh()
    user.settle()
    axis = user.view.results.overview.cards["audio_similarity"].canvas.getAxis("bottom")
    assert axis.range[1] < 1 and axis.autoSIPrefixScale * axis.scale == 1


def test_filters_reach_the_tables_and_the_report(user, measured):
    user.open(measured, "Results")
    page = user.view.results
    user.fill("Scope", "Partial")
    page.filters.systems.menu().actions()[0].trigger()
    user.settle()
    rows = page.results.tables["shift"].rows
    assert {(row["system"], row["scope"]) for row in rows} == {("control-deaf", "partial")}
    user.click("Export for training…")
    user.click("Export")
    user.click("Write report…")
    user.fill("Example grids", "1")
    user.click("Write")
    user.settle()
    folder = measured.with_name("study-report")
    assert user.sees(f"Wrote {folder.resolve()}").text().endswith("index.html")
    assert (folder / "index.html").read_text("utf-8").count('<div class="tiles">') == 1
    written = json.loads((folder / "results.json").read_text("utf-8"))
    assert written["findings"] == page.results.findings and written["filter"]["scope"] == "partial"
    assert (measured.with_name("study-dataset") / "prompts" / "train.jsonl").exists()


def test_the_page_follows_a_running_job(user, negated):
    planted.noises(negated, "<b>mine</b>", limit=6)
    user.open(negated, "Results")
    user.sees("Nothing has been measured yet")
    seen = threading.Event()

    def job():
        yield from measure(negated, names=["logmel_l1"])
        while not seen.wait(0.05):
            yield Progress("Still running")
        return Outcome("Done")

    user.window.workspace.jobs.start("Measuring", job())
    user.wait(lambda: "shift" in user.view.results.results.tables)
    assert user.window.workspace.jobs.tasks
    user.sees("&lt;b&gt;mine&lt;/b&gt; (imported)")
    seen.set()
    user.settle()


def test_guides_cover_no_point_and_listed_prompts_keep_their_ends(user, measured):
    user.open(measured, "Results")
    canvas = user.find(Canvas, lambda each: each.panel and each.panel.x.guides)
    QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    names = [item.label for item in canvas.getPlotItem().items if hasattr(item, "label")]
    foot = max(canvas.mapFromScene(name.sceneBoundingRect().bottomLeft()).y() for name in names)
    assert min(canvas.place_of(mark).y() for mark in canvas.marks) - 4 >= foot
    table = user.view.listen.browser.table
    table.blockSignals(True)
    table.show_listing(Listing([Stop(1, prompt_id=1)], {}, None, []), 0, steady=False)
    assert table.textElideMode() == Qt.TextElideMode.ElideMiddle


def test_a_listed_prompt_begins_with_its_caption(negated):
    with Study(negated) as study:
        members = prompts.of_family(study, 1)
        positive, negation = (
            next(each for each in members if each.kind == kind) for kind in ("positive", "negation")
        )
        stops = [Stop(1), Stop(1, prompt_id=positive.id), Stop(1, prompt_id=negation.id)]
        caption = positive.text
        assert titles(study, stops) == [caption, caption, f"{caption} · {negation.text}"]
