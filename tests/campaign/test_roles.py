import pytest


@pytest.fixture
async def refereed(degree):
    """Cy has the role Referee, which makes a GM."""
    await degree.give_role("Referee", degree.cy)
    appointed = await degree.gm.does("/campaign gm role:@Referee")
    assert appointed.title == "The role Referee appointed GM"
    return degree


@pytest.mark.on_postgresql_too
async def test_the_right_comes_and_goes_with_the_role(refereed):
    cy, bo = refereed.cy, refereed.bo
    await refereed.restart()
    hurt = await cy.does("/reserve damage character:Bandit 1 attribute:Will amount:2")
    panel = await cy.does("/play character:Bandit 1")
    assert "anyone with the role Referee" in await bo("/campaign show")

    await refereed.take_role("Referee", cy)
    await cy.is_refused("/sheet show character:Bandit 1", "only a GM")
    await cy.cannot_tap(hurt, "Undo", "Only a GM")
    await cy.cannot_tap(panel, "Refresh", "only a GM")
    await refereed.give_role("Referee", bo)
    await bo.does("/turn next")
    await refereed.gm.does("/campaign gm role:@Referee remove:true")
    await bo.is_refused("/turn next", "Only a GM")


async def test_it_holds_in_its_own_campaign_alone(refereed):
    elsewhere = refereed.guild.create_text_channel("frost")
    await refereed.gm.does("/campaign create name:Frostmarch", channel=elsewhere)
    await refereed.cy.is_refused("/turn next", "Only a GM of Frostmarch", channel=elsewhere)


async def test_plain_answers(refereed):
    gm, cy = refereed.gm, refereed.cy
    await gm.is_refused("/campaign gm", "either member")
    await gm.is_refused("/campaign gm member:@bo role:@Referee", "either member")
    await gm.is_refused("/campaign gm role:@Referee", "already")
    await gm.is_refused("/campaign gm", "everyone", role=refereed.guild.default_role)
    await cy.does("/campaign gm member:@gm remove:true")
    await cy.is_refused("/campaign gm role:@Referee remove:true", "without a GM")


async def test_a_role_is_followed_when_it_is_renamed_or_deleted(refereed):
    backend, role_id = refereed.env.backend, refereed.roles["Referee"].id
    backend.edit_role(refereed.guild.id, role_id, {"name": "**Judge** @everyone"})
    await refereed.env.settle()
    shown = (await refereed.bo("/campaign show")).messages[0].embeds[0].description
    assert "the role \\*\\*Judge\\*\\* @\u200beveryone" in shown
    backend.delete_role(refereed.guild.id, role_id)
    await refereed.env.settle()
    assert "role" not in await refereed.bo("/campaign show")


@pytest.mark.on_postgresql_too
async def test_a_role_that_went_while_the_bot_was_down_is_forgotten(refereed):
    del refereed.env.backend.get_guild(refereed.guild.id).roles[refereed.roles["Referee"].id]
    await refereed.restart()
    assert "role" not in await refereed.bo("/campaign show")


async def test_an_import_offers_the_role_and_appoints_it_only_when_asked(refereed):
    gm, cy = refereed.gm, refereed.cy
    file = "campaign.json", (await (await gm.does("/campaign export")).files())["campaign.json"]
    other = await refereed.another_server()
    abroad = await other.gm.does("/campaign import", file=file)
    await other.gm.cannot_tap(abroad, "Appoint Referee", "not in this server")

    await gm.taps(await gm.does("/campaign delete"), "Delete")
    imported = await gm.does("/campaign import", file=file)
    await cy.is_refused("/turn next", "Only a GM")
    await gm.taps(imported, "Appoint Referee")
    await cy.does("/turn next")


async def test_an_npcs_turn_mentions_the_gms_and_their_roles_and_nobody_else(refereed):
    gm, role = refereed.gm, refereed.roles["Referee"]
    await gm.does("/fight start who:Bandit 1")
    await gm.does("/fight order character:Bandit 1 initiative:99")
    assert "<@" not in await gm.does("/turn next")
    await gm.does("/campaign rules pings:true")
    sent_before = len(refereed.env.backend.http_requests)
    assert f"Bandit 1's turn <@{gm.id}> <@&{role.id}>" in await gm.does("/turn next")
    bodies = [request.json for request in refereed.env.backend.http_requests[sent_before:] if request.json]
    allowed = [body.get("data", body).get("allowed_mentions") for body in bodies if "<@&" in str(body)]
    assert allowed[0] == {"parse": [], "users": [gm.id], "roles": [role.id]}


async def test_the_default_campaign_mentions_whoever_started_the_fight(table):
    table.dice.free = True
    await table.gm.does("/campaign rules pings:true")
    await table.gm.does("/sheet create name:Rat system:flux npc:true")
    assert f"Rat's turn <@{table.gm.id}>" in await table.gm.does("/fight start who:Rat")
