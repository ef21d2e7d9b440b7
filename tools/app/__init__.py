"""The app that needs no Python: `python3 run.py app` builds it, tries it and packs it."""
