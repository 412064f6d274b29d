"""Small input files of each kind."""
import base64
import json
import struct

import numpy as np

from support import photograph, png_bytes

IES = """\
IESNA:LM-63-2002
[TEST] A downlight
TILT=NONE
1 1000 1.0 3 1 1 2 0 0 0
1.0 1.0 20.0
0.0 45.0 90.0
0.0
900.0 400.0 0.0
"""
EPW = "LOCATION,Oslo,,NOR,Test,0,59.9,10.6,1.0,17.0\n" + "".join(
    f"1999,3,21,{hour},0,?{',' * 19}{hour}.0\n" for hour in range(1, 25)
)
CAMERA = '{\n"fx": 50.0,\n"fy": 52.0,\n"cx": 30.0,\n"cy": 17.0\n}\n'
CORNERS = struct.pack("<9f", 0, 0, 0, 2, 0, 0, 0, 2, 1)


def gltf_of_a_triangle(**changes):
    uri = "data:application/octet-stream;base64," + base64.b64encode(CORNERS).decode()
    return {
        "asset": {"version": "2.0"},
        "buffers": [{"byteLength": len(CORNERS), "uri": uri}],
        "bufferViews": [{"buffer": 0, "byteLength": len(CORNERS)}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "materials": [{"name": "paint", "doubleSided": True}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "nodes": [{"name": "sail", "mesh": 0}],
        "scenes": [{"nodes": [0]}],
        **changes,
    }


def glb_bytes(document):
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    return struct.pack("<4sIII4s", b"glTF", 2, 20 + len(text), len(text), b"JSON") + text


def write_models_that_name(folder, target):
    """Each has `target` as a texture, a material library or a buffer."""
    triangle = "usemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"
    textured = gltf_of_a_triangle(
        images=[{"uri": target}],
        textures=[{"source": 0}],
        materials=[{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
    )
    models = {
        "texture.obj": "mtllib a.mtl\n" + triangle,
        "library.obj": f"mtllib {target}\n" + triangle,
        "texture.gltf": json.dumps(textured),
        "buffer.gltf": json.dumps(gltf_of_a_triangle(buffers=[{"byteLength": 36, "uri": target}])),
    }
    (folder / "a.mtl").write_text(f"newmtl a\nmap_Kd {target}\n")
    for name, text in models.items():
        (folder / name).write_text(text)
    return list(models)


def write_photographs(folder, picture="street.png", depth_map="lidar.png"):
    """A picture, its depth as KITTI stores it, and camera.json."""
    image, depth = photograph()
    for name, pixels in ((picture, image), (depth_map, depth * 256)):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(png_bytes(pixels))
    (folder / "camera.json").write_text(CAMERA)


def ifc_of_an_office(schema="IFC2X3"):
    """In millimetres: 4 x 6 m and 3 m high inside, with a glazed south wall over a sill."""
    rows = [
        "IFCCARTESIANPOINT((0.,0.,0.))",
        "IFCAXIS2PLACEMENT3D(#1,$,$)",
        "IFCLOCALPLACEMENT($,#2)",
        "IFCDIRECTION((0.,0.,1.))",
        "IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-05,#2,$)",
        "IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.)",
        "IFCUNITASSIGNMENT((#6))",
        "IFCOWNERHISTORY($,$,$,.ADDED.,$,$,$,0)",
        "IFCPROJECT('p',#8,'Office',$,$,$,$,(#5),#7)",
        "IFCSITE('s',#8,'Site',$,$,#3,$,$,.ELEMENT.,$,$,$,$,$)",
        "IFCRELAGGREGATES('a',#8,$,$,#9,(#10))",
    ]

    def add(row):
        rows.append(row)
        return f"#{len(rows)}"

    def box(kind, name, middle, size, transparency=0.0):
        corner = add("IFCCARTESIANPOINT(({:.1f},{:.1f},{:.1f}))".format(*middle))
        profile = add(f"IFCRECTANGLEPROFILEDEF(.AREA.,$,{flat},{size[0]}.,{size[1]}.)")
        place = add(f"IFCAXIS2PLACEMENT3D({corner},$,$)")
        solid = add(f"IFCEXTRUDEDAREASOLID({profile},{place},#4,{size[2]}.)")
        look = add(f"IFCSURFACESTYLERENDERING({white},{transparency},$,$,$,$,$,$,.NOTDEFINED.)")
        style = add(f"IFCSURFACESTYLE('{name}',.BOTH.,({look}))")
        add(f"IFCSTYLEDITEM({solid},({add(f'IFCPRESENTATIONSTYLEASSIGNMENT(({style}))')}),$)")
        body = add(f"IFCSHAPEREPRESENTATION(#5,'Body','SweptSolid',({solid}))")
        shape = add(f"IFCPRODUCTDEFINITIONSHAPE($,$,({body}))")
        rest = {"IFCWINDOW": ",$,$", "IFCSLAB": ",$"}.get(kind, "")
        return add(f"{kind}('g{len(rows)}',#8,'{name}',$,$,#3,{shape},${rest})")

    flat = add(f"IFCAXIS2PLACEMENT2D({add('IFCCARTESIANPOINT((0.,0.))')},$)")
    white = add("IFCCOLOURRGB($,0.8,0.8,0.8)")
    parts = [
        box("IFCSLAB", "Floor", (0, 0, -200), (4400, 6400, 200)),
        box("IFCSLAB", "Roof", (0, 0, 3000), (4400, 6400, 200)),
        box("IFCWALL", "Wall", (-2100, 0, 0), (200, 6400, 3000)),
        box("IFCWALL", "Wall", (2100, 0, 0), (200, 6400, 3000)),
        box("IFCWALL", "Wall", (0, 3100, 0), (4000, 200, 3000)),
        box("IFCWALL", "Wall", (0, -3100, 0), (4000, 200, 1000)),
        box("IFCWINDOW", "Glass", (0, -3100, 1000), (4000, 20, 2000), 0.7),
    ]
    add(f"IFCRELCONTAINEDINSPATIALSTRUCTURE('c',#8,$,$,({','.join(parts)}),#10)")
    data = "".join(f"#{number}= {row};\n" for number, row in enumerate(rows, 1))
    head = f"ISO-10303-21;\nHEADER;\nFILE_SCHEMA(('{schema}'));\nENDSEC;\nDATA;\n"
    return f"{head}{data}ENDSEC;\nEND-ISO-10303-21;\n"


def epw_of_one_sky():
    """A year in Oslo, whose hours are all alike."""
    rest = "0,-,10,5,50,99000,0,0,300,9999,9999,9999,999999,20000,9000,0,0,0,5,5,40,900"
    days = np.arange("2001-01-01", "2002-01-01", dtype="datetime64[D]").tolist()
    rows = (f"2001,{day.month},{day.day},{hour},{rest}\n" for day in days for hour in range(1, 25))
    return "LOCATION,Oslo,-,-,-,0,59.9,10.62,1,17\n" + "".join(rows)
