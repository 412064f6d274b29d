"""Small input files of each kind."""
import base64
import json
import struct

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
