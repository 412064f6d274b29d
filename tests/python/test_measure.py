"""`airlight measure`, its files, and the formats that architects bring."""
import csv
import json
import subprocess
import zipfile

import numpy as np
import pytest

import airlight
from inputs import ifc_of_an_office
from support import png_bytes, run

COLLADA = """<?xml version="1.0"?><COLLADA version="1.4.1">
<asset><unit meter="1"/><up_axis>Z_UP</up_axis></asset>
<library_images><image id="i"><init_from>../images/Red%20brick.png</init_from></image>
</library_images><library_effects><effect id="e"><profile_COMMON><technique sid="t"><lambert>
<diffuse><texture texture="i" texcoord="uv"/></diffuse></lambert></technique></profile_COMMON>
</effect></library_effects>
<library_materials><material id="m"><instance_effect url="#e"/></material></library_materials>
<library_geometries><geometry id="g"><mesh><source id="p">
<float_array id="a" count="9">0 0 0 0 8 0 0 0 3</float_array><technique_common>
<accessor source="#a" count="3" stride="3"><param name="X" type="float"/>
<param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common>
</source><vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="1" material="s"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p>
</triangles></mesh></geometry></library_geometries><library_visual_scenes><visual_scene id="w">
<node><instance_geometry url="#g"><bind_material><technique_common>
<instance_material symbol="s" target="#m"/></technique_common></bind_material>
</instance_geometry></node></visual_scene></library_visual_scenes></COLLADA>"""


@pytest.fixture
def office(tmp_path):
    (tmp_path / "office.ifc").write_text(ifc_of_an_office())
    return tmp_path / "office.ifc"


def measured(*arguments):
    return json.loads(run("measure", *arguments, "--json").stdout)


def test_an_ifc_file_is_upright_in_metres_and_its_glass_passes_light(office):
    summary = airlight.Scene.load(office).check()
    assert np.allclose([summary.low, summary.high], [(-2.2, -0.2, -3.2), (2.2, 3.2, 3.2)])
    found = measured(office, "--metric", "daylight-factor", "--samples", 256, "--windows",
                     "--point", "in=0,2,3.05,0,0,1", "--point", "out=0,2,3.12,0,0,1", "--grid", 1)
    inside, outside, window = found["points"][:3]
    assert 0.55 < inside["lux"] / outside["lux"] < 0.8
    assert window["normal"] == pytest.approx([0, 0, 1], abs=1e-5)
    assert found["grids"][0]["area"] == 24


@pytest.mark.parametrize("save", [
    lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    lambda text: text.replace(";\n", ";").replace(",", ",\n  ").replace("DATA;", "/* it's */DATA;"),
])
def test_an_ifc_file_is_read_as_programs_save_it(office, save):
    clean = airlight.Scene.load(office).check()
    office.write_text(save(ifc_of_an_office()))
    assert airlight.Scene.load(office).check() == clean


@pytest.mark.parametrize("text, words", [
    (ifc_of_an_office("IFC4X3_ADD2"), "IFC4X3_ADD2"),
    (ifc_of_an_office()[:2000], "cut short"),
    ("<ifcXML/>", "no IFC file"),
], ids=["schema", "cut", "xml"])
def test_an_ifc_file_that_cannot_be_read_says_why(office, text, words):
    office.write_text(text)
    assert words in run("check", office, status=2).stderr


def test_a_kmz_turns_its_model_and_finds_its_texture(tmp_path):
    kml = "<kml><Placemark><Model><Orientation><heading>90</heading></Orientation>" \
          "<Link><href>models/b.dae</href></Link></Model></Placemark></kml>"
    with zipfile.ZipFile(tmp_path / "a.kmz", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("doc.kml", kml)
        archive.writestr("models/a.dae", "not this one")
        archive.writestr("models/b.dae", COLLADA)
        archive.writestr("images/red brick.png", png_bytes(np.zeros((2, 2, 3), np.uint8)))
    found = json.loads(run("check", tmp_path / "a.kmz", "--json").stdout)
    assert not any("missing" in str(warning) for warning in found["warnings"])
    with pytest.warns(airlight.AirlightWarning, match="no UVs"):
        summary = airlight.Scene.load(tmp_path / "a.kmz").check()
    assert np.allclose(summary.high, (8, 3, 0), atol=1e-6), "north has become east"

    (tmp_path / "a.kmz").write_bytes((tmp_path / "a.kmz").read_bytes()[:-30])
    assert "cut short" in run("check", tmp_path / "a.kmz", status=2).stderr


def eulumdat(symmetry, planes):
    """2,000 lm, with planes every 90 degrees and angles of 0, 45 and 90."""
    head = ["Maker", 1, symmetry, 4, 90, 3, 45, *["name"] * 5, *[0] * 9, 100, 100, "1.0", 0, 1]
    lamps = [1, "LED", 2000, "3000K", 80, 20]
    values = [value for plane in planes for value in (300, plane, 0)]
    return [*head, *lamps, *[0.5] * 10, 0, 90, 180, 270, 0, 45, 90, *values]


@pytest.mark.parametrize("symmetry, planes, round_it", [
    (0, [10, 20, 30, 40], [10, 20, 30, 40]),
    (1, [10], [10, 10, 10, 10]),
    (2, [10, 20, 30], [10, 20, 30, 20]),
    (3, [10, 20, 30], [20, 30, 20, 10]),
    (4, [10, 20], [10, 20, 10, 20]),
])
def test_a_eulumdat_lamp_gives_its_candela(tmp_path, symmetry, planes, round_it):
    lines = [str(line).replace(".", ",") for line in eulumdat(symmetry, planes)]
    (tmp_path / "a.LDT").write_bytes("\r\n".join(["Müller", *lines[1:]]).encode("cp1252"))
    places = [(0, 0, 0), (1, 0, 0), (0, 0, -1), (-1, 0, 0), (0, 0, 1)]
    scene = airlight.Scene(
        sky=airlight.Sky(model="none"),
        sun=airlight.Sun(hidden=True),
        light=[airlight.Light(position=(0, 1, 0), ies=tmp_path / "a.LDT")],
        point=[airlight.Point(position=place) for place in places],
    )
    lux = [point.lux for point in airlight.measure(scene, paths=32).points]
    assert lux == pytest.approx([600] + [2 * value / 2**1.5 for value in round_it], rel=0.01)

    (tmp_path / "a.LDT").write_text("\n".join(lines[:-1]))
    with pytest.raises(airlight.InputError, match="cut short"):
        airlight.measure(scene)


def test_the_sheet_and_the_tables_hold_the_results(office, tmp_path):
    block = ["--set", "shape.0.name=Block", "--set", "shape.0.position=0,5,9",
             "--set", "shape.0.size=30,10,4", "--set", "place.city=Oslo"]
    outputs = [word for kind in ("pdf", "csv", "exr", "png") for word in ("-o", f"a.{kind}")]
    done = run("measure", office, *block, "--without", "Block", "--metric", "daylight-factor",
               "--plane", "80cm", "--point", "=desk 東=0,0.8,0", "--samples", 128, *outputs,
               "--json", cwd=tmp_path)
    found = json.loads(done.stdout)
    assert found["grids"][0]["mean"] < 0.7 * found["before"]["grids"][0]["mean"]

    text = subprocess.run(["pdftotext", "a.pdf", "-"], cwd=tmp_path, capture_output=True, text=True)
    for words in ("Before", "After", "Difference", "Oslo", "1:", "\nN\n", "overcast", "desk"):
        assert words in text.stdout
    with open(tmp_path / "a.csv", encoding="utf-8-sig", newline="") as table:
        rows = list(csv.DictReader(table))
    assert len(rows) == len(found["points"]) == 97
    assert rows[0]["name"] == "'=desk 東"
    assert float(rows[5]["lux_before"]) == pytest.approx(found["before"]["points"][5]["lux"], 1e-4)
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_python_gives_what_the_command_does(office, tmp_path):
    found = airlight.measure(airlight.Scene.load(office), "daylight-factor", grid="1m", paths=4096)
    said = measured(office, "--metric", "daylight-factor", "--grid", 1, "--samples", 4096)
    factors = found.grids[0].values["daylight_factor"]
    assert factors.shape == (6, 4) and factors[-1].mean() > 2 * factors[0].mean()
    assert found.grids[0].figures["mean"] == said["grids"][0]["mean"]
    found.save(tmp_path / "a.pdf")
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF") and "Median" in str(found)


@pytest.mark.parametrize("flags, words", [
    (["--metric", "daylight"], "daylight-factor"),
    (["-o", "a.xlsx"], ".pdf"),
    (["--area", "1,2,3"], "X,Z,X,Z"),
    (["--without", "ofice"], "office"),
    (["--metric", "annual"], "weather"),
])
def test_a_wrong_request_is_refused(office, flags, words):
    assert words in run("measure", office, *flags, status=2, cwd=office.parent).stderr
