"""The most that a level, and a file of templates, may hold."""

MAX_SEED = 2**53 - 1  # every JSON reader holds it exactly
MAX_ROOMS = 10_000
MAX_BOXES = 400_000
MAX_PROPS = 100_000
MAX_SPAWNS = 100_000
MAX_DOORS = 400_000
MAX_METRES = 100_000  # from the origin, along any axis
MAX_KILOGRAMS = 1_000_000
MAX_NAME = 100  # characters
MAX_LEVEL_BYTES = 128_000_000

MAX_TEMPLATES = 100
MAX_ROOM_METRES = 32
MAX_ROOM_BOXES = 32
MAX_ROOM_PROPS = 16
MAX_SIDE_SPAWNS = 256
MAX_TEMPLATE_BYTES = 1_000_000
