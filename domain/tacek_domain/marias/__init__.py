"""Mariáš: volený (`marias`) and licitovaný (`marias_auction`)."""

from tacek_domain.marias.game import MARIAS, MARIAS_AUCTION

__all__ = ["MARIAS", "MARIAS_AUCTION"]
