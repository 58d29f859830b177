"""The switch between cruising, following and emergency braking."""

from pid import PID

RESET_SPEED = True
RANGE_HOLD = 12


class Cruise:
    def __init__(self, vehicle, gains):
        self.vehicle = vehicle
        limits = -vehicle["comfort_brake"], vehicle["max_accel"]
        self.speed_pid, self.gap_pid = (
            PID(gains[loop]["kp"], gains[loop]["ki"], gains[loop]["kd"], *limits)
            for loop in ("speed", "gap")
        )
        self.mode = None

    def choose(self, speed, gap, lead_speed):
        hold = RANGE_HOLD if self.mode in ("follow", "emergency") else 0
        if gap is None or gap > self.vehicle["radar_range"] + hold:
            return "cruise"
        closing = speed - lead_speed
        latched = self.mode == "emergency"
        if closing > 0 and (latched or gap / closing < self.vehicle["emergency_ttc"]):
            return "emergency"
        return "follow"

    def step(self, speed, gap, lead_speed, dt):
        mode = self.choose(speed, gap, lead_speed)
        if mode != self.mode:
            if RESET_SPEED:
                self.speed_pid.reset()
            self.gap_pid.reset()
        self.mode = mode
        if mode == "emergency":
            return mode, -self.vehicle["max_brake"]
        command = self.speed_pid.step(self.vehicle["set_speed_kph"] / 3.6 - speed, dt)
        if mode == "follow":
            wanted = self.vehicle["standstill_gap"] + self.vehicle["headway"] * speed
            command = min(command, self.gap_pid.step(gap - wanted, dt))
        return mode, command
