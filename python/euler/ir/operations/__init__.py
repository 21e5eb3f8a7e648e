"""The operations behind Python's syntax. Those of library functions are in front/library/."""
