"""Café mode: unattended play for visitors."""
