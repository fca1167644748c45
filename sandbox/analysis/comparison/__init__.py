"""Comparing many runs: the groups that their settings make, and how their champions differ."""
