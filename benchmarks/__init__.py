"""Measurements of speed and memory: `./run bench`."""
