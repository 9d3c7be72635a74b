"""Tables as spreadsheets, scripts and Slicer save them."""

import json


def seeds():
    yield b'name,x,y,z\n"a, ""b""",1.5,-2e3,NaN\n"\'=1",007,n/a,\n'
    yield b"\xef\xbb\xbfsep=;\r\nlabel;r;a;s;defined;;\r\ntip;1,5;1.234,5;2,125;1;;\r\n;;;;;;\r\n"
    yield "X (mm)\tY (mm)\tZ (mm)\r\n1,5\t2\t3\r\n".encode("utf-16")
    yield b"# remark\n# x,y\n1,2\n"
    yield b'"","x"\n"1","2"\n'
    rows = [{"x": 1, "y": None, "name": "tip", "size": [1, 2]}, {"z": True, "y": float("nan")}]
    points = [{"label": "F", "position": [1, 2, 3]}, {"positionStatus": "undefined"}]
    curve = {"type": "Curve", "coordinateSystem": "RAS", "coordinateUnits": ["um", "UCUM", "um"]}
    for content in (
        rows,
        {"points": rows},
        {"x": [1, 2], "y": [3, 4]},
        {"x": {"0": 1, "1": 2}},
        {"tip": {"x": 1}},
        {"columns": ["x", "y"], "data": [[1, 2]]},
        [["x", "y"], [1, 2]],
        {"markups": [{"type": "Fiducial", "controlPoints": points}]},
        {"markups": [curve | {"controlPoints": points}] * 2},
    ):
        yield json.dumps(content).encode()
    yield (
        b"# Markups fiducial file version = 5.2\n# CoordinateSystem = 0\n"
        b"# columns = id,x,y,z,ow,ox,oy,oz,vis,sel,lock,label,desc,associatedNodeID\n"
        b'1,1.5,2,3,0,0,0,1,1,1,0,"F,1",,,2,0\n'
    )
    yield b"# Fiducial List file a.fcsv\n# version = 2\nF,1,2,3,1,1\n"
