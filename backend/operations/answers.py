"""Ratings collected elsewhere: importing them, and how well their raters agree."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from pathlib import Path

from backend.operations.job import Job, Outcome, Progress, counted, listed
from workbench.campaigns import importing
from workbench.campaigns.checks import CANNOT_TELL
from workbench.campaigns.ledger import refresh_rejections
from workbench.errors import EarmarkError
from workbench.results.agreement import NOMINAL, Agreement, agreement
from workbench.store.campaigns import MODEL, PERSON, ROLES, SCORED, SIMULATED
from workbench.store.study import Study
from workbench.tables.answers import (
    NO_NUMBER,
    Record,
    describe_skipped,
    is_excluded,
    marks_of_missing,
    number,
    read_answers,
)
from workbench.tables.cells import clean_label, clean_text

_TITLES = {
    "items": "Items",
    "items_rated_twice": "Items rated twice or more",
    "raters": "Raters",
    "percent_agreement": "Percent agreement",
    "krippendorff_alpha": "Krippendorff's alpha",
    "fleiss_kappa": "Fleiss's kappa",
    "cohen_kappa": "Cohen's kappa",
    "gwet_ac1": "Gwet's AC1",
}


def import_answers(path: Path, file: Path, *, campaign: str | None = None) -> Job:
    """`campaign` is for rows that name none. By default it is the file's name."""
    yield Progress("Reading answers")
    records, skipped, notices = read_answers(file)
    if not any(cells["answer"] for _, cells in records):
        raise EarmarkError(" ".join([f"{file.name} holds no answer.", *describe_skipped(skipped)]))
    with Study(path, create=True) as study:
        tally = importing.import_records(study, records, clean_text(campaign or file.stem))
        refresh_rejections(study)
    notices += describe_skipped(skipped + tally.refused)
    notices += [
        f"The study had no campaign called “{name}”, so its answers give agreement only."
        for name in tally.created
    ]
    notices += [
        f"Rows of “{old}” went to “{new}”, its new name." for old, new in tally.renamed.items()
    ]
    notices += [
        f"“{other}” was called “{name}” too, and got none of its rows. If they are its answers, "
        f"write “{other}” in the campaign column and import them again."
        for name, other in tally.shared
    ]
    for count, what in (
        (tally.blank, "without an answer left out"),
        (tally.superseded, "replaced by the same rater's later answer"),
        (tally.sourceless, "without a source taken as people's"),
        (tally.recast, "taken as people's, under a name that a script or model has answered by"),
        (tally.unread, "stored without seconds, which were not a number"),
        (tally.untimed, "stored with today's time, as answered_at is not ISO 8601"),
    ):
        notices += [f"{counted(count, 'row')} {what}."] if count else []
    summary = f"Imported {counted(tally.new, 'answer')}"
    summary += f"; {tally.known:,} were there already." if tally.known else "."
    return Outcome(summary, notices, failed=len(skipped) + len(tally.refused))


def _counting(records: list[Record], notices: list[str]) -> list[Record]:
    """Of an export of answers, those that the study's own figures would use."""
    apart = set(ROLES) - {SCORED}
    kept = [
        (line, cells)
        for line, cells in records
        if clean_label(cells["role"]) not in apart and not is_excluded(cells)
    ]
    if left := len(records) - len(kept):
        notices.append(f"Left out {counted(left, 'row')} of practice, checks or excluded raters.")
    sources = [clean_label(cells["source"]) for _, cells in kept]
    sources = [each if each in (SIMULATED, MODEL) else PERSON for each in sources]
    chosen = next((each for each in (PERSON, SIMULATED, MODEL) if each in sources), PERSON)
    if others := sum(each != chosen for each in sources):
        notices.append(f"Left out {counted(others, 'row')} whose source is not {chosen}.")
    if chosen != PERSON:
        notices.append(f"These are {chosen} answers, not people's.")
    return [record for record, source in zip(kept, sources, strict=True) if source == chosen]


def _values(answers: set[str], level: str, order: Sequence[str]) -> dict[str, Hashable]:
    """What each answer counts as. One that is left out is missing."""
    steps = {clean_label(each): float(step) for step, each in enumerate(order) if each.strip()}
    absent = {text for text in marks_of_missing(answers) if clean_label(text) not in steps}
    labels = {text: clean_label(text) for text in answers - absent}
    if order:
        values = {text: steps.get(label) for text, label in labels.items()}
    else:
        values = {text: number(text) for text in labels}
    unread = {text for text, value in values.items() if value is None}
    if words := sorted(t for t in unread if labels[t] not in NO_NUMBER | {CANNOT_TELL}):
        if order:
            raise EarmarkError(f"--order lacks these answers: {listed(words)}. Add them to it.")
        if level != NOMINAL:
            raise EarmarkError(
                f"At the {level} level answers must be numbers, and these are not: "
                f"{listed(words)}. Name the steps from lowest to highest with --order."
            )
    if level != NOMINAL:
        missing = unread
    else:  # what --order leaves unread is no step of its scale
        missing = {text for text in unread if order and labels[text] != CANNOT_TELL}
    return {t: labels[t] if t in unread else values[t] for t in labels if t not in missing}


def agreement_of_file(
    file: Path, level: str = NOMINAL, order: Sequence[str] = ()
) -> tuple[Agreement, list[str]]:
    """The figures, and notices."""
    records, skipped, notices = read_answers(file)
    notices += describe_skipped(skipped)
    given = defaultdict(list)
    spellings: dict[str, str] = {}
    for line, cells in _counting(records, notices):
        campaign = spellings.setdefault(clean_label(cells["campaign"]), cells["campaign"])
        given[campaign, cells["item"], cells["rater"].casefold()].append((line, cells))
    answers = {who: importing.latest(rows)[1]["answer"] for who, rows in given.items()}
    if again := sum(len(rows) > 1 for rows in given.values()):
        notices.append(f"A rater answered an item again {counted(again, 'time')}: the last counts.")
    if len(names := {who[0] for who in answers}) > 1:
        notices.append(f"The figures pool {len(names)} campaigns: {listed(sorted(names))}.")
    values = _values(set(answers.values()), level, order)
    units: dict[tuple[str, str], dict[str, Hashable]] = defaultdict(dict)
    for (campaign, item, rater), answer in answers.items():
        if answer in values:
            units[campaign, item][rater] = values[answer]
    if missing := sorted({answer for answer in answers.values() if answer} - values.keys()):
        notices.append(f"Counted as missing: {listed(missing)}.")
    if not units:
        raise EarmarkError(" ".join([f"{file.name} holds no answer to compare.", *notices]))
    return agreement(units.values(), level), notices


def agreement_lines(found: Agreement, level: str) -> list[tuple[str, str]]:
    lines = []
    for key, title in _TITLES.items():
        value = getattr(found, key)
        shown = (
            "undefined" if value is None else f"{value:z,.{0 if isinstance(value, int) else 3}f}"
        )
        if key == "percent_agreement" and value is not None:
            shown = f"{value:.1%}"
        if key != "cohen_kappa" or found.raters == 2:
            lines.append((f"{title} ({level})" if "alpha" in key else title, shown))
    return lines
