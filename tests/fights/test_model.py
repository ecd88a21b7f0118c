"""Random fights through the real commands, beside a plain model of order, pools and bleeds."""

import random
import re
from copy import deepcopy
from dataclasses import dataclass, field

import pytest

NAMES = ["Cleo", "Ogre", "Imp", "Troll", "Wight"]
HP = 12


@dataclass
class Fighter:
    initiative: int | None = None
    hp: int = HP
    bleed: int = 0
    away: bool = False
    deleted: bool = False

    @property
    def able(self):
        return self.hp > 0 and not self.away


@dataclass
class Model:
    fighters: dict = field(default_factory=lambda: {name: Fighter() for name in NAMES})
    round: int = 1
    had_turn: set = field(default_factory=set)
    begun: list = field(default_factory=list)

    def order(self):
        members = [name for name, f in self.fighters.items() if f.initiative and not f.deleted]
        return sorted(members, key=lambda name: (-self.fighters[name].initiative, name != "Cleo", name))

    def now(self):
        ready = [name for name in self.order() if name not in self.had_turn and self.fighters[name].able]
        return ([name for name in ready if name in self.begun][-1:] or ready or [None])[0]

    def begin_the_next(self):
        waiting = [name for name in self.order() if name not in self.had_turn]
        if following := next((name for name in waiting if self.fighters[name].able), None):
            self.had_turn.update(waiting[: waiting.index(following)])
            self.begun.append(following)
        return following

    def next(self):
        self.had_turn.add(self.now())
        if not self.begin_the_next():
            self.round, self.had_turn, self.begun = self.round + 1, set(), []
            for name, fighter in self.fighters.items():
                if not (fighter.away or fighter.deleted):
                    self.hurt(name, fighter.bleed)
            self.begin_the_next()

    def hurt(self, name, amount, bleed=0):
        fighter = self.fighters[name]
        fighter.hp = max(0, fighter.hp - amount)
        fighter.bleed = fighter.bleed + bleed if fighter.hp else 0

    def add(self, name, initiative):
        now = self.now()
        self.begun = [*(other for other in self.begun if other != name), now]
        self.fighters[name].initiative = initiative
        if now and self.order().index(name) < self.order().index(now):
            self.had_turn.add(name)


class Fight:
    def __init__(self, table, seed):
        self.table, self.gm, self.random = table, table.gm, random.Random(seed)
        self.model, self.history = Model(), []

    async def start(self):
        stats = f"system:flux stats:HP {HP}, Attack 9, Defense 9, weapon Club 1d6"
        await self.table.ana.does(f"/sheet create name:Cleo {stats}")
        for name in NAMES[1:]:
            await self.gm.does(f"/sheet create name:{name} npc:true {stats}")
        faces = [self.random.randint(1, 6) for _ in NAMES[:4]]
        self.tracker = await self.gm.does(f"/fight start who:{', '.join(NAMES[1:4])}", dice=faces)
        for name, face in zip(NAMES, faces, strict=False):
            self.model.fighters[name].initiative = face

    async def step(self):
        name = self.random.choice([name for name, f in self.model.fighters.items() if not f.deleted])
        steps = [self.next] * 5 + [self.undo] * 2 + [self.attack, self.bleed, self.heal, self.away]
        step = self.random.choice([*steps, self.join_or_leave, self.join_or_leave, self.rare])
        before = deepcopy(self.model)
        if await step(name, self.model.fighters[name]):
            self.history.append((step, before))

    async def next(self, name, fighter):
        assert not (await self.gm.taps(self.tracker, "Next")).refusal
        self.model.next()
        return True

    async def undo(self, name, fighter):
        if self.history:
            step, self.model = self.history.pop()
            reply = await (self.gm.taps(self.tracker, "Back") if step == self.next else self.gm("/undo"))
            assert not reply.refusal

    async def attack(self, name, fighter):
        attacker = self.model.now()
        if attacker in (None, name) or not fighter.able:
            return False
        damage = self.random.randint(1, 6)
        await self.gm.does(
            f"/flux attack character:{attacker} target:{name} force:true", dice=(5, 3, 3, damage)
        )
        self.model.hurt(name, damage)
        return True

    async def bleed(self, name, fighter):
        if fighter.hp:
            await self.gm.does(f"/reserve damage attribute:HP amount:1 bleed:2 character:{name}")
            self.model.hurt(name, 1, 2)
            return True
        return False

    async def heal(self, name, fighter):
        if fighter.hp == HP:
            return False
        fighter.hp, fighter.bleed = HP, 0
        return await self.gm.does(f"/reserve heal character:{name}")

    async def away(self, name, fighter):
        fighter.away = not fighter.away
        return await self.gm.does(f"/sheet away character:{name} back:{not fighter.away}")

    async def join_or_leave(self, name, fighter):
        if fighter.initiative:
            fighter.initiative = None
            return await self.gm.does(f"/fight remove who:{name}")
        self.model.add(name, face := self.random.randint(1, 6))
        return await self.gm.does(f"/fight add who:{name}", dice=[face])

    async def rare(self, name, fighter):
        if name == "Cleo":
            return await self.table.restart()
        fighter.deleted = True
        return await self.gm.taps(await self.gm(f"/sheet delete character:{name}"), "Delete")

    async def check(self):
        await self.table.env.advance_time(2)
        model, now = self.model, self.model.now()
        assert self.tracker.title == f"Round {model.round} · " + (
            f"{now}'s turn" if now else "end of the round"
        )
        assert re.findall(r"^[▶○✓✘] (\w+)", self.tracker.public, re.MULTILINE) == model.order()
        shown = re.findall(
            r"^(\w+).*\nHP (\d+)/\d+(?: · bleeding (\d+))?",
            (await self.gm("/reserve show")).text,
            re.MULTILINE,
        )
        hurt = {(name, f.hp, f.bleed) for name, f in model.fighters.items() if f.hp < HP and not f.deleted}
        assert {(name, int(hp), int(bleed or 0)) for name, hp, bleed in shown} == hurt


@pytest.mark.parametrize("seed", range(4))
async def test_any_fight_matches_the_model(table, seed):
    fight = Fight(table, seed)
    await fight.start()
    for _ in range(80):
        await fight.step()
        await fight.check()
    assert fight.model.round > 1
