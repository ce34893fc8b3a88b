import earmark
from backend.audio.shelf import Shelf
from backend.operations.listening import Request, Stop, comparison
from tests.support import studies
from workbench.store import clips, families, prompts
from workbench.store.study import Study


def test_a_distance_names_its_seed_when_another_is_on_show(tmp_path):
    path = studies.negated(tmp_path, ["A clock ticks"])
    earmark.generate(path, "control-aware", seconds=0.5, seeds=[0, 1])
    earmark.measure(path, metrics=["logmel_l1"])
    with Study(path) as study:
        (family,) = families.sample(study, None)
        positive, negation, *_ = (prompt.id for prompt in prompts.of_family(study, family))
        made = {
            (each.prompt_id, each.clip.seed): each.clip.id
            for each in clips.of_family(study, family)
        }
        for seed, ending in ((0, "from Positive"), (1, "from Positive, same seed")):
            stop = Stop(family, "control-aware", negation, made[positive, seed], made[negation, 0])
            shown = comparison(study, Request(stop), Shelf())
            assert shown.tiles[shown.focus[1]].detail.endswith(ending)
