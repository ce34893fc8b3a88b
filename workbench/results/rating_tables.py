"""Tables of what raters said."""

from collections.abc import Sequence

from workbench.campaigns.ledger import Ledger
from workbench.results import aqa_tables, hearing_tables, panels, quality_tables, validity_tables
from workbench.results.panels import Panel
from workbench.results.table import Table
from workbench.results.view import View
from workbench.store.study import Study


def _tables(view: View, ledgers: Sequence[Ledger], found: Sequence[Panel]) -> list[Table]:
    return [
        *validity_tables.tables(found),
        *aqa_tables.tables(view, ledgers, found),
        *hearing_tables.tables(view, found),
        *quality_tables.tables(ledgers, found),
    ]


def tables(view: View) -> list[Table]:
    return _tables(view, view.once(panels.ledgers), view.once(panels.every))


def of_campaign(study: Study, ledger: Ledger) -> list[Table]:
    """One campaign's tables that have rows, without the column that would name it in each."""
    view = View(study)
    found = _tables(view, [ledger], panels.of_ledger(view, ledger))
    for table in found:
        table.columns = [column for column in table.columns if column.key != "campaign"]
    return sorted((table for table in found if table.rows), key=lambda t: t.key != "coverage")
