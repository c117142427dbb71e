"""The working behind a chance. `derivation.py` is the way in."""
