"""Bringing a score sheet into a club, and taking it out again."""
