"""A live match in a window, for a player or a spectator."""
