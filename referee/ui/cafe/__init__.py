"""Café mode: full screen and unattended."""
