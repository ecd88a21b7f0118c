"""The parts of a condition in words, its reserves apart: as they stand, and as an entry changed them."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bot.rules.condition import Condition, Status
from bot.rules.fights.effort import AFTER, BEFORE
from bot.rules.flux import Chain, Effect
from bot.rules.order import Initiative
from bot.text.numbers import counted, signed, unsigned
from bot.ui.text import dotted, escape


class Words(NamedTuple):
    """For one field. Each function takes that field's value."""

    now: Callable[[Any], list[str]] = lambda value: []
    changed: Callable[[Any, Any], list[str]] = lambda before, after: []


def marks(condition: Condition) -> str:
    """A condition in a few words, without its reserves and its action chain."""
    return dotted(*(text for field, words in WORDS.items() for text in words.now(getattr(condition, field))))


def changes(before: Condition, after: Condition) -> list[str]:
    pairs = ((words, getattr(before, field), getattr(after, field)) for field, words in WORDS.items())
    return [text for words, was, now in pairs if was != now for text in words.changed(was, now)]


def effect(which: Effect, rounds: int | None) -> str:
    return f"{which.title()} {'until removed' if rounds is None else 'for ' + counted(rounds, 'round')}"


def chain(actions: Chain) -> str:
    return f"{counted(actions.actions, 'action')} this round{', chain ended' if actions.ended else ''}"


def status(name: str, lasting: Status) -> str:
    modifier = f" ({signed(lasting.modifier)})" if lasting.modifier else ""
    return f"{escape(name)}{modifier}" + (
        f" for {counted(lasting.rounds, 'round')}" if lasting.rounds else ""
    )


def modifiers(statuses: dict[str, int]) -> list[str]:
    """What each status adds to a roll."""
    return [f"{escape(name)} {signed(modifier)}" for name, modifier in statuses.items()]


def initiative_text(initiative: Initiative) -> str:
    if initiative.value is None:
        return "still to roll"
    if initiative.rank:
        return {BEFORE: "before the opponents", AFTER: "after the opponents"}.get(
            initiative.value, "of the opponents"
        )
    faces = f" (🎲 {', '.join(map(str, initiative.faces))}; {signed(initiative.stat)})"
    return unsigned(initiative.value) + (faces if initiative.faces else "")


def _lasting(describe: Callable[[Any, Any], str], title: Callable[[str], str]) -> Words:
    def changed(before: dict[str, object], after: dict[str, object]) -> list[str]:
        ended = [f"{title(name)} ends" for name in before if name not in after]
        return ended + [describe(*each) for each in after.items() if each not in before.items()]

    return Words(lambda now: [describe(*each) for each in now.items()], changed)


def _counters_changed(before: dict[str, int], after: dict[str, int]) -> list[str]:
    moves = {name: after.get(name, 0) - before.get(name, 0) for name in before | after}
    return [f"{escape(name)} {after.get(name, 0):,} ({signed(move)})" for name, move in moves.items() if move]


def _initiative_changed(before: Initiative | None, after: Initiative | None) -> list[str]:
    return [f"Initiative {initiative_text(after)}" if after else "Out of the fight"]


WORDS: dict[str, Words] = {
    "away": Words(
        lambda away: ["away"] if away else [],
        lambda _, away: ["Skipped by turns and requests" if away else "Back in turns and requests"],
    ),
    "tags": Words(
        lambda tags: [counted(tags, "Supernal tag")] if tags else [],
        lambda before, after: [f"Supernal tags {before} → {after}"],
    ),
    "effects": _lasting(effect, str.title),
    "statuses": _lasting(status, escape),
    "counters": Words(lambda now: [f"{escape(name)} {n:,}" for name, n in now.items()], _counters_changed),
    "initiative": Words(changed=_initiative_changed),
    "next_initiative": Words(
        changed=lambda _, after: [f"Next round's initiative {initiative_text(after)}"] if after else []
    ),
    "last_turn": Words(),  # the tracker shows whose turn it is
}
