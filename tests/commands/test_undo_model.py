"""Random play through the real commands, beside a model that shares no code with the bot."""

import asyncio
import json
from contextlib import AsyncExitStack
from dataclasses import dataclass

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.harness.dice import LUCK
from tests.harness.table import open_table

MAXIMA = {("Vex", "Strength"): 3, ("Vex", "Will"): -9, ("Ogre", "Strength"): 0}
WHOLE = (0, 0)  # points lost, and bleed
START = {"turn": 0} | dict.fromkeys(MAXIMA, WHOLE)
RESERVES = st.sampled_from(list(MAXIMA))
PICKS = st.integers(0, 5)  # counted back from the latest


@dataclass
class Action:
    number: int
    before: dict
    after: dict
    last: int  # the entry that last did or undid it
    stands: bool = True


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

    def do(self, number, wanted):
        if after := {key: value for key, value in wanted.items() if value != self.state[key]}:
            self.actions.append(Action(number, {key: self.state[key] for key in after}, after, number))
            self.state |= after

    def standing(self):
        return sorted((action for action in self.actions if action.stands), key=lambda action: action.last)

    def blocker(self, action):
        later = [a.last for a in self.standing() if a.last > action.last and a.after.keys() & action.after]
        return max(later, default=None)

    def flip(self, action, number):
        self.state |= action.before if action.stands else action.after
        action.stands, action.last = not action.stands, number


def floor(reserve):
    return 10 * (MAXIMA[reserve] + 11)


def options(reserve):
    return f"character:{reserve[0]} attribute:{reserve[1]}"


class Evening(RuleBasedStateMachine):
    def __init__(self, run, first_table):
        super().__init__()
        self.run, self.model = run, Model()
        self.table = run(first_table.another_server())
        self.gm = self.table.gm
        run(self.table.ana.does("/sheet create name:Vex system:degree stats:Strength +3, Will -9"))
        self.does("/sheet create name:Ogre system:degree stats:Strength 0 npc:true")
        self.start = self.exported()

    def does(self, line, **more):
        return self.run(self.gm.does(line, **more)).number

    def is_refused(self, line, *words):
        refusal = self.run(self.gm(line)).refusal
        assert refusal, line
        assert all(word in refusal for word in words), refusal

    def exported(self):
        async def export():
            return (await (await self.gm.does("/campaign export")).files())["campaign.json"]

        return json.loads(self.run(export()))

    def pick(self, back):
        return self.model.actions[-1 - back % len(self.model.actions)]

    @rule(reserve=RESERVES, amount=st.integers(1, 12), bleed=st.integers(0, 2))
    def damage(self, reserve, amount, bleed):
        line = f"/reserve damage {options(reserve)} amount:{amount} bleed:{bleed}"
        if self.model.critical(reserve):
            self.is_refused(line, "critical loss")
        else:
            self.model.do(self.does(line), {reserve: self.model.hit(reserve, amount, bleed)})

    @rule(reserve=RESERVES, amount=st.integers(1, 15))
    def heal(self, reserve, amount):
        line, (lost, _) = f"/reserve heal {options(reserve)} amount:{amount}", self.model.state[reserve]
        if lost:
            self.model.do(self.does(line), {reserve: (max(0, lost - amount), 0)})
        else:
            self.is_refused(line, "nothing to heal")

    @rule(reserve=RESERVES, luck=st.sampled_from([-10, -7, -4, -1, 3]))
    def roll(self, reserve, luck):
        damage = min(10, max(0, -self.model.score(reserve) - luck))
        number = self.does(f"/degree test {options(reserve)}", dice=LUCK[luck])
        self.model.do(number, {reserve: self.model.hit(reserve, damage, bleed=damage // 10)})

    @rule(count=st.integers(1, 3))
    def turn(self, count):
        state = self.model.state
        ticks = {reserve: self.model.hit(reserve, state[reserve][1] * count) for reserve in MAXIMA}
        self.model.do(self.does(f"/turn next count:{count}"), {"turn": state["turn"] + count} | ticks)

    @precondition(lambda self: self.model.standing())
    @rule()
    def undo_the_latest(self):
        self.model.flip(self.model.standing()[-1], self.does("/undo"))

    @precondition(lambda self: self.model.actions)
    @rule(back=PICKS, by_its_restorer=st.booleans())
    def undo_any(self, back, by_its_restorer):
        action = self.pick(back)
        line = f"/undo entry:{action.last if by_its_restorer and action.stands else action.number}"
        if not action.stands:
            self.is_refused(line, "already undone", f"#{action.last}")
        elif blocker := self.model.blocker(action):
            self.is_refused(line, f"Undo #{blocker} first")
        else:
            self.model.flip(action, self.does(line))

    @precondition(lambda self: any(not action.stands for action in self.model.actions))
    @rule(back=PICKS)
    def undo_an_undo(self, back):
        undone = [action for action in self.model.actions if not action.stands]
        action = undone[-1 - back % len(undone)]
        line = f"/undo entry:{action.last}"
        done_since = any(
            a.number > action.last and a.after.keys() & action.after for a in self.model.standing()
        )
        if done_since or not action.before.items() <= self.model.state.items():
            self.is_refused(line, "can't be undone")
        else:
            self.model.flip(action, self.does(line))

    @invariant()
    def the_bot_agrees(self):
        shown = self.run(self.gm("/reserve show"))
        assert shown.title.endswith(f"turn {self.model.state['turn']}")
        lines = [line for line in shown.text.split("\n") if "(max " in line]
        assert sorted(lines) == sorted(self.model.line(r) for r in MAXIMA if self.model.state[r] != WHOLE)

    def teardown(self):
        while self.model.standing():
            self.undo_the_latest()
        assert self.exported() == self.start


def test_any_evening_matches_the_model_and_can_be_undone_whole(database_url, errors):
    quick = settings(
        max_examples=8,
        stateful_step_count=25,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],  # shrinking through a whole bot takes minutes
        suppress_health_check=list(HealthCheck),
    )
    with asyncio.Runner() as runner:
        stack = AsyncExitStack()
        table = runner.run(stack.enter_async_context(open_table(database_url)))
        try:
            run_state_machine_as_test(lambda: Evening(runner.run, table), settings=quick)
        finally:
            runner.run(stack.aclose())
