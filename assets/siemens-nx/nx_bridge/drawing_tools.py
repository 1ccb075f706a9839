"""Drawing sheets, their views and dimensions."""

from .errors import BridgeError, Json
from .executor import EXPERIMENTAL, Change, Tools
from .modeller import Modeller, name_of, pick
from .nx import Native, NXOpen, building, point, xyz

tools = Tools()
Sheet = NXOpen.Drawings.DrawingSheet

STEPS = {"top": (0, 1), "bottom": (0, -1), "left": (-1, 0), "right": (1, 0)}
METHODS = {"aligned": "PointToPoint", "diameter": "Diametral", "radius": "Radial", "angle": "Angular"}


def view_named(nx: Modeller, name: str) -> tuple[Native, Native]:
    """Gives its sheet, and the view."""
    placed = [(sheet, view) for sheet in nx.part.DrawingSheets for view in sheet.GetDraftingViews()]
    wanted = pick((view for _, view in placed), name, "view")
    return next((sheet, view) for sheet, view in placed if view.Tag == wanted.Tag)


def beside(sheet: Native, view: Native, across: float, up: float) -> Native:
    """In quarters of the sheet."""
    x, y, _ = xyz(view.GetDrawingReferencePoint())
    return point((x + across * sheet.Length / 4, y + up * sheet.Height / 4, 0))


@tools.add(EXPERIMENTAL)
def create_drawing(nx: Modeller, name: str = "Sheet1", size: str = "A3", scale: float = 1) -> Change:
    def change() -> Json:
        nx.leave_sketch()
        standard, projection = getattr(Sheet.StandardSheetSize, size), Sheet.ProjectionAngleType.ThirdAngle
        sheet = nx.part.DrawingSheets.InsertSheet(name, standard, float(scale), 1.0, projection)
        sheet.Open()
        return {"message": f"Created {name_of(sheet)}.", "drawing": name_of(sheet)}

    return change


@tools.add(EXPERIMENTAL)
def add_base_view(nx: Modeller, drawing: str, body: str, view: str) -> Change:
    sheet = pick(nx.part.DrawingSheets, drawing, "drawing")
    nx.find(body, "body")

    def change() -> Json:
        sheet.Open()
        numerator, denominator = sheet.GetScale()
        source, middle = nx.part.ModelingViews.FindObject(view.title()), point((sheet.Length / 2, sheet.Height / 2, 0))
        placed = sheet.SheetDraftingViews.CreateBaseView(source, middle, numerator / denominator, False)
        return {"message": f"Placed the {view} view.", "view": name_of(placed)}

    return change


@tools.add(EXPERIMENTAL)
def add_projection_view(nx: Modeller, base_view: str, direction: str) -> Change:
    sheet, parent = view_named(nx, base_view)

    def change() -> Json:
        sheet.Open()
        placed = sheet.SheetDraftingViews.CreateProjectedView(parent, beside(sheet, parent, *STEPS[direction]))
        return {"message": f"Placed the {direction} projection.", "view": name_of(placed)}

    return change


@tools.add(EXPERIMENTAL)
def add_dimension(
    nx: Modeller, view: str, object1: str, object2: str | None = None, dim_type: str = "aligned"
) -> Change:
    sheet, shown_in = view_named(nx, view)
    edges = [nx.shape(name) for name in (object1, object2) if name]
    if not all(isinstance(edge, NXOpen.Edge) for edge in edges):
        raise BridgeError("INVALID_PARAMS", "A dimension needs edges.", "Take their names from nx_list_edges.")
    annotations = NXOpen.Annotations
    method = getattr(annotations.DimensionMeasurementBuilder.MeasurementMethod, METHODS.get(dim_type, dim_type.title()))

    def change() -> Json:
        sheet.Open()
        with building(nx.part.Dimensions.CreateRapidDimensionBuilder(annotations.Dimension.Null)) as builder:
            builder.Measurement.Method = method
            for slot, edge in zip((builder.FirstAssociativity, builder.SecondAssociativity), edges, strict=False):
                slot.SetValue(edge, shown_in, edge.GetVertices()[0])
            builder.Origin.OriginPoint = beside(sheet, shown_in, 0.4, 0.4)
            return {"message": "Added the dimension.", "value": builder.Commit().ComputedSize}

    return change


@tools.add(EXPERIMENTAL)
def export_drawing_pdf(nx: Modeller, path: str) -> Json:
    sheets = list(nx.part.DrawingSheets)
    if not sheets:
        raise BridgeError("NOT_FOUND", "The part has no drawing.", "Call nx_create_drawing first.")
    with nx.workspace.replacing(path) as draft, building(nx.part.PlotManager.CreatePrintPdfbuilder()) as builder:
        builder.SourceBuilder.SetSheets(sheets)
        builder.Filename = str(draft)
        builder.Commit()
    return {"message": f"Exported {len(sheets)} sheets.", "path": str(nx.workspace.inside(path))}
