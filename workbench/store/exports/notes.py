"""Notes and tags, as exported."""

from workbench.store.exports.table import Export

EXPORTS: dict[str, Export] = {}
