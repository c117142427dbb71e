"""From typed text to terms: characters, then sides, then words, then the grammar."""
