"""Views that show teaching state and pass clicks back."""
