"""The van's motion along the road."""


class Van:
    """Starts at rest. `vehicle` is the contents of vehicle.json."""

    def __init__(self, vehicle):
        self.vehicle = vehicle
        self.speed = 0.0
        self.drive = 0.0

    def advance(self, command, dt):
        """Apply a commanded acceleration for dt seconds."""
        self.drive += (command - self.drive) * dt / self.vehicle["actuator_lag"]
        drag = self.vehicle["rolling_drag"] + self.vehicle["air_drag"] * self.speed**2
        self.speed = max(0.0, self.speed + (self.drive - drag) * dt)
