from tests.harness.reply import buttons_of
from tests.panel.reading import chosen, options, panel_text


async def opened(person, screen, line="/play"):
    panel = await person.does(line)
    await person.taps(panel, screen)
    return panel


def posted(table):
    return [message.embeds[0].title for message in table.channel.history() if message.embeds]


async def test_a_prepared_encounter_by_taps(flux):
    gm = flux.gm
    panel = await opened(gm, "Fight")
    assert options(panel) == ["Wolf", "Bandit × 4"]
    assert "Start the fight" not in panel.buttons
    await gm.picks_several(panel, "Wolf", "Bandit")
    assert chosen(panel) == ["Wolf", "Bandit × 4", "1 new copy of Wolf", "Bandit × 4, as they are"]
    await gm.picks(panel, "3 new copies of Wolf")
    await flux.restart()
    second_tap = gm.tap_later(panel, "Start the fight")
    await gm.taps(panel, "Start the fight")
    [again] = await flux.deliver(second_tap)
    assert "second tap" in again.refusal

    tracker = (await flux.ana("/fight show")).text
    assert all(name in tracker for name in ("Wolf 3", "Bandit 4"))
    assert "Wolf 4" not in tracker
    assert not panel_text(panel).startswith("### Wolf\n"), "The panel has moved on to a fighter"

    await gm.taps(panel, "Fight")
    assert "Bandit × 4" not in options(panel)
    await gm.picks(panel, "Wolf")
    await gm.picks(panel, "1 new copy")
    await gm.taps(panel, "Add to the fight")
    assert "Wolf 4" in await flux.ana("/fight show")


async def test_a_stale_fight_screen_does_nothing(flux):
    gm = flux.gm
    panel = await opened(gm, "Fight")
    await gm.picks(panel, "Wolf")
    await gm.does("/fight start who:Bandit")
    await gm.cannot_tap(panel, "Start the fight", "no longer on offer")
    await gm.taps(await gm.does("/sheet delete character:Wolf"), "Delete")
    await gm.cannot_tap(panel, "Add to the fight")


async def test_four_kinds_fit_discords_limits(flux):
    gm = flux.gm
    for name in ("Ogre", "Bear", "Imp"):
        await gm.does(f"/sheet create name:{name} like:Wolf")
    panel = await opened(gm, "Fight")
    await gm.picks_several(panel, "Wolf", "Ogre", "Bear", "Imp")
    for name in ("Wolf", "Ogre", "Bear", "Imp"):
        await gm.picks(panel, f"12 new copies of {name}")
    await gm.taps(panel, "Start the fight")
    assert "Imp 12" in await gm("/sheet list")


async def test_back_is_beside_next_turn_and_acts_once(flux):
    gm = flux.gm
    await gm.does("/fight start who:Bandit 1", dice=(20, 10, 5, 1))
    panel = await gm.does("/play")
    assert [label for label in panel.buttons if label in ("Next turn", "Back", "Rest")] == [
        "Next turn",
        "Back",
    ]
    await gm.cannot_tap(panel, "Back", "none to go back to")
    await gm.taps(panel, "Next turn")
    await gm.taps(panel, "Next turn")
    second_tap = gm.tap_later(panel, "Back")
    await gm.taps(panel, "Back")
    [again] = await flux.deliver(second_tap)
    assert "moved on" in again.refusal
    assert "Round 1 · Matt's turn" in panel_text(panel)
    assert "Back" not in (await flux.bo.does("/play")).buttons


async def test_a_rest_by_taps(degree):
    gm = degree.gm
    await gm.does("/campaign rules recovery:1")
    await gm.does("/reserve damage who:party attribute:Will amount:9")
    panel = await opened(gm, "Rest")
    second_tap = gm.tap_later(panel, "2 hours")
    await gm.taps(panel, "2 hours")
    await degree.deliver(second_tap)
    assert posted(degree).count("A rest of 2 hours") == 1
    await gm.taps(panel, "Rest")
    await gm.picks(panel, "Only Oru")
    await gm.taps(panel, "Full rest")
    shown = (await gm("/reserve show")).text
    assert (shown.count("reserve 3/10"), "Oru" in shown) == (2, False)

    await gm.taps(panel, "Rest")
    assert chosen(panel) == ["The party rests"], "The next rest is not silently for one"
    await gm.does("/fight start who:Bandit")
    await gm.cannot_tap(panel, "Full rest", "during a fight")


async def test_a_raise_by_taps(degree):
    ana = degree.ana
    await degree.gm.does("/counter name:XP amount:12 who:Vex")
    panel = await opened(ana, "Raise")
    await ana.picks(panel, "Strength +3")
    assert chosen(panel) == ["Strength +3", "Pay from XP (12)"]
    assert list(buttons_of(panel.messages[0]))[-3:] == ["11", "12", "Back"]
    other_panel = await opened(ana, "Raise")
    await ana.picks(other_panel, "Strength +3")
    await ana.taps(panel, "10")
    await ana.cannot_tap(other_panel, "1", "no longer on offer")
    shown = (await ana("/sheet show")).text
    assert ("Strength +4" in shown, "XP 2" in shown) == (True, True)

    await ana.taps(panel, "Raise")
    await ana.picks(panel, "skill Firearms")
    await ana.picks(panel, "Pay nothing")
    await ana.taps(panel, "Raise by 1")
    assert "skill Firearms +2" in await ana("/sheet show")
    await ana.taps(panel, "Raise")
    assert chosen(panel) == ["Pay from XP (2)"]


async def test_a_recap_by_one_tap_is_public_and_leaves_the_panel(degree):
    panel = await degree.gm.does("/play")
    before = panel_text(panel)
    await degree.gm.taps(panel, "Recap")
    assert posted(degree)[-1] == "Ashfall · a recap"
    assert panel_text(panel) == before


async def test_the_fullest_panel_of_a_gm_still_has_moves(effort):
    gm = effort.gm
    await gm.does(
        "/sheet set character:Ivy stats:tool Blade +1, " + ", ".join(f"A{n}x (Skills) 2d6" for n in range(30))
    )
    await gm.does("/saved add name:Luck dice:d6")
    for _ in range(3):
        await gm.does("/roll dice:d6 visibility:blind")
    panel = await gm.does("/play character:Ivy")
    await gm.taps(panel, "Swordplay")
    assert {"Apply", "Raise", "Recap", "Swordplay"} <= set(panel.buttons)
