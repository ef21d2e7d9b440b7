"""Scripts that make the shipped files. Run each from the project's root: `python -m tools.NAME`."""
