import pytest

from tests.fights import cast


@pytest.fixture
async def flux(table):
    """Cleo, Matt and Nia, four Bandits, and a hidden Wolf."""
    await cast.seat(table, "flux")
    await table.gm.does("/sheet create name:Wolf system:flux hidden:true stats:Attack 9, Defense 8, HP 18")
    table.dice.free = True
    return table


@pytest.fixture
async def degree(table):
    """Vex, Oru and Kit, and four Bandits."""
    await cast.seat(table, "degree")
    table.dice.free = True
    return table


@pytest.fixture
async def effort(table):
    """Ivy, Rook and Tam, and four Bandits."""
    await cast.seat(table, "effort")
    table.dice.free = True
    return table
