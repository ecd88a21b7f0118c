"""Random fights through the real commands, beside a plain model of turns, pools and bleeds.

After every step the tracker and the turn's cards must agree with the model. The model keeps a list of who
has had the turn, so that a second turn or a skipped one fails here even if the bot made the same slip.
"""

import random
import re
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import takewhile

import pytest

from tests.fights import cast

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
