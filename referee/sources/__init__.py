"""Timestamped frames from cameras, videos and stills."""
