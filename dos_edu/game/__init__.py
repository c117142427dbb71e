"""Cards, rules and matching. Standard library only."""
