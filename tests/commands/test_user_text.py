"""What people type stays text, and the most they may type still fits a card."""

import re

import pytest

from tests.harness.dice import LUCK
from tests.harness.reply import raw_text_of

pytestmark = pytest.mark.on_postgresql_too

LOUD = "||a|| *b* _c_ ~~d~~ `e` [f](g) <@1> @everyone \\"
STAT = "||a|| *b* _c_ ~~d~~ <@1> @everyone z"
EXACT = f'"{STAT}"'  # or its Markdown would be left off
FORMATS_OR_PINGS = re.compile(r"\|\|a|\*b\*|_c_|~~d|`e`|(?<!\\)\[f\]|<@1>|@everyone")


def rendered(message):
    """The parts in which Discord formats text: not the footer, and not a code block."""
    text = raw_text_of(message)
    for embed in message.embeds:
        text = text.removesuffix(embed.footer.text or "")
    return re.sub(r"(?<!\\)```\n.*?\n```", "", text, flags=re.DOTALL)


async def test_no_card_formats_or_pings(table):
    gm, table.dice.free = table.seat(STAT[:32], manage_guild=True), True
    note, replies = f"note:{LOUD}", []
    for line in [
        f"/campaign create name:{LOUD}",
        f"/sheet create name:F{LOUD} system:flux stats:{EXACT} 9, Sum = {STAT} + 1",
        f"/sheet create name:D{LOUD} system:degree stats:{EXACT} 1, skill {EXACT} 1",
        f"/sheet create name:E{LOUD} system:effort stats:talent {EXACT} d8, {EXACT} ({EXACT}) 2",
        f"/sheet set character:E stats:tool {EXACT} 1, weapon {EXACT} 1d6, note {EXACT}: {LOUD}",
        f"/sheet set character:E stats:pool {EXACT} 1/2, quality Wit 1 (*b* @everyone)",
        f"/sheet create name:N{LOUD} system:degree count:2",
        f"/sheet create name:H{LOUD} system:flux hidden:true",
        f"/flux check character:H {note}",
        *(f"/flux {verb} power:|| target:F against:|| {note}" for verb in ("contest", "odds")),
        f"/flux ask power:|| against:9 {note}",
        *(f"/degree {verb} attribute:|| skill:|| reason:{LOUD} {note}" for verb in ("test", "odds", "ask")),
        *(f"/effort {verb} tn:9 ability:|| tool:|| {note}" for verb in ("roll", "odds")),
        f"/effort ask tn:9 ability:{LOUD} category:|| {note}",
        *(f"/roll dice:d6 visibility:{visibility} {note}" for visibility in ("public", "secret")),
        "/log",
        "/flux effect effect:balanced",
        "/effort tag count:1",
        "/reserve damage attribute:|| amount:19 bleed:1 character:D",
        f"/counter name:{LOUD} amount:1 who:party",
        f"/status name:{LOUD} modifier:1 character:D",
        f"/sheet set character:D stats:weapon {EXACT} 1d6",
        f"/fight start who:N{LOUD}",
        f"/degree attack target:N{LOUD} 1 {note}",
        f"/degree contest attribute:Will target:D character:N{LOUD} 2",
        "/fight next",
        "/fight show",
        "/fight end",
        "/sheet remove character:D stat:weapon",
        "/reserve board",
        "/turn next",
        "/undo",
        "/reserve show",
        "/reserve show character:D",
        "/luck character:D",
        f"/sheet set character:D stats:{STAT} 2",
        "/sheet remove character:D stat:skill",
        f"/sheet rename character:D name:D2{LOUD}",
        *(f"/sheet {verb} character:D" for verb in ("show", "delete", "away", "use")),
        "/log",
        "/sheet show character:F",
        "/sheet list",
        *(f"/campaign {verb}" for verb in ("show", "list", "delete")),
        "/forget",
    ]:
        replies.append(await gm.does(line))
        if "Roll" in replies[-1].buttons:
            replies.append(await gm.taps(replies[-1], "Roll"))
    preview = await gm.does("/sheet import", file=("a.csv", f"Name,System,{STAT}\n{LOUD},flux,1".encode()))
    assert not FORMATS_OR_PINGS.search(rendered(preview.messages[0]))
    replies.append(await gm.taps(preview, "Import"))
    replies.append(await gm.does(f"/sheet set character:F stats:{LOUD}\n{EXACT} +1\nCAS 0 ({LOUD})"))
    replies.append(await gm.is_refused(f"/sheet set character:F stats:CAS 0, note X: {LOUD}"))
    replies.append(await gm.is_refused(f"/sheet show character:x{LOUD}"))
    replies.append(await gm.does("/campaign unbind"))
    replies.append(await gm.does("/flux check character:F"))
    replies.append(await gm.taps(await gm("/campaign delete name:||"), "Delete"))

    for message in (message for reply in replies for message in reply.messages):
        assert not FORMATS_OR_PINGS.search(rendered(message)), rendered(message)
    assert table.bot.allowed_mentions.to_dict() == {"parse": []}


async def test_the_largest_rolls_fit_whole(table):
    """Each of these letters is two of Discord's, and so is an escaped star."""
    gm = table.seat("😀" * 32, manage_guild=True)
    a, b, c, d = (letter + "*" * 63 for letter in "𐐀𐐁𐐂𐐃")
    note = "note:" + "😀" * 200
    await gm.does(f"/campaign create name:{a}")
    await gm.does("/flux combat state:on")
    await table.ana.does(f'/sheet create name:{a} system:flux stats:"{b}" 1,000,000,000')
    await table.ana.does(f'/sheet create name:{b} system:degree stats:"{c}" -10, skill "{d}" -10')
    stats = f'"{a}" (Martial) 5 with {b} and {c}, quality "{b}" +20, tool "{c}" 20'
    await table.ana.does(f"/sheet create name:{c} system:effort stats:{stats}")
    await table.bo.does(f'/sheet create name:{d} system:flux stats:"{c}" 1,000,000,000')
    effects = "Resonant, Discordant, Harmonized, Disrupted, Dampened, Tempered, Balanced"
    contest = f"power:{b} target:{d} against:{c} dice:97 bonus:100 need:100 effects:{effects} force:true"
    for line, dice, verdict, last in [
        (f"/flux contest character:{a} {contest}", [6] * 300, "Success · net +400", "Action 1"),
        (
            f"/degree test character:{b} attribute:{c} skill:{d} modifier:-10 reason:{'*' * 200}",
            LUCK[-10],
            "Failure · degree −10",
            "reserve 0/10",
        ),
        (f"/effort roll character:{c} tn:30 ability:{a}", (8, 10, 10), "Success · 2 Effort", "✘"),
        ("/roll dice:100d1000000" + "+1" * 94, [10**6] * 100, "Total 100,000,094", "= 100,000,094"),
    ]:
        reply = await gm(f"{line} {note}", dice=dice)
        assert (reply.title, await reply.files()) == (verdict, {})
        assert last in reply
        assert reply.number
    for line in (f"/flux odds character:{a} {contest} {note}", "/log", "/reserve show"):
        await gm.does(line)
