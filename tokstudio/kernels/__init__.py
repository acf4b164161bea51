"""All that numba compiles, and the only code that imports it."""
