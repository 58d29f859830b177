"""A lift car and the calls that it serves. Times are whole seconds."""

from copy import copy
from typing import NamedTuple


class Call(NamedTuple):
    """One person's ride in one car."""

    person: int
    origin: int
    to: int
    kg: int

    @property
    def heading(self):
        return 1 if self.to > self.origin else -1


class Car:
    """`spec` is one of the building's `cars`."""

    def __init__(self, spec):
        self.spec = spec
        self.floor = spec["start"]  # where it is, or where it will be when it is free
        self.heading = 0  # 1 up, -1 down, 0 none
        self.free_at = 0
        self.rolling = False
        self.riders = []  # calls on board
        self.waiting = []  # calls given to this car and not yet on board, first given first

    def clone(self):
        other = copy(self)
        other.riders, other.waiting = list(self.riders), list(self.waiting)
        return other

    def move(self, now):
        self.floor += self.heading
        self.free_at = now + self.spec["floor_s"] + (0 if self.rolling else self.spec["start_s"])
        self.rolling = True

    def stop(self, now, leaving, entering):
        self.riders = [call for call in self.riders if call not in leaving] + entering
        self.waiting = [call for call in self.waiting if call not in entering]
        self.free_at = now + self.spec["door_s"] + len(leaving) + len(entering)
        self.rolling = False
