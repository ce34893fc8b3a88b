"""Campaigns, packs and scripted raters. Whatever a script answers is stored as simulated."""

from backend.operations.campaigns import create_campaign
from backend.operations.job import finish
from backend.operations.packs import merge_packs, write_pack
from workbench.campaigns.packing import PackSitting, Seals
from workbench.campaigns.sitting import Sitting
from workbench.results import rating_tables
from workbench.results.view import View
from workbench.store import campaigns
from workbench.store.campaigns import SIMULATED
from workbench.store.packs import Pack
from workbench.store.study import Study


def draw(path, kind, name="c", **options):
    finish(create_campaign(path, name, kind, **options))
    with Study(path) as study:
        return campaigns.find(study, name)


def items(path, name="c"):
    with Study(path) as study:
        return campaigns.items(study, campaigns.find(study, name).id)


def scripted(study, campaign, rater="a"):
    return Sitting(study, campaign, rater, SIMULATED)


def pack(path, rater, name="c", folder=None, **options):
    target = (folder or path.parent) / f"{name}-{rater}.earpack"
    finish(write_pack(path, name, rater, target, **options))
    return target


def key_of(path, packed, rater, name="c", source="person"):
    """The pack's items in its order, which only the study can tell."""
    with Study(path) as study, Pack(packed) as opened:
        seals = Seals(campaigns.secret(study, campaigns.find(study, name).id), rater, source)
        by_id = {seals.item(item.key): item for item in items(path, name)}
        return [by_id[each] for each in opened.item_ids().values()]


def answer_pack(packed, choose=lambda question: question.options[0][0], most=None):
    with Pack(packed) as opened:
        sitting = PackSitting(opened, SIMULATED)
        opened._connection.execute("PRAGMA synchronous = OFF")  # a script need not await the disk
        while (question := sitting.question()) and sitting.done != most:
            sitting.answer(choose(question), 2.0, question.sounds)


def answer_items(path, rater, choose, name="c", source=SIMULATED, seconds=2.0):
    """`choose(item)` gives an answer, an (answer, details), or None to leave it."""
    with Study(path) as study, study.writing():
        for item in items(path, name):
            if said := choose(item):
                answer, details = said if isinstance(said, tuple) else (said, None)
                campaigns.record(study, item.id, rater, source, answer, seconds, 1, details)


def merge(path, *packs):
    return finish(merge_packs(path, packs))


def tables(path):
    with Study(path) as study:
        return {table.key: table for table in rating_tables.tables(View(study))}


def row(path, key, **wanted):
    (found,) = [each for each in tables(path)[key].rows if wanted.items() <= each.items()]
    return found


def begin_rating(user, rater="scripted keys"):
    """From the Rate page's list, past the consent, to the first screen of the task."""
    user.fill("Rater", rater)
    user.press("Return")
    user.sees("You are rating as")
    user.press("Space", "Return")
    return user.view.rate.view


def pass_sound_check(user, view):
    user.sees("How many beeps")
    user.wait(lambda: view.asking.player.heard)
    loud = abs(view.asking.player.sounds[0].mono()).reshape(-1, 800).max(axis=1) > 0.01
    user.press(str((loud[1:] & ~loud[:-1]).sum()))
