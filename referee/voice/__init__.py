"""The referee's voice and ears. See docs/voice.md."""
