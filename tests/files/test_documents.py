import json

import pytest

from bot.errors import Refusal
from bot.files import read_campaign
from bot.rules.condition import Loss
from tests.files.uploading import DEGREE_CSV, party, refusal, upload

VEX = {"name": "Vex", "sheet": {"system": "degree", "attributes": {"Will": 3}}}


def sheets(*characters, **fields):
    return json.dumps({"format": "threefold-sheets", "version": 1, "characters": characters} | fields)


def campaign(*characters, **fields):
    return sheets(*characters, **{"format": "threefold-campaign", "name": "Ashfall"} | fields)


def vex(system="degree", **sheet):
    return sheets(VEX | {"sheet": {"system": system, **sheet}})


def hurt(**condition):
    return campaign(VEX | {"condition": condition})


def test_a_campaign_file_gives_its_characters_as_whole_sheets():
    [incoming] = upload(campaign(VEX | {"owner": "123456789012345678"}))
    assert incoming == upload(sheets(VEX))[0].replace(owner="123456789012345678")
    assert (incoming.whole, incoming.place) == (True, "Character 1")


def test_an_edited_file_is_tidied_as_typing_is():
    edited = {"name": " Vex  Two ", "sheet": {"system": "degree", "attributes": {"str": 3}}}
    assert party(sheets(edited).encode("utf-16")) == {"Vex Two": ["Strength +3"]}
    read = read_campaign(hurt(losses={" WILL": {"lost": 2}, "speed": {}}).encode(), "a.json")
    assert read.characters[0].condition.losses == {"will": Loss(lost=2)}


BAD_SHEETS = [
    ('{"format":\n }', "broken at line 2, column 2"),
    ("[" * 100_000, "nested too deeply"),
    ("9" * 5_000, "number too long"),
    ("[]", "not in my format"),
    ('{"format": []}', "not in my format"),
    ('{"name": "a", "name": "b"}', "gives “name” twice"),
    (json.dumps(dict.fromkeys(range(2_001))), "far too many fields"),
    (sheets(), "holds no sheets"),
    (sheets(VEX, version=4, novelty=1), "newer format version"),
    (vex(version=2), "newer format version"),
    (sheets(*[VEX] * 1_001), "at most 1,000 sheets"),
    (sheets(VEX, {"name": "Oru"}), "Character 2, field “sheet”: This field is missing"),
    (sheets(VEX, colour=1), "The file, field “colour”: There is no such field"),
    (sheets(VEX | {"hidden": True}), "Character 1 “Vex”: Only an NPC can be hidden"),
    (sheets(VEX | {"name": "V\0x"}), "Character 1 “V x”: That text holds a control character"),
    (sheets(VEX | {"name": "\ud800"}), "The file: Invalid JSON"),
    (sheets(VEX | {"name": "V" * 65}), "at most 64 letters"),
    (sheets(VEX | {"name": "V" * 1_001}), "“name” has over 1,000 letters"),
    (vex("gurps"), "A sheet's system is flux, degree or effort"),
    (vex(attributes={"Will": True}), "Character 1, field “sheet.attributes.Will”"),
    (vex(attributes={"Will": 11}), "Character 1 “Vex”: “Will 11”: Will must be from"),
    (vex(attributes={"Will": 1, "will": 2}), "given twice"),
    (vex(skills={f"s{number}": 1 for number in range(201)}), "at most 200 entries"),
    (vex("flux", powers={"A": "B", "B": "A"}), "can't include itself"),
    (vex("effort", talents={"Skills": 7}), "A Talent die is"),
]


@pytest.mark.parametrize(("text", "cause"), BAD_SHEETS, ids=[cause for _, cause in BAD_SHEETS])
def test_bad_sheets(text, cause):
    assert cause in refusal(text, None, "party.JSON")


def test_a_sheet_of_another_system_than_the_option():
    assert "The file says degree, but the system option says flux" in refusal(sheets(VEX), "flux")


BAD_CAMPAIGNS = [
    (sheets(VEX), "Use /sheet import"),
    (DEGREE_CSV, "use /sheet import"),
    ("PK\5\6" + "\0" * 18, "use /sheet import"),
    (campaign(name=" "), "The campaign's name: A name can't be empty"),
    (campaign(turn=-1), "field “turn”"),
    (campaign(rules={"mode": "heroic"}), "field “rules.mode”"),
    (campaign(VEX, VEX), "both called"),
    (campaign(VEX, VEX | {"name": "VEX"}), "Character 1 and Character 2 are both called"),
    (campaign(VEX | {"name": "Vex (player)"}), "can't end in"),
    (campaign(VEX | {"owner": "12"}), "not a Discord user id"),
    (campaign(VEX | {"owner": str(2**63)}), "not a Discord user id"),
    (campaign(VEX | {"owner": 123456789012345678}), "field “owner”"),
    (hurt(tags=101), "Supernal tags must be"),
    (hurt(chain={"actions": -1}), "actions must be"),
    (hurt(effects={"resonant": 0}), "rounds of resonant must be"),
    (hurt(losses={"will": {"lost": 10**9 + 1}}), "lost from “will” must be from 0 to"),
    (hurt(losses={"will": {"bleed": 1_001}}), "bleed on “will” must be"),
    (hurt(losses={"will": {"lost": 1}, "Will": {"lost": 2}}), "an attribute of its own"),
    (hurt(losses={"w\0": {"lost": 1}}), "control character"),
    (hurt(losses={f"s{number}": {} for number in range(1_001)}), "number of losses"),
]


@pytest.mark.parametrize(("text", "cause"), BAD_CAMPAIGNS, ids=[cause for _, cause in BAD_CAMPAIGNS])
def test_bad_campaigns(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_campaign(text.encode(), "upload")
