"""The rules of the games and the books of a club. Pure: no I/O, clock or randomness."""
