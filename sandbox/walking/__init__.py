"""The walking body and its levels, for any game that is played on foot.

A game's state record takes `state.FIELDS`, and its kernels call `enter`, `act` and `settle`.
"""
