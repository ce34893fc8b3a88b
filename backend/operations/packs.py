"""Writing raters' packs, checking them, and taking their answers back."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path

from backend.operations import hearing
from backend.operations.job import Job, Outcome, Progress, counted
from workbench.campaigns import enrolment, exposure, merging, packing, questions, schedule
from workbench.campaigns.ledger import Ledger, refresh_rejections
from workbench.campaigns.packing import About, Seals
from workbench.campaigns.rounds import Briefing, StudyCue, common_shape
from workbench.campaigns.sitting import require_items
from workbench.errors import EarmarkError
from workbench.store import campaigns, disk, files, packs, raters
from workbench.store.campaigns import PERSON, SCORED, SIMULATED
from workbench.store.packs import Pack
from workbench.store.study import Study, now

_MAILABLE_BYTES = 20_000_000


def _is_written(target: Path, pack_seal: str) -> bool:
    if not target.exists():
        return False
    if packs.is_pack(target):
        with Pack(target) as pack:
            if About.of(pack).pack_seal == pack_seal:
                return True
    raise EarmarkError(f"{target} exists, and a pack never replaces a file. Choose another name.")


def _take_seat(study: Study, book: Ledger, rater: str, source: str, seat: int) -> None:
    """While the pack was written, its rater may have withdrawn or another have taken the seat."""
    enrolment.admitted(study, rater)
    if raters.of_campaign(study, book.campaign.id) != book.raters:
        free, _ = enrolment.seat_for(Ledger(study, book.campaign), rater, source)
        if free != seat and book.design.seats > book.design.raters_per_item:
            raise EarmarkError(
                f"Another rater got these items while {rater}'s pack was written. Write it again."
            )
        seat = free
    raters.note(study, book.campaign.id, rater, source, "seat", seat)


def write_pack(path: Path, name: str, rater: str, target: Path, *, simulated: bool = False) -> Job:
    yield Progress("Writing the pack")
    source = SIMULATED if simulated else PERSON
    with Study(path) as study:
        campaign = campaigns.named(study, name)
        require_items(campaign)
        rater, book = enrolment.admitted(study, rater), Ledger(study, campaign)
        seals = Seals(campaigns.secret(study, campaign.id), rater, source)
        if _is_written(target, seals.pack):
            return Outcome(f"{target} is {rater}'s pack already, and was left as it is.")
        design, every = book.design, list(book.items.values())
        seat, shared = enrolment.seat_for(book, rater, source)
        answered = {a.item_id for a in book.answers if (a.rater, a.source) == (rater, source)}
        share = schedule.ordered(schedule.share(design, every, seat), seals.salt)
        items = [item for item in share if item.id not in answered]
        if not items or not any(item.role == SCORED for item in share):
            raise EarmarkError(f"No item of “{campaign.name}” is left for {rater} to answer.")
        shape, briefing = common_shape(study, design, every), Briefing.of(campaign.name, design)
        campaign_seal = packing.seal(seals.secret, "campaign")
        after = campaigns.last_clock(study, campaign.id, rater)
        about = About(briefing, rater, source, campaign_seal, seals.pack, shape, after)
        with files.draft_of(target) as draft:
            with closing(packs.Writer(draft, about.stored())) as writer:
                for position, item in enumerate(items):
                    sounds = []
                    if shape:
                        cue = StudyCue.of(study, design, shape, item, seals.salt)
                        sounds = hearing.pcm(study, cue)
                    shown = questions.shown(item, seals.salt)._asdict()
                    writer.add(position, seals.item(item.key), shown, b"".join(sounds))
                    yield Progress("Writing the pack", position + 1, len(items), "items")
                writer.finish()
            notices = exposure.warnings(study, campaign.kind, items, rater)
            with study.writing():
                campaigns.refuse_if_discarded(study, campaign)
                _take_seat(study, book, rater, source, seat)
                raters.note(study, campaign.id, rater, source, raters.PACKED, now())
                files.publish(draft, target)
    if shared:
        notices.append(
            f"The campaign has the {counted(design.seats, 'rater')} that it was designed for, so "
            f"{rater} gets items that another has too. Both answers will count."
        )
    if (size := target.stat().st_size) > _MAILABLE_BYTES:
        notices.append("That is large for e-mail. Send it by a file transfer service.")
    what = f"{counted(len(items), 'item')} for {rater}"
    return Outcome(f"Wrote {what} to {target} ({disk.spelled(size)}).", notices)


def write_packs(
    path: Path, name: str, targets: Mapping[str, Path], *, simulated: bool = False
) -> Job:
    """`targets` has each rater's file."""
    lines = []
    for rater, target in targets.items():
        outcome = yield from write_pack(path, name, rater, target, simulated=simulated)
        lines += [outcome.summary, *outcome.notices]
    return Outcome(lines[0], lines[1:])


def merge_packs(path: Path, returned: Sequence[Path]) -> Job:
    """A pack that is refused does not hold up the others."""
    outcome, new, taken = Outcome(""), 0, 0
    with Study(path) as study:
        try:
            for done, each in enumerate(returned):
                yield Progress("Merging packs", done, len(returned), "packs")
                try:
                    with Pack(each) as pack:
                        merged = merging.merge(study, pack)
                except EarmarkError as error:
                    if len(returned) == 1:
                        raise
                    outcome.notices.append(f"Refused {each.name}: {error}")
                    outcome.failed += 1
                    continue
                new, taken = new + merged.new, taken + 1
                outcome.notices.append(
                    f"{each.name}: {merged.rater} has answered {merged.answered:,} of "
                    f"{merged.total:,} in “{merged.campaign.name}”"
                    f"{', by script (simulated)' * merged.simulated}; {merged.new:,} new."
                )
                for reason, count in merged.left_out.most_common(5):
                    outcome.notices.append(f"Left out {count:,} of {each.name}. {reason}")
                outcome.failed += merged.left_out.total()
        finally:
            refresh_rejections(study)
    outcome.summary = (
        f"Merged {counted(taken, 'pack')}: {counted(new, 'new entry', 'new entries')}."
    )
    return outcome


def check_pack(path: Path) -> Job:
    with Pack(path) as pack:
        about, ids = About.of(pack), pack.item_ids()
        pack.verify()
        for done, position in enumerate(ids):
            yield Progress("Checking the pack", done, len(ids), "items")
            wanted = packing.question_in(pack, position).sounds
            if wanted != (len(pack.samples(position, about.shape)) if about.shape else 0):
                raise packs.damaged(path)
        standing = {item: entry.answer is not None for item, _, entry in pack.log()}
    return Outcome(
        f"{path.name} is a sound pack of {about.briefing.campaign!r} for {about.rater!r}, with "
        f"{sum(standing.values()):,} of {counted(len(ids), 'item')} answered."
    )
