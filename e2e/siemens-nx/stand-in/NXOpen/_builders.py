"""Builders. Each needs all of its settings before it commits. Only an extrude is modelled: the rest are recorded."""

import struct
import typing
from pathlib import Path

from ._geometry import Body, Edge, Expression, Point3d, Sketch, Vector3d, make_body
from ._strict import Disposable, Held, NXException, Strict, Tagged, choices, record, violation

BOOLEANS = choices("Create Unite Subtract Intersect")
MODES = choices("Create")
PATTERNS = choices("Linear Circular")
CHAMFERS = choices("SymmetricOffsets TwoOffsets")
CYLINDERS = choices("AxisDiameterAndHeight ArcAndHeight")
STL_TYPES = choices("Binary Text")
IMPORT_TO = choices("WorkPart NewPart")
METHODS = choices("Horizontal Vertical PointToPoint Angular Radial Diametral")


class Feature(Tagged):
    def GetChildren(self) -> list["Feature"]:
        return [feature for feature in self._siblings if self in vars(feature).get("_parents", [])]


KINDS = "Extrude Revolve SweepAlongGuide EdgeBlend Chamfer Cylinder PatternFeature MirrorBody BooleanFeature"
FEATURES = {kind: type(kind, (Feature,), {"__module__": __name__}) for kind in KINDS.split()}
globals().update(FEATURES)


class Rule(Strict): ...


class RuleOptions(Disposable): ...


class Plane(Strict): ...


class DatumPlane(Strict): ...


class Csys(Strict): ...


class Axis(Strict): ...


class Direction(Strict): ...


class Section(Strict):
    Mode = MODES

    def AllowSelfIntersection(self, is_allowed: bool) -> None:
        self._is_checked = not is_allowed

    def AddToSection(
        self, rules: list[Rule], _seed: None, _start: None, _end: None, _at: Point3d, _mode: MODES, _chain: bool
    ) -> None:
        vars(self)["Sketch"] = rules[0]._sketch


class Collector(Strict):
    def ReplaceRules(self, rules: list[Rule], _without_update: bool) -> None:
        vars(self)["Edges"] = rules[0]._edges


class Selection(Strict):
    def Add(self, objects: list[Tagged] | Tagged) -> None:
        vars(self)["Objects"] = objects

    def SetSheets(self, sheets: list[Tagged]) -> None:
        vars(self)["Objects"] = sheets

    def SetValue(self, edge: Edge, view: Tagged, _at: Point3d) -> None:
        vars(self)["Objects"] = [edge, view]


class BooleanOperation(Strict):
    BooleanType = BOOLEANS
    Type: BOOLEANS

    def SetTargetBodies(self, bodies: list[Body]) -> None:
        vars(self)["Targets"] = bodies


def settable(**kinds: object) -> type:
    name = f"Settable{len(globals())}"
    return globals().setdefault(name, type(name, (Strict,), {"__annotations__": kinds, "__module__": __name__}))


def limits() -> Strict:
    return Strict(StartExtend=Strict(Value=Expression()), EndExtend=Strict(Value=Expression()))


class Builder(Held):
    def Destroy(self) -> None:
        self._release()

    def Commit(self) -> object:
        missing = [name for name in typing.get_type_hints(type(self)) if name[0] != "_" and name not in vars(self)]
        if missing:
            violation(f"{type(self).__name__} was committed without {missing}")
        record(type(self).__name__, self)
        return self._make()


class FeatureBuilder(Builder):
    _feature = None

    def CommitFeature(self) -> Feature:
        if any(sketch._is_active for sketch in self._part.Sketches):
            violation("a feature was made inside a sketch")
        return self.Commit()

    def _make(self) -> Feature:
        kind = type(self).__name__.removesuffix("Builder")
        feature = self._feature or self._part._add_feature(FEATURES[kind])
        feature._settings = {name: value for name, value in vars(self).items() if name[0] != "_"}
        feature._parents = [self.Section.Sketch.Feature] if "Section" in vars(self) else []
        return feature


class ExtrudeBuilder(FeatureBuilder):
    _parts = {"Limits": limits, "BooleanOperation": BooleanOperation}
    Section: Section
    Direction: Direction

    def _make(self) -> Feature:
        sketch, way = self.Section.Sketch, self.Direction.Vector._xyz()
        start, end = self.Limits.StartExtend.Value.Value, self.Limits.EndExtend.Value.Value
        area = sketch._area()
        flat = [at._xyz() for curve in sketch._curves for at in curve._points]
        corners = [tuple(a + along * b for a, b in zip(at, way, strict=True)) for at in flat for along in (start, end)]
        body = make_body(area and area * (end - start), corners)
        feature = super()._make()
        if self._feature:
            feature._body._volume, feature._body._box = body._volume, body._box
        else:
            feature._body = body
            self._part.Bodies.append(body)
        return feature


class RevolveBuilder(FeatureBuilder):
    _parts = ExtrudeBuilder._parts
    Section: Section
    Axis: Axis
    Tolerance: float


class SweepAlongGuideBuilder(FeatureBuilder):
    _parts = {
        "Section": Section,
        "Guide": Section,
        "FirstOffset": Expression,
        "SecondOffset": Expression,
        "BooleanOperation": BooleanOperation,
    }
    DistanceTolerance: float
    ChainingTolerance: float


class EdgeBlendBuilder(FeatureBuilder):
    def AddChainset(self, collector: Collector, radius: str) -> None:
        vars(self).update(Chain=collector, Radius=Expression(RightHandSide=radius))

    def GetChainset(self, _index: int) -> tuple[Collector, Expression]:
        return self.Chain, self.Radius


class ChamferBuilder(FeatureBuilder):
    ChamferOption = CHAMFERS
    SmartCollector: Collector
    Option: CHAMFERS
    FirstOffset: str

    @property
    def FirstOffsetExp(self) -> Expression:
        return Expression(RightHandSide=self.FirstOffset)


class CylinderBuilder(FeatureBuilder):
    Types = CYLINDERS
    _parts = {"Diameter": Expression, "Height": Expression, "BooleanOption": BooleanOperation}
    Type: CYLINDERS
    Origin: Point3d
    Direction: Vector3d


def spacing(pitch: str) -> Strict:
    return Strict(NCopies=Expression(), **{pitch: Expression()})


class Rectangular(Strict):
    _parts = {"XSpacing": lambda: spacing("PitchDistance"), "YSpacing": lambda: spacing("PitchDistance")}
    XDirection: Direction


class Circular(Strict):
    _parts = {"AngularSpacing": lambda: spacing("PitchAngle")}
    RotationAxis: Axis


class PatternDefinition(Strict):
    PatternEnum = PATTERNS
    _parts = {"RectangularDefinition": Rectangular, "CircularDefinition": Circular}
    PatternType: PATTERNS


class PatternFeatureBuilder(FeatureBuilder):
    _parts = {"FeatureList": Selection, "PatternService": PatternDefinition}


class MirrorBodyBuilder(FeatureBuilder):
    _parts = {"MirrorBodyList": Selection, "Plane": settable(Value=DatumPlane)}


class SketchBuilder(Builder):
    PlaneReference: Plane
    Csystem: Csys

    def _make(self) -> Sketch:
        if self.Csystem.Axes._rows()[2] != self.PlaneReference.Normal._xyz():
            violation("the sketch's axes are off its plane")
        feature, sketches = self._part._add_feature(Feature), self._part.Sketches
        frame = {"Origin": self.Csystem.Origin, "Orientation": Strict(Element=self.Csystem.Axes)}
        feature._sketch = Sketch(Feature=feature, _curves=[], _siblings=sketches._items, **frame)
        sketches.append(feature._sketch)
        return feature._sketch


class StepCreator(Builder):
    """Like NX's translator, it reads the saved file, and writes no geometry without its settings."""

    _parts = {"ObjectTypes": settable(Solids=bool, Surfaces=bool)}
    InputFile: str
    OutputFile: str
    LayerMask: str
    ProcessHoldFlag: bool

    def _make(self) -> None:
        is_set = vars(self.ObjectTypes).get("Solids") and self.LayerMask == "1-256" and self.ProcessHoldFlag
        bodies = self._read(self.InputFile)["Bodies"] if is_set and not self._is_broken else []
        entities = "".join(f"#{body.Tag}=MANIFOLD_SOLID_BREP('',#1);\n" for body in bodies)
        Path(self.OutputFile).write_text(f"ISO-10303-21;\n{entities}END-ISO-10303-21;\n")


class STLCreator(Builder):
    OutputTypeEnum = STL_TYPES
    _parts = {"ExportSelectionBlock": Selection}
    OutputType: STL_TYPES
    AutoNormalGen: bool
    ChordalTol: float
    OutputFile: str

    def _make(self) -> None:
        count = 12 * len(self.ExportSelectionBlock.Objects)
        Path(self.OutputFile).write_bytes(bytes(80) + struct.pack("<I", count) + bytes(50 * count))


class Step214Importer(Builder):
    ImportToOption = IMPORT_TO
    _parts = StepCreator._parts
    ImportTo: IMPORT_TO
    InputFile: str
    FlattenAssembly: bool
    FileOpenFlag: bool
    ProcessHoldFlag: bool

    def _make(self) -> None:
        if "ISO-10303-21" not in Path(self.InputFile).read_text():
            raise NXException("Not a STEP file")
        self._part.Bodies.append(make_body(1.0, [(0.0, 0.0, 0.0), (1.0, 1.0, 1.0)]))


class PdfBuilder(Builder):
    _parts = {"SourceBuilder": Selection}
    Filename: str

    def _make(self) -> None:
        Path(self.Filename).write_text("%PDF-1.4")


class RapidDimensionBuilder(Builder):
    _parts = {
        "FirstAssociativity": Selection,
        "SecondAssociativity": Selection,
        "Measurement": settable(Method=METHODS),
        "Origin": settable(OriginPoint=Point3d),
    }

    def _make(self) -> Strict:
        return Strict(ComputedSize=self.FirstAssociativity.Objects[0].GetLength())
