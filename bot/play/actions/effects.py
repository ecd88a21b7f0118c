"""What an action does other than damage: it heals, stabilizes, refills, and removes and gives statuses."""

from collections.abc import Sequence

from bot import limits
from bot.errors import Refusal
from bot.play.actions import blows
from bot.play.core import fighters, state_write, statuses
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.changes import ConditionChange, altered, differing, restored
from bot.records.exchanges import Effects
from bot.rules.condition import WHOLE, Status
from bot.rules.fights.health import FIGHT_RULES
from bot.rules.flux import Effect
from bot.rules.pools import AnyReserve
from bot.rules.sheets import Action
from bot.rules.sheets.actions import GivenStatus
from bot.text.names import fold, listed, same_name

_ANYONE_MAY_END = "prone"


def require_possible(action: Action, target: Character) -> None:
    """Refuses a target that lacks a pool which the action changes, or has no room for its statuses."""
    if action.damage is not None:
        _require_reserve(target, blows.reserve_hurt_by(action, target), "hurt")
    if action.healing is not None:
        _require_reserve(target, action.healing_to or FIGHT_RULES[target.row.system].VITAL, "heal")
    for name in action.refills:
        _require_reserve(target, name, "refill")
    new = [given for given in action.gives if not _effect_called(target, given.name)]
    new = [given for given in new if not target.condition.has_status(given.name)]
    if new and len(target.condition.statuses) + len(new) > limits.STATUSES:
        raise Refusal(
            f"{target.name} has no room for {new[0].name}: a character has at most {limits.STATUSES} "
            "statuses. Remove one with /status first.",
            subject=target.name,
        )


def require_something_to_change(
    table: Table, actor: Character, name: str, action: Action, targets: Sequence[Character]
) -> None:
    """Refuses an action that has effects and could change no target, so that nothing is spent in vain."""
    if not _has_effects(action):
        return
    left_to_gms: list[str] = []
    for target in targets:
        trial = _Treatment(table, target, by_gm=table.is_gm, by_npc=actor.npc)
        trial.apply(action, healed=1)
        if trial.condition != target.condition:
            return
        left_to_gms += trial.left_to_gms
    whom = listed((target.name for target in targets), most=4)
    if left_to_gms:
        raise Refusal(
            f"{name} would change nothing for {whom}, since only a GM can remove or replace "
            f"{listed(dict.fromkeys(left_to_gms))} there. Ask a GM."
        )
    raise Refusal(
        f"{name} would change nothing for {whom}, so it was not used.",
        if_typed="Name who needs it in the targets option.",
        if_tapped="Choose a target who needs it.",
    )


def hinders(action: Action, target: Character) -> bool:
    """Says whether the action gives a status with a penalty, or one that its game counts as a hindrance."""
    hindrances = FIGHT_RULES[target.row.system].HINDRANCES
    return any(given.modifier < 0 or same_name(given.name, hindrances) for given in action.gives)


def only_helps(action: Action, target: Character) -> bool:
    """Says whether it is an action that nobody would use on a foe: it restores, or gives only bonuses."""
    restores = action.healing is not None or action.stabilizes or bool(action.refills)
    gives_bonuses = bool(action.gives) and all(given.modifier > 0 for given in action.gives)
    return (restores or gives_bonuses) and not (action.is_attack or hinders(action, target))


def apply(
    table: Table, action: Action, target: Character, *, healed: int, by_gm: bool, by_npc: bool
) -> Effects | None:
    """Changes the target as the action says, and returns what that did, or None if it has no effects."""
    if not _has_effects(action):
        return None
    before = target.condition
    treatment = _Treatment(table, target, by_gm=by_gm, by_npc=by_npc)
    treatment.apply(action, healed=healed)
    after = treatment.condition
    state_write.set_condition(table, target, after)
    parts = differing(before, after)
    change = ConditionChange(
        before=restored(WHOLE, before, parts),
        after=restored(WHOLE, after, parts),
        reserves=before.reserves_changed(after, target.row.sheet),
    )
    effects = Effects(change=change, left_to_gms=tuple(treatment.left_to_gms))
    if action.healing is None:
        return effects
    return effects.replace(health=target.health)


def take_back(table: Table, effects: Effects, target: Character) -> None:
    """Puts back what the effects changed, but for any part that something else has changed since."""
    change = effects.change
    untouched = altered(change) - differing(target.condition, change.after)
    state_write.set_condition(table, target, restored(target.condition, change.before, untouched))


class _Treatment:
    """Works out one target's condition after an action's effects. It stores nothing.

    With `by_gm` it may change what a GM set. With `by_npc`, what it gives counts as set by a GM.
    """

    def __init__(self, table: Table, target: Character, *, by_gm: bool, by_npc: bool) -> None:
        self.condition = target.condition
        self.left_to_gms: list[str] = []
        self._table = table
        self._target = target
        self._sheet = target.row.sheet
        self._by_gm = by_gm
        self._by_npc = by_npc

    def apply(self, action: Action, *, healed: int) -> None:
        """Applies each effect. A pool that has left the sheet since the dice fell is passed over."""
        if action.healing is not None and healed > 0:
            self._heal(self._reserve_to_heal(action), healed)
        if action.stabilizes:
            hurt = self.condition.hurt_reserves(self._sheet)
            self.condition = self.condition.with_reserves(reserve.stabilized() for reserve in hurt)
        for name in action.refills:
            self._heal(self.condition.reserve_called(self._sheet, name), None)
        for name in action.removes:
            self._remove(name)
        for given in action.gives:
            self._give(given)

    def _reserve_to_heal(self, action: Action) -> AnyReserve | None:
        if action.healing_to:
            return self.condition.reserve_called(self._sheet, action.healing_to)
        return FIGHT_RULES[self._sheet.system].reserve_to_heal(self._sheet, self.condition)

    def _heal(self, reserve: AnyReserve | None, amount: int | None) -> None:
        if reserve:
            self.condition = self.condition.with_reserves([reserve.healed(amount)])

    def _remove(self, typed: str) -> None:
        effect = _effect_called(self._target, typed)
        if effect and effect in self.condition.effects:
            if self._by_gm:
                self.condition = self.condition.without_effect(effect)
            else:
                self.left_to_gms.append(effect.title())
        name = same_name(typed, self.condition.statuses)
        if name and self._may_change(name):
            self.condition = self.condition.without_status(name)

    def _give(self, given: GivenStatus) -> None:
        effect = _effect_called(self._target, given.name)
        if effect:
            self._give_effect(effect, given.rounds)
            return
        name = statuses.spelling_for(self._target, given.name) or given.name
        if not (self.condition.has_room_for_status(name) and self._may_change(name)):
            return
        status = statuses.lasting(self._table, self._target, name, given.rounds)
        was_set_by_gm = self.condition.statuses.get(name, Status()).by_gm
        status = status.replace(modifier=given.modifier, by_gm=self._by_npc or was_set_by_gm)
        self.condition = self.condition.with_status(name, status)

    def _give_effect(self, effect: Effect, rounds: int | None) -> None:
        """Gives one of Flux's effects, unless the target has it for longer already."""
        if not self.condition.would_shorten(effect, rounds):
            from_turn = fighters.first_turn_that_counts(self._table, self._target)
            self.condition = self.condition.with_effect(effect, rounds, from_turn)

    def _may_change(self, name: str) -> bool:
        """Says whether that status may be removed or replaced, and notes it if not."""
        status = self.condition.statuses.get(name)
        if status is None or not status.by_gm or self._by_gm or fold(name) == _ANYONE_MAY_END:
            return True
        self.left_to_gms.append(name)
        return False


def _has_effects(action: Action) -> bool:
    has_names = bool(action.refills or action.removes or action.gives)
    return has_names or action.stabilizes or action.healing is not None


def _effect_called(target: Character, name: str) -> Effect | None:
    """Returns the effect of that name, if the target's game has one."""
    for effect in FIGHT_RULES[target.row.system].EFFECTS:
        if effect == fold(name):
            return effect
    return None


def _require_reserve(target: Character, name: str, verb: str) -> None:
    if target.condition.reserve_called(target.row.sheet, name):
        return
    example = name if target.row.sheet.is_pool(name) else f"pool {name}"
    editor = "A GM" if target.npc else "Its owner"
    raise Refusal(
        f"{target.name} has no {name} to {verb}. {editor} can add it with /sheet set, as in {example} 20.",
        subject=target.name,
    )
