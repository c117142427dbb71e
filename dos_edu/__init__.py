"""dos-edu."""
