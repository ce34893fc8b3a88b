"""Having an audio language model answer the audio questions that people get."""

from collections import Counter
from collections.abc import Callable, Generator
from pathlib import Path

from backend.models import choosing
from backend.models.model_host import ModelHost
from backend.operations.campaigns import create_campaign
from backend.operations.job import Job, Outcome, Progress, batches, counted, waiting
from backend.operations.model_listener import Listener, Reply
from workbench.campaigns import judging, takes
from workbench.campaigns.design import AQA
from workbench.errors import EarmarkError
from workbench.store import campaigns, systems
from workbench.store.campaigns import Campaign
from workbench.store.leases import lease
from workbench.store.study import Study
from workbench.texts import replies

ROLE = "judge"
DEFAULT_JUDGE = "audio-flamingo-3"
CHECK = "Judge check"  # the campaign of control-aware clips that every judge answers

_CHECK_ITEMS = 200
_UNCHECKED = (
    "This judge's own accuracy is unknown, and a judge that is deaf to negation makes any system "
    "look deaf. Run earmark generate STUDY --system control-aware, and then this command again."
)


class _Tally:
    def __init__(self) -> None:
        self.answered: Counter[bool] = Counter()  # with and without audio
        self.unnamed = 0
        self.errors: Counter[str] = Counter()


def judge(path: Path, campaign: str, model: str | None = None, *, device: str = "auto") -> Job:
    chosen = choosing.find(model or DEFAULT_JUDGE, ROLE)
    yield Progress("Preparing the questions")
    with Study(path) as study:
        asked = _campaign(study, " ".join(campaign.split()))
        with ModelHost(chosen, device) as host, lease(study, f"asking {chosen.name}") as renew:
            name, listener, tally = chosen.identity(), Listener(study, host), _Tally()
            check = yield from _check(study, asked)
            runs = [(asked, True), (asked, False), *([(check, True)] if check else [])]
            for each, audio in runs:
                yield from _ask(study, each, name, audio, listener, chosen.batch_size, tally, renew)
    notices = listener.notices()
    if tally.unnamed:
        notices.append(f"Replies that named no option, and are counted so: {tally.unnamed:,}.")
    notices += [f"{counted(n, 'question')} failed. {e}" for e, n in tally.errors.most_common(5)]
    if check is None:
        notices.append(_UNCHECKED)
    elif check.id != asked.id:
        notices.append(f"Its own accuracy comes from the control-aware clips of “{check.name}”.")
    return Outcome(
        f"{name} answered {counted(tally.answered[True], 'question')} with audio, and "
        f"{tally.answered[False]:,} without.",
        notices,
        tally.errors.total(),
    )


def _campaign(study: Study, name: str) -> Campaign:
    if (found := campaigns.find(study, name)) and found.kind == AQA:
        return found
    heard = [each for each in campaigns.every(study) if each.kind == AQA]
    remedy = (
        f"Choose one of: {', '.join(each.name for each in heard)}."
        if heard
        else "Draw one: earmark campaign create STUDY NAME --kind aqa"
    )
    raise EarmarkError(f"This study has no AQA campaign called {name!r}. {remedy}")


def _check(study: Study, asked: Campaign) -> Generator[Progress, None, Campaign | None]:
    """The campaign that shows the judge's accuracy. A few control clips in `asked` are too few."""
    labels = [system.label for system in systems.every(study) if takes.is_aware(system.label)]
    if labels and asked.design.get("systems") == labels:
        return asked
    if labels and campaigns.find(study, CHECK) is None:
        try:
            yield from create_campaign(study.path, CHECK, AQA, items=_CHECK_ITEMS, labels=labels)
        except EarmarkError:  # none of its clips holds only sounds that it knows
            return None
    known = (c for c in (campaigns.find(study, CHECK), asked) if c and c.kind == AQA)
    return next((c for c in known if judging.has_known_clips(study, c)), None)


def _ask(
    study: Study,
    campaign: Campaign,
    name: str,
    audio: bool,
    listener: Listener,
    batch_size: int,
    tally: _Tally,
    renew: Callable[[], None],
) -> Generator[Progress, None, None]:
    todo = judging.waiting(study, campaign, name, audio=audio)
    stage = f"Asking “{campaign.name}”" + ("" if audio else " without audio")
    for number, batch in enumerate(batches(todo, batch_size)):
        progress = Progress(stage, number * batch_size, len(todo), "questions")
        yield progress
        campaigns.refuse_if_discarded(study, campaign)
        items = [judging.question(study, item_id, name) for item_id in batch]
        texts = [replies.question(item.ask, item.options) for item in items]
        audio_ids = [item.audio_id for item in items] if audio else None
        said: list[Reply] = yield from waiting(listener.replies(texts, audio_ids), progress)
        with study.writing():
            campaigns.refuse_if_discarded(study, campaign)
            for item, (text, error) in zip(items, said, strict=True):
                if text is None:
                    tally.errors[str(error)] += 1
                    continue
                option = replies.named_option(text, item.options)
                judging.record(study, item.item_id, name, option, reply=text, audio=audio)
                tally.answered[audio] += 1
                tally.unnamed += option is None
        renew()
