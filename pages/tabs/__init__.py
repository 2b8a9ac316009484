"""The larger tabs, each in a module named after its page."""
