"""What raters made of the negated prompts."""

from collections.abc import Sequence
from typing import Any

from workbench.campaigns.checks import CANNOT_TELL
from workbench.campaigns.design import EQUAL, VALIDITY
from workbench.campaigns.ledger import confirms_truth, is_valid
from workbench.results.intervals import proportion
from workbench.results.panels import ALL, LEAD, UNLABELLED, Panel, Rated, evidence, grouped
from workbench.results.table import LISTENERS, Column, Estimate, Row, Table

_VALID = Column("valid", "Valid", 1, percent=True)
_CONFIRMED = Column("truth_confirmed", "Events as stored", 1, percent=True)
_NEEDS = "Nobody has answered a validity campaign. Create one on the Rate page."


def _share(passes: Sequence[bool], failures: Sequence[Rated]) -> Estimate:
    found = proportion(sum(passes), len(passes))
    shown = evidence(failures) if failures else None
    return found._replace(n=len(passes), unit="prompts", evidence=shown)


def _row(panel: Panel, rated: Sequence[Rated]) -> Row:
    design, rulings = panel.ledger.design, panel.ledger.rulings
    answers = [answer for each in rated for answer in each.said]
    ruled = [rulings.get((each.item.id, panel.source)) for each in rated]
    final = [[ruling] if ruling else each.said for ruling, each in zip(ruled, rated, strict=True)]
    marked = [(each, confirms_truth(each.item, each.said)) for each in rated]
    truths = [confirmed for _, confirmed in marked if confirmed is not None]
    sample = (
        "doubted" if design.doubtful else "equal strata" if design.stratify == EQUAL else "random"
    )
    row: Row = {
        **panel.cells(),
        "sample": sample,
        "items": len(rated),
        "awaiting_raters": sum(len(each.said) < design.raters_per_item for each in rated),
        "answers": len(answers),
        "cannot_tell": sum(each.answer == CANNOT_TELL for each in answers),
        "valid": _share(
            [is_valid(r.said) for r in rated], [r for r in rated if not is_valid(r.said)]
        ),
    }
    if any(of == panel.source for _, of in rulings):
        row["valid_after_rulings"] = _share(list(map(is_valid, final)), [])
    if truths:
        row["truth_confirmed"] = _share(truths, [each for each, ok in marked if ok is False])
    for flag in ("grammar", "type"):
        row[f"flagged_{flag}"] = sum(
            any(flag in answer.details.get("flags", ()) for answer in each.said) for each in rated
        )
    return row


def _finding(row: Row) -> str:
    assert isinstance(row["valid"], Estimate)
    finding = (
        f"In “{row['campaign']}”, answered by {row['answered_by']}, the share of valid prompts is "
        f"{_VALID.spoken(row['valid'])} of {row['items']:,} rated."
    )
    if isinstance(confirmed := row.get("truth_confirmed"), Estimate):
        finding += (
            f" The events were marked as stored in {_CONFIRMED.spoken(confirmed)} of the "
            f"{confirmed.n:,} whose events were marked."
        )
    if awaiting := row["awaiting_raters"]:
        finding += f" This is provisional: {awaiting:,} of them await more raters."
    return finding


def _by_scope(facts: dict[str, Any]) -> list[tuple[str, str]]:
    scope = facts["scope"] or UNLABELLED
    return [(scope, ALL), (scope, facts["type"] or UNLABELLED)]


def tables(panels: Sequence[Panel]) -> list[Table]:
    by_type: list[Row] = []
    by_scope: list[Row] = []
    for panel in (each for each in panels if each.kind == VALIDITY):
        groups = list(grouped(panel.rated, lambda f: [(ALL, ALL), (ALL, f["type"] or UNLABELLED)]))
        if len(writers := list(grouped(panel.rated, lambda f: [(f["writer"], ALL)]))) > 1:
            groups += writers
        by_type += [_row(panel, rated) | {"writer": w, "type": t} for (w, t), rated in groups]
        for (scope, type_), rated in grouped(panel.rated, _by_scope):
            by_scope.append(_row(panel, rated) | {"scope": scope, "type": type_})
    optional = [
        Column("valid_after_rulings", "After rulings", 1, percent=True),
        _CONFIRMED,
    ]
    figures = [_VALID, *(c for c in optional if any(c.key in row for row in by_type))]
    counts = [Column("items", "Items rated", 0), Column("cannot_tell", "Cannot tell", 0)]
    whole = [r for r in by_type if (r["type"], r["writer"], r["sample"]) == (ALL, ALL, "random")]
    return [
        Table(
            "validity",
            "Prompt validity",
            "A prompt is valid when most of its raters say that it contradicts its caption. "
            "“Cannot tell” counts against it. Brackets hold exact 95% intervals. A campaign of "
            "doubted prompts, or of equal strata, is no fair sample of the whole. While items "
            "await raters, the figure is provisional. People reject a prompt that is not valid, "
            "and also a valid one whose events are not as stored. In the window, a figure opens "
            "the prompts that failed.",
            [
                *LEAD,
                *(Column(key, key.title()) for key in ("sample", "writer", "type")),
                *counts,
                Column("awaiting_raters", "Awaiting raters", 0),
                *figures,
            ],
            by_type,
            LISTENERS,
            _NEEDS,
            findings=list(map(_finding, whole)),
        ),
        Table(
            "validity_by_scope",
            "Prompt validity by scope",
            "Brackets hold exact 95% intervals. A prompt is flagged if any rater flagged it.",
            [
                *LEAD,
                Column("scope", "Scope"),
                Column("type", "Type"),
                *counts,
                *figures,
                Column("flagged_grammar", "Grammar flags", 0),
                Column("flagged_type", "Type flags", 0),
            ],
            by_scope,
            LISTENERS,
            _NEEDS,
        ),
    ]
