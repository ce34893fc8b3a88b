"""A study keeps the split that an earlier parser made, since its truths refer to it."""

import earmark
from backend.operations.corrections import add_caption
from backend.operations.negate import analysis_of
from workbench.prompts.analysis import analyse
from workbench.prompts.model import Event
from workbench.store import families, prompts
from workbench.store.study import Study

CAPTION = "A hatch shuts with a thud while a hen clucks"
THEN = ("a hatch shuts", "a thud", "a hen clucks")


def test_more_prompts_follow_the_stored_split(tmp_path):
    assert len(analyse(CAPTION).events) == 2
    captions, path = tmp_path / "captions.csv", tmp_path / "old.earmark"
    captions.write_text(f"caption\n{CAPTION}\n", encoding="utf-8")
    earmark.import_captions(path, captions)
    with Study(path) as study, study.writing():
        [family_id] = families.shuffled_captions(study)
        families.set_events(study, [(family_id, list(map(Event, THEN)), None, "rules")])
    earmark.negate(path, variants=2)
    with Study(path) as study:
        assert add_caption(study, CAPTION) == family_id
        family = families.get(study, family_id)
        written = [p for p in prompts.of_family(study, family_id) if p.kind == "omission"]
    assert family.phrases == THEN
    assert tuple(event.phrase for event in analysis_of(family).events) == THEN
    assert len(written) > 3
    for prompt in written:
        named = [key in prompt.text.lower() for key in ("hatch", "thud", "hen")]
        assert named == [state != "absent" for state in prompt.truth], prompt.text
