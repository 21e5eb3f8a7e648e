"""Writes typed IR as C++, on the runtime in python/runtime/."""
