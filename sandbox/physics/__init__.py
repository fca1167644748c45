"""The only code that touches Bullet."""
