"""The type of the numbers by which log entries refer to each other."""

# An entry's place in its campaign's log, counted from 1, which people see as #12.
# It is not the entry's id, which is unique in the database and is what a button carries.
EntryNumber = int
