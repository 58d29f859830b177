"""The system call filter that closes the ways around bubblewrap's limits."""

import errno
import platform
import struct

# For each machine: its number in linux/audit.h, clone, unshare, and the calls that are withheld.
# Those are add_key, request_key and keyctl (the user's key ring is inherited), and memfd_create,
# shmget and msgget (memory that shows in no process).
_MACHINES = {
    "x86_64": (0xC000003E, 56, 272, (248, 249, 250, 319, 29, 68)),
    "aarch64": (0xC00000B7, 220, 97, (217, 218, 219, 279, 194, 186)),
}
# io_uring_setup and clone3, whose arguments a filter cannot read, and memfd_secret.
_WITHHELD_EVERYWHERE = (425, 435, 447)
_NEW_USER_NAMESPACE = 0x10000000  # in one, a job could mount a tmpfs of any size
_X32_CALLS = 0x40000000

_LOAD, _IF_EQUAL, _IF_AT_LEAST, _IF_ANY_BIT, _RETURN = 0x20, 0x15, 0x35, 0x45, 0x06
_NUMBER, _MACHINE, _FIRST_ARGUMENT = 0, 4, 16
_ALLOW, _FAIL_WITH = 0x7FFF0000, 0x00050000


def program() -> bytes | None:
    """Return the filter as classic BPF, or None on a machine whose calls are not listed here."""
    if platform.machine() not in _MACHINES or struct.calcsize("P") != 8:
        return None
    machine, clone, unshare, withheld = _MACHINES[platform.machine()]
    # "Not implemented" makes libraries fall back to an older call.
    absent = (_RETURN, 0, 0, _FAIL_WITH | errno.ENOSYS)
    # Each step is: operation, steps to skip if true, steps to skip if false, operand.
    steps = [(_LOAD, 0, 0, _MACHINE), (_IF_EQUAL, 1, 0, machine), absent]
    steps += [(_LOAD, 0, 0, _NUMBER), (_IF_AT_LEAST, 0, 1, _X32_CALLS), absent]
    for call in (*withheld, *_WITHHELD_EVERYWHERE):
        steps += [(_IF_EQUAL, 0, 1, call), absent]
    steps += [
        (_IF_EQUAL, 1, 0, clone),
        (_IF_EQUAL, 0, 3, unshare),
        (_LOAD, 0, 0, _FIRST_ARGUMENT),
        (_IF_ANY_BIT, 0, 1, _NEW_USER_NAMESPACE),
        (_RETURN, 0, 0, _FAIL_WITH | errno.EPERM),
        (_RETURN, 0, 0, _ALLOW),
    ]
    return b"".join(struct.pack("HBBI", *step) for step in steps)
