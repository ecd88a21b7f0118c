"""A model of what actions do in each game, and random play within one turn that is checked against it."""

import json
import random
import re
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field

from tests.harness import simulator
from tests.harness.dice import LUCK
from tests.harness.reply import buttons_of

PLAYERS = {"Ada": "ana", "Abe": "ana", "Bea": "bo", "Gus": "gm"}  # the GM has a character in the party too
NPCS = ["Ogre", "Imp", "Shade"]
HIDDEN = "Shade"
CHARGE = 8
SKIRMISH_STEPS = 90
VITALS = {"flux": ("hp", 40), "degree": ("endurance", 20), "effort": ("body", 14)}
STATS = {
    "flux": "HP 40, Attack 9, Defense 9, Endurance 4, Reaction 1, CAS 99",
    "degree": "Endurance -9",
    "effort": "talent Skills d8, Brawl (Skills) 2d8, Dodge (Skills) 2d8, Body 14, Strike Value 6, Defense 6",
}
ROLLED_WITH = {"flux": "Attack", "degree": "Strength", "effort": "Brawl"}
IMPS_DEFENSE = 3  # in Effort, so that one throw can hit it and miss the others
CLAUSES = {
    "Blast": "with {rolled} costs 2 Charge deals 1d12 gives Chilled",
    "Smite": "with {rolled} costs 1 Charge and 1 Rage deals 1d12",
    "Mend": "costs 1 Charge heals 1d12 to {vital}",
    "Bind": "stabilizes",
    "Recharge": "refills Charge",
    "Hex": "costs 1 Rage gives Hexed -1",
    "Cleanse": "removes Hexed and Chilled",
}
ATTACKS = ("Blast", "Smite")
COSTS = {"Blast": (2, 0), "Smite": (1, 1), "Mend": (1, 0), "Hex": (0, 1)}  # in Charge and in Rage
WOUNDS = ["Minor Wound", "Moderate Wound", "Severe Wound"]  # each costs an attack its position


class Refused(Exception):
    """The model expects a refusal with these words."""


@dataclass
class Throw:
    """Three Effort dice."""

    faces: list
    choice: str | None = None
    lucky: bool = False
    luck_owed: bool = False

    def effort(self, tn):
        return sum(face >= tn for face in self.faces)

    def undecided(self, tn):
        return self.effort(tn) == 1 and not self.choice

    def succeeds(self, tn):
        return self.effort(tn) > 1 or (self.effort(tn) == 1 and self.choice == "cost")


@dataclass
class Meeting:
    """An action and one of its targets."""

    target: str
    needs_defend: bool
    outcome: str = "Waiting"
    net: int = 1  # Flux
    degree: int = 0  # the target's, in Degree
    thrower: str | None = None  # Effort: the actor or the target
    dealt: int | None = None
    before: dict = field(default_factory=dict)  # the parts of the state that it changed
    after: dict = field(default_factory=dict)
    injury: str | None = None  # "due" or "rolled"

    @property
    def waits(self):
        return self.outcome == "Waiting"

    @property
    def works(self):
        return self.outcome in ("Hit", "Done")

    @property
    def tn(self):
        return IMPS_DEFENSE if self.target == "Imp" else 6


@dataclass
class Use:
    """One use of an action, as far as it has got."""

    name: str
    actor: str
    caller: str
    meetings: list
    visibility: str
    held: bool
    concealed: bool
    amount: int | None = None
    degree: int | None = None  # the actor's, in Degree
    throws: dict = field(default_factory=dict)  # Effort's, by who threw

    @property
    def has_fallen(self):
        return not all(meeting.waits for meeting in self.meetings)

    @property
    def awaited(self):
        return [meeting for meeting in self.meetings if meeting.waits and meeting.needs_defend]

    def thrown_by(self, name):
        return [meeting for meeting in self.meetings if meeting.thrower == name]

    def undecided(self):
        """Who have a Sacrifice to decide."""
        throws = self.throws.items()
        return [name for name, throw in throws if any(throw.undecided(m.tn) for m in self.thrown_by(name))]

    def unlucky(self):
        """Whom Luck would help, in the order in which a tap takes them."""
        names = dict.fromkeys(m.thrower for m in self.meetings if m.thrower in PLAYERS)
        free = [name for name in names if not (self.throws[name].lucky or self.throws[name].choice)]
        return [
            name for name in free if any(self.throws[name].effort(m.tn) < 3 for m in self.thrown_by(name))
        ]


def player_of(name):
    return PLAYERS.get(name, "gm")


class Actions:
    """What actions do. It chooses each die as it comes to it, and the bot must roll just those, in order."""

    def __init__(self, system, rng):
        self.system, self.random = system, rng
        self.vital, self.maximum = VITALS[system]
        # By name and part: a reserve's loss and bleed, a count, or who set a status. None is left out.
        self.state = {}
        self.uses = {}  # by entry number
        self.dice = []
        self.seen = Counter()

    def put(self, name, part, value):
        self.state[name, part] = value
        if value in (None, 0, (0, 0)):
            del self.state[name, part]

    def add(self, name, counter, amount):
        self.put(name, counter, self.state.get((name, counter), 0) + amount)

    def loss(self, name, reserve):
        return self.state.get((name, reserve), (0, 0))

    def lose(self, name, reserve, amount, bleed=0):
        lost, bleeding = self.loss(name, reserve)
        is_emptied = reserve == self.vital and lost + amount >= self.maximum
        self.put(name, reserve, (self.maximum, 0) if is_emptied else (lost + amount, bleeding + bleed))

    def is_empty(self, name):
        return self.loss(name, self.vital)[0] == self.maximum

    def is_down(self, name):
        return self.is_empty(name) and (self.system != "effort" or name in NPCS)

    def chain(self, name):
        """Its actions this round in Flux, and whether one of them has ended the chain."""
        return self.state.get((name, "chain"), (0, False))

    def ends_chain(self, use):
        contests = [meeting.outcome for meeting in use.meetings if meeting.outcome in ("Hit", "Miss")]
        return self.system == "flux" and set(contests) == {"Miss"}

    def hexed(self, name):
        return (name, "Hexed") in self.state

    def begin(self, number, caller, actor, name, targets, visibility):
        is_attack = name in ATTACKS
        if self.is_down(actor) or (is_attack and any(map(self.is_down, targets))):
            raise Refused("is down")
        self.require_affordable(actor, name, "costs")
        meetings = [Meeting(target, self.needs_defend(caller, actor, name, target)) for target in targets]
        sides = {actor, *targets}
        held = visibility != "public" or (HIDDEN in sides and len(sides) > 1)
        if HIDDEN in sides and visibility == "public":
            visibility = "secret"
        use = Use(name, actor, caller, meetings, visibility, held, concealed=visibility != "public")
        if not is_attack and not any(self.would_change(use, target) for target in targets):
            raise Refused("would change nothing")
        if self.system == "flux":
            actions, has_ended = self.chain(actor)
            if has_ended:
                raise Refused("chain has ended")
            self.put(actor, "chain", (actions + 1, False))
        if not use.awaited:
            self.meet(use, meetings, [])
        elif visibility != "public" and caller != "gm":
            raise Refused("can't be kept secret")
        self.uses[number] = use
        self.seen[name] += 1
        self.seen["mixed targets"] += bool(set(targets) & set(NPCS) and set(targets) & set(PLAYERS))
        self.seen["a hidden target"] += HIDDEN in targets and len(targets) > 1

    def needs_defend(self, caller, actor, name, target):
        target_rolls = self.system == "degree" or (self.system == "effort" and actor in NPCS)
        if target in NPCS:
            return False
        if name in ATTACKS and target_rolls:
            return True
        return name in (*ATTACKS, "Hex") and caller not in ("gm", PLAYERS[target])

    def require_affordable(self, actor, name, words):
        charge, rage = COSTS.get(name, (0, 0))
        if self.loss(actor, "charge")[0] + charge > CHARGE or self.state.get((actor, "Rage"), 0) < rage:
            self.seen["too few points"] += 1
            raise Refused(words)

    def would_change(self, use, target):
        before = dict(self.state)
        self.treat(use, target, healing=1)
        after, self.state = self.state, before
        return after != before

    def defend(self, use, caller, *, for_the_rest):
        own = [m for m in use.meetings if m.needs_defend and PLAYERS[m.target] == caller]
        tapped = [m for m in use.awaited if m in own or for_the_rest or not own]
        if not tapped:
            raise Refused("already")
        fallen_away = [m for m in use.meetings if use.name in ATTACKS and self.is_down(m.target)]
        if self.is_down(use.actor) and not use.has_fallen:
            fallen_away = use.meetings
        if all(m in fallen_away for m in tapped) and not (caller == "gm" and use.has_fallen):
            raise Refused("is down")
        if not use.has_fallen:
            self.require_affordable(use.actor, use.name, "GM")
        self.seen["a later Defend"] += use.has_fallen
        self.seen["a Defend out of order"] += tapped[0] is not use.awaited[0]
        self.seen["for the rest"] += for_the_rest
        coming = [m for m in use.meetings if m in tapped or (m.waits and not m.needs_defend)]
        self.meet(use, [m for m in coming if m not in fallen_away], [m for m in coming if m in fallen_away])

    def meet(self, use, meetings, skipped):
        if not use.has_fallen:
            charge, rage = COSTS.get(use.name, (0, 0))
            self.lose(use.actor, "charge", charge)
            self.add(use.actor, "Rage", -rage)
        for meeting in meetings:
            meeting.outcome = "Done"
            if use.name in ATTACKS:
                meeting.outcome = "Hit" if getattr(self, f"hits_in_{self.system}")(use, meeting) else "Miss"
        self.roll_amount(use)
        for meeting in skipped:
            meeting.outcome = "Skipped"
        if not use.held:
            self.conclude(use, meetings + skipped)

    def roll_amount(self, use):
        is_needed = any(meeting.waits or meeting.works for meeting in use.meetings)
        if use.name in (*ATTACKS, "Mend") and is_needed and not use.amount:
            use.amount = self.random.randint(1, 12)
            self.dice.append(use.amount)

    def hits_in_flux(self, use, meeting):
        faces = self.random.choice([(5, 2, 3), (5, 3, 3), (5, 5, 3), (5, 5, 5)])
        if not use.has_fallen and self.random.random() < 0.7:  # or most chains would soon have ended
            faces = (5, 5, 5)
        self.dice += faces
        penalty = sum(cost for cost, wound in enumerate(WOUNDS) if (use.actor, wound) in self.state)
        meeting.net = faces.count(5) - faces.count(2) - self.hexed(use.actor) - penalty
        return meeting.net > 0

    def hits_in_degree(self, use, meeting):
        if use.degree is None:
            use.degree = self.degree_test(use.actor, "strength", [-2, 1, 2, 3, 3])
        meeting.degree = self.degree_test(meeting.target, "agility", [-3, -1, 0, 1, 2])
        return use.degree >= 0 and use.degree > meeting.degree

    def degree_test(self, name, attribute, degrees):
        degree = self.random.choice(degrees)
        self.dice += LUCK[degree + self.loss(name, attribute)[0] // 10 + self.hexed(name)]
        return degree

    def hits_in_effort(self, use, meeting):
        meeting.thrower = meeting.target if use.actor in NPCS and meeting.target in PLAYERS else use.actor
        if meeting.thrower not in use.throws:
            use.throws[meeting.thrower] = Throw(self.random.choices([1, 1, 5, 8, 8], k=3))
            self.dice += use.throws[meeting.thrower].faces
        return self.works_by_its_throw(use, meeting)

    def works_by_its_throw(self, use, meeting):
        throw = use.throws[meeting.thrower]
        if meeting.thrower == use.actor:
            return throw.succeeds(meeting.tn)
        return not (throw.succeeds(meeting.tn) or throw.undecided(meeting.tn))

    def conclude(self, use, meetings):
        if use.degree is not None and all(meeting.waits or meeting in meetings for meeting in use.meetings):
            self.lose(use.actor, "strength", max(0, -use.degree))
        if self.ends_chain(use) and not use.awaited:
            self.put(use.actor, "chain", (self.chain(use.actor)[0], True))
        for name, throw in use.throws.items():
            self.lose(name, "luck", int(throw.luck_owed))
            throw.luck_owed = False
        for meeting in meetings:
            self.lose(meeting.target, "agility", max(0, -meeting.degree))
            if meeting.works:
                self.land(use, meeting)

    def land(self, use, meeting):
        target, before = meeting.target, dict(self.state)
        if use.name in ATTACKS:
            meeting.dealt = use.amount * meeting.net
            if self.system == "effort" and self.is_empty(target):
                self.add(target, "Void", meeting.dealt)
            self.lose(target, self.vital, meeting.dealt, meeting.dealt // 10 * (self.system == "degree"))
            if self.system == "flux" and (4 * meeting.dealt >= self.maximum or meeting.net >= 3):
                meeting.injury = "due"
        self.seen["healed while down"] += use.name == "Mend" and self.is_down(target)
        self.treat(use, target, healing=use.amount)
        changed = [key for key in before | self.state if before.get(key) != self.state.get(key)]
        meeting.before = {part: before.get((target, part)) for _, part in changed}
        meeting.after = {part: self.state.get((target, part)) for _, part in changed}

    def treat(self, use, target, healing):
        lost, _ = self.loss(target, self.vital)
        if use.name in ("Mend", "Bind"):
            self.put(target, self.vital, (max(0, lost - healing) if use.name == "Mend" else lost, 0))
        if use.name == "Recharge":
            self.put(target, "charge", None)
        setter = "a GM" if use.actor in NPCS else "a player"
        statuses = {"Blast": {"Chilled": setter}, "Hex": {"Hexed": setter}}
        statuses["Cleanse"] = {"Chilled": None, "Hexed": None}
        for status, value in statuses.get(use.name, {}).items():
            if use.caller == "gm" or self.state.get((target, status)) != "a GM":
                self.put(target, status, value)

    def settle(self, use, word):
        if word == "reveal" and HIDDEN in (use.actor, *(meeting.target for meeting in use.meetings)):
            raise Refused("still hidden")
        if word == "apply" and not use.has_fallen:
            raise Refused("Tap Defend first")
        failed = min(use.degree or 0, *(meeting.degree for meeting in use.meetings)) < 0
        owes = failed or self.ends_chain(use) or any(throw.luck_owed for throw in use.throws.values())
        if (
            word == "apply"
            and use.visibility == "secret"
            and not (owes or any(m.works for m in use.meetings))
        ):
            raise Refused("nothing to apply")
        if use.held:
            self.conclude(use, [meeting for meeting in use.meetings if not meeting.waits])
        self.seen[word] += 1
        self.seen["settled before the last Defend"] += use.held and bool(use.awaited)
        use.held, use.concealed = False, word == "apply"

    def check_injuries(self, use, caller):
        due = [meeting for meeting in use.meetings if meeting.injury == "due"]
        chosen = [meeting for meeting in due if player_of(meeting.target) == caller] or due
        self.seen["an Injury check for only some"] += chosen != due
        for meeting in chosen:
            faces = self.random.choice([(5, 5, 3), (5, 3, 3), (3, 3, 3), (2, 3, 3)])
            self.dice += faces
            short = 1 - faces.count(5) + faces.count(2) + self.hexed(meeting.target)
            if short > 0:
                self.put(meeting.target, WOUNDS[short - 1], "a player")
                self.seen["a wound"] += 1
            meeting.injury = "rolled"

    def choose(self, use, caller, choice):
        self.require_decidable(use)
        names = [name for name in use.undecided() if player_of(name) == caller] or use.undecided()
        meetings = [meeting for meeting in use.meetings if meeting.thrower in names]
        sacrifices = [m for m in meetings if use.throws[m.thrower].undecided(m.tn)]
        if choice == "cost" and not any(map(self.is_in_reach, sacrifices)):
            raise Refused("no blow can land")
        for name in names:
            use.throws[name].choice = choice
        self.judge_again(use, meetings)
        self.seen[choice] += 1

    def spend_luck(self, use, caller):
        self.require_decidable(use)
        own = [name for name in use.unlucky() if PLAYERS[name] == caller]
        if not own and len(use.unlucky()) > 1:
            raise Refused("each one's player")
        name = (own or use.unlucky())[0]
        throw, meetings = use.throws[name], use.thrown_by(name)
        if not any(meeting.works or self.is_in_reach(meeting) for meeting in meetings):
            raise Refused("no blow can land")
        throw.faces[throw.faces.index(min(throw.faces))] = 8
        throw.lucky, throw.luck_owed = True, use.held
        self.lose(name, "luck", int(not use.held))
        self.judge_again(use, meetings)
        self.seen["luck"] += 1

    def require_decidable(self, use):
        if use.held and use.visibility == "blind":
            raise Refused("wait for a GM's Reveal or Apply")

    def is_in_reach(self, meeting):
        return meeting.thrower == meeting.target or not self.is_down(meeting.target)

    def judge_again(self, use, meetings):
        landing = []
        for meeting in meetings:
            if not self.works_by_its_throw(use, meeting):
                self.take_back(meeting)
                meeting.outcome = "Miss"
            elif not meeting.works and self.is_in_reach(meeting):
                meeting.outcome = "Hit"
                landing.append(meeting)
            elif not meeting.works:
                meeting.outcome = "Skipped"
        self.roll_amount(use)
        for meeting in landing:
            if not use.held:
                self.land(use, meeting)

    def take_back(self, meeting):
        """Only of a blow that nothing has followed: the skirmish spends no Luck on any other."""
        self.seen["a blow taken back"] += meeting.dealt is not None
        for part, value in meeting.before.items():
            self.put(meeting.target, part, value)
        meeting.dealt, meeting.before, meeting.after = None, {}, {}


class Skirmish:
    """Random actions and taps in one turn of a fight, which a bystander holds."""

    def __init__(self, table, system, seed):
        self.table, self.gm, self.system = table, table.gm, system
        self.random = random.Random(seed)
        self.model = Actions(system, self.random)
        self.cards = {}  # by entry number: the reply, and the entry's id
        self.undone = set()  # entry numbers
        self.checked = 0  # the latest entry's number at the last check
        self.touched = set()  # the actions that have changed since
        self.changed_in = {}  # by each part of the state, the latest entry to change it
        self.landed_in = {}  # by an action's number and a target

    async def start(self):
        system, gm = self.system, self.gm
        self.table.dice.free = True
        await gm.does("/campaign create name:Ashfall")
        await gm.does(f"/sheet create name:Bystander system:{system} npc:true stats:{STATS[system]}")
        await gm.does("/fight start who:Bystander")
        words = {"rolled": ROLLED_WITH[system], "vital": self.model.vital}
        actions = [f"action {name} {clauses.format(**words)} targets 4" for name, clauses in CLAUSES.items()]
        stats = ", ".join([STATS[system], f"pool Charge {CHARGE}", *actions])
        for name in (*PLAYERS, *NPCS):
            line = f"/sheet create name:{name} system:{system} npc:{name in NPCS} hidden:{name == HIDDEN}"
            luck = ", Luck 50" if system == "effort" and name in PLAYERS else ""
            await self.table.people[player_of(name)].does(f"{line} stats:{stats}{luck}")
        if system == "effort":
            await gm.does(f"/sheet set character:Imp stats:Defense {IMPS_DEFENSE}")
        everyone = ", ".join([*PLAYERS, *NPCS])
        await gm.does(f"/fight add who:{everyone}")
        self.table.dice.free = False
        self.number = (await gm.does(f"/counter name:Rage amount:2 who:{everyone}")).number
        for name in (*PLAYERS, *NPCS):
            self.model.add(name, "Rage", 2)

    def moves(self):
        """Each with its weight and, if it is a tap, the number of an action that offers it."""
        moves = [(5, self.attack), (5, self.help), (1.5, self.wound), (0.5, self.enrage)]
        for number, use in self.model.uses.items():
            if number not in self.undone:
                is_due = any(meeting.injury == "due" for meeting in use.meetings)
                moves += [
                    (3 * bool(use.awaited), self.defend, number),
                    ((2 * use.held + 0.1) * use.concealed, self.settle, number),
                    (3 * is_due, self.check_injuries, number),
                    (2 * bool(use.undecided()), self.choose, number),
                    (2 * self.may_spend_luck(number), self.spend_luck, number),
                ]
        return moves

    async def step(self):
        moves = self.moves()
        [(_, move, *arguments)] = self.random.choices(moves, [weight for weight, *_ in moves])
        await move(*arguments)

    async def play(self, kind, about, predict, send):
        """Has the model make a move, and then the bot. Returns the reply, or None if both refused."""
        model = self.model
        before, use_before = dict(model.state), deepcopy(model.uses.get(about))
        model.dice, words = [], None
        try:
            predict()
        except Refused as refused:
            words = str(refused)
        if words:
            model.state = before
            reply = await send()
            assert words in (reply.refusal or ""), (kind, about, reply)
            return None
        self.table.dice.script(*model.dice)
        reply = await send()
        assert not reply.refusal, (kind, about, reply)
        assert not self.table.dice.faces, reply
        self.number += 1
        self.touched |= {about} - {None}
        self.note(kind, about, before, use_before)
        return reply

    def note(self, kind, about, before, use_before):
        """Is told of each new entry, with the state and the action that it is about as they were before."""
        state = self.model.state
        self.changed_in |= {key: self.number for key in before | state if before.get(key) != state.get(key)}
        for meeting in self.model.uses[about].meetings if about else ():
            if meeting.dealt is None:
                self.landed_in.pop((about, meeting.target), None)
            else:
                self.landed_in.setdefault((about, meeting.target), self.number)

    def may_spend_luck(self, number):
        use = self.model.uses[number]
        for meeting in use.meetings:
            changes = [last for (name, _), last in self.changed_in.items() if name == meeting.target]
            is_a_blow_to_dodge = meeting.thrower == meeting.target and meeting.dealt is not None
            if is_a_blow_to_dodge and max(changes) > self.landed_in.get((number, meeting.target), 0):
                return False
        return bool(use.unlucky())

    def someone(self):
        """An actor, who is seldom one that can't act, and whoever acts for it."""
        names = [*PLAYERS, *NPCS, "Ogre"]
        is_stopped = [self.model.is_down(name) or self.model.chain(name)[1] for name in names]
        [actor] = self.random.choices(names, [0.1 if stopped else 1 for stopped in is_stopped])
        return actor, self.random.choice([player_of(actor)] * 3 + ["gm"])

    async def attack(self):
        actor, caller = self.someone()
        names = [name for name in (*PLAYERS, *NPCS) if name != actor and (caller == "gm" or name != HIDDEN)]
        names = [name for name in names if not self.model.is_down(name) or self.random.random() < 0.1]
        targets = self.random.sample(names, min(len(names), self.random.randint(1, 4)))
        concealed = ["secret", "blind"] if caller == "gm" else ["blind"]
        visibility = self.random.choice(["public"] * 3 + concealed)
        if targets:
            await self.act(caller, actor, self.random.choice(ATTACKS), targets, visibility)

    async def help(self):
        actor, caller = self.someone()
        name = self.random.choice(["Mend", "Mend", "Bind", "Bind", "Recharge", "Hex", "Cleanse"])
        names = [*PLAYERS, *NPCS] if caller == "gm" else list(PLAYERS)
        await self.act(caller, actor, name, self.random.sample(names, self.random.randint(1, 4)), "public")

    async def act(self, caller, actor, name, targets, visibility):
        number = self.number + 1
        line = f"/act name:{name} character:{actor} targets:{', '.join(targets)} visibility:{visibility}"
        reply = await self.play(
            "roll",
            number,
            lambda: self.model.begin(number, caller, actor, name, targets, visibility),
            lambda: self.table.people[caller](line),
        )
        if reply:
            assert reply.number == number
            ids = [custom_id for message in reply.messages for custom_id in buttons_of(message).values()]
            self.cards[number] = reply, next(i for i in ids if i.startswith(("undo:", "view:"))).split(":")[1]

    async def wound(self):
        name, amount = self.random.choice([*PLAYERS, *NPCS]), self.random.choice([1, 1, self.model.maximum])
        line = f"/reserve damage attribute:{self.model.vital} amount:{amount} bleed:1 character:{name}"
        if not self.model.is_empty(name):
            await self.play(
                "change",
                None,
                lambda: self.model.lose(name, self.model.vital, amount, 1),
                lambda: self.gm(line),
            )

    async def enrage(self):
        name = self.random.choice([*PLAYERS, *NPCS])
        line = f"/counter name:Rage amount:2 who:{name}"
        await self.play("change", None, lambda: self.model.add(name, "Rage", 2), lambda: self.gm(line))

    def tapper(self, use, names):
        """The player of one of those characters, or the GM, who alone has a concealed action's card."""
        return "gm" if use.concealed else self.random.choice([*map(player_of, names * 2), "gm"])

    async def press(self, caller, word, number):
        """As a phone would, whether or not it has the card as it now is."""
        table, (card, entry_id) = self.table, self.cards[number]
        if word != "view" and self.model.uses[number].concealed:  # a stub has none of its buttons
            card = await self.press(caller, "view", number)
        message = min(card.messages, key=lambda message: message.ephemeral)
        member = table.people[caller].member
        click = simulator.click(table.env, member, table.channel, message, f"{word}:{entry_id}")
        return (await table.deliver(click))[0]

    async def tap(self, caller, word, number, predict):
        await self.play(word, number, predict, lambda: self.press(caller, word, number))

    async def defend(self, number):
        use = self.model.uses[number]
        defenders = [meeting.target for meeting in use.meetings if meeting.needs_defend]
        caller = self.tapper(use, defenders)
        rest = caller == "gm" and len(defenders) > 1 and self.random.random() < 0.5
        word = "defend_rest" if rest else "defend"
        await self.tap(caller, word, number, lambda: self.model.defend(use, caller, for_the_rest=rest))

    async def settle(self, number):
        use = self.model.uses[number]
        word = self.random.choice(["apply", "apply", "reveal"]) if use.held else "reveal"
        await self.tap("gm", word, number, lambda: self.model.settle(use, word))

    async def check_injuries(self, number):
        use = self.model.uses[number]
        caller = self.tapper(use, [meeting.target for meeting in use.meetings if meeting.injury == "due"])
        await self.tap(caller, "injury", number, lambda: self.model.check_injuries(use, caller))

    async def choose(self, number):
        use, choice = self.model.uses[number], self.random.choice(["fail", "cost"])
        caller = self.tapper(use, use.undecided())
        await self.tap(caller, choice, number, lambda: self.model.choose(use, caller, choice))

    async def spend_luck(self, number):
        use = self.model.uses[number]
        caller = self.tapper(use, use.unlucky())
        await self.tap(caller, "luck", number, lambda: self.model.spend_luck(use, caller))

    async def check(self):
        """The export must have the model's state, and the cards of an action its outcomes and open taps."""
        if self.checked == self.number:
            return
        await self.table.env.advance_time(2)
        files = await (await self.gm.does("/campaign export")).files()
        assert state_in(json.loads(files["campaign.json"])) == self.model.state
        for number in self.touched - self.undone:
            use = self.model.uses[number]
            if use.visibility == "public":
                check_buttons(use, self.cards[number][0].buttons)
            check_card(use, (await self.press("gm", "view", number)).private)
        self.checked, self.touched = self.number, set()


def state_in(export):
    state = {}
    for character in export["characters"]:
        condition = character["condition"]
        parts = {name: (loss["lost"], loss["bleed"]) for name, loss in condition["losses"].items()}
        parts |= condition["counters"] | {
            "chain": (condition["chain"]["actions"], condition["chain"]["ended"])
        }
        parts |= {name: "a GM" if s["by_gm"] else "a player" for name, s in condition["statuses"].items()}
        state |= {
            (character["name"], part): value for part, value in parts.items() if value not in (0, (0, 0))
        }
    return state


def check_card(use, text):
    outcomes = [meeting.outcome for meeting in use.meetings]
    if len(outcomes) > 1 and use.has_fallen:
        shown = re.findall(r"\n\n▸ (\w+): (\w+)", text)
        assert shown == [(meeting.target, meeting.outcome) for meeting in use.meetings], text
    else:
        assert outcomes[0] in text.split("\n")[0].replace("Heals", "Done"), text
    blows = [(name, int(dealt)) for name, dealt in re.findall(r"(\w+) takes (\d+) damage", text)]
    assert blows == [(m.target, m.dealt) for m in use.meetings if m.dealt is not None], text


def check_buttons(use, buttons):
    defenders = sum(meeting.needs_defend for meeting in use.meetings)
    offered = {
        "Defend": bool(use.awaited),
        "Roll for the rest": bool(use.awaited) and defenders > 1,
        "Injury check": any(meeting.injury == "due" for meeting in use.meetings),
        "Succeed at a cost": bool(use.undecided()),
        "Spend Luck": bool(use.unlucky()),
    }
    assert {label: label in buttons for label in offered} == offered, use
