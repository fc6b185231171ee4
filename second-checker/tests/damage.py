"""Random changes to a certificate, given as its parsed lines. Most are wrong, and some leave it valid."""

from itertools import pairwise

from games import SIDES

INFINITY = 2**32 - 1
CITED = ["narrow", "move", "image", "replies", "parts", "dead", "captured", "distant", "links"]
# Each rule's fields, apart from its citations.
FIELDS = {
    "reached": "side own zone",
    "slow": "within own zone bars",
    "pairing": "phase pairs",
    "potential": "phase groups",
    "symmetry": "map",
    "embedding": "map",
    "narrow": "own zone",
    "move": "phase cell",
    "image": "symmetry",
    "replies": "phase within own reversible",
    "parts": "phase",
    "dead": "cell own",
    "captured": "phase pair own",
    "distant": "within cells own zone",
    "links": "phase ends own",
    "planar": "hubs cells",
    "close": "",
}
OPTIONAL = {"own", "zone", "bars", "within", "ends", "reversible"}


def places(value):
    """Every (container, key) below a JSON value."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def citations(line):
    return [holder for holder, key in places(line) if key == "back"]


class Damage:
    def __init__(self, rng, lines):
        self.rng, self.lines = rng, lines
        self.claim = lines[0]["claim"]
        self.game = self.claim["game"]
        self.size = len(self.game["cells"])
        self.at = rng.randrange(1, len(lines))
        [(self.rule, self.step)] = lines[self.at].items()

    def apply(self):
        changes = [self.nudge, self.resize, self.set_field, self.widen_citation, self.merge_replies, self.insert_step]
        changes += [self.change_sets, self.change_rules]
        if "connect" in self.game["goal"]:
            changes += [self.reverse_reply]
        if "fill" in self.game["goal"] and self.game.get("breaker_sets") is None:
            changes += [self.embed]
        if self.claim["answer"].get("moves") or self.claim["answer"].get("openings") is not None:
            changes += [self.weaken_answer]
        self.rng.choice(changes * 4 + [self.misspell, self.move_line])()

    def cells(self, *sizes):
        return sorted(self.rng.sample(range(self.size), min(self.rng.choice(sizes), self.size)))

    def hubs(self):
        goal = self.game["goal"].get("connect", {})
        return goal.get("terminals", []) + goal.get("hubs", [])

    def drawing(self, field):
        """The game's own graph, with the edges at each vertex in any order."""
        rings = hubs = self.hubs()
        if field == "cells":
            rings = [[index for index, hub in enumerate(hubs) if cell in hub] for cell in range(self.size)]
        return [self.rng.sample(ring, len(ring)) for ring in rings]

    def partial_map(self):
        """The identity, a shift or a map from one set to another, often with cells left out."""
        rng, cells = self.rng, range(self.size)
        if (sets := self.game["goal"].get("fill", {}).get("sets")) and rng.random() < 0.3:
            source, target = rng.choices(sets, k=2)
            images = dict(zip(source, rng.sample(target, len(target)), strict=False))
        else:
            shift = rng.choice([0, 0, 0, 1, -1, rng.choice(cells)])
            images = {cell: cell + shift for cell in cells if cell + shift in cells}
        left_out = self.cells(0, 0, 1, 2, self.size - 1)
        return [None if cell in left_out else images.get(cell) for cell in cells]

    def value(self, field, rule=None):
        rng = self.rng
        if rule == "planar":
            return self.drawing(field)
        if rule == "embedding":
            return self.partial_map()
        if field == "moves_between":
            return rng.choice([None, rng.choices(range(6), k=rng.choice([1, 2, 2, 2, 2, 3]))])
        if field == "ends":
            return rng.choice([None, [0, 1], [1, 0], rng.choices(range(len(self.hubs()) + 1), k=2)])
        if field == "reversible":
            return [rng.choices(range(self.size), k=2) for _ in range(rng.choice([0, 1, 1, 2]))]
        if field in ("own", "zone", "cells", "also", "except", "first_moves", "openings", "undecided"):
            return self.cells(0, 1, 1, 1, 2, 3, self.size)
        if field in ("bars", "pairs", "groups"):
            return [self.cells(2) if field == "pairs" else self.cells(1, 2, 3, 4) for _ in range(rng.randint(0, 3))]
        if field in ("within", "length", "moves"):
            return rng.choice([None, 0, 1, 2, 3, 4, 5, self.size - 1, INFINITY - 1, INFINITY])
        if field in ("opening", "cycle"):
            return rng.choices(SIDES, k=rng.randint(0, 3))
        if field == "map":
            mapping, swapped = list(range(self.size)), self.cells(2)
            mapping[swapped[0]], mapping[swapped[-1]] = swapped[-1], swapped[0]
            return mapping
        if field == "pair":
            return self.cells(2)
        choices = {"side": SIDES, "player": SIDES, "cell": range(self.size), "phase": [0, 0, 1, 1, 2, 3]}
        choices |= {"symmetry": [0, 0, 1], "outcome": [None, "win", "draw", "loss"]}
        return rng.choice(choices.get(field, [False, True]))

    def pick(self, kind):
        """A place that holds this type, in the step or now and then in the first line."""
        line = self.claim if self.rng.random() < 0.2 else self.step
        return self.rng.choice([(at, key) for at, key in places(line) if type(at[key]) is kind] or [([kind()], 0)])

    def nudge(self):
        holder, key = self.pick(int)
        holder[key] = self.rng.choice([holder[key] + 1, abs(holder[key] - 1), self.value("cell")])

    def resize(self):
        holder, key = self.pick(list)
        if entries := holder[key]:
            entry = entries.pop(self.rng.randrange(len(entries)))
            for _ in range(self.rng.choice([0, 0, 0, 1, 2])):
                entries.insert(self.rng.randint(0, len(entries)), entry)

    def set_field(self):
        for field in self.rng.sample(fields := FIELDS[self.rule].split(), min(1, len(fields))):
            self.step[field] = self.value(field, self.rule)

    def widen_citation(self):
        field = self.rng.choice(["cell", "also", "except", "last"])
        self.rng.choice(citations(self.step) or [{}])[field] = self.value(field)

    def merge_replies(self):
        """Lets one citation answer for another, by `also`."""
        cites = self.rng.choice([line["replies"]["cites"] for line in self.lines if "replies" in line] or [[]])
        if len(cites) > 1:
            gone, kept = cites.pop(self.rng.randrange(len(cites))), self.rng.choice(cites)
            cites.append({"back": kept["back"], "cell": kept.get("cell", self.value("cell"))})
            cites[-1]["also"] = [gone["cell"]] if "cell" in gone else self.cells(1, 2, 3)
            for citation in citations(self.lines):
                citation.pop("last", None)

    def reverse_reply(self):
        """Declares a move reversible, often in place of a citation."""
        step = self.rng.choice([line["replies"] for line in self.lines if "replies" in line] or [{"cites": []}])
        move, cites = self.value("cell"), step["cites"]
        if len(cites) > 1 and self.rng.random() < 0.5:
            move = cites.pop(self.rng.randrange(len(cites))).get("cell", move)
        step.setdefault("reversible", []).append([move, self.value("cell")])

    def insert_step(self):
        """Adds a step, and gives it the citations of the step before."""
        rule = self.rng.choice(list(FIELDS))
        fields = (field for field in FIELDS[rule].split() if field not in OPTIONAL or self.rng.random() < 0.5)
        step = {field: self.value(field, rule) for field in fields}
        if rule in ("replies", "parts", "links", "close"):
            step["cites"] = [{"back": 1}]
        elif rule in CITED:
            step["cite"] = {"back": 1}
        self.insert([{rule: step}], is_used=rule in CITED or self.rng.random() < 0.5)

    def insert(self, steps, is_used):
        """Adds these steps. If `is_used`, the last takes over the citations of the step before them."""
        for distance, line in enumerate(self.lines[self.at :], 1):
            for citation in citations(line):
                citation["back"] += len(steps) * (citation["back"] >= distance + is_used)
        self.lines[self.at : self.at] = steps

    def claim_spans(self):
        """The numbers of each claim's lines."""
        ends = [index + 1 for index, line in enumerate(self.lines) if "close" in line]
        return [range(start, end) for start, end in pairwise([1, *ends])]

    def embed(self):
        """Puts a lemma's image under a new embedding in its place."""
        span = next(span for span in self.claim_spans() if self.at in span)
        index = sum("symmetry" in line or "embedding" in line for line in self.lines[span.start : self.at])
        for step in (line["image"] for line in self.lines[self.at : span.stop] if "image" in line):
            step["symmetry"] += step["symmetry"] >= index
        image = {"symmetry": index, "cite": {"back": 2}}
        self.insert([{"embedding": {"map": self.partial_map()}}, {"image": image}], is_used=True)

    def weaken_answer(self):
        """Leaves the number of moves or an opening undecided, and drops a claim's proof to match."""
        answer, spans = self.claim["answer"], self.claim_spans()
        placed, undecided = self.game["placed"], answer.get("undecided", [])
        allowed = self.game.get("first_moves") or set(range(self.size)) - {*placed["maker"], *placed["breaker"]}
        decided = [] if answer.get("openings") is None else sorted(set(allowed) - set(undecided))
        if answer.get("moves") and (not decided or self.rng.random() < 0.5):
            moves = answer.pop("moves")
            least = self.rng.choice([0, moves - 1, moves])
            answer["moves_between"] = [least, moves + self.rng.choice([0, 1])]
            if least == 0:
                del self.lines[spans[1].start : spans[1].stop]
        elif decided:
            cell = self.rng.choice(decided)
            answer["undecided"] = sorted([*undecided, cell])
            if self.rng.random() < 0.8:
                answer["openings"] = [opening for opening in answer["openings"] if opening != cell]
            span = spans[decided.index(cell) - len(decided)]
            del self.lines[span.start : span.stop]

    def change_sets(self):
        [goal] = self.game["goal"].values()
        families = [sets for sets in [*goal.values(), self.game.get("breaker_sets")] if isinstance(sets, list)]
        family = self.rng.choice(families)
        if family and self.rng.random() < 0.6:
            index = self.rng.randrange(len(family))
            family[index] = sorted(set(family[index]) ^ set(self.cells(1, 1, 2)))
        else:
            family.append(self.cells(0, 1, 2, 2, 3, 3, 3, 4, 4))

    def change_rules(self):
        holders = {"first_moves": self.game}
        holders |= dict.fromkeys(["opening", "cycle", "length"], self.game["schedule"])
        holders |= dict.fromkeys(["player", "within"], self.claim["question"])
        holders |= dict.fromkeys(["wins", "moves", "moves_between", "outcome"], self.claim["answer"])
        holders |= dict.fromkeys(["openings", "undecided"], self.claim["answer"])
        field = self.rng.choice([*holders, *SIDES, "breaker_sets", "goal"])
        if field in SIDES:
            self.game["placed"][field] = self.cells(0, 1, 1, 2)
        elif field == "breaker_sets":
            self.game[field] = self.rng.choice([None, self.value("groups")])
        elif field == "goal":
            [goal] = self.game["goal"].values()
            share = {"numerator": self.rng.randint(0, 3), "denominator": self.rng.randint(1, 4)}
            others = {"fill": {}, "share": {"share": share}, "lead": {"lead": self.rng.randint(0, 3)}}
            name = self.rng.choice(list(others))
            self.game["goal"] = {name: {"sets": goal.get("sets", goal.get("hubs")), **others[name]}}
        else:
            holders[field][field] = self.value(field)

    def misspell(self):
        holder, key = self.rng.choice(list(places(self.lines[self.rng.choice([0, self.at])])))
        if isinstance(holder, dict) and self.rng.random() < 0.5:
            self.rng.choice([holder, {}])["extra"] = holder.pop(key)
        else:
            holder[key] = self.rng.choice([None, True, -1, 1.0, "1", {}, INFINITY, INFINITY + 1])

    def move_line(self):
        line = self.lines.pop(self.at)
        for _ in range(self.rng.randint(0, 2)):
            self.lines.insert(self.rng.randint(1, len(self.lines)), line)
