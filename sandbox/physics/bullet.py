"""The part of Bullet's C API (PhysicsClientC_API.h) that we call from compiled code.

The `pybullet` extension file exports it. Loading that file as a library, without importing it,
prints no banner, and calls declared this way can be cached. Handles are pointers, held as integers.
"""

import importlib.util
from typing import Any

import llvmlite.binding
from numba import types

from push_gp.jit import inline

_spec = importlib.util.find_spec("pybullet")
if _spec is None:
    raise ModuleNotFoundError("Evopitch needs the pybullet package", name="pybullet")
llvmlite.binding.load_library_permanently(_spec.origin)

_POINTER, _INT, _DOUBLE, _VOID = types.intp, types.intc, types.double, types.void


def _declare(name: str, result: Any, *parameters: Any) -> Any:
    """Every function's first parameter is a handle: of a connection, a command or a status."""
    return types.ExternalFunction(name, result(_POINTER, *parameters))


connect = types.ExternalFunction("b3ConnectPhysicsDirect", _POINTER())
disconnect = _declare("b3DisconnectSharedMemory", _VOID)
_submit_command = _declare("b3SubmitClientCommand", _INT, _POINTER)
_take_status = _declare("b3ProcessServerStatus", _POINTER)
_status_type = _declare("b3GetStatusType", _INT)

reset_command = _declare("b3InitResetSimulationCommand", _POINTER)
set_reset_flags = _declare("b3InitResetSimulationSetFlags", _INT, _INT)

parameters_command = _declare("b3InitPhysicsParamCommand", _POINTER)
set_time_step = _declare("b3PhysicsParamSetTimeStep", _INT, _DOUBLE)
set_gravity = _declare("b3PhysicsParamSetGravity", _INT, _DOUBLE, _DOUBLE, _DOUBLE)
set_solver_iterations = _declare("b3PhysicsParamSetNumSolverIterations", _INT, _INT)
set_split_impulse = _declare("b3PhysicsParamSetUseSplitImpulse", _INT, _INT)
set_contact_erp = _declare("b3PhysicsParamSetDefaultContactERP", _INT, _DOUBLE)
set_ordered_pairs = _declare("b3PhysicsParameterSetDeterministicOverlappingPairs", _INT, _INT)

body_command = _declare("b3CreateBoxShapeCommandInit", _POINTER)
set_body_shape = _declare("b3CreateBoxCommandSetCollisionShapeType", _INT, _INT)
set_body_extents = _declare("b3CreateBoxCommandSetHalfExtents", _INT, _DOUBLE, _DOUBLE, _DOUBLE)
set_body_position = _declare("b3CreateBoxCommandSetStartPosition", _INT, _DOUBLE, _DOUBLE, _DOUBLE)
set_body_mass = _declare("b3CreateBoxCommandSetMass", _INT, _DOUBLE)
created_body = _declare("b3GetStatusBodyIndex", _INT)

shape_command = _declare("b3CreateCollisionShapeCommandInit", _POINTER)
add_plane = _declare("b3CreateCollisionShapeAddPlane", _INT, _POINTER, _DOUBLE)
created_shape = _declare("b3GetStatusCollisionShapeUniqueId", _INT)

visual_command = _declare("b3CreateVisualShapeCommandInit", _POINTER)
add_visual_box = _declare("b3CreateVisualShapeAddBox", _INT, _POINTER)
created_visual = _declare("b3GetStatusVisualShapeUniqueId", _INT)

assembly_command = _declare("b3CreateMultiBodyCommandInit", _POINTER)
set_assembly_base = _declare("b3CreateMultiBodyBase", _INT, _DOUBLE, _INT, _INT, *[_POINTER] * 4)
use_maximal_coordinates = _declare("b3CreateMultiBodyUseMaximalCoordinates", _VOID)

dynamics_command = _declare("b3InitChangeDynamicsInfo", _POINTER)
set_linear_damping = _declare("b3ChangeDynamicsInfoSetLinearDamping", _INT, _INT, _DOUBLE)
set_friction = _declare("b3ChangeDynamicsInfoSetLateralFriction", _INT, _INT, _INT, _DOUBLE)
set_restitution = _declare("b3ChangeDynamicsInfoSetRestitution", _INT, _INT, _INT, _DOUBLE)
set_mass = _declare("b3ChangeDynamicsInfoSetMass", _INT, _INT, _INT, _DOUBLE)
set_inertia = _declare("b3ChangeDynamicsInfoSetLocalInertiaDiagonal", _INT, _INT, _INT, _POINTER)
set_margin = _declare("b3ChangeDynamicsInfoSetCollisionMargin", _INT, _INT, _DOUBLE)
set_activation = _declare("b3ChangeDynamicsInfoSetActivationState", _INT, _INT, _INT)

filter_command = _declare("b3CollisionFilterCommandInit", _POINTER)
set_group_and_mask = _declare("b3SetCollisionFilterGroupMask", _VOID, _INT, _INT, _INT, _INT)

pose_command = _declare("b3CreatePoseCommandInit", _POINTER, _INT)
set_position = _declare("b3CreatePoseCommandSetBasePosition", _INT, _DOUBLE, _DOUBLE, _DOUBLE)
set_velocity = _declare("b3CreatePoseCommandSetBaseLinearVelocity", _INT, _POINTER)

force_command = _declare("b3ApplyExternalForceCommandInit", _POINTER)
add_force = _declare("b3ApplyExternalForce", _VOID, _INT, _INT, _POINTER, _POINTER, _INT)

step_command = _declare("b3InitStepSimulationCommand", _POINTER)

bounds_command = _declare("b3RequestCollisionInfoCommandInit", _POINTER, _INT)
read_bounds = _declare("b3GetStatusAABB", _INT, _INT, _POINTER, _POINTER)

state_command = _declare("b3RequestActualStateCommandInit", _POINTER, _INT)
read_state = _declare("b3GetStatusActualState", _INT, *[_POINTER] * 7)
copy_bytes = _declare("memcpy", _POINTER, _POINTER, types.intp)

# From SharedMemoryPublic.h.
COMMAND_COMPLETED = 2
BODY_CREATED = 19
STATE_COMPLETED = 21
STEP_COMPLETED = 26
RESET_COMPLETED = 27
SHAPE_CREATED = 80
VISUAL_CREATED = 82
ASSEMBLY_CREATED = 84
BOUNDS_COMPLETED = 85

BASE_LINK = -1
WORLD_FRAME = 2
BOX_SHAPE = 1
CAPSULE_SHAPE = 7
SPHERE_SHAPE = 8
NEVER_SLEEP = 2
WAKE = 4
SLEEP = 8
PLAIN_WORLD = 2
SIMPLE_BROADPHASE = 4


@inline
def submit(connection: int, command: int, expected: int) -> int:
    """Run a command and return its status. A direct connection answers at once."""
    _submit_command(connection, command)
    status = _take_status(connection)
    if status == 0 or _status_type(status) != expected:
        raise RuntimeError("Bullet refused a command")
    return status
