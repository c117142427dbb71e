"""A learner's progress, how it is stored, and what the kit says about mistakes."""
