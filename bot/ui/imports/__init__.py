"""The cards of imports and exports."""
