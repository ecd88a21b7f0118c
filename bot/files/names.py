"""Settles which of a table's columns holds the characters' names."""

from collections.abc import Mapping
from functools import partial

from bot.files.header import NAME, name_column, names_a_stat
from bot.files.layout import Grid
from bot.files.samples import SAMPLE_SIZE, is_value
from bot.files.vocabulary import PLAYER_WORDS, USUAL_TEXT
from bot.parsing.keywords import ALL_KINDS
from bot.records.uploads import NAMES
from bot.text.headings import has_letter, words_of


def with_names_column(grid: Grid, chosen: Mapping[int, str]) -> Grid:
    """Returns the table with its names in the column that was chosen, or else in the likeliest.

    `chosen` holds what was chosen for each of its columns.
    """
    header = grid.header
    names = header.reserved[NAME]
    picked = [column for column, choice in chosen.items() if choice == NAMES]
    is_guess = False
    if picked:
        names = picked[0]
    elif names in chosen or name_column(header.row) != names:
        names = max(_free_columns(grid, chosen), key=partial(_likelihood, grid), default=names)
        is_guess = True
    else:
        character = _character_beside_name(grid, chosen)
        if character is not None:
            names = character
            is_guess = True
    reserved = {heading: column for heading, column in header.reserved.items() if column != names}
    return grid._replace(header=header._replace(reserved=reserved | {NAME: names}, guesses_names=is_guess))


def _free_columns(grid: Grid, chosen: Mapping[int, str]) -> list[int]:
    """Returns the columns that show, hold something, and are not known to be anything else."""
    header = grid.header
    filled: set[int] = set()
    for row in grid.body[:SAMPLE_SIZE]:
        filled.update(row.cells)
    taken = {column for heading, column in header.reserved.items() if heading != NAME}
    return sorted(filled - taken - chosen.keys() - header.row.hidden_columns)


def _likelihood(grid: Grid, column: int) -> tuple[bool, ...]:
    """Returns what speaks for a column being the names, with the weightiest first."""
    heading = grid.header.row.cells.get(column, "")
    words = words_of(heading)
    is_players = _names_a_player(heading)
    is_other_text = words in USUAL_TEXT or names_a_stat(heading) or words.partition(" ")[0] in ALL_KINDS
    is_plain = not is_players and not is_other_text
    cells = _cells_in(grid, column)
    is_distinct = len(set(cells)) == len(cells)
    is_full = 2 * len(cells) > len(grid.body[:SAMPLE_SIZE])
    return _is_text(cells), is_plain and "name" in words, is_full, is_distinct and is_plain, is_players


def _character_beside_name(grid: Grid, chosen: Mapping[int, str]) -> int | None:
    """Finds a column headed Character beside one headed Name, which then most likely names the players."""
    headings = grid.header.row.cells
    if words_of(headings[grid.header.reserved[NAME]]) != "name" or len(grid.header.reserved) > 1:
        return None
    if any(map(_names_a_player, headings.values())):
        return None
    for column in _free_columns(grid, chosen):
        if words_of(headings.get(column, "")) == "character" and _is_text(_cells_in(grid, column)):
            return column
    return None


def _names_a_player(heading: str) -> bool:
    return any(word.removesuffix("name") in PLAYER_WORDS for word in words_of(heading).split())


def _cells_in(grid: Grid, column: int) -> list[str]:
    return [row.cells[column] for row in grid.body[:SAMPLE_SIZE] if column in row.cells]


def _is_text(cells: list[str]) -> bool:
    return 2 * sum(has_letter(cell) and not is_value(cell) for cell in cells) > len(cells)
