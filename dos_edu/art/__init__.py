"""Pictures as pure functions that return markup."""
