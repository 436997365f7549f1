"""Answers a late input by rolling a Box2D world back, through Rewind's C interface.

Usage: python3 rollback.py PATH/librwd-c-shared.so PATH/libctypes-world.so
"""

import ctypes
import sys
from ctypes import byref, c_char_p, c_float, c_int64, c_uint64, c_void_p

rwd = ctypes.CDLL(sys.argv[1])
rwd.rwd_error_message.restype = c_char_p
physics = ctypes.CDLL(sys.argv[2])
physics.world_create.restype = c_void_p

Update = ctypes.CFUNCTYPE(None, c_void_p, c_int64)


class Game(ctypes.Structure):
    _fields_ = [("user", c_void_p), ("update", Update), ("save", c_void_p), ("load", c_void_p)]


failures: list[BaseException] = []  # ctypes drops what a callback raises.
sys.unraisablehook = lambda dropped: failures.append(dropped.exc_value or RuntimeError())


def call(name: str, *arguments: object) -> None:
    """Calls rwd_NAME, and raises its error, or that of a callback."""
    function = rwd[f"rwd_{name}"]
    function.restype = c_void_p
    if error := c_void_p(function(*arguments)):
        message = rwd.rwd_error_message(error).decode()
        rwd.rwd_error_free(error)
        raise RuntimeError(message)
    if failures:
        raise failures.pop()


def play(pushes: dict[int, float], late_pushes: dict[int, float]) -> int:
    """The checksum of tick 60. The late pushes become known only then."""
    world = c_void_p(physics.world_create())

    def update(_user: int | None, tick: int) -> None:
        physics.world_step(world, c_float(pushes.get(tick, 0)))

    game = Game(update=Update(update))
    ring = c_void_p()
    call("rollback_create", world, byref(game), None, byref(ring))
    for _ in range(60):
        call("rollback_advance", ring)
    if late_pushes:
        pushes = pushes | late_pushes
        call("rollback_resimulate_from", ring, c_int64(min(late_pushes)))

    checksum = c_uint64()
    call("rollback_checksum", ring, c_int64(60), byref(checksum))
    call("rollback_free", ring)
    physics.world_destroy(world)
    return checksum.value


print(f"on time: {play({55: 40}, {}):016x}")
print(f"late:    {play({}, {55: 40}):016x}")
print(f"never:   {play({}, {}):016x}")
