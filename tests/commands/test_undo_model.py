"""Random play through the real commands, beside a model that shares no code with the bot."""

import csv
import io
import random
import re
from dataclasses import dataclass

import pytest

from tests.harness.dice import LUCK

MAXIMA = {("Vex", "Strength"): 3, ("Vex", "Will"): -9, ("Ogre", "Strength"): 0}
WHOLE = (0, 0)  # points lost, and bleed
START = {"turn": 0, "tags": 0} | dict.fromkeys(MAXIMA, WHOLE)
CHOICES = {"Fail": "chose to fail", "Succeed at a cost": "chose to succeed at a cost"}
STEPS = 120


@dataclass(eq=False)
class Action:
    number: int
    before: dict
    after: dict
    last: int  # the entry that last did or undid it
    stands: bool = True
    kind: str = "change"  # or ask, close, roll, or a Sacrifice's choice by its button
    about: "Action | None" = None  # the request or roll that it refers to
    card: object = None
    sacrifice: bool = False

    @property
    def is_choice(self):
        return self.kind in CHOICES

    @property
    def undoable(self):
        return bool(self.after or self.about or self.kind == "ask")


class Model:
    def __init__(self):
        self.state = dict(START)
        self.actions = []

    def critical(self, reserve):
        return self.state[reserve][0] == floor(reserve)

    def score(self, reserve):
        return max(-10, MAXIMA[reserve] - self.state[reserve][0] // 10)

    def line(self, reserve):
        lost, bleed = self.state[reserve]
        points = 0 if self.critical(reserve) else 10 - lost % 10
        scores = f"{self.score(reserve):+} (max {MAXIMA[reserve]:+})".replace("-", "−").replace("+0", "0")
        return f"{reserve[1]} {scores} · reserve {points}/10" + (f" · bleeding {bleed}" if bleed else "")

    def hit(self, reserve, amount, bleed=0):
        lost, bleeding = self.state[reserve]
        return (floor(reserve), 0) if lost + amount >= floor(reserve) else (lost + amount, bleeding + bleed)

    def do(self, number, wanted, **more):
        after = {key: value for key, value in wanted.items() if value != self.state[key]}
        if after or more:
            self.actions.append(
                Action(number, {key: self.state[key] for key in after}, after, number, **more)
            )
            self.state |= after

    def standing(self):
        standing = [action for action in self.actions if action.stands and action.undoable]
        return sorted(standing, key=lambda action: (action.last, action.number))

    def replies(self, action):
        return [each for each in self.standing() if each.about is action]

    def blockers(self, action):
        """The numbers that a refusal to undo it may name."""
        if replies := [each.number for each in self.replies(action) if not each.is_choice]:
            return replies
        return [a.last for a in self.standing() if a.number > action.number and a.after.keys() & action.after]

    def may_restore(self, action):
        rivals = [a for a in self.replies(action.about) if a.is_choice or a.kind == action.kind]
        if action.about and (rivals or not action.about.stands):
            return False
        later = [a for a in self.standing() if a.number > action.number and a.after.keys() & action.after]
        return not later and action.before.items() <= self.state.items()

    def flip(self, action, number):
        """A roll's choice goes and comes back with it."""
        choices = [a for a in self.actions if a.about is action and a.is_choice]
        along = [a for a in choices if (a.stands if action.stands else a.last == action.last)]
        self.state |= action.before if action.stands else action.after
        for each in (action, *along):
            each.stands, each.last = not each.stands, number


def floor(reserve):
    return 10 * (MAXIMA[reserve] + 11)


def options(reserve):
    return f"character:{reserve[0]} attribute:{reserve[1]}"


class Evening:
    def __init__(self, table):
        self.table, self.gm, self.model = table, table.gm, Model()

    async def begin(self):
        await self.table.ana.does("/sheet create name:Vex system:degree stats:Strength +3, Will -9")
        await self.does("/sheet create name:Ogre system:degree stats:Strength 0 npc:true")
        await self.table.bo.does("/sheet create name:Ivy system:effort stats:Lockpicking (Skills) 2d8")
        self.start = await self.exported("campaign.json")

    async def move(self, rng):
        actions, reserve, back = (
            self.model.actions,
            rng.choice(list(MAXIMA)),
            rng.choice([0, 0, 1, 2, 3, 5, 9]),
        )
        either = rng.random() < 0.5
        moves = [  # each with its weight, which is 0 while it is impossible
            (2, self.damage, reserve, rng.randint(1, 12), rng.randint(0, 2)),
            (1, self.heal, reserve, rng.randint(1, 15)),
            (1, self.roll, reserve, rng.choice([-10, -7, -4, -1, 3])),
            (1, self.turn, rng.randint(1, 3)),
            (1, self.tag),
            (1, self.sacrifice),
            (1, self.ask),
            (2 * any(a.kind == "ask" for a in actions), self.answer_or_close, back % 2, either, back > 3),
            (3 * any(a.sacrifice for a in actions), self.decide, back % 3, rng.choice(list(CHOICES))),
            (2 * bool(self.model.standing()), self.undo_the_latest),
            (4 * bool(actions), self.undo_any, back, either),
            (4 * any(not a.stands for a in actions), self.undo_an_undo, back),
        ]
        [(_, move, *arguments)] = rng.choices(moves, [weight for weight, *_ in moves])
        await move(*arguments)

    async def does(self, line, **more):
        return (await self.gm.does(line, **more)).number

    async def is_refused(self, line, *words):
        reply = await self.gm(line)
        assert (refusal := reply.refusal), (line, reply)
        assert all(word in refusal for word in words), refusal

    async def exported(self, name):
        return (await (await self.gm.does("/campaign export")).files())[name].decode("utf-8-sig")

    async def press(self, action, label, dice=()):
        """As a phone that still shows the button would. Returns the reply and the latest entry's number."""
        self.table.dice.script(*dice)
        [reply] = await self.table.deliver(self.gm.tap_later(action.card, label))
        return reply, int(re.search(r"#(\d+)", (await self.gm("/log")).text)[1])

    def pick(self, back, fits=lambda action: True):
        actions = [action for action in self.model.actions if fits(action)]
        return actions[-1 - back % len(actions)]

    async def tag(self):
        self.model.do(
            await self.does("/effort tag count:1 character:Ivy"), {"tags": self.model.state["tags"] + 1}
        )

    async def sacrifice(self):
        spent, dice = {"tags": max(0, self.model.state["tags"] - 1)}, (1, 8, 1)
        card = await self.gm.does("/effort roll tn:8 ability:Lockpicking character:Ivy", dice=dice)
        self.model.do(card.number, spent, kind="roll", card=card, sacrifice=True)

    async def ask(self):
        card = await self.gm.does("/effort ask ability:Lockpicking tn:8")
        self.model.do(card.number, {}, kind="ask", card=card)

    async def answer_or_close(self, back, sacrifice, close):
        asked = self.pick(back, lambda action: action.kind == "ask")
        done = {reply.kind for reply in self.model.replies(asked)}
        label = "Close" if close else "Roll for the rest"
        if not asked.stands or "close" in done or ("roll" in done and not close):
            assert (await self.press(asked, label))[0].refusal
        elif close:
            self.model.do((await self.press(asked, label))[1], {}, kind="close", about=asked)
        else:
            card, number = await self.press(asked, label, (1, 8, 1 if sacrifice else 8))
            self.model.do(number, {}, kind="roll", about=asked, card=card, sacrifice=sacrifice)

    async def decide(self, back, label):
        roll = self.pick(back, lambda action: action.sacrifice)
        reply, number = await self.press(roll, label)
        assert bool(reply.refusal) == (not roll.stands or bool(self.model.replies(roll))), reply
        if not reply.refusal:
            self.model.do(number, {}, kind=label, about=roll)

    async def damage(self, reserve, amount, bleed):
        line = f"/reserve damage {options(reserve)} amount:{amount} bleed:{bleed}"
        if self.model.critical(reserve):
            await self.is_refused(line, "critical loss")
        else:
            self.model.do(await self.does(line), {reserve: self.model.hit(reserve, amount, bleed)})

    async def heal(self, reserve, amount):
        line, (lost, _) = f"/reserve heal {options(reserve)} amount:{amount}", self.model.state[reserve]
        if lost:
            self.model.do(await self.does(line), {reserve: (max(0, lost - amount), 0)})
        else:
            await self.is_refused(line, "nothing to heal")

    async def roll(self, reserve, luck):
        damage = min(10, max(0, -self.model.score(reserve) - luck))
        number = await self.does(f"/degree test {options(reserve)}", dice=LUCK[luck])
        self.model.do(number, {reserve: self.model.hit(reserve, damage, bleed=damage // 10)})

    async def turn(self, count):
        state = self.model.state
        ticks = {reserve: self.model.hit(reserve, state[reserve][1] * count) for reserve in MAXIMA}
        self.model.do(await self.does(f"/turn next count:{count}"), {"turn": state["turn"] + count} | ticks)

    async def undo_the_latest(self):
        latest, undone = self.model.standing()[-1], (await self.gm.does("/undo"))
        assert undone.title == f"Undone · #{latest.number}"
        self.model.flip(latest, undone.number)

    async def undo_any(self, back, by_its_restorer):
        action = self.pick(back)
        by_its_restorer &= action.stands and not action.is_choice  # that Restore may be its roll's
        line = f"/undo entry:{action.last if by_its_restorer else action.number}"
        if not action.stands:
            await self.is_refused(line, "already undone", f"#{action.last}")
        elif not (action.undoable or self.model.replies(action)):
            await self.is_refused(line, "changed nothing")
        elif blockers := self.model.blockers(action):
            assert int(re.search(r"Undo #(\d+) first", (await self.gm(line)).refusal)[1]) in blockers
        else:
            self.model.flip(action, await self.does(line))

    async def undo_an_undo(self, back):
        undo = self.pick(back, lambda action: not action.stands).last
        action = next(
            action for action in self.model.actions if action.last == undo
        )  # a roll, before its choice
        if self.model.may_restore(action):
            self.model.flip(action, await self.does(f"/undo entry:{undo}"))
        else:
            await self.is_refused(f"/undo entry:{undo}", "can't be undone")

    async def the_bot_agrees(self):
        tags = re.search(r"(\d+) Supernal tag", (await self.gm("/sheet show character:Ivy")).text)
        assert (int(tags[1]) if tags else 0) == self.model.state["tags"]
        shown = await self.gm("/reserve show")
        assert shown.title.endswith(f"turn {self.model.state['turn']}")
        lines = [line for line in shown.text.split("\n") if "(max " in line]
        assert sorted(lines) == sorted(self.model.line(r) for r in MAXIMA if self.model.state[r] != WHOLE)

    async def the_log_agrees(self):
        rows = {int(row["Entry"]): row for row in csv.DictReader(io.StringIO(await self.exported("log.csv")))}
        for action in self.model.actions:
            row = rows[action.number]
            assert row["Undone"] == ("" if action.stands else str(action.last))
            if action.sacrifice and action.stands:
                [way] = [CHOICES[choice.kind] for choice in self.model.replies(action)] or ["undecided"]
                assert f"1 Effort · {way};" in row["What happened"]

    async def end(self):
        await self.the_log_agrees()
        while self.model.standing():
            await self.undo_the_latest()
        await self.the_log_agrees()
        assert (await self.exported("campaign.json")) == self.start


@pytest.mark.on_postgresql_too
@pytest.mark.parametrize("seed", range(3))
async def test_any_evening_matches_the_model_and_can_be_undone_whole(table, seed):
    evening, rng = Evening(table), random.Random(seed)
    await evening.begin()
    for _ in range(STEPS):
        await evening.move(rng)
        await evening.the_bot_agrees()
    await evening.end()
    kinds = {action.kind for action in evening.model.actions}
    assert kinds >= {"change", "ask", "roll"}
    assert kinds & set(CHOICES)
