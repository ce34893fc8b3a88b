"""Turns clauses into mentions of sounds, by working out what each shares with its neighbours."""

from itertools import pairwise

from workbench.prompts import tables
from workbench.prompts.agents import kind_of
from workbench.prompts.antecedents import (
    antecedent,
    is_people,
    resumes,
    risk_of,
    with_held_object,
    with_named_object,
)
from workbench.prompts.attachment import attaches, awaits, is_second_material
from workbench.prompts.clauses import parse_segment
from workbench.prompts.continuation import goes_on, opens_list, shares_object
from workbench.prompts.coordination import (
    either,
    give_doer,
    late_verb,
    share_backwards,
    share_forwards,
)
from workbench.prompts.inflection import with_s
from workbench.prompts.lexicon import Word, look_up
from workbench.prompts.mentions import SOMEONE, Mention, extend, is_distance
from workbench.prompts.phrases import Clause, NounPhrase, Part
from workbench.prompts.segments import Segment

_OTHERS = frozenset({"others", "ones", "species"})


class _Reader:
    def __init__(self) -> None:
        self.mentions: list[Mention] = []
        self._after_infinitive = False  # the last segment ended as "clicks to pause" does
        self._pair_follows = False  # as "and a man talking" does after "with a woman"
        self._opened = False  # with a phrase such as "at a camp"
        self._waiting: tuple[Part, ...] = ()  # "in the distance," before its clause

    def read(self, segment: Segment, following: Segment | None) -> None:
        words = tuple([token.word for token in segment.tokens])
        link = segment.link
        if (
            link == "and"
            and len(words) > 1
            and words[0].text.endswith(("ground", "distance"))
            and words[0].role
        ):
            link = "while"  # "a hum and in the background a tap drips" shares no verb
        last = following is None
        self._pair_follows = following is not None and _ends_pair(following)
        continues = goes_on(self.mentions, segment, words) and not opens_list(words, following)
        if len(words) == 1:
            continues = continues or shares_object(self.mentions, segment, following)
            if self._in_opening_phrase(segment, following):
                return
        end = 0
        for clause in parse_segment(words, continues):
            span = (segment.tokens[clause.start].start, segment.tokens[clause.end - 1].end)
            count = len(self.mentions)
            self._add(clause, link, segment.connective, span, last)
            if link == "run-on" and len(self.mentions) > count:
                opener = words[clause.start].role
                led = segment.connective in ("during", "amid", "amidst", "despite")
                self.mentions[-1].abrupt = not led and opener not in ("preposition", "existential")
            if clause.start > end and self.mentions and _has_content(words[end : clause.start]):
                self.mentions[-1].after_strays = True
            end = clause.end
            if clause.subject or clause.predicate:  # not a mere "in the hall"
                link = "run-on"
        self._after_infinitive = (
            len(words) > 2
            and words[-2].text == "to"
            and words[-1].form == "base"
            and not words[-1].kind
            and words[-1].text not in ("stop", "halt")
        )
        if end < len(words) and self.mentions and _has_content(words[end:]):
            self.mentions[-1].after_strays = True

    def _in_opening_phrase(self, segment: Segment, following: Segment | None) -> bool:
        """Whether it is the "girls" of "at a camp for boys and girls, a bell rings"."""
        if self.mentions or segment.connective != "and" or len(segment.tokens) > 1:
            return False
        word = segment.tokens[0].word
        return (
            self._opened
            and not word.sound
            and following is not None
            and following.connective == ","
        )

    def _add(
        self, clause: Clause, link: str, connective: str, span: tuple[int, int], last: bool
    ) -> None:
        subject, predicate = clause.subject, clause.predicate
        previous = self.mentions[-1] if self.mentions else None
        if subject is None and predicate is None:
            self._opened = any(part.noun for part in clause.parts)
            adverbs = tuple(part for part in clause.parts if is_distance(part))
            if previous and link == "then" and (last or _goes_away(adverbs)):
                return  # "closer and then far away"
            if last and previous:
                extend(previous, adverbs)
            else:
                self._waiting += adverbs
            return
        described = predicate is not None and predicate.passive and not predicate.finite
        described = described or (predicate is not None and predicate.word.text == "open")
        if connective == "with" and described and not (subject and subject.head.sound):
            return  # "with the windows wound down"
        if subject is None and predicate and predicate.word.form == "base" and previous:
            purposes = (p.role == "purpose" for v in previous.predicates for p in v.parts)
            if any(purposes) or (
                self._after_infinitive
                and not previous.subject.plural
                and previous.predicates
                and previous.predicates[-1].word.form != "base"
            ):
                return  # "is used to cut and shape metal"
        others = subject is not None and subject.head.text in _OTHERS and predicate is not None
        if others and previous and predicate and not previous.subject.plural:
            repeats = any(one.group == predicate.group for one in previous.predicates)
            if repeats and kind_of(previous.subject) != "human":
                return  # "a clock ticks while many others tick"
        if others and previous and previous.subject.plural and not is_people(previous, predicate):
            subject = previous.subject  # "some birds chirp while others squeak"
        elif others and previous and not is_people(previous, predicate):
            kind = look_up(tables.PLURALS.get(noun := previous.subject.head.noun) or with_s(noun))
            subject = NounPhrase((kind,), plural=True)  # "one bird calls while others twitter"
        if (
            subject is None
            and predicate
            and link == "run-on"
            and resumes(self.mentions, predicate, span)
        ):
            return
        shared = subject is None or subject.head.role == "pronoun"
        if shared:
            subject = antecedent(self.mentions, subject, predicate, link)
            if subject is None or predicate is None or (subject is SOMEONE and predicate.passive):
                return
            earlier = previous.predicates[-1] if previous and previous.predicates else None
            if clause.subject is None and predicate.word.form == "past" and not predicate.passive:
                passive = bool(earlier and earlier.passive and not predicate.object)
                predicate = predicate._replace(passive=passive)
        assert subject is not None
        if subject is SOMEONE and connective == "and" and len(self.mentions) == 1:
            give_doer(self.mentions[0])
        if shared and previous and predicate:
            predicate = with_held_object(predicate, previous)
        if previous and predicate and predicate.parts and kind_of(subject) == "human":
            predicate = with_named_object(predicate, previous, shared)
        if connective == "or" and link == "and" and previous and not shared:
            if not previous.open_ended or predicate is None:
                return  # a guess at the same sound
            subject = either(previous.subject, subject)
            del self.mentions[-1]
            link, previous = previous.link, None
        if (
            previous
            and predicate
            and connective == link == "with"
            and awaits(previous, subject, predicate)
        ):
            # "a bus with a loose part is moving"
            previous.predicates, previous.parts, previous.open_ended = [predicate], (), False
            previous.spans[-1] = (previous.spans[-1][0], span[1])
            if subject.head.sound:  # goes first, so that a further verb is the bus's too
                self.mentions.insert(-1, Mention(subject, [], (), [span], link))
            return
        if previous and predicate and connective == "and" and is_second_material(previous, subject):
            previous.predicates, previous.parts = [predicate], ()
            previous.spans[-1] = (previous.spans[-1][0], span[1])
            return
        if predicate is None and previous and link == "and" and previous.open_ended:
            subject, predicate = late_verb(previous.subject, subject)
        paired = self._pair_follows and connective == "with" and subject.head.kind == "human"
        bare = predicate is None and not (paired and not clause.parts)
        if bare and previous and attaches(previous, clause, link, connective):
            previous.spans[-1] = (previous.spans[-1][0], span[1])
            return
        mention = Mention(
            subject, [predicate] if predicate else [], clause.parts, [span], link, clause.audible
        )
        mention.shares_subject = shared and previous is not None and subject is previous.subject
        mention.stated = clause.stated
        mention.alternative = connective == "or"
        if shared and previous:
            mention.guessed = risk_of(clause, link, previous, subject)
        mention.open_ended = not (predicate or clause.audible or clause.placed or clause.stated)
        extend(mention, self._waiting)
        self._waiting = ()
        together = connective == "with" and predicate is not None and predicate.finite
        if (link == "and" or (together and subject.determiner == "their")) and not shared:
            share_backwards(self.mentions, mention)
        dangling = previous and self.mentions and self.mentions[0].link in ("while", "then")
        alone = all(one.subject is SOMEONE for one in self.mentions)
        if dangling and alone and kind_of(subject) == "human":
            for one in self.mentions:  # "after coughing, a woman speaks"
                one.subject = subject
        if previous and predicate and mention.shares_subject and clause.subject is None:
            share_forwards(self.mentions, mention)
        self.mentions.append(mention)


def _goes_away(adverbs: tuple[Part, ...]) -> bool:
    return any(part.text.endswith("away") for part in adverbs)


def _ends_pair(segment: Segment) -> bool:
    if segment.connective != "and":
        return False
    words = [token.word for token in segment.tokens[:4] if not token.word.role]
    return any(one.kind == "human" and after.form == "ing" for one, after in pairwise(words))


def _has_content(words: tuple[Word, ...]) -> bool:
    return any(word.verb and word.group != "change" and not word.adjective for word in words)


def find_mentions(segments: list[Segment]) -> list[Mention]:
    reader = _Reader()
    for segment, following in zip(segments, [*segments[1:], None], strict=False):
        reader.read(segment, following)
    return reader.mentions
