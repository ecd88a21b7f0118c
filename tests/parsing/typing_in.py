"""Short ways to put stats on a sheet."""

from bot.errors import Refusal
from bot.files.upgrade import upgrade_heading
from bot.parsing.editing import with_stats
from bot.parsing.pasting.reading import read_paste
from bot.rules.sheets import Stat
from bot.text.names import quoted


def as_typed(sheet, text, **options):
    """Reads the text, and keeps each doubtful name as it was typed."""
    paste = read_paste(sheet, text, **options)
    topics = [question.topic for question in paste.open_questions if "Keep as typed" in question.answers]
    if not topics:
        return paste
    return read_paste(sheet, text, answers=dict.fromkeys(topics, False), **options)


def with_text(sheet, text, **options):
    """Reads text that is in the grammar. It raises a Refusal for each problem, or else for each guess."""
    paste = as_typed(sheet, text, **options)
    guesses = [
        f"{quoted(piece.text)} is a guess: {guess}" for piece in paste.pieces for guess in piece.guesses
    ]
    if paste.problems or guesses:
        raise Refusal("\n".join(paste.problems or guesses))
    return paste.sheet


def answered(sheet, text, answers):
    """Reads text whose every guess is a question. True takes the first guess, and False the other answer."""
    topics = [question.topic for question in read_paste(sheet, text).open_questions]
    return unasked(sheet, text, answers=dict(zip(topics, answers, strict=True)))


def unasked(sheet, text, **options):
    """Reads text that must be saved at once, with no question at all."""
    paste = read_paste(sheet, text, **options)
    assert not paste.problems
    assert not [piece for piece in paste.pieces if piece.guesses]
    return paste.sheet


def with_version_1_stats(sheet, stats):
    """Reads each heading as an import reads those of a version 1 export."""
    return with_stats(
        sheet, [Stat(upgrade_heading(sheet.system, heading), value) for heading, value in stats]
    )
