"""The kit's own lessons, one folder each."""
