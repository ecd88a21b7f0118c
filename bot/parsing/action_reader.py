"""Puts the weapons and actions of one batch of entries on a sheet, and keeps the old ones in step with it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol

from bot.errors import Refusal
from bot.parsing import actions
from bot.parsing.clauses.parser import parse_clauses
from bot.parsing.grammar import blaming, check_length
from bot.parsing.meaning import Meanings
from bot.rules import expressions
from bot.rules.sheets import Action, SheetEntry, Stat, formulas
from bot.rules.sheets.entries import ACTION_KINDS, BaseSheet
from bot.text.names import by_fold, did_you_mean, fold, quoted, same_name
from bot.text.spelling import slip_for

_WITH_ARTICLE = {"weapon": "a weapon", "action": "an action"}


class _TypedAction(NamedTuple):
    """Holds a weapon or an action of this batch, until the sheet has every name that it may use."""

    stat: Stat
    text: str
    old: Action | None


class _GameReader(Protocol):
    """Lists what is needed of a game's `SheetReader`."""

    MEANINGS: type[Meanings]
    STATUSES: tuple[str, ...]

    def read_action_with(self, text: str, *, is_attack: bool) -> tuple[str | None, str | None]: ...
    def checked_action(self, action: Action) -> Action: ...
    def standard_spelling(self, name: str) -> str: ...
    def spelling_in(self, section: dict[str, Action], name: str) -> str: ...
    def put_once(self, section: dict[str, Action], name: str, value: Action) -> str: ...


class ActionReader:
    """Changes the weapons and actions of the game reader's sheet in place, and adds to its remarks."""

    def __init__(self, sheet: BaseSheet, game: _GameReader, remarks: list[str]) -> None:
        self._sheet = sheet
        self._game = game
        self._remarks = remarks
        self._typed_actions: dict[str, _TypedAction] = {}  # of this batch, by folded name
        self._payable_before = sheet.payable()

    def _section_of(self, kind: str) -> dict[str, Action]:
        if kind == "weapon":
            return self._sheet.weapons
        return self._sheet.actions

    def _each_action(self) -> list[tuple[str, str, Action]]:
        """Returns the kind, the name and the clauses of each weapon and action."""
        found = []
        for kind in ACTION_KINDS:
            found += [(kind, name, action) for name, action in self._section_of(kind).items()]
        return found

    def put(self, entry: SheetEntry, stat: Stat) -> None:
        """Keeps a place for a weapon or an action. Its clauses are read once the sheet has all its names."""
        for kind in ACTION_KINDS:
            if kind != entry.kind and same_name(entry.name, self._section_of(kind)):
                raise Refusal(
                    f"{entry.name} is {_WITH_ARTICLE[kind]} already, and can't also be "
                    f"{_WITH_ARTICLE[entry.kind]}. Remove it first, or write {kind} {entry.name}."
                )
        section = self._section_of(entry.kind)
        old = section.get(self._game.spelling_in(section, entry.name))
        name = self._game.put_once(section, entry.name, Action())
        self._typed_actions[fold(name)] = _TypedAction(stat, entry.value, old)

    def read_alone(self, entry: SheetEntry, names: tuple[str, ...]) -> SheetEntry:
        """Checks the clauses as far as that can be done without the sheet, and returns them in order."""
        is_weapon = entry.kind == "weapon"
        clauses = parse_clauses(entry.value, names, is_weapon=is_weapon)
        action = actions.with_dice_read(entry.name, clauses.applied_to(Action()), names, self._remarks)
        actions.check_does_something(action.replace(using=clauses.rolled_with))
        writer = self._sheet.clause_writer()
        rolled_with = writer.with_name(clauses.rolled_with or "")
        return entry._replace(value=writer.text(action, rolled_with, is_weapon=is_weapon))

    def read_clauses(self) -> None:
        """Reads the clauses that were typed, and spells the names in old ones as the sheet now does."""
        names = self._sheet.clause_names()
        spellings = by_fold(self._sheet.values())
        payable = self._sheet.payable()

        def spelt(name: str) -> str:
            standard = self._game.standard_spelling(name)
            return spellings.get(fold(name)) or spellings.get(fold(standard), standard)

        def respelt(action: Action) -> Action:
            return actions.with_spellings(action, payable, spelt, self._game.STATUSES)

        for kind, name, action in self._each_action():
            with blaming(self._stat_of_action(kind, name, action)):
                if fold(name) in self._typed_actions:
                    self._section_of(kind)[name] = self._read_action(kind, name, names, respelt)
                else:
                    self._check_still_payable(name, action, payable)
                    self._section_of(kind)[name] = respelt(action)

    def _read_action(
        self, kind: str, name: str, names: tuple[str, ...], respelt: Callable[[Action], Action]
    ) -> Action:
        """Returns what was typed. A weapon keeps the clauses that are not typed, and an action does not."""
        _, text, old = self._typed_actions[fold(name)]
        clauses = parse_clauses(text, names, is_weapon=kind == "weapon")
        kept = Action()
        if old and kind == "weapon":
            kept = old
        action = respelt(clauses.applied_to(kept))
        if clauses.rolled_with is not None:
            using, skill = self._game.read_action_with(clauses.rolled_with, is_attack=action.is_attack)
            action = action.replace(using=using, skill=skill)
        actions.check_does_something(action)
        action = self._game.checked_action(action)
        actions.check_has_roll(action)
        if "costs" in clauses.fields:
            self._check_counters(name, action, clauses.exact_costs)
        self._remark_on_unknown_names(name, action, old)
        self._remark_on_misspelt_statuses(name, action)
        if old and kind == "action":
            lost = self._sheet.clause_text(actions.clauses_lost(old, action), is_weapon=False)
            if lost:
                self._remarks.append(f"{name} is now just as it was typed, without {quoted(lost)}.")
        return action

    def _check_counters(self, name: str, action: Action, exact_costs: set[str]) -> None:
        """Refuses a cost that is likely a slip, and says of any other that no pool pays it."""
        for cost in action.costs:
            if same_name(cost.name, self._sheet.payable()) or fold(cost.name) in exact_costs:
                continue
            actions.check_counter(self._sheet, cost.name)
            self._remarks.append(
                f"The sheet has no pool called {cost.name}, so {name} is paid for from a counter of that "
                "name, which /counter sets."
            )

    def _remark_on_unknown_names(self, name: str, action: Action, old: Action | None) -> None:
        """Points out a stat or a pool of the target's that may be a slip, since nothing here can check it."""
        familiar = list(dict.fromkeys([*self._sheet.values(), *self._game.MEANINGS.STANDARD.kinds]))
        for needed in action.needs_of_target:
            if not (same_name(needed, familiar) or (old and needed in old.needs_of_target)):
                self._remarks.append(
                    f"{name} needs a target that has {quoted(needed)}, which is not a standard name or on "
                    f"this sheet.{did_you_mean(needed, familiar)}"
                )

    def _remark_on_misspelt_statuses(self, name: str, action: Action) -> None:
        """Points out a status that is one letter from one with rules of its own."""
        for status in (*action.removes, *(given.name for given in action.gives)):
            meant = slip_for(status, self._game.STATUSES)
            if meant and not same_name(status, self._game.STATUSES):
                self._remarks.append(f"In {name}, {quoted(status)} is only a label. Did you mean {meant}?")

    def _check_still_payable(self, name: str, action: Action, payable: list[str]) -> None:
        for cost in action.costs:
            if same_name(cost.name, self._payable_before) and not same_name(cost.name, payable):
                raise Refusal(f"{name} is paid for from {cost.name}. Change or remove it first.")

    def read_dice(self) -> None:
        """Parses all damage and healing, old too, so that each spells its names as the sheet does."""
        names = tuple(self._sheet.values())
        for kind, name, action in self._each_action():
            with blaming(self._stat_of_action(kind, name, action)):
                self._section_of(kind)[name] = actions.with_dice_read(name, action, names, self._remarks)
        # It is printed with spaces and quotation marks, and must still read back.
        for kind, name, value, _ in self._sheet.action_entries():
            with blaming(self._stat_of_action(kind, name, self._section_of(kind)[name])):
                check_length(Stat(f"{kind} {name}", value))

    def check_dice(self, numbers: Mapping[str, int]) -> None:
        """Refuses damage or healing that can't be rolled with the sheet's numbers."""
        names = tuple(self._sheet.values())
        for kind, name, action in self._each_action():
            if action.dice:
                with blaming(self._stat_of_action(kind, name, action)):
                    expressions.check(formulas.parsed(action.dice, names, dice=True), numbers)

    def _stat_of_action(self, kind: str, name: str, action: Action) -> Stat:
        if fold(name) in self._typed_actions:
            return self._typed_actions[fold(name)].stat
        return Stat(f"{kind} {name}", action.dice or "")
