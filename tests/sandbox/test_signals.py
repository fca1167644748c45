"""The compiled writer of senses."""

import numba
import numpy as np

from push_gp.vectors import Vec
from sandbox.signals import Kind, Senses


def test_each_sense_is_written_to_its_slots_with_the_defaults_of_its_parameters():
    senses = Senses()
    senses.declare("odd", Kind.BOOLEAN)(lambda s, me: me % 2 == 1)
    senses.declare("way", Kind.VECTOR)(lambda s, me, up=0.5: Vec(s, float(me), up))
    for times in (2, 3):
        senses.declare(f"times-{times}", Kind.FLOAT)(lambda s, me, times=times: me * times)
    write, rows = senses.writer(), np.zeros((2, senses.width))
    wanted = np.array([(1, number) for number in range(4)])
    numba.njit(lambda wanted, rows: write(7.0, wanted, rows))(wanted, rows)
    assert rows.tolist() == [[0] * 6, [1, 7, 1, 0.5, 2, 3]]
