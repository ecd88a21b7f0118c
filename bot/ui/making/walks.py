"""Words the private card of a walk: first the game and the ways to begin, and then the sheet so far."""

from bot.parsing.forms import FORMS, starter_of
from bot.parsing.forms.fields import Starter
from bot.records.editing import WhichSheet
from bot.records.walks import Walk, Way
from bot.rules.sheets import Sheet
from bot.text.numbers import counted
from bot.ui.card import FAILURE, NEUTRAL, SACRIFICE, Block, Button, Card, Style
from bot.ui.making import controls, summary
from bot.ui.panel.pages import button_rows
from bot.ui.pastes import PasteNew
from bot.ui.text import bold, escape


def walk_card(walk: Walk) -> Card:
    sheet = walk.draft.sheet
    if sheet is None or not walk.draft.name:
        return Card(blocks=_opening_blocks(walk), private=True)
    colour = NEUTRAL
    if walk.draft.points_left < 0:
        colour = SACRIFICE
    return Card(colour=colour, blocks=_sheet_blocks(walk, sheet), private=True)


def start_over_card(walk: Walk) -> Card:
    """Asks before a walk is thrown away, since nothing can bring it back."""
    text = f"Throw {bold(walk.draft.name)} away, and start over?"
    if walk.draft.rolled:
        text += " The dice that you rolled still stand."
    buttons = [
        controls.StartOver(walk.id, sure=True).button("Throw away", "danger"),
        controls.ShowWalk(walk.id).button("Back"),
    ]
    return Card(colour=FAILURE, blocks=[text, buttons], private=True)


def moved_down(text: str) -> Card:
    """Returns what is left of a walk's card when a public card would push it off a phone's screen."""
    return Card(blocks=[f"-# {escape(text)}"], private=True)


def scores_title(walk: Walk, way: Way) -> str:
    assert walk.draft.sheet
    scores_name = starter_of(walk.draft.sheet.system, npc=walk.draft.npc).scores_name
    if way == "rolled":
        return f"Roll the {scores_name} of…"
    if way == "bought":
        return f"Buy {scores_name}"
    return f"Name and {scores_name}"


def _opening_blocks(walk: Walk) -> list[Block]:
    draft = walk.draft
    title = "Make a character"
    if draft.npc:
        title = "Make an NPC"
    blocks: list[Block] = [summary.heading(title, None, walk.campaign)]
    if draft.sheet is None:
        blocks += ["Which game is it for?", _game_buttons(walk)]
    else:
        starter = starter_of(draft.sheet.system, npc=draft.npc)
        paste = PasteNew(draft.sheet.system, draft.npc).button("Paste a sheet")
        blocks += [_game_buttons(walk), _how_to_begin(walk, draft.sheet, starter)]
        blocks.append([_typed_button(walk, starter, "primary")])
        blocks += button_rows([*_other_way_buttons(walk, starter), paste])
    if walk.gm and draft.npc:
        blocks.append([controls.MakeCharacter().button("Make my own character")])
    elif walk.gm:
        blocks.append([controls.MAKE_NPC])
    return blocks


def _game_buttons(walk: Walk) -> list[Button]:
    buttons = []
    for system in FORMS:
        label = system.title()
        if walk.draft.sheet and walk.draft.sheet.system == system:
            label = f"✓ {label}"
        buttons.append(controls.ChooseGame(walk.id, system).button(label))
    return buttons


def _how_to_begin(walk: Walk, sheet: Sheet, starter: Starter) -> str:
    lines = [f"Begin with a name and the {starter.scores_name}. Any that you skip have a default."]
    rolled = walk.draft.rolled.get(sheet.system)
    if rolled:
        lines.append(f"**Roll…** takes the dice that you rolled in #{rolled.number}.")
    elif starter.dice:
        where = "in public"
        if walk.draft.npc:
            where = "in secret"
        lines.append(f"**Roll…** throws {starter.dice.replace('-', '−')} for each, once and {where}.")
    if starter.most_bought:
        lines.append("**Buy…** starts each at 0, and trades point for point.")
    return "\n".join(lines)


def _typed_button(walk: Walk, starter: Starter, style: Style = "secondary") -> Button:
    return controls.OpenScores(walk.id, "typed").button(f"Name and {starter.scores_name}…", style)


def _buy_button(walk: Walk) -> Button:
    return controls.OpenScores(walk.id, "bought").button("Buy…")


def _other_way_buttons(walk: Walk, starter: Starter) -> list[Button]:
    buttons = []
    if starter.dice:
        buttons.append(controls.OpenScores(walk.id, "rolled").button("Roll…"))
    if starter.most_bought:
        buttons.append(_buy_button(walk))
    return buttons


def _sheet_blocks(walk: Walk, sheet: Sheet) -> list[Block]:
    draft = walk.draft
    starter = starter_of(sheet.system, npc=draft.npc)
    subject = WhichSheet(walk_id=walk.id)
    role = ""
    if draft.npc:
        role = "NPC"
    scores = [_typed_button(walk, starter)]
    if draft.way == "bought":
        scores = [_buy_button(walk)]
    if starter.dice_form:
        scores.append(controls.OpenDice(walk.id).button(f"{starter.dice_form.title}…"))
    entries = [
        controls.OpenEntry(*subject, kind).button(f"Add {sheet.KINDS[kind]}…") for kind in starter.first_kinds
    ]
    entries.append(controls.ShowKinds(*subject).button("Add other…"))
    entries.append(controls.ShowEntries(*subject).button("Change…"))
    return [
        summary.heading(draft.name, sheet, role, walk.campaign, "not saved yet"),
        summary.summary(sheet, npc=draft.npc, scores=draft.scores),
        *_way_lines(walk, sheet),
        scores,
        *button_rows(entries),
        [*_save_buttons(walk), controls.StartOver(walk.id).button("Start over")],
    ]


def _way_lines(walk: Walk, sheet: Sheet) -> list[str]:
    """Returns a line on the roll that gave the scores, or on the balance of those that are bought."""
    draft = walk.draft
    if draft.way == "rolled":
        return [f"🎲 Rolled in #{draft.rolled[sheet.system].number}."]
    if draft.way != "bought":
        return []
    if draft.points_left < 0:
        return [
            f"⚠️ Balance: **{counted(-draft.points_left, 'point')} over**. Lower some with **Buy…** to save."
        ]
    if draft.points_left > 0:
        return [f"Balance: **{counted(draft.points_left, 'point')} to spend**."]
    return ["Balance: **even**."]


def _save_buttons(walk: Walk) -> list[Button]:
    if walk.draft.points_left < 0:
        return []
    buttons = [controls.SaveWalk(walk.id).button("Save", "primary")]
    if walk.draft.npc:
        buttons.append(controls.SaveWalk(walk.id, hidden=True).button("Save hidden"))
    return buttons
