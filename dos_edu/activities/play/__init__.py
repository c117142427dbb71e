"""Whole games, and help with real cards: a first round, the referee and the score pad."""
