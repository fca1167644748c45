"""The games that come with Evopitch. The sandbox finds each through its entry point."""
