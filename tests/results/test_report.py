import csv
import inspect
import json
import re
import runpy
import shutil
import subprocess
from pathlib import Path

import pytest

import earmark
from tests.support import planted, studies
from tests.support.planted import pick
from ui.report.latex import escaped
from ui.report.write import write_report

MARKUP = "=<script>document.title='run'</script> & $x_1$ 100% \\input{none} #~^ [é] 犬"
SYSTEM = "[<b>mine</b>_{1}] & $50% \\relax"


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """Of a study whose caption, system and campaign look like markup."""
    folder = tmp_path_factory.mktemp("marked")
    lines = [(text, f"It is not so that: {text}") for text in (MARKUP, *studies.CAPTIONS[:5])]
    study = folder / "a & b_1.earmark"
    earmark.import_prompts(
        study, studies.write_table(folder / "t.csv", ["caption", "syntactic"], lines)
    )
    for system in (SYSTEM, "other"):
        planted.noises(study, system)
    earmark.measure(study, metrics=["logmel_l1"])
    planted.answers(study, "validity", lambda *_: "contradiction", name=MARKUP, raters=2, items=6)
    earmark.report(study, folder / "report")
    return folder / "report"


def test_every_table_and_plot_has_its_files(report):
    written = json.loads((report / "results.json").read_text("utf-8"))
    assert written["tables"] == earmark.results(report.parent / "a & b_1.earmark")["tables"]
    for key, rows in written["tables"].items():
        with (report / "tables" / f"{key}.csv").open(encoding="utf-8-sig", newline="") as stream:
            assert len(list(csv.DictReader(stream))) == len(rows)
        assert "\\toprule" in (report / "tables" / f"{key}.tex").read_text("utf-8")
    page = (report / "index.html").read_text("utf-8")
    links = set(re.findall(r'(?:src|href)="(?!#|data:)([^"]+)"', page))
    assert {Path(link).suffix for link in links} >= {".flac", ".png", ".svg", ".pdf", ".csv"}
    assert all((report / link).is_file() for link in links)
    assert "simulated" in written["methods"] and "people" not in " ".join(written["findings"])
    assert "other: 24 clips made elsewhere and imported (seeds 0 and 1" in written["methods"]


def test_users_text_stays_text(report):
    page = (report / "index.html").read_text("utf-8")
    assert "<script>" not in page and "<b>" not in page and "&lt;script&gt;" in page
    with (report / "tables" / "validity.csv").open(encoding="utf-8-sig") as stream:
        assert next(csv.DictReader(stream))["campaign"] == "'" + MARKUP
    assert escaped("a_b \\x{1} 5% é犬") == r"a\_b \textbackslash{}x\{1\} 5\% \'{e}{[}U+72AC{]}"
    assert all(tex.read_bytes().isascii() for tex in report.rglob("*.tex"))


def test_a_report_replaces_only_its_own_files_and_only_when_whole(report, negated, tmp_path):
    folder = shutil.copytree(report, tmp_path / "again")
    (folder / "tables" / "mine.csv").write_text("kept")
    before = sorted(folder.rglob("*"))
    job = write_report(negated, folder)
    while next(job).stage != "Writing the report":
        pass
    job.close()
    assert sorted(folder.rglob("*")) == before
    earmark.report(negated, folder)
    assert (folder / "tables" / "mine.csv").exists() and not (folder / "tables/shift.tex").exists()
    assert not [*(folder / "figures").iterdir(), *(folder / "examples").iterdir()]


def test_the_example_script_runs(tmp_path, capsys):
    runpy.run_path(Path(earmark.__file__).parent / "examples/negation_study.py")["main"](tmp_path)
    said = capsys.readouterr().out
    aware, deaf = map(int, re.findall(r"a negation moves the sound by (\d+) .*, n = 56", said))
    assert aware > 5 * deaf
    assert (tmp_path / "report/index.html").exists() and (tmp_path / "dataset/README.md").exists()


@pytest.mark.slow
def test_the_page_plays_offline_in_a_browser(report):
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium")
    assert chromium, "This test needs Chromium."
    play = """async clip => {
        const ended = new Promise((done, fail) => { clip.onended = done; clip.onerror = fail });
        await clip.play(); await ended; return clip.currentTime }"""
    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=chromium).new_context(offline=True).new_page()
        asked, faults = [], []
        page.on("request", lambda request: asked.append(request.url))
        page.on("console", lambda message: faults.append(message.text))
        page.goto((report / "index.html").as_uri())
        page.get_by_text(MARKUP, exact=True).first.click()
        assert page.title() == "a & b_1 · Earmark report" and not page.locator("script, b").count()
        assert page.get_by_role("cell", name=f"{SYSTEM} (imported)", exact=True).count()
        assert page.evaluate("[...document.images].every(each => each.naturalWidth > 0)")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        played = [clip.evaluate(play) for clip in page.locator("audio").all()]
    assert played == pytest.approx([2402 / 22050] * 24, abs=0.01)
    assert not faults and all(url.startswith(report.as_uri()) for url in asked)


@pytest.mark.slow
def test_the_latex_compiles(report, tmp_path):
    folder = shutil.copytree(report, tmp_path / "copy")
    command = [
        "pdflatex",
        "-no-shell-escape",
        "-halt-on-error",
        "-interaction=nonstopmode",
        "report",
    ]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]
    assert "too large" not in done.stdout
    read = subprocess.check_output(["pdftotext", folder / "report.pdf", "-"], encoding="utf-8")
    letters = "".join(read.split())
    assert "<script>document.title=" in letters and "100%\\input{none}#" in letters
    assert "<b>mine</b>" in letters


@pytest.mark.slow
def test_a_true_report_on_real_systems(shared, tmp_path, cli):
    study = tmp_path / "real.earmark"
    cli("import", "audio", study, shared / "generated" / "manifest.csv")
    cli("measure", study)
    cli("report", study, "-o", tmp_path / "report")
    found = json.loads((tmp_path / "report" / "results.json").read_text("utf-8"))
    (finding,) = found["findings"]
    assert finding.startswith("ConsistencyTTA (imported): the Log-mel L1 between two seeds")
    seeds = pick(found["tables"]["distances"], system="ConsistencyTTA", relation="other-seed")
    values = studies.rows(study, "measures", metric="logmel_l1", relation="other-seed")
    assert seeds["logmel_l1"] == pytest.approx(sum(row["value"] for row in values) / 60)
    assert all(row["n"] == 4 and row["p"] is None for row in found["tables"]["caption_tests"])
    lacking = {each["analysis"] for each in found["unsupported"]}
    assert lacking >= {"Leakage and retention", "Shift", "Table 4: paired tests"}
    assert not any(key.startswith(("published", "shift", "fragility")) for key in found["tables"])
    assert "AudioGen: 4 clips made elsewhere and imported (seeds not known" in found["methods"]


def test_the_api_runs_a_campaign_and_its_manual_names_every_argument(negated, tmp_path):
    earmark.create_campaign(negated, "V", "validity", items=4, raters_per_item=2, seed=3)
    earmark.write_pack(negated, "V", "r1", tmp_path / "r1.earpack")
    assert not earmark.merge_packs(negated, tmp_path / "r1.earpack").failed
    lines = [("Elsewhere", n, who, n % 2, "simulated") for n in range(4) for who in "ab"]
    table = studies.write_table(
        tmp_path / "a.csv", ["campaign", "item", "rater", "answer", "source"], lines
    )
    earmark.import_answers(negated, table)
    assert len(studies.rows(negated, "answers")) == 8
    assert earmark.agreement(table)["percent_agreement"] == 1
    manual = (Path(earmark.__file__).parent / "docs" / "api.md").read_text("utf-8")
    for name in filter(str.islower, earmark.__all__):
        (shown,) = re.findall(rf"\| `{name}\((.*?)\)`", manual)
        assert re.findall(r"\w+", shown) == list(
            inspect.signature(getattr(earmark, name)).parameters
        )
