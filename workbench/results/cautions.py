"""What a reader must know before trusting the figures."""

from collections.abc import Iterator

from workbench.counting import joined
from workbench.results import pairs
from workbench.results.view import View
from workbench.store import freshness, systems

CONTROLS_NOTE = (
    "The controls are not models. They synthesise simple sounds: control-deaf renders every "
    "sound that a prompt mentions, and control-aware obeys the prompt. They show what a measure "
    "gives for ignoring a negation and for obeying it."
)


def _of_sharing(view: View) -> Iterator[str]:
    labels = {system.id: system.label for system in view.systems}
    for cohort in (each for each in view.cohorts if each.unshared):
        names = joined(sorted(labels[each] for each in cohort.system_ids))
        if cohort.shared and view.filter.shared_only:
            yield (
                f"{names} are compared on the {cohort.shared:,} prompts that they share "
                f"among the {cohort.field}. "
                f"Prompts left out because only some have them: {len(cohort.unshared):,}. "
                "To see more, leave a system out, or show all prompts."
            )
        else:
            yield (
                f"{names} do not all have the same {cohort.field}, and each is shown on its own: "
                f"do not compare their rows on {cohort.field}. "
                "The paired tests use only shared prompts."
            )
    for field in dict.fromkeys(cohort.field for cohort in view.cohorts):
        apart = [cohort for cohort in view.cohorts if cohort.field == field]
        for cohort in sorted(apart, key=lambda each: len(each.system_ids))[:-1]:
            names = joined(sorted(labels[each] for each in cohort.system_ids))
            yield (
                f"No other system has made the {field} of {names}: do not compare their "
                "rows with the others'."
            )


def _unmeasured(view: View) -> list[str]:
    return [
        measure.title
        for measure in view.once(pairs.measures)
        if any(measure.metric.id in own.unmeasured for own in view.once(pairs.every))
    ]


def every(view: View, progress: list[systems.SystemCounts]) -> list[str]:
    cautions = [
        f"{found.system.label} is unfinished: of its clips, {found.waiting:,} are "
        f"waiting and {found.failed:,} failed. Resume it, or discard them."
        for found in progress
        if found.waiting or found.failed
    ]
    if view.once(pairs.measures) and freshness.pairs_are_stale(view.study):
        cautions.append(
            "These figures are out of date: clips, recordings or prompts have changed since the "
            "study was measured. Measure again."
        )
    if partial := _unmeasured(view):
        cautions.append(
            f"Some pairs have no value yet for {', '.join(partial)}. Measure again to finish."
        )
    if view.rejected:
        cautions.append(f"Prompts left out because raters rejected them: {len(view.rejected):,}.")
    return [*cautions, *_of_sharing(view)]
