"""The kit's own lessons, and the pages that lead to them."""
