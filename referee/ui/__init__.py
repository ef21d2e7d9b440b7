"""The pygame screens: they draw state and emit events."""
