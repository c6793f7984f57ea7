"""Tabs, ledgers and standings as files for people: what they hold, and how they are written."""
