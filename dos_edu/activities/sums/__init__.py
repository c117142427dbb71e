"""The lessons of sums: double matches, practice, the daily puzzle, fact families and scoring."""
