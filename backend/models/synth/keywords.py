"""Which voice an event's phrase asks for.

A wrong voice is worse than none, because its clip would pass for a known answer. So a source
alone ("a dog") picks its usual sound only if the phrase says nothing more about what it does.
"""

import re

from backend.models.synth import animals, elements, impacts, machines, music, people, signals
from backend.models.synth.dsp import Voice

_PERSON = (
    "m[ae]n|wom[ae]n|male|female|people|person|someone|somebody|child|children|kids?|boys?|girls?"
    "|lad(y|ies)|guys?|adults?|bab(y|ies)|infants?|toddlers?|crowds?|audience|human|he|she"
)
_BIRD = "birds?|songbirds?|sparrows?|chicks?"
_DOG = "dogs?|pupp(y|ies)|wol(f|ves)|coyotes?"
_CAT = "cats?|kittens?"
_INSECT = "insects?|bees?|fl(y|ies)|mosquito\\w*|wasps?|bugs?|hornets?"
_TRAIN = "trains?|locomotives?|railroad|railway|subway|tram"
_BOAT = "\\w*boats?|ships?|ferry|outboard"
_VEHICLE = "cars?|vehicles?|trucks?|bus(es)?|traffic|vans?|motor(cycle|bike)s?|scooters?|tractors?"
_ENGINE = f"engines?|motors?|{_VEHICLE}"
_WATER = "water|liquid|stream|river|creek|brook|faucet|waterfall|fountain|shower"
_SPEAK = (
    "speak(s|ing)?|spoke\\w*|speech\\w*|talk\\w*|narrat\\w*|convers\\w*"
    "|commentat\\w*|monologue|dialog\\w*"
)
_MOVE = (
    "run\\w*|idl\\w*|pass\\w*|driv\\w*|mov\\w*|go(es|ing)?|travel\\w*|fl(y|ies|ying)|hover\\w*"
    "|operat\\w*|work\\w*|start\\w*|approach\\w*|roar\\w*|hum\\w*|rumbl\\w*|chug\\w*|whir\\w*"
    "|engines?|motors?|tak\\w+ off|land\\w*|speed\\w*|accelerat\\w*|blades?|vibrat\\w*|by"
)

# The first rule that fits wins. A rule fits if each of its patterns matches whole words.
_RULES: list[tuple[Voice, *tuple[str, ...]]] = [
    # Words whose sound depends on the source.
    (animals.crickets, "crickets?|cicadas?"),
    (animals.crickets, _INSECT, "chirp\\w*"),
    (animals.croak, "frogs?|toads?", "chirp\\w*|call\\w*|sing\\w*|vocali\\w*"),
    (animals.rooster, "roosters?|cock(erel)?s?", "crow\\w*|call\\w*"),
    (animals.coo, "pigeons?|doves?|birds?", "coo(s|ing|ed)?"),
    (animals.coo, "pigeons?|doves?", "call\\w*|vocali\\w*"),
    (animals.quack, "ducks?", "call\\w*|chirp\\w*|squawk\\w*|honk\\w*"),
    (signals.beep, "electronic|digital|alarm|device", "chirp\\w*"),
    (animals.birdsong, _BIRD, "sing\\w*|songs?|whistl\\w*|call\\w*|chatter\\w*|vocali\\w*"),
    (animals.meow, _CAT, "cr(y|ies|ying)|whin\\w*|call\\w*"),
    (animals.whimper, _DOG, "whimper\\w*|whin\\w*|cr(y|ies|ying)|yelp\\w*"),
    (animals.howl, _DOG, "howl\\w*"),
    (animals.bleat, "goats?|sheep|lambs?", "cr(y|ies|ying)|call\\w*|scream\\w*"),
    (animals.oink, "pigs?|hogs?", "grunt\\w*|snort\\w*"),
    (animals.insects, _INSECT, "buzz\\w*|hum\\w*|swarm\\w*"),
    (animals.insects, "insects?|bees?|mosquito\\w*|wasps?|bugs?|flies", "fly(ing)?"),
    (animals.hooves, "horses?|pon(y|ies)", "walk\\w*|run\\w*|\\w*steps?"),
    (elements.wind, "winds?", "howl\\w*|whistl\\w*|roar\\w*|whoosh\\w*|rush\\w*|rumbl\\w*"),
    (elements.thunder, "thunder\\w*"),
    (signals.siren, "sirens?"),
    (signals.steam_whistle, f"{_TRAIN}|steam|{_BOAT}", "whistl\\w*"),
    (signals.train_horn, _TRAIN, "horns?|honk\\w*|toot\\w*"),
    (signals.ship_horn, f"{_BOAT}|fog", "horns?|honk\\w*"),
    (signals.ship_horn, "foghorns?"),
    (signals.car_horn, "horns?|honk\\w*|toot\\w*"),
    (signals.whistle, "whistles?", "blow\\w*|blast\\w*|referee"),
    (people.whistling, _PERSON, "whistl\\w*"),
    (people.whistling, "whistling"),
    (signals.whistle, "whistl\\w*"),
    (signals.telephone, "(tele|cell)?phones?", "ring\\w*|rang"),
    (signals.alarm, "alarms?"),
    (impacts.machine_gun, "machine ?guns?"),
    (impacts.machine_gun, "rapid\\w*|automatic", "gun\\w*|shots?"),
    (impacts.gunshot, "gunshots?|gunfire|shots?"),
    (impacts.gunshot, "guns?|rifles?|pistols?|weapons?|artillery", "fir\\w+|shoot\\w*|go\\w* off"),
    (elements.fire, "fire|flames?|\\w+fire", "crackl\\w*|burn\\w*|roar\\w*"),
    (elements.flush, "flush\\w*"),
    (elements.waves, "waves?|surf|ocean|sea"),
    (elements.rain, "rain\\w*|downpour|drizzl\\w*"),
    (impacts.shatter, "shatter\\w*"),
    (impacts.shatter, "glass", "break\\w*|smash\\w*|crash\\w*"),
    (machines.screech, "t[iy]res?|brakes?|wheels?", "squeal\\w*|screech\\w*|skid\\w*|squeak\\w*"),
    (machines.sewing_machine, "sewing"),
    (machines.chainsaw, "chain ?saws?"),
    (machines.drill, "drill\\w*|power (tool|saw)s?|electric saw"),
    (machines.vacuum, "vacuum\\w*|blender|(hair|blow) ?dryer"),
    (machines.helicopter, "helicopters?|chopper"),
    (machines.aircraft, "aircrafts?|(air|aero)?planes?|jets?(?! ski)|airliners?", _MOVE),
    (machines.motorboat, f"{_BOAT}|jet ski", _MOVE),
    (machines.train, _TRAIN, f"{_MOVE}|tracks?|clack\\w*|clatter\\w*"),
    (machines.revving, "rev(s|ving|ved|ing)?|accelerat\\w*"),
    (machines.revving, _ENGINE, "roar\\w*|rac(e|es|ing)|speed\\w* up"),
    (machines.engine, "idl(e|es|ing|ed)"),
    (machines.traffic, _VEHICLE, "pass\\w*|driv\\w*|mov\\w*|travel\\w*|approach\\w*|speed\\w*|by"),
    (machines.traffic, "traffic"),
    (machines.engine, _ENGINE, f"{_MOVE}|sputter\\w*|purr\\w*|knock\\w*|tick\\w*"),
    # Words that name a sound.
    (people.laughter, "laugh\\w*|giggl\\w*|chuckl\\w*"),
    (people.crying, "cr(y|ies|ying|ied)|sob(s|bing)?|weep\\w*"),
    (people.crying, "bab(y|ies)|infants?", "wail\\w*|fuss\\w*"),
    (people.scream, "scream\\w*|shriek\\w*"),
    (people.shout, "shout\\w*|yell(s|ing|ed)?|holler\\w*"),
    (people.whisper, "whisper\\w*"),
    (people.cough, "cough\\w*"),
    (people.sneeze, "sneez\\w*"),
    (people.snore, "snor(e|es|ing|ed)"),
    (people.burp, "burp\\w*|belch\\w*"),
    (people.breathing, "breath\\w*|pant(s|ing)?"),
    (people.cheering, "cheer(s|ing|ed)?"),
    (people.applause, "applau\\w*"),
    (people.applause, "crowds?|audience|people|group", "clap\\w*"),
    (people.clapping, "clap\\w*"),
    (people.singing, "sing(s|ing)?|sang|chant\\w*|choir"),
    (people.chatter, "murmur\\w*|chatter\\w*"),
    (people.chatter, "crowds?|people|group|several|multiple|men|women", f"{_SPEAK}|voices"),
    (people.speech, f"{_SPEAK}|voices?|says?|saying|announc\\w*|mumbl\\w*"),
    (people.speech, _PERSON, "communicat\\w*|repl(y|ies)|respond\\w*|answer\\w*|babbl\\w*"),
    (animals.bark, "bark\\w*|woof\\w*|yip\\w*|yap\\w*|bow[- ]wow\\w*"),
    (animals.growl, "growl\\w*|snarl\\w*"),
    (animals.whimper, "whimper\\w*"),
    (animals.meow, "meow\\w*|miaow\\w*|mew(s|ing)?"),
    (animals.purr, "purr\\w*"),
    (animals.birdsong, "chirp\\w*|tweet\\w*|twitter\\w*|birdsong"),
    (animals.hoot, "owls?", "hoot\\w*|call\\w*"),
    (animals.caw, "caw(s|ing)?"),
    (animals.cluck, "cluck\\w*"),
    (animals.quack, "quack\\w*"),
    (animals.bleat, "bleat\\w*|baa\\w*"),
    (animals.moo, "moo(s|ing|ed)?"),
    (animals.oink, "oink\\w*"),
    (animals.neigh, "neigh(s|ing|ed)?|whinn\\w*"),
    (animals.hooves, "clop\\w*|trot\\w*|gallop\\w*|hoo(f|ves)\\w*"),
    (animals.croak, "croak\\w*|ribbit\\w*"),
    (animals.wings, "flap\\w*|flutter\\w*"),
    (people.footsteps, "foot ?steps?|footfalls?|walk(s|ing)?"),
    (impacts.explosion, "explo(sions?|des?|ding|ded)|boom\\w*|fireworks?"),
    (impacts.typing, "typ(ing|es)|typewriter"),
    (impacts.typing, "keyboard", "click\\w*|tap\\w*|clack\\w*|computer|keys?"),
    (impacts.ticking, "tick\\w*|tock\\w*"),
    (signals.bell, "bells?|gongs?|tolling"),
    (signals.chime, "chim(e|es|ing)|ding(s|ing)?|doorbells?"),
    (signals.beep, "beep\\w*|bleep\\w*"),
    (elements.frying, "fr(y|ies|ying|ied)|sizzl\\w*"),
    (elements.splash, "splash\\w*|slosh\\w*"),
    (elements.drip, "drip\\w*"),
    (elements.gurgle, "gurgl\\w*|bubbl\\w*|boil\\w*"),
    (
        elements.stream,
        _WATER,
        "run\\w*|flow\\w*|pour\\w*|rush\\w*|fall\\w*|babbl\\w*|fill\\w*|stream\\w*",
    ),
    (elements.stream, "trickl\\w*"),
    (elements.gurgle, _WATER, "drain\\w*"),
    (elements.hiss, "hiss\\w*|spray\\w*"),
    (elements.rustle, "rustl\\w*|crinkl\\w*|crumpl\\w*"),
    (elements.wind, "winds?|breeze", "blow\\w*|blew|gust\\w*|microphone"),
    (elements.whoosh, "whoosh\\w*|swoosh\\w*|swish\\w*"),
    (elements.static, "static|white noise"),
    (impacts.knock, "knock\\w*"),
    (impacts.slam, "slam\\w*|bang\\w*"),
    (impacts.slam, "doors?", "clos(e|es|ed|ing)|shut\\w*"),
    (impacts.clink, "clink\\w*|jingl\\w*|tinkl\\w*"),
    (
        impacts.clink,
        "dishes|plates?|silverware|cutlery|glass\\w*",
        "clank\\w*|clatter\\w*|clang\\w*",
    ),
    (impacts.clank, "clank\\w*|clang\\w*|hammer\\w*"),
    (impacts.rattle, "rattl\\w*|clatter\\w*"),
    (impacts.click, "click\\w*|clack\\w*"),
    (impacts.tap, "tap(s|ping|ped)?"),
    (impacts.thump, "thump\\w*|thud\\w*"),
    (impacts.pop, "pop(s|ping|ped)?(?! (music|song))"),
    (
        impacts.scrape,
        "scrap(e|es|ed|p?ing)|scratch\\w*|saw(s|ing|ed)|sanding|rub(s|bing|bed)?|filing",
    ),
    (impacts.creak, "creak\\w*"),
    (impacts.squeak, "squeak\\w*"),
    (machines.screech, "screech\\w*|squeal\\w*|skid\\w*"),
    (machines.buzzer, "buzz\\w*"),
    (machines.hum, "hum(s|ming)?|whirr?(s|ing|ed)?|dron(e|es|ing)|vibrat\\w*"),
    (machines.hum, "machine\\w*", "run\\w*|operat\\w*|work\\w*"),
    (elements.rumble, "rumbl\\w*"),
    (music.play, "music|melod\\w*|tunes?|songs?"),
]

# Sources that these words would give another creature's, or a person's, voice.
_MISFITS: list[tuple[Voice, str]] = [
    (signals.car_horn, "g(oo|ee)se|french|brass"),
    (people.crying, f"{_BIRD}|animals?|\\w*gulls?|pigs?"),
    (machines.hum, _PERSON),
    (machines.screech, f"{_PERSON}|{_BIRD}|{_CAT}|pigs?|animals?"),
    (animals.whimper, _PERSON),
]

_USUAL: list[tuple[Voice, str]] = [
    (animals.bark, "dogs?|pupp(y|ies)"),
    (animals.meow, _CAT),
    (animals.birdsong, _BIRD),
    (animals.insects, _INSECT),
    (animals.rooster, "roosters?"),
    (animals.coo, "pigeons?|doves?"),
    (animals.hoot, "owls?"),
    (animals.caw, "crows?"),
    (animals.cluck, "hens?|chickens?"),
    (animals.quack, "ducks?"),
    (animals.bleat, "goats?|sheep|lambs?"),
    (animals.moo, "cows?|cattle"),
    (animals.oink, "pigs?"),
    (animals.croak, "frogs?|toads?"),
    (elements.wind, "winds?|breeze"),
    (elements.stream, _WATER),
    (elements.fire, "fire|campfire"),
    (elements.hiss, "steam"),
    (machines.aircraft, "aircrafts?|(air|aero)?planes?|jets?"),
    (machines.motorboat, _BOAT),
    (machines.train, _TRAIN),
    (machines.engine, _ENGINE),
    (machines.hum, "machine\\w*"),
    (people.chatter, "crowds?"),
    (impacts.ticking, "clocks?"),
    (signals.telephone, "(tele)?phones?"),
]
_FILLER = re.compile(
    r"\b(an?|the|some|of|in|is|are|there|can|be|heard|sounds?|sounding|noises?|makes?|making|present"
    r"|occurs?|occurring|background|distance|distant|nearby|loud|soft|faint|quiet|light|heavy|strong"
    r"|large|small|big|several|many|multiple|two|more|another|constant|continuous|\w{4,}ly)\b"
)
_JOINS = re.compile(
    r"[,;.]|\b(?:and|while|whilst|as|with|without|then|but|before|after|followed by|nor|or)\b"
)
_BESIDE = re.compile(r"\b(?:over|before|after|while|amid|alongside|followed by|accompanie[sd])\b")
_DENIALS = re.compile(r"\b(no|not|never|neither)\b")


def voice_for(phrase: str) -> Voice | None:
    """`phrase` is in lower case."""
    for voice, *patterns in _RULES:
        if all(_mentions(phrase, pattern) for pattern in patterns):
            misfit = any(voice is v and _mentions(phrase, source) for v, source in _MISFITS)
            return None if misfit else voice
    bare = " ".join(_FILLER.sub(" ", phrase).split())
    return next((voice for voice, source in _USUAL if re.fullmatch(source, bare)), None)


def sounds(phrase: str) -> list[str]:
    """The phrase, or its parts if it names several sounds, as "talk over an engine" does."""
    parts = [part.strip() for part in _BESIDE.split(phrase) if voice_for(part.strip())]
    return parts if len(parts) > 1 else [phrase]


def split(text: str) -> list[str]:
    """A rough list of the events in a text that came without one."""
    parts = [" ".join(_DENIALS.sub(" ", part).split()) for part in _JOINS.split(text)]
    if any(voice_for(part) is music.play for part in parts):
        # "Calm and warm music" is one sound: the other words describe it.
        others = [part for part in parts if voice_for(part) not in (None, music.play)]
        return [" ".join(part for part in parts if part and part not in others), *others]
    return sorted({part for part in parts if _FILLER.sub("", part).strip()})


def _mentions(phrase: str, pattern: str) -> bool:
    return re.search(rf"\b(?:{pattern})\b", phrase) is not None
