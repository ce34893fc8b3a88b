"""Clips that send the model the same request are made once.

The remedy rewrites many prompts alike, and leaves others as the plain system sends them.
"""

from dataclasses import replace

from backend.generation import remedy
from backend.generation.crew import Report, Result
from backend.generation.recipe import Recipe
from workbench.store import audio, clips, systems
from workbench.store.clips import Clip
from workbench.store.study import Study


class Twins:
    def __init__(self, study: Study, recipe: Recipe) -> None:
        self._study, self._recipe = study, recipe
        self._remedied = replace(recipe, remedied=True).key
        self._leaders: dict[str, Clip] = {}  # by request: the clip that is being made
        self._followers: dict[str, dict[str, Clip]] = {}  # by their leader's key, then their own
        self._copied: list[Report] = []
        # A control costs nothing. A paid clip may also be made by another job meanwhile.
        self.expected = not recipe.spec.is_control and bool(
            recipe.remedied or recipe.entry.paid or systems.find(study, self._remedied)
        )

    def made(self, clip: Clip) -> clips.Twin | None:
        """The stored audio of this clip's request."""
        if not self.expected:
            return None
        scene = clip.scene if self._recipe.remedied else remedy.unchanged(clip.text)
        request = self._recipe.request_key(clip)
        return clips.made_twin(self._study, request, self._remedied, scene, clip.seed or 0)

    def sift(self, wanted: list[Clip]) -> list[Clip]:
        """The clips that must be made for these to be. `completed` gives all the others."""
        if not self.expected:
            return wanted
        leaders = {}
        for clip in wanted:
            request = self._recipe.request_key(clip)
            if request not in self._leaders and (twin := self.made(clip)):
                copy = Result(clip, audio.get(self._study, twin.audio_id))
                self._copied.append(Report([copy], twin.details, 0.0))
                continue
            leader = leaders[request] = self._leaders.setdefault(request, clip)
            if leader.key != clip.key:
                self._followers.setdefault(leader.key, {})[clip.key] = clip
        return list(leaders.values())

    def completed(self, reports: list[Report]) -> list[Report]:
        """A crew's reports, with the clips that share their audio or some that was stored."""
        if not self.expected:
            return reports
        whole, self._copied = self._copied, []
        for report in reports:
            results = list(report.results)
            for result in report.results:
                self._leaders.pop(self._recipe.request_key(result.clip), None)
                followers = self._followers.pop(result.clip.key, {})
                results += [result._replace(clip=clip) for clip in followers.values()]
            whole.append(report._replace(results=results))
        return whole
