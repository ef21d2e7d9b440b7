"""Pairing a phone, and getting it back."""
