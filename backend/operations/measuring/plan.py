"""Storing which clips are compared."""

from collections.abc import Generator, Iterator

from backend.operations.job import Progress, batches
from backend.operations.measuring.run import Run
from workbench.results.pairing import LOOK_BACK, FloorFinder, Pairer
from workbench.store import clips, families, floors, measures, prompts

_FAMILIES_AT_ONCE = 16  # in one transaction, which a rater may be waiting for


def pair(run: Run) -> Generator[Progress, None, int]:
    """Returns how many pairs the study has."""
    study = run.study
    pairer, paired, done = Pairer(families.clusters(study)), 0, 0
    for some in batches(run.families, _FAMILIES_AT_ONCE):
        yield Progress("Pairing clips", done, len(run.families), "families")
        run.renew()
        with study.writing():
            written = prompts.of_families(study, some)
            for family in families.get_many(study, some):
                placed = clips.of_family(study, family.id)
                original = clips.original(study, family.id)
                pairs = pairer.pairs(family, written[family.id], placed, original)
                measures.set_pairs(study, family.id, pairs)
                paired += len(pairs)
        done += len(some)
    return paired


def find_floors(run: Run) -> Iterator[Progress]:
    study, done = run.study, 0
    finder = FloorFinder(families.clusters(study))
    for family in families.get_many(study, run.families[:LOOK_BACK]):  # the first have no earlier
        if family.kind == families.CAPTION:
            finder.meet(family, floors.positives(study, family.id))
    for some in batches(run.families, _FAMILIES_AT_ONCE):
        yield Progress("Finding clips that lack each event", done, len(run.families), "families")
        run.renew()
        found = {}
        for family in families.get_many(study, some):
            if family.kind == families.CAPTION:
                positives = floors.positives(study, family.id)
                found[family.id] = [row for s in positives for row in finder.floors(family, s)]
                finder.meet(family, positives)
        with study.writing():
            for family_id, rows in found.items():
                floors.set_of_family(study, family_id, rows)
        done += len(some)
