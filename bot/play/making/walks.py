"""Walks someone through making a character. It is a draft until Save, and so outlives a restart."""

from dataclasses import replace

from bot.errors import Refusal
from bot.parsing import editing
from bot.parsing.forms import scores as score_forms
from bot.parsing.forms import starter_of
from bot.parsing.forms.fields import NAME, Field, Filled, Starter
from bot.play import dice, new_sheets
from bot.play.core import drafts, lookup, unique_names
from bot.play.core.table import Table
from bot.play.panel import screens
from bot.records.log import LogEntry
from bot.records.new_sheets import SheetPlan
from bot.records.panel import Panel
from bot.records.walks import RolledScores, Walk, WalkDraft, WalkKind, Way
from bot.rules.sheets import Sheet, SheetEntry, System, character_name


def begin(table: Table, *, npc: bool) -> Walk:
    """Resumes the caller's walk in this campaign, for a character or for an NPC, or else starts one."""
    kind: WalkKind = "walk"
    if npc:
        table.require_gm("make NPCs")
        kind = "npc walk"
    walk_id = drafts.own_id(table, kind)
    if walk_id is None:
        return _start(table, WalkDraft(kind=kind), table.state.game)
    draft = drafts.find(table, walk_id, WalkDraft)
    if draft.sheet is None:  # the campaign may have a game by now
        return _start(table, draft, table.state.game)
    return _view(table, walk_id, draft)


def find(table: Table, walk_id: int) -> Walk:
    """Returns the caller's walk. That of an NPC is only for someone who is still a GM."""
    draft = drafts.find(table, walk_id, WalkDraft)
    if draft.npc:
        table.require_gm("make NPCs")
    return _view(table, walk_id, draft)


def choose_game(table: Table, walk_id: int, system: System) -> Walk:
    draft = find(table, walk_id).draft
    if draft.name:
        raise Refusal(f"{draft.name} is begun already. For another game, tap Start over on its card.")
    return _start(table, draft, system)


def start_over(table: Table, walk_id: int) -> Walk:
    """Throws away all but the dice that were rolled."""
    draft = find(table, walk_id).draft
    return _start(table, draft, _system_of(draft))


def score_fields(table: Table, walk_id: int, way: Way) -> tuple[Walk, list[Field]]:
    """Returns what the form of that way asks: the name, and the scores unless they are rolled."""
    walk = find(table, walk_id)
    draft = walk.draft
    starter = _starter_for_way(draft, way)
    fields = [score_forms.name_field(draft.name)]
    was_bought = draft.way == "bought"
    if way == "typed" or (way == "bought" and was_bought):
        fields += score_forms.score_fields(starter, draft.scores)
    elif way == "bought":
        fields += score_forms.score_fields(starter, starter.defaults)
    return walk, fields


def set_scores(table: Table, walk_id: int, way: Way, filled: Filled) -> tuple[Walk, LogEntry | None]:
    """Takes the form of the name and scores. Also returns the roll's entry, if dice fell just now."""
    draft = find(table, walk_id).draft
    starter = _starter_for_way(draft, way)
    name = character_name(filled.get(NAME, ""))
    unique_names.require_free(table, [name], npc=draft.npc)
    draft = draft.replace(name=name)
    logged = None
    if way == "rolled":
        draft, logged = _with_roll(table, draft, starter)
        scores = draft.rolled[sheet_of(draft).system].scores
    else:
        scores = score_forms.read_scores(starter, filled)
    if way == "typed" and scores == draft.scores:  # as when only the name changes
        way = draft.way
    return revise(table, walk_id, _with_scores(draft, starter, scores).replace(way=way)), logged


def dice_fields(table: Table, walk_id: int) -> tuple[str, list[Field]]:
    """Returns the title and the selects of the game's form of dice."""
    draft = find(table, walk_id).draft
    dice_form = starter_for(draft).dice_form
    assert dice_form  # a walk keeps its game for as long as it keeps its id
    return dice_form.title, dice_form.fields(sheet_of(draft))


def set_dice(table: Table, walk_id: int, filled: Filled) -> Walk:
    draft = find(table, walk_id).draft
    dice_form = starter_for(draft).dice_form
    assert dice_form
    entries = [SheetEntry(dice_form.kind, name, die) for name, die in filled.items() if die]
    return revise(table, walk_id, draft.replace(sheet=editing.with_entries(sheet_of(draft), entries)))


def save(table: Table, walk_id: int, *, hidden: bool) -> tuple[LogEntry, Panel]:
    """Makes the character, and returns its entry and its panel."""
    draft = find(table, walk_id).draft
    if draft.points_left < 0:
        raise Refusal(f"{draft.name}'s scores cost more than they give back. Lower some, then save.")
    drafts.take(table, walk_id, WalkDraft)
    sheet = sheet_of(draft)
    planned = SheetPlan(name=character_name(draft.name), npc=draft.npc, hidden=hidden, base=sheet)
    logged = new_sheets.create(table, planned, sheet)
    assert logged.who
    return logged, screens.draw(table, lookup.by_id(table, logged.who.id))


def revise(table: Table, walk_id: int, draft: WalkDraft) -> Walk:
    """Stores a change, from which the walk's time to live starts afresh."""
    drafts.revise(table, walk_id, draft)
    drafts.renew(table, walk_id)
    return _view(table, walk_id, draft)


def sheet_of(draft: WalkDraft) -> Sheet:
    if draft.sheet is None:
        raise Refusal("Choose the game first.")
    return draft.sheet


def starter_for(draft: WalkDraft) -> Starter:
    return starter_of(sheet_of(draft).system, npc=draft.npc)


def _starter_for_way(draft: WalkDraft, way: Way) -> Starter:
    """Returns the walk's starter, with the narrower range of scores that are bought."""
    starter = starter_for(draft)
    if way != "bought":
        return starter
    most = starter.most_bought
    hint = f"From −{most} to +{most}. All must sum to 0 or less"
    return replace(starter, lowest=-most, highest=most, hint=hint)


def _start(table: Table, last: WalkDraft, system: System | None) -> Walk:
    """Begins afresh, with the last walk's dice. It gets a new id, so no card or form of that one works."""
    draft = WalkDraft(kind=last.kind, rolled=last.rolled)
    if system:
        starter = starter_of(system, npc=draft.npc)
        draft = _with_scores(draft.replace(sheet=starter.sheet), starter, starter.defaults)
    return _view(table, drafts.keep(table, draft), draft)


def _with_scores(draft: WalkDraft, starter: Starter, scores: dict[str, int]) -> WalkDraft:
    return draft.replace(scores=scores, sheet=editing.with_entries(sheet_of(draft), starter.entries(scores)))


def _with_roll(table: Table, draft: WalkDraft, starter: Starter) -> tuple[WalkDraft, LogEntry | None]:
    """Rolls the scores, unless the walk has a roll already."""
    system = sheet_of(draft).system
    if system in draft.rolled:
        return draft, None
    scores, logged = dice.roll_for_a_sheet(
        table, dict.fromkeys(starter.defaults, starter.dice), npc=draft.npc
    )
    rolled_scores = RolledScores(number=logged.number, scores=scores)
    return draft.replace(rolled=draft.rolled | {system: rolled_scores}), logged


def _system_of(draft: WalkDraft) -> System | None:
    if draft.sheet is None:
        return None
    return draft.sheet.system


def _view(table: Table, walk_id: int, draft: WalkDraft) -> Walk:
    return Walk(walk_id, draft, table.campaign.name, table.is_gm)
