"""Random fights through the real commands, beside a plain model of turns, pools and bleeds.

After every step the tracker and the turn's cards must agree with the model. The model keeps a list of who
has had the turn, so that a second turn or a skipped one fails here even if the bot made the same slip.

A skirmish, further down, stays within one turn and has a model of what actions do in each of the games.
"""

import json
import random
import re
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import takewhile

import pytest

from tests.fights import cast
from tests.harness import simulator
from tests.harness.dice import LUCK
from tests.harness.reply import buttons_of

NAMES = ["Cleo", "Ogre", "Imp", "Troll", "Wight"]
HP = 12
STEPS = 120
SEEDS = (14, 20, 21, 27)  # each of which does all that the test's last lines ask
SEEDS_WITH_ACTIONS = (5, 7)


@dataclass
class Fighter:
    initiative: int | None = None
    hp: int = HP
    bleed: int = 0
    away: bool = False
    deleted: bool = False
    hidden: bool = False

    @property
    def able(self):
        return self.hp > 0 and not self.away

    @property
    def is_in(self):
        return self.initiative is not None and not self.deleted


@dataclass
class Turns:
    round: int = 1
    holder: str | None = None
    had_turn: list = field(default_factory=list)
    passed_over: set = field(default_factory=set)
    passed_as_hidden: set = field(default_factory=set)  # some of those
    given_back: set = field(default_factory=set)  # passed over, and then owed the turn after all

    def has_reached(self, name):
        return name in (self.holder, *self.had_turn, *self.passed_over, *self.given_back)


@dataclass
class Move:
    before: Turns
    ticked: dict  # by name, the HP and bleed before the round's end
    added_since: set = field(default_factory=set)


class Model:
    def __init__(self):
        self.fighters = {name: Fighter() for name in NAMES}
        self.turns = Turns()
        self.first_round = dict.fromkeys(NAMES, 1)
        self.moves = []
        self.attacks = {}  # the attacker and the round of each that stands, by its entry's number

    def order(self):
        members = [name for name, fighter in self.fighters.items() if fighter.is_in]
        return sorted(members, key=lambda name: (-self.fighters[name].initiative, name != "Cleo", name))

    def can_act(self, name):
        fighter = self.fighters[name]
        return fighter.is_in and fighter.able and not fighter.hidden

    def has_attacked(self, name):
        return any(who == name and when >= self.turns.round for who, when in self.attacks.values())

    def pass_over(self, name):
        self.turns.passed_over.add(name)
        if self.fighters[name].is_in and self.fighters[name].able:
            self.turns.passed_as_hidden.add(name)

    def waiting(self):
        turns = self.turns
        done = {*turns.had_turn, *turns.passed_over, turns.holder}
        return [name for name in self.order() if name not in done and self.first_round[name] <= turns.round]

    def pass_on(self):
        turns = self.turns
        if turns.holder:
            assert turns.holder not in turns.had_turn, "A second turn in one round"
            turns.had_turn.append(turns.holder)
        waiting = self.waiting()
        turns.holder = next(filter(self.can_act, waiting), None)
        if turns.holder:
            for name in waiting[: waiting.index(turns.holder)]:
                self.pass_over(name)

    def next(self):
        move = Move(deepcopy(self.turns), {})
        self.moves.append(move)
        self.pass_on()
        if self.turns.holder:
            return
        assert not any(map(self.can_act, self.waiting())), "A fighter who could act was skipped"
        self.turns = Turns(self.turns.round + 1)
        for name, fighter in self.fighters.items():
            if fighter.bleed and not (fighter.away or fighter.deleted):
                move.ticked[name] = (fighter.hp, fighter.bleed)
                self.hurt(name, fighter.bleed)
        self.pass_on()

    def pass_if_stopped(self):
        """Says whether the turn moved."""
        if self.turns.holder is None or self.can_act(self.turns.holder):
            return False
        self.moves.append(Move(deepcopy(self.turns), {}))
        if not self.has_attacked(self.turns.holder):
            self.pass_over(self.turns.holder)
            self.turns.holder = None
        self.pass_on()
        return True

    def back(self):
        recovered, round_before = self.recovered(), self.turns.round
        move = self.moves.pop()
        self.turns = move.before
        for name, (hp, bleed) in move.ticked.items():
            self.fighters[name].hp, self.fighters[name].bleed = hp, bleed
        for name in move.added_since & set(self.order()):
            self.place(name)
        if self.turns.round == round_before:
            self.give_back(self.recovered() - recovered)

    def hurt(self, name, amount, bleed=0):
        fighter = self.fighters[name]
        fighter.hp = max(0, fighter.hp - amount)
        fighter.bleed = fighter.bleed + bleed if fighter.hp else 0

    def add(self, name, initiative):
        self.fighters[name].initiative = initiative
        self.place(name)
        for move in self.moves:
            move.added_since.add(name)

    def place(self, newcomer):
        turns, order = self.turns, self.order()
        reached = [name for name in order if name in turns.had_turn or name in turns.passed_over]
        if turns.holder:
            reached = [turns.holder]
        is_above = any(order.index(newcomer) < order.index(name) for name in reached)
        self.first_round[newcomer] = turns.round + is_above

    def undo(self, before):
        """Puts back the fields in `before`, and gives their turns back to those who are able again."""
        recovered = self.recovered()
        for name, fields in before.items():
            vars(self.fighters[name]).update(fields)
        self.give_back(self.recovered() - recovered)

    def reveal(self, name):
        self.fighters[name].hidden = False
        if name in self.turns.passed_as_hidden and not self.has_attacked(name):
            self.give_back([name])

    def since_passed_over(self, name):
        """The states, back from now, in which its latest turn stands as passed over."""
        states = [self.turns, *(move.before for move in reversed(self.moves))]
        reached = [turns for turns in states if turns.has_reached(name)]
        return list(
            takewhile(lambda turns: turns.round == reached[0].round and name in turns.passed_over, reached)
        )

    def recovered(self):
        able = [name for name in self.order() if self.fighters[name].able]
        return {
            name
            for name in able
            if any(name not in turns.passed_as_hidden for turns in self.since_passed_over(name))
        }

    def give_back(self, names):
        for name in names:
            for turns in self.since_passed_over(name):
                turns.passed_over.remove(name)
                turns.passed_as_hidden.discard(name)
                turns.given_back.add(name)

    def announcement(self):
        return self.title().replace("end of the round", "between turns")

    def title(self):
        if self.turns.holder:
            return f"Round {self.turns.round} · {self.turns.holder}'s turn"
        if any(map(self.can_act, self.waiting())):
            return f"Round {self.turns.round} · between turns"
        return f"Round {self.turns.round} · end of the round"

    def mark(self, name):
        if name == self.turns.holder:
            return "▶"
        if not self.fighters[name].able:
            return "✘"
        return "✓" if name in (*self.turns.had_turn, *self.turns.passed_as_hidden) else "○"


class Fight:
    def __init__(self, table, seed, *, with_actions=False):
        self.table, self.gm, self.random = table, table.gm, random.Random(seed)
        self.with_actions = with_actions
        self.model = Model()
        self.undoable = []  # each entry's number, and by name the fields that it changed, as they were
        self.seen = set()

    async def start(self):
        await self.gm.does("/campaign create name:Ashfall")
        stats = f"system:flux stats:HP {HP}, Attack 9, Defense 9, CAS 99, weapon Club 1d6, "
        stats += "action Sweep deals 1d12 targets 3, action Rally heals 1d12 targets 3"
        await self.table.ana.does(f"/sheet create name:Cleo {stats}")
        for name in NAMES[1:]:
            await self.gm.does(f"/sheet create name:{name} npc:true {stats}")
        faces = [self.random.randint(1, 6) for _ in NAMES[:4]]
        self.tracker = await self.gm.does(f"/fight start who:{', '.join(NAMES[1:4])}", dice=faces)
        for name, face in zip(NAMES, faces, strict=False):
            self.model.fighters[name].initiative = face
        self.model.pass_on()
        self.announced = self.model.announcement()

    async def step(self):
        name = self.random.choice([name for name, f in self.model.fighters.items() if not f.deleted])
        weights = {self.next: 7, self.back: 3, self.undo: 4, self.attack: 1, self.fell: 2, self.bleed: 1}
        weights |= {
            self.heal: 2,
            self.away: 1,
            self.hide_or_reveal: 1.5,
            self.join_or_leave: 3,
            self.rare: 0.3,
        }
        if self.with_actions:
            weights |= {self.sweep: 6, self.rally: 5, self.undo: 6, self.heal: 0.5, self.join_or_leave: 1}
        [step] = self.random.choices(list(weights), list(weights.values()))
        reply = await step(name, self.model.fighters[name])
        if reply is None:
            return
        if step in (self.next, self.back) or self.model.pass_if_stopped():
            self.seen.add(f"moved by {step.__name__}")
            self.announced = self.model.announcement()
            assert cast.called(reply) == [self.announced]
        else:
            assert cast.called(reply) == []

    async def change(self, names, line, effect, *fields, **more):
        """Runs a command that changes those fields of those fighters, and keeps it for an undo."""
        fighters = self.model.fighters
        before = {name: {field: getattr(fighters[name], field) for field in fields} for name in names}
        reply = await self.gm.does(line, **more)
        effect()
        self.undoable.append((reply.number, before))
        return reply

    async def next(self, name, fighter):
        reply = await self.gm.taps(self.tracker, "Next")
        self.model.next()
        return reply

    async def back(self, name, fighter):
        reply = await self.gm.taps(self.tracker, "Back")
        if not reply.refusal:
            self.model.back()
            return reply
        if self.model.moves and "afterwards" not in reply.refusal:  # a later change blocks any undo
            assert not self.model.can_act(self.model.moves[-1].before.holder)
        return None

    async def undo(self, name, fighter):
        if not self.undoable:
            return None
        number, before = self.undoable.pop()
        reply = await self.gm(f"/undo entry:{number}")
        if reply.refusal:
            assert "afterwards" in reply.refusal
            return None
        self.model.attacks.pop(number, None)
        passed_over = set(self.model.turns.passed_over)
        self.model.undo(before)
        if passed_over - self.model.turns.passed_over:
            self.seen.add("restored")
        if len(before) > 1:
            self.seen.add("undone for several")
        return reply

    async def attack(self, name, fighter):
        attacker = self.model.turns.holder
        if attacker in (None, name) or not fighter.able or fighter.hidden:
            return None
        damage = self.random.randint(1, 6)
        line = f"/flux attack character:{attacker} target:{name} force:true"
        reply = await self.damage(name, line, damage, dice=(5, 3, 3, damage))
        self.model.attacks[reply.number] = (attacker, self.model.turns.round)
        return reply

    async def sweep(self, name, fighter):
        """An attack on several, by anyone, so that it may fell the holder of the turn."""
        others = [other for other in NAMES if other != name and self.model.can_act(other)]
        if not self.model.can_act(name) or len(others) < 2:
            return None
        targets, damage = self.random.sample(others, 2), self.random.randint(1, HP)

        def effect():
            for target in targets:
                self.model.hurt(target, damage)

        return await self.act(name, "Sweep", targets, effect, dice=(5, 3, 3, 5, 3, 3, damage))

    async def rally(self, name, fighter):
        """Heals all who are hurt. One who gets up so is not owed the turn that it missed."""
        fighters = self.model.fighters
        targets = [n for n, f in fighters.items() if f.hp < HP and not (f.away or f.deleted or f.hidden)][:3]
        if not (self.model.can_act(name) and targets):
            return None
        if any(not fighters[target].hp for target in targets):
            self.seen.add("raised")
        healing = self.random.randint(1, HP)

        def effect():
            for target in targets:
                vars(fighters[target]).update(hp=min(HP, fighters[target].hp + healing), bleed=0)

        return await self.act(name, "Rally", targets, effect, dice=[healing])

    async def act(self, actor, action, targets, effect, dice):
        line = f"/act name:{action} character:{actor} targets:{', '.join(targets)}"
        reply = await self.change(targets, line, effect, "hp", "bleed", dice=dice)
        self.model.attacks[reply.number] = (actor, self.model.turns.round)
        return reply

    async def fell(self, name, fighter):
        if not fighter.hp:
            return None
        return await self.damage(name, f"/reserve damage attribute:HP amount:{HP} character:{name}", HP)

    async def bleed(self, name, fighter):
        if not fighter.hp:
            return None
        return await self.damage(
            name, f"/reserve damage attribute:HP amount:1 bleed:2 character:{name}", 1, 2
        )

    async def damage(self, name, line, amount, bleed=0, **more):
        return await self.change(
            [name], line, lambda: self.model.hurt(name, amount, bleed), "hp", "bleed", **more
        )

    async def heal(self, name, fighter):
        if fighter.hp == HP:
            return None
        line = f"/reserve heal character:{name}"
        return await self.change([name], line, lambda: vars(fighter).update(hp=HP, bleed=0), "hp", "bleed")

    async def away(self, name, fighter):
        line = f"/sheet away character:{name} back:{fighter.away}"
        return await self.change([name], line, lambda: vars(fighter).update(away=not fighter.away), "away")

    async def hide_or_reveal(self, name, fighter):
        if fighter.hidden:
            self.model.reveal(name)
            return await self.gm.does(f"/sheet reveal character:{name}")
        if name not in ("Imp", "Wight"):
            return None
        fighter.hidden = True
        return await self.gm.does(f"/sheet hide character:{name}")

    async def join_or_leave(self, name, fighter):
        if fighter.is_in:
            fighter.initiative = None
            return await self.gm.does(f"/fight remove who:{name}")
        face = self.random.randint(1, 6)
        self.model.add(name, face)
        return await self.gm.does(f"/fight add who:{name}", dice=[face])

    async def rare(self, name, fighter):
        if name == "Cleo":
            return await self.table.restart()
        fighter.deleted = True
        return await self.gm.taps(await self.gm(f"/sheet delete character:{name}"), "Delete")

    async def check(self):
        await self.table.env.advance_time(2)
        model = self.model
        assert self.tracker.title == model.title()
        marks = re.findall(r"^([▶○✓✘]) (\w+)", self.tracker.public, re.MULTILINE)
        in_view = [name for name in model.order() if not model.fighters[name].hidden]
        assert marks == [(model.mark(name), name) for name in in_view]
        assert cast.invitations(self.table) == [self.announced]
        shown = re.findall(
            r"^(\w+).*\nHP (\d+)/\d+(?: · bleeding (\d+))?",
            (await self.gm("/reserve show")).text,
            re.MULTILINE,
        )
        hurt = {(name, f.hp, f.bleed) for name, f in model.fighters.items() if f.hp < HP and not f.deleted}
        assert {(name, int(hp), int(bleed or 0)) for name, hp, bleed in shown} == hurt


@pytest.mark.parametrize("seed", SEEDS)
async def test_any_fight_matches_the_model(table, seed):
    fight = Fight(table, seed)
    await fight.start()
    for _ in range(STEPS):
        await fight.step()
        await fight.check()
    assert fight.model.turns.round > 1
    causes = ("next", "back", "fell", "away", "join_or_leave", "hide_or_reveal")
    assert {"restored", *(f"moved by {cause}" for cause in causes)} <= fight.seen


@pytest.mark.parametrize("seed", SEEDS_WITH_ACTIONS)
async def test_any_fight_with_actions_on_several_matches_the_model(table, seed):
    fight = Fight(table, seed, with_actions=True)
    await fight.start()
    for _ in range(STEPS):
        await fight.step()
        await fight.check()
    assert {"moved by sweep", "raised", "undone for several", "restored"} - fight.seen == set()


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
        shown = re.findall(r"\n\n(\w+): (\w+)", text)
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


IN_EVERY_GAME = {
    *CLAUSES,
    "too few points",
    "mixed targets",
    "a hidden target",
    "healed while down",
    "a later Defend",
    "a Defend out of order",
    "for the rest",
    "apply",
    "reveal",
}
IN_ONE_GAME = {
    "flux": {"a wound", "an Injury check for only some"},
    "degree": {"settled before the last Defend"},
    "effort": {"fail", "cost", "luck", "a blow taken back", "settled before the last Defend"},
}
SKIRMISHES = [("flux", 2), ("degree", 19), ("effort", 67)]  # each of which reaches all of that


@pytest.mark.parametrize(("system", "seed"), SKIRMISHES)
async def test_any_skirmish_matches_the_model(table, system, seed):
    skirmish = Skirmish(table, system, seed)
    await skirmish.start()
    for _ in range(SKIRMISH_STEPS):
        await skirmish.step()
        await skirmish.check()
    assert (IN_EVERY_GAME | IN_ONE_GAME[system]) - set(+skirmish.model.seen) == set()


async def test_an_npc_pays_nothing_to_give_a_status_that_it_gave_already(table):
    await table.ana.does("/sheet create name:Ada system:flux")
    await table.gm.does(
        "/sheet create name:Hag system:flux npc:true stats:MP 5, action Hex costs 1 MP gives Hexed"
    )
    await table.gm.does("/act name:Hex character:Hag targets:Ada")
    await table.gm.is_refused("/act name:Hex character:Hag targets:Ada", "would change nothing")
