"""The entailment screen: a model's second opinion on each negation."""

from collections import Counter
from collections.abc import Generator, Sequence
from itertools import islice
from pathlib import Path

from backend.models import text_models
from backend.models.text_client import EntailmentHost
from backend.operations.job import Job, Outcome, Progress, batches, counted, waiting
from backend.operations.negate import analysis_of
from workbench.errors import EarmarkError
from workbench.prompts import llm_screen
from workbench.store import families, prompts, screenings
from workbench.store.leases import lease
from workbench.store.study import Study

_PROMPTS_PER_WRITE = 16


def screen(path: Path, model: str | None = None, *, limit: int | None = None) -> Job:
    if limit is not None and limit < 1:
        raise EarmarkError("The limit must be 1 or more.")
    with Study(path) as study:
        yield Progress("Preparing the screen")
        chosen = text_models.find(model or text_models.DEFAULT_SCREEN, text_models.SCREEN)
        with EntailmentHost.local(chosen) as host, lease(study, "screening prompts") as renew:
            name, sample = chosen.identity(), families.sample(study, limit)
            todo = screenings.unscreened(study, name, sample)
            if todo:
                yield from waiting(host.start(), Progress(f"Loading {chosen.name}"))
            truthless = 0
            for number, batch in enumerate(batches(todo, _PROMPTS_PER_WRITE)):
                progress = Progress("Screening", number * _PROMPTS_PER_WRITE, len(todo), "prompts")
                yield progress
                truthless += yield from waiting(_screen(study, host, name, batch), progress)
                renew()
        return _outcome(name, len(todo), truthless, screenings.tally(study, name, sample))


def _screen(
    study: Study, host: EntailmentHost, name: str, batch: Sequence[int]
) -> Generator[None, None, int]:
    """Store the batch's scores, and return how many of its prompts have no truth."""
    stored = prompts.get_many(study, batch)
    owners = families.get_many(study, list({prompt.family_id for prompt in stored}))
    analyses = {family.id: analysis_of(family) for family in owners}
    asked = [llm_screen.questions(p.text, analyses[p.family_id], p.truth) for p in stored]
    answers = iter((yield from host.chances([pair for pairs in asked for pair in pairs])))
    rows = []
    for prompt, pairs in zip(stored, asked, strict=True):
        own = list(islice(answers, len(pairs)))
        score = llm_screen.score(own, analyses[prompt.family_id], prompt.truth)
        rows.append((prompt.id, score, score < llm_screen.DOUBT_BELOW))
    screenings.add(study, name, rows)
    return sum(not llm_screen.has_truth(analyses[p.family_id], p.truth) for p in stored)


def _outcome(name: str, new: int, truthless: int, tally: list[tuple[str, int, int]]) -> Outcome:
    screened = Counter({writer: count for writer, count, _ in tally})
    accepted = Counter({writer: count - doubted for writer, count, doubted in tally})
    if not screened:
        raise EarmarkError(
            "There are no negated prompts to screen. Negate captions first, or raise the limit."
        )
    summary = (
        f"Screened {counted(new, 'negated prompt')}. Of all in this sample, {name} accepts "
        f"{_share(accepted.total(), screened.total())}."
    )
    notices = []
    if len(screened) > 1:
        shares = (f"{writer} {_share(accepted[writer], n)}" for writer, n in screened.items())
        notices.append(f"Accepted, by writer: {'; '.join(shares)}.")
    if truthless:
        notices.append(
            f"{counted(truthless, 'prompt')} could be checked only for contradicting the caption, "
            "not event by event. That cannot show a wrong event denied."
        )
    if doubted := screened.total() - accepted.total():
        notices.append(
            f"{counted(doubted, 'prompt')} in doubt. See them under Doubted on the Prompts page, "
            "or have them rated: earmark campaign create STUDY NAME --kind validity --doubtful"
        )
    return Outcome(summary, notices)


def _share(part: int, whole: int) -> str:
    shown = min(part / whole, 1 if part == whole else 0.999)  # never "100.0%" with a doubt left
    return f"{part:,} of {whole:,} ({shown:.1%})"
