"""Presses and releases the touch sensor on port 1 with motor C."""

CYCLES = 5
POWER = 20


def run(robot: Robot) -> str:
    robot.configure_sensor(1, "touch")
    for _ in range(CYCLES):
        robot.motor_until("C", POWER, sensor_port=1, condition="pressed")
        robot.motor_until("C", -POWER, sensor_port=1, condition="released")
    robot.play_tone()
    return f"completed {CYCLES} touch cycles"
