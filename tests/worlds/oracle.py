"""What every level promises, checked from its public data alone, on a raster of the floor."""

import math
from itertools import combinations

import numpy as np
from scipy import ndimage

PIXEL = 0.1  # m
HAIR = 1e-6


class Raster:
    def __init__(self, level):
        self.low = np.min([room.min[:2] for room in level.rooms], axis=0) - 2
        high = np.max([room.max[:2] for room in level.rooms], axis=0) + 2
        self.shape = tuple(np.rint((high - self.low) / PIXEL).astype(int))

    def at(self, point):
        return tuple(np.rint((np.array(point[:2]) - self.low) / PIXEL).astype(int))

    def regions(self, boxes, margin):
        """Numbers for the connected parts of the floor that is `margin` clear of the boxes."""
        free = np.ones(self.shape, bool)
        for box in boxes:
            middle, reach = box.center[:2] - self.low, np.array(box.half_extents[:2]) + margin
            (x0, y0), (x1, y1) = np.ceil((middle - reach) / PIXEL), (middle + reach) // PIXEL
            free[int(x0) : int(x1) + 1, int(y0) : int(y1) + 1] = False
        return ndimage.label(free)[0]

    def within(self, regions, room):
        (x0, y0), (x1, y1) = self.at(room.min), self.at(room.max)
        return regions[x0:x1, y0:y1]


def check_no_rooms_overlap(level):
    for a, b in combinations(level.rooms, 2):
        assert any(a.max[axis] <= b.min[axis] or b.max[axis] <= a.min[axis] for axis in (0, 1))


def check_everything_is_reached_upright(level):
    raster = Raster(level)
    regions = raster.regions([*level.boxes, *level.props], 0.6 - HAIR)
    home = regions[raster.at(level.spawns[0].position)]
    assert home
    for point in [door.center for door in level.doors] + [s.position for s in level.spawns]:
        assert regions[raster.at(point)] == home
    for room in level.rooms:
        assert (raster.within(regions, room) == home).any()


def check_it_is_sealed(level):
    """Not even a point gets out of the rooms, past whole walls alone."""
    walls = [box for box in level.boxes if box.kind == "wall"]
    for wall in walls:
        assert wall.center[2] == wall.half_extents[2] == 3 and min(wall.half_extents) >= 0.2
    raster = Raster(level)
    regions = raster.regions(walls, -HAIR)
    inside = regions == regions[raster.at(level.spawns[0].position)]
    for room in level.rooms:
        raster.within(inside, room)[:] = False
    assert not inside.any()


def check_doors_are_clear_and_join_their_rooms(level):
    for door in level.doors:
        for room in (level.rooms[index] for index in door.rooms):
            assert all(room.min[axis] <= door.center[axis] <= room.max[axis] for axis in (0, 1))
        assert all(clearance(door.center, box) >= 1 for box in (*level.boxes, *level.props))


def check_spawns_are_apart(level):
    gap = 5 if len(level.rooms) > 1 else 3
    for a, b in combinations(level.spawns, 2):
        assert math.dist(a.position, b.position) >= (1 if a.tags == b.tags else gap) - HAIR
    assert all(spawn.position[2] == 0 for spawn in level.spawns)


def check_props_rest_on_free_floor(level):
    for prop in level.props:
        assert prop.center[2] == prop.half_extents[2] and prop.mass >= 40
        for other in (*level.boxes, *level.props):
            assert other is prop or clearance(prop.center, other) >= max(prop.half_extents) - HAIR


def clearance(point, box):
    return max(abs(point[axis] - box.center[axis]) - box.half_extents[axis] for axis in (0, 1))


def check(level):
    check_no_rooms_overlap(level)
    check_everything_is_reached_upright(level)
    check_it_is_sealed(level)
    check_doors_are_clear_and_join_their_rooms(level)
    check_spawns_are_apart(level)
    check_props_rest_on_free_floor(level)
