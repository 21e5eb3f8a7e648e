"""Reads a function, and gives its IR or the reason why it cannot."""
