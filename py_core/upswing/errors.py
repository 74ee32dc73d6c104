"""The one exception that fronts show to users as it stands."""


class UpswingError(ValueError):
    """Bad input. The message names the cause in a line or two."""
