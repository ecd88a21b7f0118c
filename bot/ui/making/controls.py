"""The controls of the walk that makes a character."""

from bot.ui.controls import Control


class MakeCharacter(Control, word="make"):
    """Begins a walk in this channel's campaign, or resumes the one that was left halfway."""

    npc: bool = False


MAKE_CHARACTER = MakeCharacter().button("Make a character", "primary")
MAKE_NPC = MakeCharacter(npc=True).button("Make an NPC")
