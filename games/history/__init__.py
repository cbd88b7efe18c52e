"""Settled rounds, read back. Nothing here is ever given a round that is still in play."""
