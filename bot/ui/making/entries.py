"""Words the private cards of Add… and Change…."""

from bot.parsing.forms import actions
from bot.records.editing import Editing
from bot.records.panel import MAIN, Item
from bot.rules.sheets import SheetEntry
from bot.rules.sheets.entries import ACTION_KINDS
from bot.ui.card import Block, Button, Card, Option
from bot.ui.making import controls, summary
from bot.ui.panel import paging
from bot.ui.panel.controls import Show
from bot.ui.panel.pages import button_rows
from bot.ui.text import bold, clip, escape

KIND_MARK = "="  # starts the value of a kind's option, since one kind is "" and no value may be
_LONGEST_VALUE = 1_000


def kinds_card(editing: Editing) -> Card:
    """Returns the card of Add…: the sheet, and a button for each kind of entry."""
    kinds = [_kind_button(editing, kind) for kind in editing.sheet.KINDS]
    last_row = _way_back(editing)
    if editing.changeable:
        last_row.append(controls.ShowEntries(*editing.subject).button("Change…"))
    if editing.gm:
        last_row.append(controls.MAKE_NPC)
    blocks: list[Block] = [_heading(editing), _summary(editing), "**Add to it**", *button_rows(kinds)]
    return Card(blocks=[*blocks, *button_rows(last_row)], private=True)


def new_action_card(editing: Editing) -> Card:
    """Returns the card that offers the game's examples of an action, and the forms that start empty."""
    lines = ["**Start from an example**"]
    examples = []
    for part, example in actions.examples_for(editing.sheet).items():
        clauses = editing.sheet.clause_text(example.action, is_weapon=False)
        lines.append(f"{example.name}\n-# {escape(clauses)}")
        examples.append(controls.OpenEntry(*editing.subject, "action", "", part).button(f"{example.name}…"))
    blanks = [
        controls.OpenEntry(*editing.subject, "action", "", part).button(f"{label}…")
        for part, label in actions.BLANKS.items()
    ]
    blocks: list[Block] = [_heading(editing), "\n".join(lines), examples]
    blocks += ["**Or make your own**\n-# You can add to it once it is saved.", blanks]
    return Card(blocks=[*blocks, [controls.ShowKinds(*editing.subject).button("Back")]], private=True)


def entries_card(editing: Editing, key: str = "", *, start: int | None = None) -> Card:
    """Returns the card of Change…: a select of the entries, and what can be done to the one with that key."""
    blocks: list[Block] = [_heading(editing)]
    if key not in editing.changeable:
        blocks.append(_summary(editing))
    if editing.changeable:
        items = [_item(editing, its_key, entry) for its_key, entry in editing.changeable.items()]
        options = paging.item_options(items, key, start=start)
        blocks.append(controls.PickEntry(*editing.subject).select("Change which?", options))
    elif editing.walk:
        blocks.append("Nothing has been added yet. To change the numbers above, tap **Back**.")
    if key in editing.changeable:
        blocks += _entry_blocks(editing, key)
    blocks.append([*_way_back(editing), controls.ShowKinds(*editing.subject).button("Add…")])
    return Card(blocks=blocks, private=True)


def form_title(editing: Editing, kind: str, key: str) -> str:
    label = editing.sheet.KINDS[kind]
    if not key:
        return f"New {label}"
    return f"{label.capitalize()}: {editing.changeable[key].name}"


def _kind_button(editing: Editing, kind: str) -> Button:
    label = f"{editing.sheet.KINDS[kind].capitalize()}…"
    if kind == "action":
        return controls.ShowKinds(*editing.subject, of_actions=True).button(label)
    return controls.OpenEntry(*editing.subject, kind).button(label)


def _entry_blocks(editing: Editing, key: str) -> list[Block]:
    entry = editing.changeable[key]
    sheet = editing.sheet
    value = escape(clip(summary.whole_value(sheet, entry), _LONGEST_VALUE))
    other_kinds = [
        Option(label.capitalize(), KIND_MARK + kind)
        for kind, label in sheet.KINDS.items()
        if kind != entry.kind
    ]
    return [
        f"-# {sheet.KINDS[entry.kind].upper()}\n{bold(entry.name)} {value}",
        [
            controls.OpenEntry(*editing.subject, entry.kind, key).button("Edit…", "primary"),
            controls.RemoveEntry(*editing.subject, key, editing.revision).button("Remove", "danger"),
        ],
        *_clause_blocks(editing, key),
        controls.PickKind(*editing.subject, key).select("Make it another kind", other_kinds),
    ]


def _clause_blocks(editing: Editing, key: str) -> list[Block]:
    """Returns a button for each part of a weapon or an action, and a line on any counter that pays for it."""
    entry = editing.changeable[key]
    if entry.kind not in ACTION_KINDS:
        return []
    buttons = [
        controls.OpenEntry(*editing.subject, entry.kind, key, part).button(f"{label}…")
        for part, label in actions.PARTS.items()
    ]
    blocks: list[Block] = [buttons]
    for cost in editing.sheet.all_actions()[entry.name].costs:
        if cost.name not in editing.sheet.payable():
            blocks.append(
                f"-# The cost in {escape(cost.name)} comes from a counter, unless you add that pool."
            )
    return blocks


def _item(editing: Editing, key: str, entry: SheetEntry) -> Item:
    kind = editing.sheet.KINDS[entry.kind].capitalize()
    return Item(key, entry.name, f"{kind}: {summary.whole_value(editing.sheet, entry)}")


def _heading(editing: Editing) -> str:
    if editing.walk:
        return summary.heading(editing.name, editing.sheet, editing.campaign, "not saved yet")
    return summary.heading(editing.name, editing.sheet, editing.campaign)


def _summary(editing: Editing) -> str:
    if editing.walk:
        return summary.summary(editing.sheet, npc=editing.npc, scores=editing.walk.draft.scores)
    return summary.summary(editing.sheet, npc=editing.npc)


def _way_back(editing: Editing) -> list[Button]:
    """Returns the button to the walk or the panel, or none for someone who may only edit the sheet."""
    subject = editing.subject
    if editing.walk:
        return [controls.ShowWalk(subject.walk_id).button("Back")]
    if editing.may_play:
        return [
            Show(subject.campaign_id, subject.sheet_id, MAIN, choices="", key="").button("Play", "primary")
        ]
    return []
