"""Assemblies and drawings."""

from ._geometry import Face, Matrix3x3, Point3d, Vector3d
from ._strict import Strict, Tagged, choices, record, recorded

MATES = choices("Touch Distance Parallel")
ALIGNMENTS = choices("CoAlign ContraAlign")
STATUSES = choices("NewlyCreated Solved")
SIZES = choices("A0 A1 A2 A3 A4")
PROJECTIONS = choices("FirstAngle ThirdAngle")


class Component(Tagged):
    def GetChildren(self) -> list["Component"]:
        return self._children

    def GetPosition(self) -> tuple[Point3d, Matrix3x3]:
        return self._origin, self._axes

    def FindOccurrence(self, face: Face) -> Face:
        return Face(Name=f"{self.Name}.{face.Name}")


class Reference(Strict):
    SetFixHint = recorded("SetFixHint", bool)


class Constraint(Strict):
    Type, Alignment, SolverStatus = MATES, ALIGNMENTS, STATUSES
    ConstraintType: MATES
    ConstraintAlignment: ALIGNMENTS
    CreateConstraintReference = recorded("Reference", Component, Face, bool, bool, gives=lambda *_: Reference())
    SetExpression = recorded("SetExpression", str)

    def GetConstraintStatus(self) -> STATUSES:
        record("Constraint", self)
        return STATUSES.Solved


class Network(Strict):
    MoveObjectsState: bool
    Solve = recorded("Solve")
    ApplyToModel = recorded("ApplyToModel")


class Positioner(Strict):
    BeginAssemblyConstraints = recorded("BeginAssemblyConstraints")
    EndAssemblyConstraints = recorded("EndAssemblyConstraints")
    ClearNetwork = recorded("ClearNetwork")
    EstablishNetwork = recorded("EstablishNetwork", gives=lambda *_: Network())
    CreateConstraint = recorded("CreateConstraint", bool, gives=lambda *_: Constraint())


def move(_: object, component: Component, shift: Vector3d, _rotation: Matrix3x3) -> None:
    component._origin = Point3d(*(a + b for a, b in zip(component._origin._xyz(), shift._xyz(), strict=True)))


class ModelingView(Tagged): ...


class DraftingView(Tagged):
    def GetDrawingReferencePoint(self) -> Point3d:
        return self._at


def place(views: "SheetViews", _source: Tagged, at: Point3d, *_: object) -> DraftingView:
    views._all.append(DraftingView(_at=at))
    return views._all[-1]


class SheetViews(Strict):
    CreateBaseView = recorded("BaseView", ModelingView, Point3d, float, bool, gives=place)
    CreateProjectedView = recorded("ProjectedView", DraftingView, Point3d, gives=place)


class DrawingSheet(Tagged):
    StandardSheetSize, ProjectionAngleType = SIZES, PROJECTIONS
    Length, Height = 420.0, 297.0
    Open = recorded("OpenSheet")

    def GetScale(self) -> tuple[float, float]:
        return self._scale

    def GetDraftingViews(self) -> list[DraftingView]:
        return self.SheetDraftingViews._all
