"""Components of an assembly."""

import math

from .errors import BridgeError, Json
from .executor import EXPERIMENTAL, Change, Tools
from .file_tools import nx_part_file
from .modeller import Modeller, name_of, pick
from .nx import FRAMES, ORIGIN, Native, NXOpen, Vector, formula, matrix, point, vector, xyz

tools = Tools()

ORIGINAL_LAYERS = -1
# The axis of each side, and the end of it.
SIDES = {"left": (0, min), "right": (0, max), "front": (1, min), "back": (1, max), "bottom": (2, min), "top": (2, max)}


def components(nx: Modeller) -> list[Native]:
    root = nx.part.ComponentAssembly.RootComponent
    return [] if root is None else list(root.GetChildren())


def turned(axis: Vector, angles: Vector) -> list[float]:
    """Around X, then Y, then Z, in degrees."""
    result = list(axis)
    for about, angle in enumerate(map(math.radians, angles)):
        a, b = (about + 1) % 3, (about + 2) % 3
        cosine, sine = math.cos(angle), math.sin(angle)
        result[a], result[b] = cosine * result[a] - sine * result[b], sine * result[a] + cosine * result[b]
    return result


def outer_face(nx: Modeller, component: Native, side: str) -> Native:
    """The flat face that lies furthest to a side, in the component's own axes."""
    if side.lower() not in SIDES:
        raise BridgeError("INVALID_PARAMS", f"{side!r} is no side.", f"Give one of: {', '.join(SIDES)}.")
    axis, furthest = SIDES[side.lower()]
    boxes = [(face, nx.bounds([face])) for body in component.Prototype.Bodies for face in body.GetFaces()]
    flat = [(box["min"][axis], face) for face, box in boxes if box["max"][axis] - box["min"][axis] < 1e-5]
    if not flat:
        raise BridgeError("INVALID_PARAMS", f"{name_of(component)} has no flat {side} face.", "Give another side.")
    return component.FindOccurrence(furthest(flat, key=lambda entry: entry[0])[1])


@tools.add(EXPERIMENTAL)
def add_component(nx: Modeller, part_path: str, name: str | None = None) -> Change:
    source = nx_part_file(nx, part_path)
    label = name or f"{source.stem}_{len(components(nx)) + 1}"

    def change() -> Json:
        nx.leave_sketch()
        component, status = nx.part.ComponentAssembly.AddComponent(
            str(source), "Entire Part", label, point(ORIGIN), matrix(FRAMES["XY"]), ORIGINAL_LAYERS
        )
        status.Dispose()
        return {"message": f"Added {name_of(component)}.", "component": name_of(component)}

    return change


@tools.add(EXPERIMENTAL)
def list_components(nx: Modeller) -> Json:
    found = [
        {"name": name_of(child), "part_path": child.Prototype.FullPath, "origin": xyz(child.GetPosition()[0])}
        for child in components(nx)
    ]
    return {"message": f"Found {len(found)}.", "components": found}


@tools.add(EXPERIMENTAL)
def reposition_component(
    nx: Modeller,
    component: str,
    dx: float = 0,
    dy: float = 0,
    dz: float = 0,
    rx: float = 0,
    ry: float = 0,
    rz: float = 0,
) -> Change:
    child = pick(components(nx), component, "component")

    def change() -> Json:
        rotation = matrix([turned(axis, (rx, ry, rz)) for axis in FRAMES["XY"]])
        nx.part.ComponentAssembly.MoveComponent(child, vector((dx, dy, dz)), rotation)
        return {"message": f"Moved {name_of(child)}."}

    return change


@tools.add(EXPERIMENTAL)
def mate_component(nx: Modeller, component: str, mate_type: str, references: list[str], offset: float = 0) -> Change:
    own_side, other_name, other_side = references
    child, other = pick(components(nx), component, "component"), pick(components(nx), other_name, "component")
    if child.Tag == other.Tag or (offset and mate_type == "orient"):
        raise BridgeError("INVALID_PARAMS", "A mate joins two components, and orient takes no offset.")
    faces = [(child, outer_face(nx, child, own_side)), (other, outer_face(nx, other, other_side))]
    choices = NXOpen.Positioning.Constraint
    alignment = choices.Alignment.ContraAlign if mate_type == "touch" else choices.Alignment.CoAlign
    kind = choices.Type.Parallel if mate_type == "orient" else choices.Type.Distance if offset else choices.Type.Touch

    def change() -> Json:
        positioner = nx.part.ComponentAssembly.Positioner
        positioner.BeginAssemblyConstraints()
        try:
            network = positioner.EstablishNetwork()
            network.MoveObjectsState = True
            constraint = positioner.CreateConstraint(True)
            constraint.ConstraintType = kind
            constraint.ConstraintAlignment = alignment
            _, anchor = [constraint.CreateConstraintReference(owner, face, False, False) for owner, face in faces]
            anchor.SetFixHint(True)
            if offset:
                constraint.SetExpression(formula(offset))
            network.Solve()
            if constraint.GetConstraintStatus() != choices.SolverStatus.Solved:
                raise BridgeError("OPERATION_FAILED", "NX cannot solve the mate.", "Check it against the others.")
            network.ApplyToModel()
        finally:
            positioner.ClearNetwork()
            positioner.EndAssemblyConstraints()
        nx.update()
        return {"message": f"Mated {name_of(child)}."}

    return change
