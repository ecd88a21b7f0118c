"""Characters and campaigns that the bot could hold, with names that are awkward in a file."""

from contextlib import suppress

from hypothesis import strategies as st

from bot.errors import Refusal
from bot.parsing.editing import with_stats
from bot.records.transfer import CampaignFile, CharacterData, Member
from bot.rules.condition import Condition, Loss
from bot.rules.flux import EFFECTS, Chain
from bot.rules.house import HouseRules
from bot.rules.sheets import BLANK, Stat, character_name
from bot.text.names import fold
from tests.parsing.typing_in import with_version_1_stats

_AWKWARD = ["Name", "system", "NPC", "Total", "Will", "Speed", "#REF!", "@SUM(A)", "'@x", "Zoë", "İß", "-2"]
_AWKWARD += ["Format", "ID", "No", "Character", "Hidden", "Type", "Notes", "Age", "Max HP", "Regen/Hour"]
_AWKWARD += ["Costs", "Guard against Evil", "action Surge"]
_text = st.one_of(
    st.sampled_from(_AWKWARD),
    st.text("ab ,;\"'=+-@\\{", min_size=1, max_size=12),
    st.text(min_size=1, max_size=8),
)
_stat_names = st.sampled_from(_AWKWARD) | st.text("abAB\"'@é李", min_size=1, max_size=4) | _text


def _stats(heading, values):
    return st.builds(Stat, _stat_names.map(heading.format), values.map(str))


_STATS = {
    "flux": _stats(
        "{}",
        st.integers(-(10**9), 10**9)
        | st.sampled_from(["Will + 2", "-Will", "-1 - Speed", "Will × (Speed + 1)"]),
    ),
    "degree": _stats("{}", st.integers(-10, 10)) | _stats("skill {}", st.integers(-10, 10)),
    "effort": st.one_of(
        _stats("talent {}", st.sampled_from(["d4", "d12"])),
        _stats("{} (Skills)", st.sampled_from(["2d8", "untrained", "3 with Will", "1 with Will and Speed"])),
        _stats("quality {}", st.integers(-20, 20)),
        _stats("tool {}", st.integers(-20, 20)),
    ),
}
_CLAUSES = [
    "stabilizes",
    "with Will against Speed deals 2d6 targets 3",
    'costs 2 "Will" and 1 Ammo heals 1d8 + Will to HP',
    'refills Ammo removes "@SUM(A)" gives "Mark for Death" -1 for 2 rounds',
]
_SHARED = st.one_of(
    _stats("pool {}", st.sampled_from(["12", "3 each turn"])),
    _stats("stat {}", st.integers(-99, 99)),
    _stats("weapon {}", st.sampled_from(["2d6+2", "1d8"])),
    _stats("weapon {}", st.sampled_from(["1d6 to Will costs 1 Ammo", "2 gives Prone targets 2"])),
    _stats("action {}", st.sampled_from(_CLAUSES)),
    _stats("note {}", _text | st.sampled_from(["-", "n/a", "2024-01-02", "3E+00", "7"])),
)
_STARTS = {
    "flux": [Stat("Will", "3"), Stat("Speed", "4")],
    "degree": [],
    "effort": [Stat("quality Will", "2"), Stat("tool Speed", "-1")],
}


@st.composite
def sheets(draw):
    system = draw(st.sampled_from(list(BLANK)))
    sheet = BLANK[system]
    for stat in _STARTS[system] + draw(st.lists(_STATS[system] | _SHARED, max_size=6)):
        with suppress(Refusal):
            add = draw(st.sampled_from([with_stats, with_version_1_stats]))
            sheet = add(sheet, [stat])
    return sheet


def _name(text):
    try:
        return character_name(text)
    except Refusal:
        return "Vex"


@st.composite
def characters(draw):
    npc, hidden = draw(st.sampled_from([(False, False), (True, False), (True, True)]))
    return CharacterData(name=_name(draw(_text)), npc=npc, hidden=hidden, sheet=draw(sheets()))


parties = st.lists(characters(), min_size=1, max_size=4, unique_by=lambda one: (fold(one.name), one.npc))
_conditions = st.builds(
    Condition,
    losses=st.dictionaries(
        st.sampled_from(["strength", "will", "größe".casefold()]),
        st.builds(Loss, lost=st.integers(1, 210), bleed=st.integers(0, 1_000)),
    ),
    tags=st.integers(0, 100),
    effects=st.dictionaries(st.sampled_from(EFFECTS), st.none() | st.integers(1, 100)),
    chain=st.builds(Chain, actions=st.integers(0, 100), ended=st.booleans()),
    away=st.booleans(),
)


@st.composite
def campaigns(draw):
    owners = st.integers(10**16, 2**63 - 1).map(str)
    return CampaignFile(
        name=draw(st.none() | _text.map(_name)),
        turn=draw(st.integers(0, 10**9)),
        combat=draw(st.booleans()),
        rules=draw(st.builds(HouseRules, need_cap=st.booleans(), botch_at=st.integers(-20, -1))),
        characters=tuple(
            Member(**dict(one), owner=None if one.npc else draw(owners), condition=draw(_conditions))
            for one in draw(parties)
        ),
    )
