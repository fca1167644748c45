"""The `evopitch` command: thin wrappers over the Python API."""
