"""Answers collected elsewhere, into a campaign of this study or into one of their own."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from workbench.campaigns import enrolment, questions
from workbench.campaigns.design import IMPORTED
from workbench.campaigns.judging import NO_OPTION
from workbench.campaigns.merging import moment
from workbench.errors import EarmarkError
from workbench.store import campaign_names, campaigns
from workbench.store.campaigns import MODEL, PERSON, ROLES, SCORED, SOURCES, Campaign, Entry, Item
from workbench.store.study import Study
from workbench.tables.answers import Record, is_excluded, marks_of_missing, number
from workbench.tables.cells import clean_label, text_list
from workbench.tables.model import Skipped


@dataclass
class Tally:
    new: int = 0
    known: int = 0
    blank: int = 0
    superseded: int = 0
    sourceless: int = 0
    recast: int = 0  # people's, under a name that a script or a model has used
    unread: int = 0  # with seconds that are no duration
    untimed: int = 0  # with a time that could not be read
    refused: list[Skipped] = field(default_factory=list)
    created: list[str] = field(default_factory=list)
    renamed: dict[str, str] = field(default_factory=dict)  # former names met, with today's
    shared: list[tuple[str, str]] = field(default_factory=list)  # with another that had the name


def latest(records: Sequence[Record]) -> Record:
    """Of one rater's rows on one item. A blank row takes an answer back only if it is timed."""
    times = [moment(cells["answered_at"]) for _, cells in records]
    if all(times):
        return max(zip(times, records, strict=True), key=lambda each: (each[0], each[1][0]))[1]
    return next((each for each in reversed(records) if each[1]["answer"]), records[-1])


def _option(item: Item, text: str, source: str) -> str:
    options = questions.shown(item, "").options
    if text in dict(options) or (source == MODEL and text == NO_OPTION):
        return text
    for option, label in options:
        same_number = number(text) is not None and number(text) == number(option)
        if same_number or clean_label(text) in (clean_label(option), clean_label(label)):
            return option
    raise EarmarkError("its answer is not an option of its item")


def _details(cells: dict[str, str]) -> dict[str, Any]:
    lists = {
        name: [clean_label(each) for each in text_list(cells[name], ";,")]
        for name in ("events", "flags", "tags")
    }
    return lists | {name: cells[name] for name in ("correction", "comment")}


class _Importer:
    def __init__(self, study: Study, tally: Tally) -> None:
        self._study, self._tally = study, tally
        self._scripts: set[str] = set()  # and models, in the campaign at hand
        self._names: dict[str, str | EarmarkError] = {}

    def _rater(self, typed: str) -> str:
        if typed.casefold() not in self._names:
            try:
                self._names[typed.casefold()] = enrolment.admitted(self._study, typed)
            except EarmarkError as error:
                self._names[typed.casefold()] = error
        if isinstance(name := self._names[typed.casefold()], EarmarkError):
            raise EarmarkError(str(name).rstrip("."))
        return name

    def _grouped(
        self, campaign: Campaign | None, records: Sequence[Record]
    ) -> dict[tuple[str, str, str], Record]:
        """The row that stands for each (item, rater, source)."""
        sources = defaultdict(set)
        for each in campaigns.answers(self._study, campaign.id) if campaign else ():
            sources[each.rater].add(each.source)
        groups, missing = defaultdict(list), marks_of_missing({c["answer"] for _, c in records})
        for line, cells in records:
            try:
                rater, source = self._rater(cells["rater"]), clean_label(cells["source"])
                if not source:  # a script's export must not turn into a person's by losing a column
                    source = PERSON if PERSON in sources[rater] else min(sources[rater] or [PERSON])
                if source not in SOURCES:
                    raise EarmarkError(f"its source is not one of {', '.join(SOURCES)}")
                groups[cells["item"], rater, source].append((line, cells))
            except EarmarkError as error:
                self._tally.refused.append(Skipped(line, str(error)))
        chosen = {who: latest(rows) for who, rows in groups.items()}
        given = {
            who: record for who, record in chosen.items() if record[1]["answer"] not in missing
        }
        self._tally.superseded += sum(len(rows) - 1 for rows in groups.values())
        self._tally.blank += len(chosen) - len(given)
        self._scripts = {r for r, own in sources.items() if own and PERSON not in own}
        return given

    def _make_room(self, name: str, rows: dict[tuple[str, str, str], Record]) -> Campaign:
        """A campaign of answers collected elsewhere takes any item."""
        if not campaigns.find(self._study, name):
            raters_each = Counter(Counter(key for key, _, _ in rows).values()).most_common(1)[0][0]
            campaigns.add(self._study, name, IMPORTED, raters_each, {"doubtful": False}, [])
            self._tally.created.append(name)
        campaign = campaigns.named(self._study, name)
        if campaign.kind == IMPORTED:
            held = {item.key for item in campaigns.items(self._study, campaign.id)}
            roles = {key: cells["role"] for (key, _, _), (_, cells) in rows.items()}
            bare = [
                Item(key, None, None, {"options": []}, {}, role if role in ROLES else SCORED)
                for key, role in roles.items()
                if key not in held
            ]
            campaigns.add_items(self._study, campaign.id, bare)
        return campaign

    def _entry(self, campaign: Campaign, item: Item, source: str, cells: dict[str, str]) -> Entry:
        answer, details = cells["answer"], _details(cells)
        if campaign.kind == IMPORTED:  # it has no rules of its own to exclude them by
            details["excluded"] = is_excluded(cells)
        else:
            answer, asked = _option(item, answer, source), questions.shown(item, "")
            try:
                details = asked.checked(asked.options[0][0], details)
            except EarmarkError as error:
                raise EarmarkError(str(error).lower().rstrip(".")) from None
        seconds, plays = number(cells["seconds"]), number(cells["plays"]) or 0
        seconds = seconds if seconds is not None and seconds >= 0 else None
        self._tally.unread += bool(cells["seconds"]) and seconds is None
        plays = int(plays) if 0 <= plays < campaigns.MOST_PLAYS else 0
        return Entry.made_now(answer, details | {"reply": cells["reply"]}, seconds, plays, 0)

    def add(self, name: str, records: Sequence[Record]) -> None:
        study, tally = self._study, self._tally
        if not (rows := self._grouped(campaigns.find(study, name), records)):
            return
        campaign = self._make_room(name, rows)
        items = {item.key: item for item in campaigns.items(study, campaign.id)}
        logged = campaigns.logged(study, campaign.id)
        times = {(*row[:3], row[4]) for row in logged}
        standing = {a[:3]: a.answer for a in campaigns.answers(study, campaign.id)}
        fresh = []
        for (key, rater, source), (line, cells) in rows.items():
            try:
                if key not in items:
                    raise EarmarkError(f"its item is not one of those drawn for “{name}”")
                entry = self._entry(campaign, items[key], source, cells)
            except EarmarkError as error:
                tally.refused.append(Skipped(line, str(error)))
                continue
            who, when = (items[key].id, rater, source), moment(cells["answered_at"])
            tally.untimed += bool(cells["answered_at"] and not when)
            if (*who, entry.answer, when) in logged if when else standing.get(who) == entry.answer:
                tally.known += 1
                continue
            last = campaigns.clock(study, *who[:2])
            clock = max(entry.clock, last + 1)
            if when and (*who, when) not in times:  # else it corrects the row of that time
                with suppress(OverflowError, OSError):
                    clock = round(datetime.fromisoformat(when).timestamp() * 1e6)
            tally.superseded += who in standing and clock < last
            tally.sourceless += source == PERSON and not cells["source"]
            tally.recast += source == PERSON and rater in self._scripts
            fresh.append((*who, entry._replace(answered_at=when or entry.answered_at, clock=clock)))
        tally.new += campaigns.append(study, fresh) if fresh else 0


def import_records(study: Study, records: Sequence[Record], default_campaign: str) -> Tally:
    by_campaign, met = defaultdict(list), set()
    owners, tally = campaign_names.owners(study), Tally()
    spellings = {clean_label(name): name for name in owners}
    for record in records:
        name = record[1]["campaign"] or default_campaign
        name = name if name in owners else spellings.setdefault(clean_label(name), name)
        if (owner := owners.get(name, name)) != name:
            tally.renamed[name] = owner
        by_campaign[owner].append(record)
        met.add(name)
    tally.shared = [
        (name, other)
        for name, other in campaign_names.former(study)
        if name in met and other != owners.get(name)
    ]
    importer = _Importer(study, tally)
    for name, own in by_campaign.items():
        with study.writing():
            importer.add(name, own)
    return tally
