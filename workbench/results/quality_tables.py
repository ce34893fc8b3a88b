"""Whether a campaign's answers can be trusted: coverage, agreement, and each rater's record."""

from collections.abc import Hashable, Iterator, Sequence
from statistics import fmean
from typing import cast

from workbench.campaigns import checks
from workbench.campaigns.checks import CANNOT_TELL
from workbench.campaigns.design import AQA, IMPORTED, PAIRS, TITLES, UNSTRATIFIED, VALIDITY
from workbench.campaigns.ledger import Ledger
from workbench.results.agreement import NOMINAL, ORDINAL, Unit, agreement
from workbench.results.panels import LEAD, SOURCES, Panel
from workbench.results.table import LISTENERS, Column, Estimate, Row, Table
from workbench.store.campaigns import MODEL, PERSON, SIMULATED, Item
from workbench.tables.answers import number
from workbench.tables.cells import clean_label

_STATISTICS = {
    "krippendorff_alpha": "Alpha",
    "fleiss_kappa": "Fleiss's kappa",
    "cohen_kappa": "Cohen's kappa",
    "gwet_ac1": "AC1",
}
_ALONE = "No item has two raters' answers."
_UNVARIED = "Every answer is the same, which leaves kappa and alpha nothing to correct for."


def _category(kind: str, item: Item, answer: str) -> Hashable:
    if kind == AQA:  # each item has its own texts, which as categories would make chance nil
        named = {item.facts["caption"]: "caption", item.facts["expected"]: "expected"}
        others = [
            x for x in item.question["options"][: item.question["shuffled"]] if x not in named
        ]
        return others.index(answer) if answer in others else named.get(answer, answer)
    return clean_label(answer) if (value := number(answer)) is None else value


def _agreement_rows(panel: Panel) -> Iterator[Row]:
    level = ORDINAL if panel.kind == PAIRS else NOMINAL
    answers: list[Unit] = [
        {
            each.rater: _category(panel.kind, item, each.answer)
            for each in said
            if level == NOMINAL or each.answer != CANNOT_TELL
        }
        for item, said, _ in panel.rated
    ]
    marks: list[Unit] = [
        {each.rater: each.details["events"][event] for each in said if "events" in each.details}
        for item, said, _ in panel.rated
        for event in range(len(item.question.get("events", ())))
    ]
    for on, units in (("answers", answers), ("events' marks", marks)):
        if any(units):
            found = agreement(units, level)
            why = _UNVARIED if found.items_rated_twice else _ALONE
            row: Row = {**panel.cells(), "on": on, "level": level, **found._asdict()}
            for key in ("percent_agreement", *_STATISTICS):
                if key != "cohen_kappa" or found.raters == 2:
                    value = getattr(found, key)
                    row[key] = Estimate(value, why=why if value is None else None)
            yield row


def _coverage_rows(ledger: Ledger) -> Iterator[Row]:
    campaign, needed = ledger.campaign, ledger.campaign.raters_per_item
    for source in (PERSON, SIMULATED):
        records = [record for (_, of), record in ledger.records.items() if of == source]
        sizes = [len(said) for said in ledger.counted.get(source, {}).values()]
        disputed = ledger.disputed(source)
        if records:
            yield {"campaign": campaign.name, "source": source, "answered_by": SOURCES[source]} | {
                "items": campaign.items,
                "raters_per_item": needed,
                "complete": sum(size >= needed for size in sizes),
                "partly_rated": sum(size < needed for size in sizes),
                "unrated": campaign.items - len(sizes),
                "answers": sum(sizes),
                "coverage": sum(min(n, needed) for n in sizes) / max(campaign.items * needed, 1),
                "disputed": len(disputed),
                "ruled": sum((item_id, source) in ledger.rulings for item_id in disputed),
                "raters": sum(bool(r.answers) and not r.excluded_for for r in records),
                "excluded": sum(bool(record.excluded_for) for record in records),
            }


def _rater_rows(ledger: Ledger) -> Iterator[Row]:
    for (rater, source), record in ledger.records.items():
        if source == MODEL:
            continue
        counted, known = ledger.counted.get(source, {}), ledger.raters.get((rater, source))
        matches = [
            checks.alike(ledger.campaign.kind, [own.answer, other.answer])
            for own in record.answers
            for other in counted.get(own.item_id, ())
            if other.rater != rater
        ]
        status = "counted" if record.answers else "no answers yet"
        if record.excluded_for:
            status = f"excluded: {', '.join(record.excluded_for)}"
        row: Row = {"campaign": ledger.campaign.name, "source": source, "rater": rater}
        row |= {"answered_by": SOURCES[source], "answers": len(record.answers), "status": status}
        for name in ("practice", "checks", "repeats"):
            passes = getattr(record, name)
            row[name] = f"{sum(passes):,} of {len(passes):,}" if passes else None
            row |= {f"{name}_passed": sum(passes), f"{name}_answered": len(passes)}
        yield row | {
            "excluded": bool(record.excluded_for),
            "cannot_tell": sum(each.answer == CANNOT_TELL for each in record.answers),
            "median_seconds": record.median_seconds,
            "agrees": fmean(matches) if matches else None,
            "consented_at": known.consented_at if known else None,
        }


def rules_of(ledger: Ledger) -> str:
    if rules := ledger.design.rules():
        return f"By rules fixed beforehand, a rater is excluded who {', or '.join(rules)}."
    if any(record.excluded_for for record in ledger.records.values()):
        return "Raters who were excluded where the answers were collected are excluded here too."
    return "No exclusion rule was stated beforehand, so every rater counts."


def _methods(ledger: Ledger, row: Row) -> str:
    campaign, design, people = ledger.campaign, ledger.design, row["source"] == PERSON
    who = f"{row['raters']} {'rater' if people else 'scripted (simulated) rater'}"
    who += "s" * (row["raters"] != 1)
    if campaign.kind == IMPORTED:
        return f"“{campaign.name}” holds {row['answers']:,} answers of {who}, collected elsewhere."
    stratified = campaign.design.get("allocation", UNSTRATIFIED) != UNSTRATIFIED
    sample = f"stratified ({design.allocation}) random" if stratified else "simple random"
    sample = "the entailment screen's doubts" if design.doubtful else f"a {sample} sample"
    unrated = cast(int, row["unrated"])
    reached = f"{campaign.items - unrated:,} of " if unrated else ""
    said = (
        f"In “{campaign.name}” ({TITLES[campaign.kind]}), {who} gave {row['answers']:,} answers "
        f"to {reached}{campaign.items:,} items ({sample}, seed {design.seed}; "
        f"{design.raters_per_item} planned for each)"
    )
    if people and campaign.kind != VALIDITY:
        said += ", with the spectrogram shown" if design.spectrogram else ", by ear alone"
    if design.rules():
        return f"{said}. {rules_of(ledger)} That excluded {row['excluded']} more."
    return f"{said}."


def tables(ledgers: Sequence[Ledger], panels: Sequence[Panel]) -> list[Table]:
    covered = [(ledger, row) for ledger in ledgers for row in _coverage_rows(ledger)]
    counts = {"items": "Items", "complete": "Complete", "partly_rated": "Partly rated"}
    counts |= {"disputed": "Disputed", "ruled": "Ruled on", "excluded": "Raters excluded"}
    return [
        Table(
            "coverage",
            "Coverage",
            "An item is complete when it has as many counted answers as the design asks for. "
            "It is disputed if those differ.",
            [
                *(*LEAD, Column("coverage", "Covered", 1, percent=True)),
                *(Column(key, title, 0) for key, title in counts.items()),
            ],
            [row for _, row in covered],
            LISTENERS,
            methods=[_methods(ledger, row) for ledger, row in covered if row["answers"]],
        ),
        Table(
            "agreement",
            "Agreement between raters",
            "When nearly all answers are alike, kappa and alpha fall to about 0 although the "
            "raters agree: read percent agreement and AC1 beside them. Alpha is ordinal for "
            "pairs, and nominal otherwise.",
            [
                *(*LEAD, Column("on", "On"), Column("items_rated_twice", "Rated twice", 0)),
                Column("percent_agreement", "Agreement", 1, percent=True),
                *(Column(key, title, 3) for key, title in _STATISTICS.items()),
            ],
            [row for panel in panels if not panel.judge for row in _agreement_rows(panel)],
            LISTENERS,
            "No campaign has answers from two raters to one item.",
        ),
        Table(
            "raters",
            "Raters",
            "Practice, checks and repeats are scored here, and are in no other figure. "
            "“Agrees” is the share of other counted raters' answers that match theirs.",
            [
                *(*LEAD, Column("rater", "Rater"), Column("answers", "Answers", 0)),
                *(Column(key, key.title()) for key in ("practice", "checks", "repeats")),
                Column("median_seconds", "Median seconds", 1),
                *(Column("agrees", "Agrees", 0, percent=True), Column("status", "Status")),
            ],
            [row for ledger in ledgers for row in _rater_rows(ledger)],
            LISTENERS,
        ),
    ]
