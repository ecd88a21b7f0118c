"""Reads the JSON exports of sheets and of campaigns, and refuses any other shape."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import Any

from pydantic import ValidationError

from bot.errors import Refusal
from bot.files import json_checks, upgrade
from bot.files.checks import (
    check_count,
    check_distinct,
    check_system,
    check_version,
    located_at,
    noting,
    shown,
)
from bot.parsing.grammar import MAX_ENTRY
from bot.records.rosters import Group, RosterRow, refusal_of
from bot.records.transfer import CampaignFile, CharacterData, Member, SheetsFile
from bot.rules.sheets import BLANK, System
from bot.text.names import listed, valid_name

_FORMATS: dict[str, type[SheetsFile | CampaignFile]] = {
    "threefold-sheets": SheetsFile,
    "threefold-campaign": CampaignFile,
}
_MAX_FIELDS = 2_000  # Pydantic would write an error for every unknown one
_WAY_OUT = "Mend it, or export the file again."
_NO_SUCH_SYSTEM = f"A sheet's system is {listed(BLANK, 'or')}"
# Our own words for some of Pydantic's types of error.
_CAUSES = {
    "missing": "This field is missing",
    "extra_forbidden": "There is no such field",
    "union_tag_invalid": _NO_SUCH_SYSTEM,
    "union_tag_not_found": _NO_SUCH_SYSTEM,
}


def read_party(text: str, system: System | None) -> list[RosterRow]:
    """Returns a row for each character in an export of either kind."""
    rows = []
    problems: list[str] = []
    for index, character in enumerate(_read_document(text).characters):
        with noting(problems), located_at(_named_place(index, character.name)):
            check_system(character.sheet.system, system)
            rows.append(_roster_row(character, _place(index)))
    if problems:
        raise refusal_of(problems)
    if not rows:
        raise Refusal("That file holds no sheets. Export it again where there are some.")
    return rows


def read_campaign(text: str) -> CampaignFile:
    """Returns a campaign's export with every part of it checked."""
    campaign = _read_document(text)
    if not isinstance(campaign, CampaignFile):
        raise Refusal("That file holds sheets, not a campaign. Use /sheet import for it.")
    if campaign.name is not None:
        with located_at("The campaign's name"):
            campaign = campaign.replace(name=valid_name(campaign.name))
    campaign = _with_lists_checked(campaign)
    check_distinct((_place(index), member) for index, member in enumerate(campaign.characters))
    return campaign.replace(characters=_without_repeated_ids(campaign.characters))


def _roster_row(character: CharacterData, place: str) -> RosterRow:
    """Makes a row of the character, and leaves out its place in any campaign."""
    portable = CharacterData(
        name=character.name, npc=character.npc, hidden=character.hidden, sheet=character.sheet
    )
    owner = character.owner if isinstance(character, Member) else None
    return RosterRow(
        character=json_checks.checked_character(portable),
        whole=True,
        place=place,
        owner=owner,
        group=_group_of(character),
    )


def _group_of(character: CharacterData) -> Group | None:
    """Returns the kind of NPC that the file calls it, which the `npc` option may yet overrule."""
    if character.hidden:
        return "hidden"
    if character.npc:
        return "npc"
    return None


def _with_lists_checked(campaign: CampaignFile) -> CampaignFile:
    """Checks the characters, saved rolls, GMs and counters, and refuses with all their problems at once."""
    problems: list[str] = []
    members = []
    for index, member in enumerate(campaign.characters):
        with noting(problems), located_at(_named_place(index, member.name)):
            members.append(json_checks.checked_member(member))
    left = []
    for former in campaign.left:
        with noting(problems), located_at(f"{shown(former.name)}, who has left"):
            left.append(json_checks.checked_former_member(former))
    saved = []
    for roll in campaign.saved:
        with noting(problems), located_at(f"The saved roll {shown(roll.name)}"):
            saved.append(json_checks.checked_saved_roll(roll))
    for gm in campaign.gms:
        with noting(problems), located_at("The GMs"):
            json_checks.check_user_id(gm)
    for role in campaign.gm_roles:
        with noting(problems), located_at("The GM roles"):
            json_checks.check_role(role)
    with noting(problems), located_at("The shared counters"):
        campaign = campaign.replace(counters=json_checks.checked_counters(campaign.counters))
    if problems:
        raise refusal_of(problems)
    return campaign.replace(characters=tuple(members), left=tuple(left), saved=tuple(saved))


def _without_repeated_ids(members: Iterable[Member]) -> tuple[Member, ...]:
    """Takes the id off a character that has an earlier one's. It was copied in an editor, and is new."""
    seen = set()
    distinct = []
    for member in members:
        if member.id in seen:
            distinct.append(member.replace(id=None))
        else:
            distinct.append(member)
        seen.add(member.id)
    return tuple(distinct)


def _place(index: int) -> str:
    return f"Character {index + 1}"


def _named_place(index: int, name: str) -> str:
    if not name:
        return _place(index)
    return f"{_place(index)} {shown(name)}"


def _read_document(text: str) -> SheetsFile | CampaignFile:
    # Format and version come first, so that another version's fields aren't reported as mistakes.
    raw = _parse(text)
    if not isinstance(raw, dict) or not isinstance(raw.get("format"), str) or raw["format"] not in _FORMATS:
        raise Refusal("That JSON is not in my format. Send a file from /sheet export or /campaign export.")
    check_version(raw.get("version"))
    if isinstance(raw.get("characters"), list):
        check_count(len(raw["characters"]))
    if upgrade.is_old_json(raw):
        text = json.dumps(upgrade.upgrade_json(raw))  # strict Pydantic takes a list for a tuple only in JSON
    try:
        return _FORMATS[raw["format"]].model_validate_json(text, strict=True)
    except ValidationError as invalid:
        error = invalid.errors(include_url=False)[0]
        if error["loc"][-1:] == ("version",):
            check_version(error["input"], newest=1)  # of a sheet or a condition
        cause = _CAUSES.get(error["type"], error["msg"])
        raise Refusal(f"{_field_place(error['loc'])}: {cause}. {_WAY_OUT}") from None


def _field_place(path: tuple[int | str, ...]) -> str:
    """Words Pydantic's path to a field, as in "Character 2, field “sheet.skills”"."""
    match path:
        case ("characters", int(index), *fields):
            owner = _place(index)
            if len(fields) > 2 and fields[0] == "sheet":
                del fields[1]  # Pydantic puts the system in the path
        case _:
            owner = "The file"
            fields = list(path)
    if not fields:
        return owner
    return f"{owner}, field {shown('.'.join(map(str, fields)))}"


def _parse(text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=_checked_object)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"That JSON is broken at line {error.lineno}, column {error.colno}. {_WAY_OUT}"
        ) from None
    except RecursionError:
        raise Refusal(f"That JSON is nested too deeply. {_WAY_OUT}") from None
    except ValueError:
        raise Refusal(f"That JSON holds a number too long to read. {_WAY_OUT}") from None


def _checked_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Makes a JSON object of its fields, and refuses too many, a repeated one or an overlong one."""
    if len(pairs) > _MAX_FIELDS:
        raise Refusal(
            f"That JSON has far too many fields in one place, from {shown(pairs[0][0])} on. {_WAY_OUT}"
        )
    fields = dict(pairs)
    if len(fields) < len(pairs):  # parsers keep the last one and say nothing
        [(twice, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise Refusal(f"That JSON gives {shown(twice)} twice in one place. Keep one.")
    for key, value in pairs:
        if len(key) > MAX_ENTRY or (isinstance(value, str) and len(value) > MAX_ENTRY):
            raise Refusal(f"The field {shown(key)} has over {MAX_ENTRY:,} letters. {_WAY_OUT}")
    return fields
