"""The rules: state and event give the next state. No clock, random source or I/O."""
