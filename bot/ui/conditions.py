"""The parts of a condition in words, its reserves apart: as they stand, and as an entry changed them."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from bot.rules.condition import Condition, Status
from bot.rules.fights.effort import AFTER, BEFORE
from bot.rules.flux import Chain, Effect
from bot.rules.order import Initiative
from bot.text.numbers import counted, signed, unsigned
from bot.ui.text import dotted, escape

_RANKS = {BEFORE: "before the opponents", AFTER: "after the opponents"}


class FieldWording(NamedTuple):
    """Words one field of a `Condition`. A function is None where there is nothing to say."""

    now: Callable[[Any], list[str]] | None = None  # takes the field's value
    changed: Callable[[Any, Any], list[str]] | None = None  # takes its values before and after


def marks(condition: Condition) -> str:
    """Describes a condition in a few words, without its reserves and its action chain."""
    said = []
    for field, wording in WORDS.items():
        if wording.now:
            said += wording.now(getattr(condition, field))
    return dotted(*said)


def changes(before: Condition, after: Condition) -> list[str]:
    """Returns a line for each way in which a condition changed, apart from its reserves and action chain."""
    said = []
    for field, wording in WORDS.items():
        old = getattr(before, field)
        new = getattr(after, field)
        if wording.changed and old != new:
            said += wording.changed(old, new)
    return said


def chain(actions: Chain) -> str:
    """Describes an action chain, such as "2 actions this round, chain ended"."""
    text = f"{counted(actions.actions, 'action')} this round"
    if actions.ended:
        text += ", chain ended"
    return text


def modifiers(statuses: dict[str, int]) -> list[str]:
    """Says what each status adds to a roll."""
    return [f"{escape(name)} {signed(modifier)}" for name, modifier in statuses.items()]


def initiative_text(initiative: Initiative) -> str:
    """Describes an initiative as the words that follow "Initiative": a rank, or a number with its dice."""
    if initiative.value is None:
        return "still to roll"
    if initiative.rank:
        return _RANKS.get(initiative.value, "of the opponents")
    if not initiative.faces:
        return unsigned(initiative.value)
    faces = ", ".join(str(face) for face in initiative.faces)
    return f"{unsigned(initiative.value)} (🎲 {faces}; {signed(initiative.stat)})"


def _away_now(away: bool) -> list[str]:
    if away:
        return ["away"]
    return []


def _away_changed(before: bool, after: bool) -> list[str]:
    if after:
        return ["Skipped by turns and requests"]
    return ["Back in turns and requests"]


def _tags_now(tags: int) -> list[str]:
    if tags:
        return [counted(tags, "Supernal tag")]
    return []


def _tags_changed(before: int, after: int) -> list[str]:
    return [f"Supernal tags {before} → {after}"]


def _effects_now(effects: Mapping[Effect, int | None]) -> list[str]:
    said = []
    for effect, rounds in effects.items():
        if rounds is None:
            said.append(f"{effect.title()} until removed")
        else:
            said.append(f"{effect.title()} for {counted(rounds, 'round')}")
    return said


def _effects_changed(before: Mapping[Effect, int | None], after: Mapping[Effect, int | None]) -> list[str]:
    ended = [f"{effect.title()} ends" for effect in before if effect not in after]
    new = {effect: rounds for effect, rounds in after.items() if (effect, rounds) not in before.items()}
    return ended + _effects_now(new)


def statuses_now(statuses: Mapping[str, Status]) -> list[str]:
    """Describes each status, with its modifier and its rounds."""
    said = []
    for name, status in statuses.items():
        text = escape(name)
        if status.modifier:
            text += f" ({signed(status.modifier)})"
        if status.rounds:
            text += f" for {counted(status.rounds, 'round')}"
        said.append(text)
    return said


def _statuses_changed(before: Mapping[str, Status], after: Mapping[str, Status]) -> list[str]:
    ended = [f"{escape(name)} ends" for name in before if name not in after]
    new = {name: status for name, status in after.items() if before.get(name) != status}
    return ended + statuses_now(new)


def counters_now(counters: dict[str, int]) -> list[str]:
    return [f"{escape(name)} {count:,}" for name, count in counters.items()]


def counters_changed(before: dict[str, int], after: dict[str, int]) -> list[str]:
    said = []
    for name in before | after:
        count = after.get(name, 0)
        added = count - before.get(name, 0)
        if added:
            said.append(f"{escape(name)} {count:,} ({signed(added)})")
    return said


def _initiative_changed(before: Initiative | None, after: Initiative | None) -> list[str]:
    if after is None:
        return ["Out of the fight"]
    return [f"Initiative {initiative_text(after)}"]


def _next_initiative_changed(before: Initiative | None, after: Initiative | None) -> list[str]:
    if after is None:
        return []
    return [f"Next round's initiative {initiative_text(after)}"]


# By the name of the field, in the order that a card gives them.
WORDS: dict[str, FieldWording] = {
    "away": FieldWording(_away_now, _away_changed),
    "tags": FieldWording(_tags_now, _tags_changed),
    "effects": FieldWording(_effects_now, _effects_changed),
    "statuses": FieldWording(statuses_now, _statuses_changed),
    "counters": FieldWording(counters_now, counters_changed),
    "initiative": FieldWording(changed=_initiative_changed),
    "next_initiative": FieldWording(changed=_next_initiative_changed),
    "last_turn": FieldWording(),  # the tracker shows whose turn it is
    "first_round": FieldWording(),
    "made_for_the_fight": FieldWording(),
    "effects_from_turn": FieldWording(),
}
