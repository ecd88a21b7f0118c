"""Where each name of an earlier release is now, and the import finder that leads there.

A name whose code was replaced leads to a thin wrapper in a module beside this one.
"""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType

MODULES = {
    "bot.cogs.alarm": "bot.cogs.runtime.defer_timer",
    "bot.cogs.answer": "bot.cogs.runtime.answer",
    "bot.cogs.boards": "bot.cogs.runtime.card_updater",
    "bot.cogs.completing": "bot.cogs.runtime.autocomplete",
    "bot.cogs.desk": "bot.cogs.runtime.services",
    "bot.cogs.options": "bot.cogs.runtime.options",
    "bot.cogs.servers": "bot.cogs.lifecycle",
    "bot.cogs.table": "bot.cogs.general",
    "bot.cogs.transfers": "bot.cogs.runtime.attachments",
    "bot.files.delimited": "bot.files.read_csv",
    "bot.files.documents": "bot.files.read_json",
    "bot.files.misreadings": "bot.files.table_checks",
    "bot.files.retyping": "bot.files.json_checks",
    "bot.files.workbook": "bot.files.read_xlsx",
    "bot.play.asking": "bot.play.core.new_request",
    "bot.play.blocking": "bot.play.undo_conflicts",
    "bot.play.boards": "bot.play.live.boards",
    "bot.play.character": "bot.play.core.character",
    "bot.play.erasure": "bot.play.forget",
    "bot.play.exports": "bot.play.transfers.exports",
    "bot.play.finding": "bot.play.core.lookup",
    "bot.play.imports": "bot.play.transfers.imports",
    "bot.play.journal": "bot.play.core.log_write",
    "bot.play.names": "bot.play.core.unique_names",
    "bot.play.path": "bot.play.core.transaction",
    "bot.play.people": "bot.play.core.display_names",
    "bot.play.recall": "bot.play.core.log_read",
    "bot.play.rights": "bot.play.core.rights",
    "bot.play.rolling": "bot.play.core.rolls",
    "bot.play.secrets": "bot.play.reveal",
    "bot.play.table": "bot.play.core.table",
    "bot.rules.names": "bot.text.names",
    "bot.rules.numbers": "bot.text.numbers",
    "bot.ui.message": "bot.cogs.runtime.messages",
}

# An old name here resolves in every module that has the new one.
RENAMED = {
    "Alarm": "DeferTimer",
    "AnyPortable": "AnyCharacter",
    "AtTheTable": "General",
    "Call": "RequestOptions",
    "Desk": "Services",
    "Done": "Committed",
    "Logged": "LogEntry",
    "Manner": "RollOptions",
    "Portable": "CharacterData",
    "Portrait": "CharacterView",
    "Recipe": "NewSheet",
    "Scene": "CampaignState",
    "Servers": "Lifecycle",
    "Who": "CharacterRef",
    "check_manner": "check_options",
    "desk_of": "services_of",
}

# For a module as it is called now: where its names went, each under the same name.
MOVED = {
    "bot.play.effort": {"bot.play.effort_choices": "choose"},
    "bot.play.flux": {"bot.play.flux_actions": "settle"},
    "bot.play.core.new_request": {"bot.play.core.groups": "split_names"},
    "bot.ui.reserves": {"bot.ui.conditions": "effect chain"},
    "bot.cogs.runtime.card_updater": {"bot.compat.boards": "Boards"},
    "bot.play.live.boards": {"bot.compat.boards": "stale current mark_shown mark_lost"},
    "bot.play.core.log_write": {"bot.compat.boards": "mark_boards"},
    "bot.files.table_checks": {"bot.compat.tables": "check_row check_skill_group"},
    "bot.files.header": {"bot.compat.tables": "find_header"},
    "bot.files.tables": {"bot.compat.tables": "read_party"},
    "bot.play.transfers.imports": {
        "bot.compat.imports": "preview confirm campaign",
        "bot.play.transfers.restores": "check_may_import_campaign",
    },
    "bot.records.views": {"bot.records.previews": "Imported Preview"},
    "bot.ui.actions": {"bot.ui.transfers": "imported"},
    "bot.ui.transfers": {"bot.ui.previews": "preview_card"},
    "bot.cli": {"bot.hosting.tokens": "GET_A_TOKEN"},
    "bot.play.sheets": {"bot.compat.sheets": "NewSheet Recipe create set_stats submit_form"},
    "bot.rules.sheets.grammar": {"bot.compat.sheets": "after_keyword stat_name"},
    "bot.cogs.buttons": {"bot.cogs.general": "show_undone"},
    "bot.play.undo_conflicts": {"bot.compat.undo": "require_unblocked"},
    "bot.play.core.rights": {"bot.compat.actions": "require_disposal"},
    "bot.play.core.rolls": {"bot.compat.sums": "roll_sum"},
    "bot.rules.sums": {"bot.compat.sums": "MAX_NUMBER MAX_LENGTH parse join as_text roll"},
    "bot.ui.card": {"bot.compat.actions": "Action", "bot.ui.controls": "CANCEL"},
    "bot.ui.degree": {"bot.compat.wording": "plan_lines result_lines ask_line"},
    "bot.ui.effort": {"bot.compat.wording": "plan_lines result_lines ask_line"},
    "bot.ui.flux": {"bot.compat.wording": "plan_lines result_lines ask_line"},
    "bot.cogs.reserves": {"bot.cogs.turns": "Turns"},
    "bot.cogs.runtime.messages": {"bot.ui.sizes": "FILES"},
    "bot.play.forget": {
        "bot.play.servers": "DAY KEPT_AFTER_LEAVING arrive mark_welcomed depart departures purge "
        "expire_drafts"
    },
}

# For a class as it is called now: each old member's new name, or its wrapper as `module:function`.
MEMBERS = {
    "bot.client:Threefold": {"desk": "services"},
    "bot.cogs.runtime.answer:Answer": {"desk": "services"}
    | {name: f"bot.compat.boards:{name}" for name in ("amend", "tell_board_is_lost")},
    "bot.cogs.runtime.services:Services": {"alarm": "defer_timer", "boards": "bot.compat.boards:boards_of"},
    "bot.play.core.table:Table": {"found": "create_campaign", "sit_at": "switch_campaign"},
    "bot.records.log:LogEntry": {"veiled": "has_gm_numbers", "unveiled": "shows_numbers"},
    "bot.records.rolls:Plan": {"veiled": "has_gm_numbers"},
    "bot.ui.systems:Wording": {
        name: f"bot.compat.wording:OldWording.{name}" for name in ("plan_lines", "result_lines", "ask_line")
    },
}


def install() -> None:
    sys.meta_path.insert(0, _Finder())


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MODULES:
            return ModuleSpec(name, _OldModule(name, ""))
        spec = PathFinder.find_spec(name, path) if name.startswith("bot.") else None
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _WithOldNames(name, spec.loader.path)
        return spec


class _OldModule(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        sys.modules[self.name] = import_module(MODULES[self.name])


class _WithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module).setdefault("__getattr__", partial(_old_name, module))
        for place, members in MEMBERS.items():
            home, _, class_name = place.partition(":")
            if home == self.name:
                for old, new in members.items():
                    setattr(getattr(module, class_name), old, _OldMember(new))


class _OldMember:
    def __init__(self, new: str) -> None:
        self.new = new

    def __get__(self, instance: object, owner: type) -> object:
        if ":" in self.new:
            return resolve_name(self.new).__get__(instance, owner)
        return getattr(owner if instance is None else instance, self.new)

    def __set__(self, instance: object, value: object) -> None:
        setattr(instance, self.new, value)


def _old_name(module: ModuleType, name: str) -> object:
    for home, names in MOVED.get(module.__name__, {}).items():
        if name in names.split():
            return getattr(import_module(home), name)
    if RENAMED.get(name) in vars(module):
        return vars(module)[RENAMED[name]]
    if submodule := MODULES.get(f"{module.__name__}.{name}"):
        return import_module(submodule)
    raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
