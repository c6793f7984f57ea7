"""Formuška: four deals fill a pot, and a fifth shares it out."""

from tacek_domain.formuska.game import FORMUSKA

__all__ = ["FORMUSKA"]
