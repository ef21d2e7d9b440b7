"""The speed and memory benchmarks. Rendering is never timed."""
