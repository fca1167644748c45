import dataclasses

import numpy as np
import pytest

import sandbox
from sandbox.viewer.cameras import Cameras
from sandbox.viewer.canvas import Canvas
from sandbox.viewer.direction import Direction, find_figure
from sandbox.viewer.markers import project
from sandbox.viewer.motion import Motion, rotations
from sandbox.viewer.shapes import unit_mesh
from sandbox.viewer.story import Story


@pytest.fixture(scope="module")
def replay():
    return sandbox.record("quidditch", seed=1, seconds=30)


def test_a_figure_moves_evenly_between_ticks(replay):
    before, after = replay.poses["position"][40:42]
    assert np.allclose(Motion(replay).at(2.025).position, (before + after) / 2)


def test_the_quaffle_does_not_streak_back_to_midfield_after_a_goal(replay):
    motion, goal = Motion(replay), Story(replay).highlights[0]
    at_hoop, tossed = replay.poses["position"][goal.tick - 1 : goal.tick + 1, -1]
    assert np.allclose(motion.at(goal.seconds - 0.01).position[-1], at_hoop)
    assert np.abs(motion.paths(motion.at(goal.seconds + 0.1), 16)[:, -1] - tossed).max() < 3


def test_a_rider_faces_its_course_and_leans_into_a_turn(replay):
    poses, angle = replay.poses.copy(), np.arange(len(replay.poses)) / 20
    poses["position"][:, 0] = np.transpose([15 * np.cos(angle), 15 * np.sin(angle), 0 * angle])
    now = Motion(dataclasses.replace(replay, poses=poses)).at(10.0)
    (nose, _, crown), outward = rotations(now.turn)[0], now.position[0] / 15
    assert nose @ np.cross((0, 0, 1), outward) > 0.99 and crown @ outward < -0.5


@pytest.mark.parametrize("game", ["quidditch", "tag"])
@pytest.mark.parametrize("camera", ["broadcast", "follow", "overhead"])
def test_a_camera_keeps_its_subject_in_the_picture(game, camera):
    replay, canvas, seen = sandbox.record(game, seed=2, seconds=30), Canvas(), []
    motion, story = Motion(replay), Story(replay)
    cameras = Cameras(replay, motion, story)
    canvas.begin(1280, 720, 1)
    for seconds in np.arange(0, replay.seconds, 0.25):
        if not any(0 <= seconds - line.seconds < 2.2 for line in story.highlights):  # it lingers
            now = motion.at(seconds)
            view = cameras.viewpoint(Direction(seconds, camera=camera, selected=0), now, 16 / 9)
            subject = [0] if camera == "follow" else replay.poses["spotlight"][now.tick]
            places, _ = project(now.position[subject], view, canvas)
            seen.append(((places > 0) & (places < (1280, 720))).all())
    assert len(seen) > 10 and all(seen)


def test_the_follow_camera_cuts_with_a_figure_that_is_put_elsewhere(replay):
    motion, story = Motion(replay), Story(replay)
    cameras, quaffle = Cameras(replay, motion, story), find_figure(replay, "quaffle")
    for seconds in story.highlights[0].seconds + np.arange(-0.3, 0.3, 0.02):
        now = motion.at(seconds)
        view = cameras.viewpoint(Direction(seconds, camera="follow", selected=quaffle), now, 16 / 9)
        assert np.linalg.norm((view.target - now.position[quaffle])[:2]) < 2


def test_every_goal_is_a_highlight(replay):
    goals = Story(replay).highlights
    assert 10 * len(goals) == replay.scores[-1].sum() > 0
    assert all(replay.scores[g.tick].sum() > replay.scores[g.tick - 1].sum() for g in goals)


@pytest.mark.parametrize(
    ("typed", "figure"),
    [
        ("Blue Seeker", 13),
        ("blue-seeker", 13),
        ("seeker", 6),
        ("beater", 4),
        ("QUAFFLE", 17),
        ("3", 3),
    ],
)
def test_whom_to_follow_is_found_as_people_type_it(replay, typed, figure):
    assert find_figure(replay, typed) == figure


@pytest.mark.parametrize("shape", ["box", "sphere", "cylinder", "cone", "ring"])
def test_a_shape_fills_its_box_and_faces_outward(shape):
    points, normals, triangles = unit_mesh(shape, 0.1)
    a, b, c = points[triangles.T]
    assert np.allclose(np.abs(points).max(axis=0), 0.5, atol=0.03)
    assert ((np.cross(b - a, c - a) * normals[triangles].sum(axis=1)).sum(axis=1) > 0).all()
