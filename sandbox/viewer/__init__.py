"""Draws replays with Panda3D, in a window or to a file. It knows no rules, only scenes.

Nothing here uses a shader, so the same picture comes from OpenGL and from the software renderer.
"""
