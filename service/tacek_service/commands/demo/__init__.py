"""The example club: simple bots, and a season of their evenings."""
