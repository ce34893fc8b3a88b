"""Drawing a campaign, and the researcher's decisions about it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from backend.operations.job import Job, Outcome, Progress, counted
from workbench.campaigns import drawing, exposure, ledger, questions, rounds
from workbench.campaigns.design import DEFAULT_ITEMS, Design
from workbench.campaigns.ledger import Ledger
from workbench.errors import EarmarkError
from workbench.store import campaign_names, campaigns, prompts, rejections, systems
from workbench.store.campaigns import CONTROL, PLANTED, PRACTICE, REPEAT, SCORED, Item
from workbench.store.study import Study


def create_campaign(
    path: Path,
    name: str,
    kind: str,
    *,
    items: int = DEFAULT_ITEMS,
    labels: Sequence[str] = (),
    **choices: Any,
) -> Job:
    """`choices` are the other fields of `Design`."""
    design = Design(kind, items, systems=tuple(sorted(set(labels))), **choices)
    return (yield from draw_campaign(path, name, design))


def draw_campaign(path: Path, name: str, design: Design) -> Job:
    name = " ".join(name.split())
    if not name:
        raise EarmarkError("The campaign has no name. Give it one.")
    design.check()
    design = replace(design, raters=design.seats)
    yield Progress("Drawing items")
    with Study(path) as study:
        if known := campaigns.find(study, name):
            frozen = Design.of(known)
            if replace(frozen, raters=frozen.seats) == design:
                size = counted(known.items, "item")
                renamed = [f"It was called “{name}”."] * (known.name != name)
                return Outcome(f"“{known.name}” is drawn already, with {size}.", renamed)
            campaign_names.refuse_former(study, name)
            raise EarmarkError(
                f"This study has another campaign called {name!r}, whose items are frozen. "
                "Choose another name."
            )
        drawn = drawing.draw_items(study, design)
        notices = design_notices(study, design, drawn)
        yield Progress("Saving items")
        campaigns.add(study, name, design.kind, design.raters_per_item, design.stored(), drawn)
    scored = sum(item.role == SCORED for item in drawn)
    return Outcome(f"Drew {counted(scored, 'item')} for “{name}”.", notices)


def design_notices(study: Study, design: Design, drawn: Sequence[Item]) -> list[str]:
    roles = Counter(item.role for item in drawn)
    notices = [
        f"Only {got:,} of {wanted:,} {what} could be drawn."
        for what, wanted, got in (
            ("items", design.items, roles[SCORED]),
            ("practice items", design.practice, roles[PRACTICE]),
            ("checks", design.checks, roles[PLANTED] + roles[CONTROL]),
            ("repeats", design.repeats, roles[REPEAT]),
        )
        if got < wanted
    ]
    every_label = [system.label for system in systems.every(study)]
    for label in design.systems:
        if others := [x for x in every_label if x.startswith(f"{label}[")]:
            notices.append(
                f"{label} is that model's first configuration, not {' or '.join(others)}."
            )
    if shape := rounds.common_shape(study, design, drawn):
        lengths = [frames / rate for rate, _, frames in rounds.formats(study, drawn)]
        played = shape.frames / shape.rate
        if max(lengths) > played + 0.05:
            notices.append(f"Clips are cut to {played:g} s, so later sounds will not be heard.")
        if min(lengths) < 0.9 * played:
            notices.append(
                f"The shortest clip lasts {min(lengths):.1f} s and is padded with silence to "
                f"{played:.1f} s. A rater may hear which is which: consider cutting all clips "
                "to one length (--seconds)."
            )
    return notices + exposure.warnings(study, design.kind, drawn)


def discard_campaign(path: Path, name: str) -> Job:
    yield Progress("Discarding the campaign")
    with Study(path) as study, study.writing():
        campaign = campaigns.named(study, name)
        if not campaigns.discard(study, campaign):
            raise EarmarkError(
                f"“{campaign.name}” stays, since a rater has begun it or has a pack of it. "
                "Draw another campaign under a new name."
            )
    return Outcome(f"Discarded “{campaign.name}”, which nobody had begun.")


def rename_campaign(path: Path, name: str, new_name: str) -> Job:
    yield Progress("Renaming the campaign")
    with Study(path) as study, study.writing():
        campaign = campaigns.named(study, name)
        stored = campaign_names.rename(study, campaign.id, new_name)
        heir = campaign_names.owners(study)[campaign.name]
    if stored == campaign.name:
        return Outcome(f"The campaign is called “{stored}” already.")
    onward = (
        "Packs and answers under the old name still go to it."
        if heir == stored
        else f"Tables of answers under the old name now go to “{heir}”, which had it first."
    )
    return Outcome(f"Renamed “{campaign.name}” to “{stored}”. {onward}")


def keep_out(path: Path, *, on: bool = True) -> Job:
    yield Progress("Finding rejected prompts")
    with Study(path) as study:
        rejected = ledger.rejected_prompts(study) if on else set()
        rejections.store(study, on, rejected)
    if not on:
        return Outcome("Rejected prompts are generated and counted like any other.")
    return Outcome(
        f"Keeping {counted(len(rejected), 'rejected prompt')} out of generation and results, "
        "and any that people reject later."
    )


def use_correction(path: Path, prompt_id: int, text: str) -> Job:
    """Give a prompt the wording that a rater suggested."""
    from backend.operations.corrections import correct_prompt

    yield Progress("Correcting the prompt")
    with Study(path) as study:
        (stored,) = prompts.get_many(study, [prompt_id])
        if stored not in prompts.of_family(study, stored.family_id):
            raise EarmarkError("That prompt has been replaced already. Edit it on Prompts.")
        correct_prompt(study, prompt_id, stored.prompt._replace(text=text))
    return Outcome(f"The prompt is now “{text}”. Its old ratings do not carry over.")


def rule(path: Path, name: str, key: str, answer: str, events: Sequence[str], note: str) -> Job:
    """Rule on one disputed item, as the window's adjudication queue does."""
    yield Progress("Ruling")
    with Study(path) as study:
        book = Ledger(study, campaigns.named(study, name))
        disputes = ((s, book.items[i]) for s in book.counted for i in book.disputed(s))
        source, item = next(((s, i) for s, i in disputes if i.key == key), ("", None))
        if item is None:
            raise EarmarkError(
                f"{key!r} is not a disputed item of “{name}”. List them with: "
                "earmark export STUDY disputes"
            )
        details = {"events": list(events), "comment": note}
        details = questions.shown(item, "").checked(answer, details)
        campaigns.rule(study, item.id, source, answer, details)
        ledger.refresh_rejections(study)
    return Outcome(f"Ruled {answer!r} on {key}.")
