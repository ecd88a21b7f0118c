"""/help."""

import re

from bot.rules.house import HouseRules
from bot.ui.help import TOPICS


async def test_every_page_is_private_and_its_examples_work_as_printed(table):
    table.dice.free, examples = True, 0
    for topic in TOPICS:
        page = await table.ana.does(f"/help topic:{topic}")
        assert not page.public
        for line in re.findall("`(/[^`]+)`", page.text):
            if ":" in line:
                examples += 1
                await table.ana.does(line)
            else:
                assert line[1:] in table.commands()
    assert examples >= 10


async def test_help_knows_this_campaigns_rulings(table):
    ana = table.ana
    await table.gm.does("/campaign rules mode:basic")
    for topic in ("effort", "rulings"):
        assert "`mode` basic" in await ana(f"/help topic:{topic}")
        assert "`mode` advanced" in await ana.in_dm(f"/help topic:{topic}")
    assert set(await ana.is_offered("/help", "topic")) >= {
        "flux",
        "degree",
        "effort",
        *HouseRules.model_fields,
    }
    assert "/sheet create" in await ana("/help")
    await ana.is_refused("/help topic:flox", "flux")
