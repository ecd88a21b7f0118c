"""Lists the buttons and selects on the preview of /sheet import."""

from bot.rules.sheets import System
from bot.ui.controls import Control


class ConfirmImport(Control, word="import"):
    """Imports the previewed sheets."""

    draft_id: int


class CancelImport(Control, word="cancel_import"):
    """Throws away a preview of sheets or of a campaign."""

    draft_id: int


class ImportTab(Control, word="import_tab"):
    """Leaves a tab out, or puts it back. As a select it has no `tab`, and the chosen value is both fields."""

    draft_id: int
    tab: int = -1
    leave_out: bool = True


class ImportNameOnly(Control, word="import_name_only"):
    """Adds or skips the rows that have nothing but a name."""

    draft_id: int
    wanted: bool


class ImportNamesakes(Control, word="import_namesakes"):
    """Answers whether rows with the name of an NPC mean that NPC."""

    draft_id: int
    as_npcs: bool


class ImportSpelling(Control, word="import_spelling"):
    """Answers whether a doubtful name is kept as typed."""

    draft_id: int
    doubt_id: int
    as_typed: bool


class ImportGame(Control, word="import_game"):
    """Answers which game the rows that name none are for."""

    draft_id: int
    game: System


class ImportBadRows(Control, word="import_bad_rows"):
    """Leaves out the rows that have errors, or puts them back."""

    draft_id: int
    leave_out: bool


class PickImportPart(Control, word="import_part"):
    """Picks a column, the game or the encoding, to be offered what else it could be."""

    draft_id: int


class ChangeImportPart(Control, word="import_choice"):
    """Says what the picked part is."""

    draft_id: int
    key: str
