"""Our two JSON formats, read and held to their shape."""

import json
from collections import Counter
from typing import Any

from pydantic import ValidationError

from bot.errors import Refusal
from bot.files import json_checks
from bot.files.checks import at, check_count, check_distinct, check_system, check_version, noting, shown
from bot.records.rosters import RosterRow, refusal_of
from bot.records.transfer import CampaignFile, CharacterData, Member, SheetsFile
from bot.rules.sheets import System
from bot.text.names import valid_name

_FORMATS: dict[str, type[SheetsFile | CampaignFile]] = {
    "threefold-sheets": SheetsFile,
    "threefold-campaign": CampaignFile,
}
_MAX_TEXT = 1_000  # the longest entry that the grammar takes
_MAX_FIELDS = 2_000  # pydantic would write an error for every unknown one
_WAY_OUT = "Mend it, or export the file again."
_CAUSES = {"missing": "This field is missing", "extra_forbidden": "There is no such field"}


def read_party(text: str, system: System | None) -> list[RosterRow]:
    party, problems = [], list[str]()
    for index, found in enumerate(_document(text).characters):
        with noting(problems), at(_place(index, found.name)):
            check_system(found.sheet.system, system)
            portable = CharacterData(name=found.name, npc=found.npc, hidden=found.hidden, sheet=found.sheet)
            character = json_checks.character(portable)
            owner = found.owner if isinstance(found, Member) else None
            party.append(RosterRow(character=character, whole=True, place=_place(index), owner=owner))
    if problems:
        raise refusal_of(problems)
    if not party:
        raise Refusal("That file holds no sheets. Export it again where there are some.")
    return party


def read_campaign(text: str) -> CampaignFile:
    campaign = _document(text)
    if not isinstance(campaign, CampaignFile):
        raise Refusal("That file holds sheets, not a campaign. Use /sheet import for it.")
    with at("The campaign's name"):
        name = None if campaign.name is None else valid_name(campaign.name)
    members, left, problems = [], [], list[str]()
    for index, member in enumerate(campaign.characters):
        with noting(problems), at(_place(index, member.name)):
            members.append(json_checks.member(member))
    for former in campaign.left:
        with noting(problems), at(f"{shown(former.name)}, who has left"):
            left.append(json_checks.former_member(former))
    saved = []
    for roll in campaign.saved:
        with noting(problems), at(f"The saved roll {shown(roll.name)}"):
            saved.append(json_checks.saved_roll(roll))
    for gm in campaign.gms:
        with noting(problems), at("The GMs"):
            json_checks.check_user_id(gm)
    if problems:
        raise refusal_of(problems)
    check_distinct((_place(index), member) for index, member in enumerate(members))
    # A character that was copied in an editor has its original's id, and is a new one.
    first = {member.id: member for member in reversed(members)}
    members = [member if first[member.id] is member else member.replace(id=None) for member in members]
    return campaign.replace(name=name, characters=tuple(members), left=tuple(left), saved=tuple(saved))


def _place(index: int, name: str = "") -> str:
    return f"Character {index + 1}" + (f" {shown(name)}" if name else "")


def _document(text: str) -> SheetsFile | CampaignFile:
    # Format and version come first, so that another version's fields aren't reported as mistakes.
    raw = _parsed(text)
    if not isinstance(raw, dict) or not isinstance(raw.get("format"), str) or raw["format"] not in _FORMATS:
        raise Refusal("That JSON is not in my format. Send a file from /sheet export or /campaign export.")
    check_version(raw.get("version"))
    if isinstance(characters := raw.get("characters"), list):
        check_count(len(characters))
    try:
        return _FORMATS[raw["format"]].model_validate_json(text, strict=True)
    except ValidationError as invalid:
        error = invalid.errors(include_url=False)[0]
        if error["loc"][-1:] == ("version",):
            check_version(error["input"], newest=1)  # of a sheet or a condition
        cause = _CAUSES.get(error["type"], error["msg"])
        if error["type"] == "union_tag_invalid" or error["type"] == "union_tag_not_found":
            cause = "A sheet's system is flux, degree or effort"
        raise Refusal(f"{_field_place(error['loc'])}: {cause}. {_WAY_OUT}") from None


def _field_place(path: tuple[int | str, ...]) -> str:
    match path:
        case ("characters", int(index), "sheet", _, *fields) if (
            fields
        ):  # pydantic puts the system in the path
            owner, fields = _place(index), ["sheet", *fields]
        case ("characters", int(index), *fields):
            owner = _place(index)
        case _:
            owner, fields = "The file", list(path)
    return f"{owner}, field {shown('.'.join(map(str, fields)))}" if fields else owner


def _parsed(text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"That JSON is broken at line {error.lineno}, column {error.colno}. {_WAY_OUT}"
        ) from None
    except RecursionError:
        raise Refusal(f"That JSON is nested too deeply. {_WAY_OUT}") from None
    except ValueError:
        raise Refusal(f"That JSON holds a number too long to read. {_WAY_OUT}") from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(pairs) > _MAX_FIELDS:
        raise Refusal(
            f"That JSON has far too many fields in one place, from {shown(pairs[0][0])} on. {_WAY_OUT}"
        )
    fields = dict(pairs)
    if len(fields) < len(pairs):  # parsers keep the last one and say nothing
        [(twice, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise Refusal(f"That JSON gives {shown(twice)} twice in one place. Keep one.")
    for key, value in pairs:
        if len(key) > _MAX_TEXT or (isinstance(value, str) and len(value) > _MAX_TEXT):
            raise Refusal(f"The field {shown(key)} has over {_MAX_TEXT:,} letters. {_WAY_OUT}")
    return fields
