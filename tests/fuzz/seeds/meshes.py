"""A small surface as VTK writes it, in each format, version and encoding."""

from pathlib import Path

from voxflow_testing.vtk import run_vtk, vtk


def seeds():
    ball = run_vtk("vtkSphereSource", ThetaResolution=3, PhiResolution=3).GetOutput()
    strips = run_vtk("vtkStripper", ball).GetOutput()
    for array, value in ((vtk.vtkStringArray(), "text"), (vtk.vtkDoubleArray(), 1.5)):
        array.SetName("field")
        array.InsertNextValue(value)
        (ball if value == "text" else strips).GetFieldData().AddArray(array)
    ball.GetPoints().GetData().SetComponentName(0, "left")
    for file_type in (1, 2):
        settings = {"FileName": "saved", "FileType": file_type, "Header": "SPACE=RAS"}
        run_vtk("vtkSTLWriter", ball, **settings)
        yield Path("saved").read_bytes()
        for data in (ball, strips):
            for version in (42, 51):
                run_vtk("vtkPolyDataWriter", data, FileVersion=version, **settings)
                yield Path("saved").read_bytes()
