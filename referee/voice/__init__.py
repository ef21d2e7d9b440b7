"""The referee's voice. See docs/voice.md."""
