"""The one exception that core raises on purpose."""


class InputError(ValueError):
    """A refusal. Its message names the cause and is fit to show to a user."""
