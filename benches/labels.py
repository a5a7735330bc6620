"""The labelled steps of `reading/`, and whether a typed step agrees with a label. `reading/README.md` has the scheme."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent / "reading"
VOICES = ["manual", "bugs", "chat", "esl"]
SET_ASIDE = ["3scale/porta", "AgileVentures/LocalSupport", "ministryofjustice/Claim-for-Crown-Court-Defence"]
# A label leaves these out, and a reading may or may not.
GENERIC = set(
    """a an the my our your his her their its this that s button link field box checkbox dropdown tab icon option page
    section row message text heading column radio menu input list table form screen of for""".split()  # noqa: SIM905
)
DENYING = re.compile(r"^(un(?!ique)|dis|de|in(?=active)|gr[ae]y|off|clos|collaps|hidden|optional|lock|block|not )")
Json = dict[str, Any]


@dataclass
class Clause:
    kind: str
    denied: bool = False
    slots: dict[str, tuple[int, int]] = field(default_factory=dict)


@dataclass
class Sample:
    source: str
    text: str
    clauses: list[Clause]
    is_set_aside: bool
    second_opinion: list[Clause] | None = None

    def words(self, clause: Clause, slot: str) -> set[str]:
        return words(self.text[slice(*clause.slots.get(slot, (0, 0)))])


def words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower())) - GENERIC


def read_label(label: str) -> list[Clause]:
    def one(part: str) -> Clause:
        spans = {slot: (int(start), int(end)) for slot, start, end in re.findall(r"(\w+)\{(\d+):(\d+)\}", part)}
        return Clause(part.split()[0], "not" in part.split(), spans)

    return [] if label == "none" else [one(part) for part in label.split(";")]


def public(steps: Path) -> Iterator[Sample]:
    labels = {
        row[0]: row[1:] for row in (line.split("\t") for line in (FOLDER / "labels.tsv").read_text().splitlines())
    }
    for text, source, _ in (line.split("\t") for line in steps.read_text().splitlines()):
        own = [read_label(label) for label in labels.get(hashlib.sha256(text.encode()).hexdigest()[:12], [])]
        if own:
            yield Sample(source, text, own[0], source in SET_ASIDE, own[1] if len(own) > 1 else None)


def voices() -> Iterator[Sample]:
    for voice in VOICES:
        for number, line in enumerate((FOLDER / f"{voice}.tsv").read_text().splitlines()):
            kinds, marked = line.split("\t")
            clauses, text = [Clause(own.split()[0], own.endswith(" not")) for own in kinds.split(";")], ""
            for before, slot, index, inner in re.findall(r"(.*?)(?:(t|v|in)(\d?)\{([^{}]*)\}|$)", marked):
                text += before
                if slot:
                    clauses[min(int(index or 1), len(clauses)) - 1].slots[slot] = (len(text), len(text) + len(inner))
                text += inner
            yield Sample(voice, text, [] if kinds == "none" else clauses, number % 4 == 3)


@dataclass
class Reading:
    """One way to take a typed clause: the kinds that it may be labelled as, and the words of its parts."""

    kinds: str
    targets: list[Json] = field(default_factory=list)
    values: list[str] = field(default_factory=list)
    denied: bool = False


def names(thing: Json) -> list[set[str]]:
    name, noun = (words(thing.get(key, {}).get("text", "")) for key in ("name", "noun"))
    pictures = [words(hint["picture"]["text"]) for hint in thing.get("hints", []) if "picture" in hint]
    everything = name.union(noun, *(own for place in places(thing) for own in names(place)))
    return [name, name | noun, everything, *pictures]


def places(thing: Json) -> list[Json]:
    return [own["place"] for own in thing.get("within", [])]


def is_called(thing: Json, wanted: set[str]) -> bool:
    is_only_a_kind = not thing.get("name") and not thing.get("noun") and ("kind" in thing or "is_earlier" in thing)
    return wanted in names(thing) or (is_only_a_kind and len(wanted) <= 2 and not places(thing))


def texts(value: Any) -> list[str]:
    if isinstance(value, dict):
        return [value["text"]] if "span" in value else [text for own in value.values() for text in texts(own)]
    return [text for own in value for text in texts(own)] if isinstance(value, list) else []


ACTS = {
    "open": "open goto", "click": "click do goto submit accept dismiss close choose tick", "choose": "choose click tick",
    "unfold": "click", "scroll-to": "scroll", "switch-tab": "goto", "close-tab": "close", "go-to": "goto click",
    "log-in": "login", "log-out": "logout", "submit": "submit do", "create": "create do", "delete": "delete do",
    "rename": "fill do", "other": "do click submit create close accept dismiss", "close": "close dismiss",
}  # fmt: skip


def of_act(act: Json) -> list[list[Reading]]:
    kind: str = act.get("act") or act["goal"]
    kinds = ACTS.get(kind, kind)
    if kind == "tick":
        kinds = {True: "tick choose do", False: "untick do", None: "tick untick click"}[act["checked"]]
    elif kind == "click":
        kinds = {"left": kinds, "double": "dblclick", "right": "rightclick"}[act["button"]]
    elif kind == "answer":
        kinds = "accept" if act["accept"] else "dismiss close"
    things = [own for key in ("target", "option", "place", "control", "record", "form") for own in act.get(key) or []]
    things += [{"name": act[key]} for key in ("user", "noun", "name") if act.get(key)]
    keys = ("address", "keys", "files", "password", "term", "name", "by", "verb", "onto", "option")
    own = [Reading(kinds, things, [text for key in keys for text in texts(act.get(key))])]
    inputs = act.get("inputs") or ([act["input"]] if "input" in act else [])
    fills = [[Reading("fill choose", cut["field"], texts(cut["value"])) for cut in cuts] for cuts in inputs]
    return fills if kind in ("fill", "edit") else [own, *fills]


def of_claim(claim: Json) -> list[Reading]:
    subject, predicate = claim["subject"], claim["predicate"]
    things = subject["thing"] if isinstance(subject, dict) else predicate.get("place", [])
    kinds = {
        "shown": "see has count at state", "matches": "has see state", "means": "see has", "at": "at goto",
        "signed-in": "signedin", "accepted": "accepted see", "empty": "state has count", "offers": "has see",
        "state": "state has see",
    }.get(predicate["is"], "state has")  # fmt: skip
    kinds = {"url": "url at", "title": "title has"}.get(str(subject), kinds)
    values = texts(predicate)
    if predicate["is"] == "shown":
        # "Y is shown in X" and "X has Y" say the same.
        swapped = [Reading("has", places(own), texts(own.get("name")), claim.get("not", False)) for own in things]
        return [Reading(kinds, things, values, claim.get("not", False)), *swapped]
    return [Reading(kinds, things + [{"name": {"text": own}} for own in values], values, claim.get("not", False))]


def courses(clauses: list[Json]) -> Iterator[list[list[Reading]]]:
    """Each way to read all the clauses: for each of its parts, the ways to take that."""
    if not clauses:
        yield []
        return
    ((kind, body),) = clauses[0].items()
    if kind == "one-of":
        firsts = [course for reading in body for course in courses(reading)]
    elif kind == "if":
        firsts = list(courses(body["then"]))
    else:
        firsts = [of_act(body) if kind in ("do", "reach") else [of_claim(body)] if kind == "expect" else []]
    yield from (first + rest for rest in courses(clauses[1:]) for first in firsts)


def fits(sample: Sample, clause: Clause, reading: Reading) -> bool:
    target, value, scope = (sample.words(clause, slot) for slot in ("t", "v", "in"))
    said = sample.text[slice(*clause.slots.get("v", (0, 0)))].lower()
    is_flipped = clause.kind == "state" and not reading.values and bool(DENYING.match(said))
    if clause.kind not in reading.kinds.split() or (clause.denied ^ is_flipped) != reading.denied:
        return False
    things = [own for own in reading.targets if not target or is_called(own, target)]
    things = [own for own in things if not scope or any(is_called(place, scope) for place in places(own))]
    if clause.kind == "do":
        return any(target | value <= set().union(*names(own)) | value for own in reading.targets)
    if clause.kind == "count":
        return any("quantity" in own for own in reading.targets) or (said in ("0", "no") and reading.denied)
    has_value = not value or clause.kind in ("state", "press") or any(words(own) == value for own in reading.values)
    has_value = has_value or value == set().union(*map(words, reading.values))
    return has_value and (bool(things) or not (target or scope) or clause.kind in ("accepted", "signedin", "filter"))


def agrees(sample: Sample, step: Json) -> bool:
    """Some reading has the label's clauses, in their order. The page would choose it, by what exists."""

    def follows(course: list[list[Reading]]) -> bool:
        rest = iter(course)
        return all(any(any(fits(sample, own, way) for way in part) for part in rest) for own in sample.clauses)

    return any(map(follows, courses([own["clause"] for own in step["statements"]])))
