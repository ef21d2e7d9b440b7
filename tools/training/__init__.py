"""Trains the segmentation network on pictures rendered here. docs/how-it-works.md gives the commands."""
