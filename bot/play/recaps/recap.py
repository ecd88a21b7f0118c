"""Puts the recap of a session together."""

from bot.errors import Refusal
from bot.play.core import log_read
from bot.play.core.table import Table
from bot.play.recaps import bleeds, changes, fights, rolls, sessions
from bot.records.entry_number import EntryNumber
from bot.records.log import ANY_GM, EVERYONE
from bot.records.recaps import CharacterStory, Recap
from bot.text.numbers import counted, within


def recap(table: Table, back: int) -> Recap:
    """Returns the recap of the latest session, or for 2 of the one before, and so on."""
    within(back, 1, sessions.MOST_SESSIONS_BACK, "session")
    found = sessions.latest(table, back)
    if not found:
        raise Refusal(
            f"There is nothing to recap in {table.campaign.name} yet. A recap tells only what was done in "
            "public, in this channel or in one that everyone can view."
        )
    if len(found) < back:
        raise Refusal(
            f"{table.campaign.name} has {counted(len(found), 'session')} to recap here. "
            "1 is the latest, and 2 the one before."
        )
    return _tell(table, found[back - 1])


def recap_tapped(table: Table, campaign_id: int, before: EntryNumber) -> Recap:
    """Returns the recap for a button: of the session before that entry, or for 0 of the latest."""
    if campaign_id:  # a server's default campaign has no id until something is saved in it
        table.switch_campaign(campaign_id)
    if not before:
        return recap(table, 1)
    found = sessions.latest(table, 1, before=before)
    if not found:
        raise Refusal("No earlier session has anything to tell here. /recap has the latest.")
    return _tell(table, found[0])


def _tell(table: Table, played: sessions.PlayedSession) -> Recap:
    rows, is_cut = sessions.entries_of(table, played)
    whole = log_read.recall(table, rows, viewer=ANY_GM)
    entries = [logged.seen_by(EVERYONE) for logged in whole]
    stories = changes.stories_of(table, entries)
    rolls.add_to_stories(stories, entries)
    for who, bleeding in bleeds.at_the_end(table, played).items():
        stories.setdefault(who.id, CharacterStory(who)).bleeds = bleeding
    people = {logged.actor_id: logged.actor_name for logged in entries}
    return Recap(
        campaign_id=table.campaign.id,
        campaign=table.campaign.name,
        first_number=played.first_number,
        has_earlier=sessions.has_one_before(table, played),
        steps=len(entries),
        is_cut=is_cut,
        began=entries[0].at,
        ended=entries[-1].at,
        people=[name for name in people.values() if name],
        roll_count=sum(logged.kind == "roll" for logged in entries),
        fights=fights.stories_of(table, whole),
        rest_steps=[step for step, logged in enumerate(entries, 1) if logged.kind == "rest"],
        least_likely_success=rolls.least_likely(entries, succeeded=True),
        least_likely_failure=rolls.least_likely(entries, succeeded=False),
        characters=list(stories.values()),
        shared_counters=changes.shared_counters(entries),
    )
