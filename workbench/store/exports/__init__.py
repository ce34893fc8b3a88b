"""The exported tables. Their columns are a contract: add to them, and change none."""

from workbench.store.exports import clips, measures, notes, prompts, ratings, texts
from workbench.store.exports.table import Export

EXPORTS: dict[str, Export] = {
    name: export
    for part in (prompts, clips, measures, texts, ratings, notes)
    for name, export in part.EXPORTS.items()
}
