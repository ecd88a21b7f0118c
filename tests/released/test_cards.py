"""Every kind of button and form that a release posted, used in this version on what that release stored."""

import json
from types import SimpleNamespace
from typing import NamedTuple

import discord
import pytest

from tests.harness import simulator
from tests.harness.dice import LUCK
from tests.harness.reply import buttons_of, selects_of
from tests.released.keep import RELEASES, reopen

pytestmark = pytest.mark.on_postgresql_too

PUBLIC, PRIVATE, IN_PLACE, FORM = "a public card", "a private card", "the card itself", "a form"

EXPORT, VEX, ORU = "/campaign export", "/reserve show character:Vex", "/reserve show character:Oru"
SHOW, TAM = "/sheet show character:", "/reserve show character:Tam"
FAILED, PAID = "Chose to fail", "Chose to succeed"
# Later releases answer these controls, but put them on no new card.
LAST_POSTED_BY = {"import_spelling": "0002", "name_for_edit": "0002", "name_for_new": "0002"}


class Press(NamedTuple):
    card: str
    person: str
    label: str  # of a button, or the start of an option's
    place: str  # of the answer
    words: str  # in the answer
    then: tuple[str, str] | None = None  # a command of the GM's, and what it shows only after the press
    dice: tuple[int, ...] = ()
    until: str = ""  # the last release whose card had it


PRESSES = [
    Press("turn", "gm", "Next turn", PUBLIC, "reserve 7/10", (VEX, "7/10")),
    Press("damage", "gm", "Undo", PUBLIC, "Undone", (ORU, "Agility +1 (max +1) · reserve 10/10")),
    Press("secret roll", "ana", "View", PRIVATE, "Total 11"),
    Press("secret roll", "ana", "Reveal", PUBLIC, "Total 11", ("/log", "Revealed #20")),
    Press("blind roll", "gm", "Reveal", PUBLIC, "reserve 4/10", (VEX, "4/10")),
    Press("contest with an NPC", "gm", "View", PRIVATE, "Defense 17"),
    Press("hidden request", "gm", "View", PRIVATE, "31"),
    Press("sacrifice", "bo", "Fail", IN_PLACE, FAILED, (EXPORT, FAILED)),
    Press("sacrifice", "bo", "Succeed at a cost", IN_PLACE, PAID, (EXPORT, PAID)),
    Press("secret sacrifice", "bo", "Fail", IN_PLACE, FAILED, (EXPORT, FAILED)),
    Press("sacrifice in a DM", "bo", "Fail", IN_PLACE, FAILED),
    Press("sacrifice in a DM", "bo", "Succeed at a cost", IN_PLACE, PAID),
    Press("request", "bo", "Roll", IN_PLACE, "1 of 2 rolled", ("/log character:Oru", "Success"), LUCK[5]),
    Press("request", "gm", "Roll for the rest", IN_PLACE, "2 of 2 rolled", dice=LUCK[5] * 2),
    Press("request", "gm", "Close", IN_PLACE, "Request closed", ("/log", "Closed request #25")),
    Press("log", "ana", "Older", IN_PLACE, "page 2"),
    Press("delete sheet", "ana", "Delete", IN_PLACE, "Deleted.", ("/log", "deleted")),
    Press("delete sheet", "ana", "Cancel", IN_PLACE, "Nothing was changed"),
    Press("delete campaign", "gm", "Delete", IN_PLACE, "has been deleted", ("/campaign show", "Default")),
    Press("forget", "bo", "Delete", IN_PLACE, "erased", (EXPORT, ",,roll,")),
    Press("import", "ana", "Import", IN_PLACE, "Nova", (SHOW + "Nova", "Will +5")),
    Press("import", "ana", "Cancel", IN_PLACE, "Nothing was imported"),
    Press("late form", "ana", "Open the form", FORM, "Strength +3\nAgility -2"),
    Press("refused form", "ana", "Edit again", FORM, "Strength 4\nWill lots"),
    Press("question on an edit", "bo", "Use Strength", IN_PLACE, "Saved.", (SHOW + "Oru", "Strength +4")),
    Press("question on a new sheet", "ana", "Keep as typed", IN_PLACE, "Saved.", (SHOW + "Zed", "Strenght")),
    Press("offer", "ana", "Add HP", PUBLIC, "HP", (SHOW + "Matt", "HP comes to")),
    Press("undo a creation", "gm", "Delete", IN_PLACE, "Matt: deleted", (SHOW + "Matt", "There is no")),
    Press("doubtful import", "bo", "Use Strength", IN_PLACE, "Pike (Degree): Strength +1", until="0002"),
    Press("doubtful import", "bo", "Leave out Gear", IN_PLACE, "Gear is left out"),
    Press("doubtful import", "bo", "Add the skipped rows", IN_PLACE, "CREW (Degree)"),
    Press("namesake", "gm", "Update the NPC", IN_PLACE, "Wight (NPC): Attack 2"),
    Press("rejoin", "bo", "Rejoin", PUBLIC, "rejoins the party"),
    Press("restore", "gm", "Import", IN_PLACE, "Lark: added"),
    Press("help", "ana", "Sheets", IN_PLACE, "Stats are names and values"),
    Press("roll in a DM", "ana", "Again", PUBLIC, "Total 6", dice=(1, 2)),
    Press("a GM's panel", "gm", "Next turn", IN_PLACE, "reserve 7/10", (VEX, "7/10")),
    Press("ended fight", "gm", "Clear the fallen", PRIVATE, "Wolf 2", (SHOW + "Wolf 2", "There is no")),
    Press("tracker", "ana", "Act", PRIVATE, "Ash"),
    Press("tracker", "ana", "Next", IN_PLACE, "Round 2", ("/play", "Round 2")),
    Press("tracker", "gm", "Back", IN_PLACE, "Wolf 1", ("/log", "Undid")),
    Press("hit", "ana", "Again", PUBLIC, "Ash attacks Wolf 1 with Sword", dice=(5, 5, 3, 1)),
    Press("hit", "gm", "Injury check", IN_PLACE, "wound", dice=(3, 3, 3)),
    Press("waiting attack", "bo", "Defend", IN_PLACE, "2 damage", (TAM, "6/8"), (1, 1, 1, 2)),
    Press("waiting attack", "bo", "Roll with…", PRIVATE, "Roll with…\nTam"),
    Press("roll with", "bo", "Roll", IN_PLACE, "Success", dice=(6, 6, 1)),
    Press("roll with", "bo", "Cloak", IN_PLACE, "Chance 28.8%"),
    Press("lucky sacrifice", "bo", "Spend Luck", IN_PLACE, "Success", (TAM, "1/2")),
    Press("saved rolls", "ana", "Next", IN_PLACE, "Page 2 of 2"),
    Press("panel", "ana", "Sword", IN_PLACE, "Ash attacks Wolf 1 with Sword", dice=(5, 5, 3, 1)),
    Press("panel", "ana", "Spend", IN_PLACE, "Spend"),
    Press("panel", "ana", "End turn", IN_PLACE, "Round 2", ("/play", "Round 2")),
    Press("panel", "ana", "Refresh", IN_PLACE, "40/40"),
    Press("panel that owes", "bo", "Defend", IN_PLACE, "6/8", (TAM, "6/8"), (1, 1, 1, 2)),
    Press("panel with pages", "gm", "Modifier +1", IN_PLACE, "### Sage"),
    Press("panel with pages", "gm", "Page 2", IN_PLACE, "### Sage"),
    Press("panel with pages", "gm", "Play Warden", IN_PLACE, "### Warden"),
    Press("second sheet", "ana", "Switch to Elm", PUBLIC, "Elm", ("/log", "Elm is in play")),
    Press("founding", "gm", "Start a campaign", FORM, "Start a campaign in this channel"),
    Press("former GM", "gm", "Appoint", PUBLIC, "cy appointed GM", ("/campaign show", "cy")),
    Press("former role", "gm", "Appoint Referee", PUBLIC, "Referee", ("/campaign show", "Referee")),
    Press("founded", "bo", "Make a character", PRIVATE, "### Fern"),
    Press("new walk", "ana", "Flux", IN_PLACE, "Begin with a name and the stats"),
    Press("new walk", "ana", "Buy…", FORM, "Buy attributes"),
    Press("new walk", "ana", "Paste a sheet", FORM, "Paste a sheet for Degree"),
    Press("named walk", "bo", "Talent dice…", FORM, "Talent dice"),
    Press("named walk", "bo", "Add ability…", FORM, "New ability"),
    Press("named walk", "bo", "Save", IN_PLACE, "Fern", ("/sheet list", "Fern")),
    Press("start over", "gm", "Back", IN_PLACE, "### Ghoul"),
    Press("start over", "gm", "Throw away", IN_PLACE, "### Make an NPC"),
    Press("new attribute", "bo", "Agility +4", PUBLIC, "Agility", (SHOW + "Pax", "Agility +4")),
    Press("sheet", "ana", "Add…", PRIVATE, "Add to it"),
    Press("sheet", "ana", "Change…", PRIVATE, "### Kit"),
    Press("kinds", "ana", "Action…", IN_PLACE, "Start from an example"),
    Press("entry", "ana", "Will", IN_PLACE, "ATTRIBUTE\nWill +2"),
    Press("entry", "ana", "Pool", FORM, "Pool: Climbing"),
    Press("entry", "ana", "Remove", IN_PLACE, "Climbing"),
    Press("out of range", "ana", "Edit again", FORM, "Will 40"),
    Press("no such skill", "ana", "Roll unskilled", IN_PLACE, "Piloting", dice=LUCK[9]),
    Press("pasted", "ana", "Save", IN_PLACE, "Saved.", (SHOW + "Kit", "skill Sanity +2")),
    Press("pasted", "ana", "Cancel", IN_PLACE, "Gear: rope"),
    Press("pasted", "ana", "Edit again", FORM, "Gear: rope\nSkills:\nSanity 2"),
    Press("pasted", "ana", "🔸 skill Sanity", IN_PLACE, "Kit, as I read it"),
    Press("pasted", "ana", "Leave it out", IN_PLACE, "Check 1 guess"),
    Press("pasted question", "ana", "Use Strength", IN_PLACE, "Saved.", (SHOW + "Kit", "Strength +4")),
    Press("import with no game", "ana", "Flux", IN_PLACE, "Nix (Flux): Luck 2"),
    Press("import with errors", "bo", "Leave out rows with errors", IN_PLACE, "Import 1 new"),
    Press("import with errors", "bo", "⛔ Will", IN_PLACE, "1 error"),
    Press("import with errors", "bo", "Skill", IN_PLACE, "Climbing: skill"),
    Press("fight with copies", "gm", "Clear the copies", PRIVATE, "Drone 2", (SHOW + "Drone 2", "is no")),
    Press("delete several", "gm", "Delete", IN_PLACE, "Deleted", (SHOW + "Drone 2", "is no")),
    Press("panel between fights", "gm", "Recap", IN_PLACE, "Hall · a recap"),
    Press("held roll", "gm", "Apply", PRIVATE, "reserve 7/10", ("/reserve show character:Kit", "7/10")),
    Press("several defenders", "gm", "Roll for the rest", IN_PLACE, "0 of 2 hit", dice=LUCK[0] + LUCK[9] * 2),
    Press("a GM's panel in a fight", "gm", "Back", IN_PLACE, "Pax's turn", ("/play", "Pax's turn")),
]


class Submit(NamedTuple):
    form: str  # which is also the name of the card that opened it
    person: str
    typed: dict[str, str]  # by each field's id
    words: str  # in the answer


SUBMITS = [
    Submit("founding", "gm", {"name": "Embers", "game": "flux"}, "It plays Flux here"),
    Submit("new walk", "ana", {"Name": "Lux", "Dexterity, Speed, Appearance": "2 -1 0"}, "Dexterity +2"),
    Submit("paste a sheet", "ana", {"name": "Lux", "stats": "Will 3"}, "Will +3"),
    Submit("named walk", "bo", {"Martial": "d12"}, "Martial d12"),
    Submit("kinds", "ana", {"Name": "Sailing", "Value": "-2", "With": "Will"}, "Sailing −2 with Will"),
    Submit("pasted", "ana", {"stats": "Gear: lamp"}, "note Gear: lamp"),
]


def posted_by(release):
    return json.loads((release / "cards.json").read_bytes())


def submits():
    """Each row, for each release that had its form."""
    for release in RELEASES:
        forms = posted_by(release)["forms"]
        for row in (row for row in SUBMITS if row.form in forms):
            yield pytest.param(release, row, id=f"{release.name} {row.form}")


def presses_of(release):
    """Each row whose button that release posted."""
    cards = posted_by(release)["cards"]
    return [row for row in PRESSES if row.card in cards and release.name <= (row.until or release.name)]


def presses():
    for release in RELEASES:
        for row in presses_of(release):
            yield pytest.param(release, row, id=f"{release.name} {row.card}: {row.label}")


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def posted(release):
    return posted_by(release)


@pytest.fixture
async def server(release, copy_template, errors):
    async with reopen(copy_template(release / "cards.db"), seconds_later=600) as opened:
        yield opened


def used(card, label):
    """The button's id, or the select's id and the option's value."""
    message = SimpleNamespace(**card)
    if custom_id := buttons_of(message).get(label):
        return (custom_id,)
    return next(
        (custom_id, value)
        for custom_id, options in selects_of(message).items()
        for shown, value in options.items()
        if shown.startswith(label)
    )


def channel_of(server, posted, name):
    for room in ("arena", "hall", "lobby"):
        if name in posted.get(f"in the {room}", ()):
            return getattr(server, room)
    return server.channel


async def press(server, posted, name, person, label):
    card, member = posted["cards"][name], server.people[person].member
    channel = member.user.dm_channel if name.endswith("in a DM") else channel_of(server, posted, name)
    message = simulator.post_again(server.env, channel, card)
    [reply] = await server.deliver(simulator.click(server.env, member, channel, message, *used(card, label)))
    return reply


async def seen_by_the_gm(server, line, channel):
    reply = await server.gm(line, channel=channel)
    return "\n".join([reply.text, *(data.decode() for data in (await reply.files()).values())])


def answer_in(reply):
    if form := reply.result.modal:
        fields = [outer.get("component") or outer["components"][0] for outer in form["components"]]
        return FORM, "\n".join([form["title"], *(field.get("value") or "" for field in fields)])
    if simulator.updated_its_message(reply.result):
        return IN_PLACE, reply.text
    return (PUBLIC, reply.public) if reply.public else (PRIVATE, reply.private)


def as_submitted(form, typed):
    """Returns a form's fields as a client sends them. What is not typed is as the form opened with it."""
    sent = []
    for outer in form["components"]:
        field = outer["component"]
        name = field["custom_id"]
        answer = {"type": field["type"], "custom_id": name}
        if "options" not in field:
            answer["value"] = typed.get(name, field.get("value") or "")
        elif name in typed:
            answer["values"] = [typed[name]]
        else:
            answer["values"] = [option["value"] for option in field["options"] if option.get("default")]
        sent.append({"type": outer["type"], "component": answer})
    return sent


def test_every_kind_that_it_had_is_kept_and_pressed(release, posted):
    pressed = [used(posted["cards"][row.card], row.label)[0] for row in presses_of(release)]
    assert posted["forms"].keys() <= {"sheet", *(row.form for row in SUBMITS)}
    kinds = {custom_id.split(":")[0] for custom_id in [*pressed, *posted["forms"].values()]}
    had = set(json.loads((release / "kinds.json").read_bytes())["buttons"])
    assert kinds == had - {word for word, last in LAST_POSTED_BY.items() if last < release.name}


@pytest.mark.parametrize(("release", "row"), list(presses()))
async def test_a_button_does_what_it_did(server, posted, row):
    channel = channel_of(server, posted, row.card)
    if row.then:
        line, shown = row.then
        assert shown not in await seen_by_the_gm(server, line, channel)
    server.dice.script(*row.dice)
    place, text = answer_in(await press(server, posted, row.card, row.person, row.label))
    assert row.words in text
    assert (place, list(server.dice.faces)) == (row.place, [])
    if row.then:
        assert shown in await seen_by_the_gm(server, line, channel)


@pytest.mark.parametrize(("release", "row"), list(submits()))
async def test_a_form_takes_what_it_took(server, posted, row):
    form, member = posted["whole forms"][row.form], server.people[row.person].member
    channel = channel_of(server, posted, row.form)
    card = simulator.post_again(server.env, channel, posted["cards"][row.form])
    # A form that a button opened comes back with that button's card, as a click does.
    result, payload = simulator.click(server.env, member, channel, card, form["custom_id"])
    payload["type"] = discord.InteractionType.modal_submit.value
    payload["data"] = {"custom_id": form["custom_id"], "components": as_submitted(form, row.typed)}
    [reply] = await server.deliver((result, payload))
    assert not reply.refusal
    assert row.words in reply


@pytest.mark.parametrize("release", [each for each in RELEASES if "panel" in posted_by(each)["cards"]])
async def test_a_double_tap_on_a_panels_weapon_attacks_once(server, posted):
    card, ana = posted["cards"]["panel"], server.people["ana"].member
    channel = channel_of(server, posted, "panel")
    message = simulator.post_again(server.env, channel, card)
    taps = [simulator.click(server.env, ana, channel, message, *used(card, "Sword")) for _ in range(2)]
    server.dice.script(5, 5, 3, 1)
    replies = await server.deliver(*taps)
    assert sorted("second tap" in reply for reply in replies) == [False, True]


async def test_a_secret_sacrifice_is_decided_in_private(server, posted):
    reply = await press(server, posted, "secret sacrifice", "bo", "Fail")
    assert not reply.public
    assert "Reveal" in buttons_of(reply.messages[0])


async def test_a_sacrifice_in_a_dm_is_decided_once(server, posted):
    name, bo = "sacrifice in a DM", server.people["bo"].member
    [decided] = (await press(server, posted, name, "bo", "Fail")).messages
    late = used(posted["cards"][name], "Succeed at a cost")[0]
    [reply] = await server.deliver(simulator.click(server.env, bo, bo.user.dm_channel, decided, late))
    assert "already decided" in reply.refusal


async def test_a_cancelled_preview_cannot_be_imported(server, posted):
    await press(server, posted, "import", "ana", "Cancel")
    assert "cancelled" in (await press(server, posted, "import", "ana", "Import")).refusal


async def test_a_form_left_open_is_saved_once(server, posted):
    def submit(text):
        return simulator.form(server.env, server.ana.member, server.channel, posted["forms"]["sheet"], text)

    [saved] = await server.deliver(submit("Strength 5"))
    assert "Strength" in saved.public
    [stale] = await server.deliver(submit("Strength 6"))
    assert "changed" in stale.refusal
    assert "Strength +5" in await server.ana("/sheet show character:Vex")
