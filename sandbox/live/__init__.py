"""Live matches over WebSockets: the server, its guests, and the clients that join it."""
