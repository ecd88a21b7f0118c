"""Using an action. A weapon is one, and a Degree contest goes the same way.

`using.py` has the steps. Each game gives only its roll and its damage, as an `ActionRules`.
"""
