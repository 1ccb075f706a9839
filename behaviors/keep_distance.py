"""Keeps a set distance by the ultrasonic sensor on port 4."""

SECONDS = 15
WANTED_CM = 30
NO_ECHO = 255


def run(robot: Robot) -> int:
    distance = NO_ECHO
    while robot.time() < SECONDS:
        distance = robot.read_sensor(4, "ultrasonic")["value"]
        error = distance - WANTED_CM
        if distance == NO_ECHO or abs(error) <= 1:
            robot.stop_motors(["B", "C"], brake=True)
        else:
            robot.drive_sync("B", "C", max(-60, min(60, 4 * error)))
        robot.sleep(0.05)
    return distance
