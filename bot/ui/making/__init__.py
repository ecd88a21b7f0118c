"""Words the walk that makes a character, and the forms that add and change entries."""
