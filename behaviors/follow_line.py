"""Follows the right-hand edge of a black line.

Start with the light sensor (port 2) on that edge.
To try it, use the simulator's line world.
"""

SECONDS = 30
POWER = 30
# Halfway between the readings on the line and on the floor.
EDGE = 470
GAIN = 0.12


def wheel_power(wanted: float) -> int:
    """A power must be a whole number, and not 0."""
    return max(1, min(100, round(wanted)))


def run(robot: Robot) -> str:
    while robot.time() < SECONDS:
        # Bright means that the sensor has left the line, so steer left.
        steering = GAIN * (robot.read_sensor(2, "light")["value"] - EDGE)
        powers = [wheel_power(POWER - steering), wheel_power(POWER + steering)]
        robot.run_motors(["B", "C"], powers, regulated=False, stall_timeout_seconds=3)
        robot.sleep(0.02)
    return "finished"
