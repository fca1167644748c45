"""The error that a user can put right."""


class WorldError(ValueError):
    """Bad input. The message names the file, the place and the cause."""
