"""One module a page: read controls, call core, show figures."""
