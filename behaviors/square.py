"""Drives a square and ends where it began.

On a real robot, set the robot profile first.
"""

SIDE_CM = 50


def run(robot: Robot) -> dict:
    robot.robot_pose(reset=True)
    for side in range(4):
        print("Side", side + 1)
        robot.drive_distance(SIDE_CM, power=60)
        robot.turn_in_place(90)
    return robot.robot_pose()
