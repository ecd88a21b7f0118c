"""The limits on what users may ask for. Past any of them, the bot refuses quickly and names the limit."""

DICE = 100  # in one roll, before any are added
ADDED_DICE = 200  # that one roll adds or rerolls
NAME = 64  # letters
NOTE = 200  # letters
SHEET_ENTRIES = 200
FORMULA_LETTERS = 4_000  # in all the formulas of one sheet. One from an export may have more
TARGETS = 25  # of one action
NAMES_IN_A_CLAUSE = 3  # such as the statuses that one action gives
COUNTERS = 50  # on one character
STATUSES = 20  # on one character
BLEEDS_PER_CAMPAIGN = 1_000
CHARACTERS_AT_ONCE = 100  # in a fight, or in a `who` option
SAVED_ROLLS = 100  # of each player in a campaign, and as many shared
NPCS_AT_ONCE = 50
TURNS_AT_ONCE = 100
RAISE_AT_ONCE = 1_000_000
HOURS_OF_REST = 1_000
SHEETS_PER_SERVER = 5_000
CAMPAIGNS_PER_SERVER = 200
GMS_PER_CAMPAIGN = 100
GM_ROLES = 10  # of a campaign
UPLOAD_BYTES = 8 * 1024 * 1024
UPLOAD_SHEETS = 1_000
DRAFT_BYTES = 10 * 1024 * 1024  # stored for one preview, with room for the largest export
EXPORTED_ENTRIES = 20_000
WAITING_PER_SERVER = 2_000
