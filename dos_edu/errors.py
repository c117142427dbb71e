"""The one error type for bad input."""


class DosError(ValueError):
    """Input that the kit cannot use. The message names the cause and the fix."""
