"""Random play through the real commands, beside a model that shares no code with the bot."""

import csv
import io
import random
import re
from copy import deepcopy
from dataclasses import dataclass

import pytest

from tests.actions.skirmish import SKIRMISH_STEPS, Skirmish
from tests.harness.dice import LUCK

MAXIMA = {("Vex", "Strength"): 3, ("Vex", "Will"): -9, ("Ogre", "Strength"): 0}
WHOLE = (0, 0)  # points lost, and bleed
START = {"turn": 0, "tags": 0} | dict.fromkeys(MAXIMA, WHOLE)
CHOICES = {"Fail": "chose to fail", "Succeed at a cost": "chose to succeed at a cost"}
STEPS = 120
SETTLING = ("apply", "reveal")
PARTS_OF_A_ROLL = ("defend", "defend_rest", *SETTLING)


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


@dataclass(eq=False)
class Entry:
    """An entry of a skirmish: an action, a tap on one's card, or a plain change."""

    number: int
    kind: str
    about: int | None  # the action that it is, or that it follows up
    before: dict  # the parts of the state that it changed
    after: dict
    uses: tuple  # that action, before and after
    undone_by: int | None = None

    @property
    def is_follow_up(self):
        return self.about not in (None, self.number)


def as_it_stands(use):
    """Its dice and what came of them, whoever may see that."""
    return vars(use) | {"concealed": None, "held": None}


class SkirmishWithUndo(Skirmish):
    """The fight model's actions, with Undo and Restore between their taps."""

    def __init__(self, table, system, seed):
        super().__init__(table, system, seed)
        self.entries = []

    def note(self, kind, about, before, use_before):
        super().note(kind, about, before, use_before)
        state = self.model.state
        changed = [key for key in before | state if before.get(key) != state.get(key)]
        sides = [{key: side.get(key) for key in changed} for side in (before, state)]
        uses = use_before, deepcopy(self.model.uses.get(about))
        if changed or kind not in SETTLING:
            self.entries.append(Entry(self.number, kind, about, *sides, uses))

    def moves(self):
        moves = super().moves()
        share = sum(weight for weight, *_ in moves) / 4
        return [
            *moves,
            (share * bool(self.standing()), self.undo_any),
            (share * bool(self.restorable()), self.restore_any),
        ]

    def standing(self):
        return [entry for entry in self.entries if not entry.undone_by]

    def restorable(self):
        """The first entry that each undo in force took back, the latest undo's last."""
        firsts = {entry.undone_by: entry for entry in reversed(self.entries) if entry.undone_by}
        return [firsts[number] for number in sorted(firsts)]

    def recent(self, entries):
        return entries[-1 - self.random.choice([0, 0, 0, 1, 2, 4]) % len(entries)]

    def blockers(self, entries):
        """The later entries that changed the same thing, for the last of these entries to have any."""
        for entry in reversed(entries):
            later = [each for each in self.standing() if each.number > entry.number and each not in entries]
            if clashing := [each.number for each in later if each.after.keys() & entry.after.keys()]:
                return clashing
        return []

    def taken_back_with(self, asked):
        """An action takes its follow-ups along. A part of one takes all, unless that was blocked before."""
        if asked.kind not in ("roll", *PARTS_OF_A_ROLL):
            return [asked]
        whole = [entry for entry in self.standing() if entry.about == asked.about]
        blockers = self.blockers(whole)
        return [asked] if blockers and max(blockers) < asked.number else whole

    def is_as_it_was(self, entry, side):
        return as_it_stands(self.model.uses[entry.about]) == as_it_stands(entry.uses[side])

    async def undo_any(self):
        await self.undo(self.recent(self.standing()))

    async def undo(self, asked):
        entries = self.taken_back_with(asked)
        first, line = entries[0], f"/undo entry:{asked.number}"
        if self.blockers(entries) or (first.is_follow_up and not self.is_as_it_was(first, 1)):
            await self.gm.is_refused(line, "can't be undone")
            self.model.seen["an undo blocked"] += 1
            return
        await self.gm.does(line)
        self.flip(reversed(entries), undoing=True)
        self.model.seen["a follow-up undone alone"] += first.is_follow_up
        self.model.seen["undone with its follow-ups"] += len(entries) > 1
        self.model.seen["undone once applied"] += any(entry.kind in SETTLING for entry in entries)

    async def restore_any(self):
        first = self.recent(self.restorable())
        entries = [entry for entry in self.entries if entry.undone_by == first.undone_by]
        line = f"/undo entry:{first.undone_by}"
        as_left = {key: value for entry in reversed(entries) for key, value in entry.before.items()}
        has_moved_on = any(self.model.state.get(key) != value for key, value in as_left.items())
        has_changed = first.is_follow_up and (first.about in self.undone or not self.is_as_it_was(first, 0))
        if first.is_follow_up and first.kind not in SETTLING:
            has_changed |= first.uses[0].held != self.model.uses[first.about].held
        if self.blockers(entries) or has_moved_on or has_changed:
            await self.gm.is_refused(line, "can't be undone")
            self.model.seen["a restore blocked"] += 1
            return
        await self.gm.does(line)
        self.flip(entries, undoing=False)
        self.model.seen["restored with its follow-ups"] += len(entries) > 1
        self.model.seen["restored while it waits"] += first.kind == "roll" and bool(
            self.model.uses[first.about].awaited
        )

    def flip(self, entries, *, undoing):
        self.number += 1
        entries = list(entries)
        for entry in entries:
            entry.undone_by = self.number if undoing else None
            for key, value in (entry.before if undoing else entry.after).items():
                self.model.put(*key, value)
                self.changed_in[key] = self.number
        first = min(entries, key=lambda entry: entry.number)
        self.touched |= {first.about} - {None}
        if first.is_follow_up:
            use = deepcopy(first.uses[0 if undoing else 1])
            now = self.model.uses[first.about]
            use.concealed = now.concealed  # what was shown stays shown
            use.held = now.concealed and undoing if first.kind == "apply" else now.held
            self.model.uses[first.about] = use
        elif first.about:
            self.undone ^= {first.about}


OF_ANY_SKIRMISH = {
    "an undo blocked",
    "a restore blocked",
    "a follow-up undone alone",
    "undone with its follow-ups",
    "undone once applied",
    "restored with its follow-ups",
    "restored while it waits",
    "a later Defend",
    "Mend",
}
OF_ONE_GAME = {"flux": {"a wound"}, "degree": set(), "effort": {"luck", "cost"}}
SKIRMISHES = [("flux", 7), ("degree", 3), ("effort", 5)]  # each of which reaches all of that


@pytest.mark.on_postgresql_too
@pytest.mark.parametrize(("system", "seed"), SKIRMISHES)
async def test_any_skirmish_matches_the_model_and_can_be_undone_whole(table, system, seed):
    skirmish = SkirmishWithUndo(table, system, seed)
    await skirmish.start()
    start = dict(skirmish.model.state)
    for _ in range(SKIRMISH_STEPS):
        await skirmish.step()
        await skirmish.check()
    assert (OF_ANY_SKIRMISH | OF_ONE_GAME[system]) - set(+skirmish.model.seen) == set()

    for entry in reversed(skirmish.entries):
        if entry in skirmish.standing():
            await skirmish.undo(entry)
    await skirmish.check()
    assert skirmish.standing() == []
    assert skirmish.model.state == start


async def test_a_choice_made_in_secret_is_not_restored_as_a_hit_without_its_blow(table):
    gm = table.gm
    await table.ana.does(
        "/sheet create name:Ivy system:effort stats:Brawl (Skills) 2d8, weapon Fist 1d4 with Brawl"
    )
    await gm.does("/sheet create name:Imp system:effort npc:true stats:Body 9, Defense 6")
    attack = await gm.does("/act name:Fist character:Ivy targets:Imp visibility:secret", dice=(8, 1, 1))
    await gm.taps(attack, "Succeed at a cost", dice=[4])
    undone = await gm.does(f"/undo entry:{attack.number + 1}")
    await gm.taps(attack, "Reveal")
    restored = await gm(f"/undo entry:{undone.number}")
    assert restored.refusal or "Body 5/9" in await gm("/reserve show")
