"""Loads what `airlight export --engine blender` wrote, with 683 cd/m2 as 1.

In the export's folder it is `blender.py`, and loads that folder: blender -P blender.py
Installed as an add-on, it adds File > Import > Airlight.
"""
from __future__ import annotations

import json
import math
from pathlib import Path
from typing import Any

import _cycles  # type: ignore[import]
import bpy  # type: ignore[import]
import numpy as np
from bpy_extras.io_utils import ImportHelper  # type: ignore[import]
from mathutils import Matrix, Vector  # type: ignore[import]

bl_info = {
    "name": "Airlight",
    "blender": (3, 4, 0),
    "location": "File > Import",
    "description": "Imports a scene that Airlight exported",
    "category": "Import-Export",
}

Keys = dict[str, Any]
UNIT = 683.0
Z_UP = Matrix.Rotation(math.pi / 2, 4, "X")
# What Blender 4 calls them.
RENAMED = {
    "Specular": "Specular IOR Level",
    "Clearcoat": "Coat Weight",
    "Clearcoat Roughness": "Coat Roughness",
}
IS_RECENT = bpy.app.version >= (4, 0, 0)


class Nodes:
    """Builds a node tree. An input is a socket, a number, or three numbers."""

    def __init__(self, owner: Any) -> None:
        owner.use_nodes = True
        self.tree = owner.node_tree
        self.tree.nodes.clear()

    def add(self, kind: str, inputs: dict[Any, Any] | None = None, **settings: Any) -> Any:
        node = self.tree.nodes.new("ShaderNode" + kind)
        node.location = Vector(divmod(len(self.tree.nodes), 6)) * 240
        for name, value in settings.items():
            setattr(node, name, value)
        for name, value in (inputs or {}).items():
            socket = node.inputs[RENAMED.get(name, name) if IS_RECENT else name]
            if isinstance(value, bpy.types.NodeSocket):
                self.tree.links.new(value, socket)
            elif value is not None:
                socket.default_value = [*value, 1] if socket.type == "RGBA" else value
        return node.outputs

    def math(self, operation: str, *values: Any, clamp: bool = False) -> Any:
        return self.add("Math", dict(enumerate(values)), operation=operation, use_clamp=clamp)[0]

    def times(self, first: Any, second: Any) -> Any:
        return self.add("VectorMath", {0: first, 1: second}, operation="MULTIPLY")[0]

    def dot(self, first: Any, second: Any) -> Any:
        return self.add("VectorMath", {0: first, 1: second}, operation="DOT_PRODUCT")["Value"]

    def mix(self, share: Any, first: Any, second: Any) -> Any:
        return self.add("MixShader", {0: share, 1: first, 2: second})[0]

    def plus(self, first: Any, second: Any) -> Any:
        return self.add("AddShader", {0: first, 1: second})[0]

    def clear(self, color: Any = (1, 1, 1)) -> Any:
        return self.add("BsdfTransparent", {"Color": color})[0]

    def glow(self, color: Any, gain: Any = 1) -> Any:
        strength = self.math("DIVIDE", gain, UNIT)
        return self.add("Emission", {"Color": color, "Strength": strength})[0]

    def path(self, kind: str) -> Any:
        return self.add("LightPath")[kind]

    def mirror(self, color: Any, roughness: Any, normal: Any = None) -> Any:
        inputs = {"Color": color, "Roughness": roughness, "Normal": normal}
        kind = "BsdfAnisotropic" if IS_RECENT else "BsdfGlossy"
        return self.add(kind, inputs, distribution="GGX")[0]


class Material(Nodes):
    """Blender 3's Principled BSDF gains light at grazing angles, so it gives only the gloss."""

    def __init__(self, keys: Keys, images: list[Any], white: float) -> None:
        self.material = bpy.data.materials.new(keys["name"])
        super().__init__(self.material)
        self.keys, self.images = keys, images
        self.backfacing = self.add("NewGeometry")["Backfacing"]
        if "lamp" in keys:
            front = self.mix(self.path("Is Camera Ray"), self.clear(), None)
            surface = self.plus(front, self.glow(keys["lamp"]))
            self.add("OutputMaterial", {0: self.mix(self.backfacing, surface, self.clear())})
            return

        tint = self.add("VertexColor", layer_name="Color")
        self.color, self.alpha = self.times(keys["color"], tint[0]), tint[1]
        if texel := self.texture("color"):
            self.color = self.times(self.color, texel[0])
            self.alpha = self.math("MULTIPLY", self.alpha, texel[1])
        self.normal = None
        if texel := self.texture("normal"):
            inputs = {"Strength": keys["normal_scale"], "Color": texel[0]}
            layer = f"UV{keys['textures']['normal']['set']}"
            self.normal = self.add("NormalMap", inputs, uv_map=layer)[0]
        volume = None
        if thickest := max(keys["absorption"]):
            left = [1 - each / thickest for each in keys["absorption"]]
            volume = self.add("VolumeAbsorption", {"Color": left, "Density": thickest})[0]
        self.add("OutputMaterial", {0: self.covered(self.glowing(white)), 1: volume})

    def texture(self, role: str) -> Any:
        if not (keys := self.keys["textures"].get(role)):
            return None
        # Airlight's v runs down, and Blender's up.
        flipped = self.add("UVMap", uv_map=f"UV{keys['set']}")[0]
        own = self.add("Mapping", {0: flipped, "Location": (0, 1, 1), "Scale": (1, -1, 0)})[0]
        u, v = self.dot(own, keys["u"]), self.math("SUBTRACT", 1, self.dot(own, keys["v"]))
        return self.add(
            "TexImage",
            {0: self.add("CombineXYZ", {0: u, 1: v})[0]},
            image=self.images[keys["image"]],
            extension="EXTEND" if keys["clamps"] else "REPEAT",
            interpolation="Closest" if keys["nearest"] else "Linear",
        )

    def factor(self, name: str, role: str, channel: tuple[int, int, int]) -> Any:
        texel = self.texture(role)
        return self.math("MULTIPLY", self.keys[name], self.dot(texel[0], channel) if texel else 1)

    def diffuse(self, color: Any) -> Any:
        inputs = {"Color": color, "Normal": self.normal}
        front = self.add("BsdfDiffuse", inputs)[0]
        if share := self.keys["translucency"]:
            return self.mix(share, front, self.add("BsdfTranslucent", inputs)[0])
        return front

    def unmasked_share(self, roughness: Any) -> Any:
        """Blender 3 masks the eye and the light apart, which hides facets twice. This gives that
        share back, for light from the middle of the lobe, which lifts off the surface by alpha."""
        facing = self.add("LayerWeight", {"Normal": self.normal})["Facing"]
        cos2 = self.math("POWER", self.math("SUBTRACT", 1.001, facing), 2)
        alpha2 = self.math("POWER", roughness, 4)
        slope2 = self.math("MULTIPLY", alpha2, self.math("SUBTRACT", 1, cos2, clamp=True))

        def smith_lambda(over: Any) -> Any:
            inner = self.math("ADD", 1, self.math("DIVIDE", slope2, over))
            return self.math("MULTIPLY_ADD", self.math("SQRT", inner), 0.5, -0.5)

        eye, light = smith_lambda(cos2), smith_lambda(self.math("ADD", cos2, alpha2))
        both = self.math("ADD", 1, self.math("ADD", eye, light))
        return self.math("DIVIDE", self.math("MULTIPLY", eye, light), both)

    def physical(self) -> Any:
        keys, plain = self.keys, self.keys["reflectance"]
        roughness = self.factor("roughness", "metal_rough", (0, 1, 0))
        shared = {"Roughness": roughness, "Normal": self.normal,
                  "Clearcoat": keys["coat"] * (1 if IS_RECENT else 4),
                  "Clearcoat Roughness": keys["coat_roughness"]}
        gloss = self.add("BsdfPrincipled", shared | {"Base Color": (0, 0, 0),
                         "Specular": plain / 0.08}, distribution="GGX")[0]
        if not IS_RECENT:
            gloss = self.plus(gloss, self.mix(self.unmasked_share(roughness), None, gloss))
        metal = self.add("BsdfPrincipled", shared | {"Base Color": self.color, "Metallic": 1},
                         distribution="MULTI_GGX")[0]

        # Schlick's term, of which a rough surface reflects less.
        grazing = self.math("POWER", self.add("LayerWeight", {"Normal": self.normal})["Facing"], 5)
        smoothness = self.math("POWER", self.math("SUBTRACT", 1, roughness), 2)
        square_on = self.math("MULTIPLY_ADD", self.math("POWER", roughness, 3), -0.7 * plain, plain)
        lost = self.math("MULTIPLY_ADD", grazing, smoothness, square_on, clamp=True)
        under = self.mix(lost, self.diffuse(self.color), None)
        surface = self.plus(gloss, under)
        if keys["transmission"]:
            share = self.factor("transmission", "transmission", (1, 0, 0))
            surface = self.mix(share, surface, self.glass(roughness, grazing))
        return self.mix(self.factor("metallic", "metal_rough", (0, 0, 1)), surface, metal)

    def glass(self, roughness: Any, grazing: Any) -> Any:
        plain = self.keys["reflectance"]
        face = self.math("MULTIPLY_ADD", grazing, 1 - plain, plain)
        if not self.keys["solid"]:
            both = self.math("DIVIDE", self.math("ADD", face, face), self.math("ADD", face, 1))
            return self.mix(both, self.clear(self.color), self.mirror((1, 1, 1), roughness))
        # Lamps shine straight through it, as in Airlight.
        inputs = {"Color": self.color, "Roughness": roughness, "IOR": self.keys["ior"]}
        lights = self.math("MAXIMUM", self.path("Is Shadow Ray"), self.path("Is Diffuse Ray"))
        straight = self.mix(face, self.clear(self.color), None)
        return self.mix(lights, self.add("BsdfGlass", inputs)[0], straight)

    def glowing(self, white: float) -> Any:
        keys = self.keys
        if keys["unlit"]:
            shown = self.glow(self.color, white if keys["luminance"] < 0 else keys["luminance"])
            surface = self.mix(self.path("Is Camera Ray"), None, shown)
        else:
            surface = self.physical() if keys["pbr"] else self.diffuse(self.color)
        if (share := max(keys["mirror"])) and not keys["pbr"]:
            surface = self.mix(share, surface, self.mirror(np.divide(keys["mirror"], share), 0))
        if not any(keys["emission"]):
            return surface
        texel = self.texture("emission")
        color = self.times(keys["emission"], texel[0]) if texel else keys["emission"]
        return self.plus(surface, self.glow(color))

    def covered(self, surface: Any) -> Any:
        keys = self.keys
        alpha = self.math("MULTIPLY", self.alpha, keys["opacity"])
        if keys["cutoff"] >= 0:
            surface = self.mix(self.math("LESS_THAN", alpha, keys["cutoff"]), surface, self.clear())
        elif keys["blends"]:
            surface = self.mix(alpha, self.clear(), surface)
        if not keys["culls"]:
            return surface
        side = self.math("COMPARE", self.backfacing, int(keys["culls"] == "back"), 0.5)
        unseen = self.math("MULTIPLY", side, self.path("Is Camera Ray"))
        return self.mix(unseen, surface, self.clear())


class Importer:
    def __init__(self, folder: Path, scene: Any) -> None:
        self.folder, self.scene = folder.resolve(), scene
        self.keys = json.loads((folder / "blender.json").read_bytes())
        self.bytes = np.fromfile(folder / "blender.bin", np.uint8)

    def load(self) -> None:
        keys = self.keys
        white = 1.2 * 2 ** keys["ev100"]
        images = [self.image(image) for image in keys["images"]]
        materials = [Material(each, images, white).material for each in keys["materials"]]
        meshes = [self.mesh(mesh) for mesh in keys["meshes"]]
        for each in keys["objects"]:
            item = self.place(each["name"], meshes[each["mesh"]], each["placement"])
            item.material_slots[0].link = "OBJECT"
            item.material_slots[0].material = materials[each["material"]]
            material = keys["materials"][each["material"]]
            item.visible_shadow = material["shadows"]
            if not material["shadows"] and "lamp" not in material:
                item.visible_diffuse = item.visible_glossy = item.visible_volume_scatter = False
        profiles = [self.profile(profile) for profile in keys["profiles"]]
        for lamp in keys["lamps"]:
            self.add_lamp(lamp, profiles)
        for fog in keys["fogs"]:
            self.add_fog(fog)
        self.add_sky()
        self.add_camera(keys["camera"])
        self.scene.view_settings.exposure = math.log2(UNIT / white)
        self.scene.render.engine = "CYCLES"
        cycles = self.scene.cycles
        cycles.max_bounces = cycles.diffuse_bounces = cycles.volume_bounces = 128
        cycles.glossy_bounces = cycles.transmission_bounces = 32
        cycles.transparent_max_bounces = 256
        # Clamping is in absolute units, and would take the daylight's bounces away.
        cycles.sample_clamp_indirect = cycles.light_sampling_threshold = 0
        cycles.use_denoising = bool(_cycles.with_openimagedenoise)

    def array(self, place: list[int], kind: Any, *shape: int) -> Any:
        return self.bytes[place[0]:place[0] + place[1]].view(kind).reshape(-1, *shape)

    def place(self, name: str, data: Any, columns: list[list[float]]) -> Any:
        item = bpy.data.objects.new(name, data)
        matrix = Matrix(columns[:3]).transposed().to_4x4()
        matrix.translation = np.subtract(columns[3], self.keys["origin"])
        item.matrix_world = Z_UP @ matrix
        self.scene.collection.objects.link(item)
        return item

    def image(self, keys: Keys) -> Any:
        image = bpy.data.images.new("Texture", *keys["size"], alpha=True, is_data=not keys["srgb"])
        image.alpha_mode = "CHANNEL_PACKED"
        rows = self.array(keys["rgba"], np.uint8, 4 * keys["size"][0])[::-1]
        image.pixels.foreach_set(rows.ravel() / np.float32(255))
        image.pack()
        return image

    def profile(self, keys: Keys) -> Any:
        image = bpy.data.images.new(keys["name"], *keys["size"], float_buffer=True, is_data=True)
        pixels = np.repeat(self.array(keys["shares"], np.float32, 1), 4, axis=1)
        pixels[:, 3] = 1
        image.pixels.foreach_set(pixels.ravel())
        image.pack()
        return image

    def mesh(self, keys: Keys) -> Any:
        mesh = bpy.data.meshes.new("Mesh")
        corners = self.array(keys["corners"], np.int32)
        positions = self.array(keys["positions"], np.float32, 3)
        mesh.from_pydata(positions.tolist(), [], corners.reshape(-1, 3).tolist())
        uvs = self.array(keys["uvs"], np.float32, 2, 2)[corners] * (1, -1) + (0, 1)
        for index in (0, 1):
            layer = mesh.uv_layers.new(name=f"UV{index}")
            layer.data.foreach_set("uv", uvs[:, index].ravel())
        colors = mesh.color_attributes.new("Color", "FLOAT_COLOR", "POINT")
        colors.data.foreach_set("color", self.array(keys["colors"], np.float32))
        mesh.materials.append(None)

        normals = self.array(keys["normals"], np.float32, 3)
        mesh.polygons.foreach_set("use_smooth", normals[corners[::3]].any(axis=1))
        if normals.any():
            if bpy.app.version < (4, 1, 0):
                mesh.use_auto_smooth = True
            mesh.normals_split_custom_set_from_vertices(normals.tolist())
        return mesh

    def light(self, keys: Keys, kind: str, color: list[float], scale: float) -> Any:
        light = bpy.data.lights.new(keys["name"], kind)
        light.energy, light.color = max(color) * scale / UNIT, np.divide(color, max(color) or 1)
        light.use_shadow = keys["shadows"]
        if not IS_RECENT:
            light.cycles.cast_shadow = keys["shadows"]
        self.place(keys["name"], light, keys["placement"])
        return light

    def add_lamp(self, keys: Keys, profiles: list[Any]) -> None:
        """Nodes give it glTF's cone and range, or its photometry."""
        kind = "SPOT" if "cone" in keys else "POINT"
        light = self.light(keys, kind, keys["candela"], 4 * math.pi)
        light.shadow_soft_size = keys["radius"]
        nodes = Nodes(light)
        # Blender 3's transform node knows no lamps, and Blender 4's lamps have their own normals.
        local = nodes.add("TexCoord")["Normal"]
        if IS_RECENT:
            toward = {0: nodes.add("NewGeometry")["Incoming"]}
            local = nodes.add("VectorTransform", toward, convert_to="OBJECT")[0]
        x, y, cosine = (nodes.dot(local, axis) for axis in np.diag([1, keys["turn"], -1]))
        share = 1
        if "cone" in keys:
            inner, outer = np.cos(np.radians(keys["cone"]))
            light.spot_size, light.spot_blend = 2 * math.acos(outer), 0
            ramp = nodes.math("SUBTRACT", cosine, outer)
            ramp = nodes.math("DIVIDE", ramp, max(inner - outer, 1e-3), clamp=True)
            share = nodes.math("POWER", ramp, 2)
        if "profile" in keys:
            image = profiles[keys["profile"]]
            turns = nodes.math("FRACT", nodes.math("DIVIDE", nodes.math("ARCTAN2", y, x), math.tau))
            angles = nodes.math("DIVIDE", nodes.math("ARCCOSINE", cosine), math.pi), turns
            uv = {axis: nodes.math("MULTIPLY_ADD", angles[axis], 1 - 1 / count, 0.5 / count)
                  for axis, count in enumerate(image.size)}
            share = nodes.add("TexImage", {0: nodes.add("CombineXYZ", uv)[0]}, image=image)[0]
        if keys["range"]:
            near = nodes.math("DIVIDE", nodes.path("Ray Length"), keys["range"])
            near = nodes.math("POWER", near, 4)
            share = nodes.math("MULTIPLY", share, nodes.math("SUBTRACT", 1, near, clamp=True))
        nodes.add("OutputLight", {0: nodes.add("Emission", {"Strength": share})[0]})

    def medium(self, keys: Keys, extinction: float, has_grid: bool) -> Any:
        material = bpy.data.materials.new(keys["name"])
        if bpy.app.version < (5, 0, 0):
            material.cycles.homogeneous_volume = not has_grid
        nodes = Nodes(material)
        density: Any = extinction
        if has_grid:
            grid = nodes.add("Attribute", attribute_name="density")["Fac"]
            density = nodes.math("MULTIPLY", grid, extinction)
        inputs = {"Color": keys["albedo"], "Density": density}
        volume = nodes.add("VolumeScatter", inputs | {"Anisotropy": keys["anisotropy"]})[0]
        volume = nodes.plus(volume, nodes.add("VolumeAbsorption", inputs)[0])
        if any(keys["emission"]):
            volume = nodes.plus(volume, nodes.glow(keys["emission"], density))
        nodes.add("OutputMaterial", {"Volume": volume})
        return material

    def add_fog(self, keys: Keys) -> None:
        if "vdb" in keys:
            grid = bpy.data.volumes.new(keys["name"])
            grid.filepath = str(self.folder / keys["vdb"])
            grid.materials.append(self.medium(keys, keys["extinction"], True))
            self.place(keys["name"], grid, np.eye(4, 3).tolist())
        corners = [(x, y, z) for x in (-0.5, 0.5) for y in (-0.5, 0.5) for z in (-0.5, 0.5)]
        faces = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
        for box in keys.get("boxes", []):
            mesh = bpy.data.meshes.new(keys["name"])
            mesh.from_pydata(corners, [], faces)
            mesh.materials.append(self.medium(keys, box["extinction"], False))
            self.place(keys["name"], mesh, box["placement"]).display_type = "BOUNDS"

    def add_sky(self) -> None:
        self.scene.world = bpy.data.worlds.new("Airlight")
        nodes = Nodes(self.scene.world)
        direction = nodes.add("TexCoord")["Generated"]
        sky = None
        if self.keys["sky"]:
            # Its middle is true north, and Blender's is +X.
            turn = (0, 0, math.radians(self.keys["north"] - 90))
            turned = nodes.add("Mapping", {0: direction, "Rotation": turn})[0]
            image = bpy.data.images.load(str(self.folder / self.keys["sky"]))
            sky = nodes.glow(nodes.add("TexEnvironment", {0: turned}, image=image)[0])
        for sun in self.keys["suns"]:
            self.light(sun, "SUN", sun["lux"], 1).angle = 2 * sun["radius"]
            if sun["disc"]:
                # The camera does not see the lamp itself.
                inputs = {0: direction, 1: Z_UP @ Vector(sun["placement"][2])}
                miss = nodes.add("VectorMath", inputs, operation="DISTANCE")["Value"]
                seen = nodes.math("LESS_THAN", miss, sun["radius"])
                seen = nodes.math("MULTIPLY", seen, nodes.path("Is Camera Ray"))
                disc = np.divide(sun["lux"], math.pi * sun["radius"] ** 2)
                sky = nodes.plus(sky, nodes.glow(disc, seen))
        nodes.add("OutputWorld", {0: sky})

    def add_camera(self, keys: Keys) -> None:
        camera = bpy.data.cameras.new("Camera")
        camera.type, camera.sensor_fit = keys["kind"], "VERTICAL"
        camera.angle_y, camera.ortho_scale = math.radians(keys["fov"]), keys["height"]
        camera.clip_start, camera.clip_end, camera.shift_y = keys["near"], 1e6, keys["shift"]
        if keys["kind"] == "PANO":
            (camera if IS_RECENT else camera.cycles).panorama_type = "EQUIRECTANGULAR"
        if keys["aperture"]:
            camera.dof.use_dof, camera.dof.focus_distance = True, keys["focus"]
            camera.dof.aperture_fstop = camera.lens / 1000 / keys["aperture"]
        self.scene.camera = self.place("Camera", camera, keys["placement"])
        render = self.scene.render
        render.resolution_x, render.resolution_y = keys["size"]
        render.resolution_percentage = 100


class ImportAirlight(bpy.types.Operator, ImportHelper):  # type: ignore[misc]
    """Import the blender.json of an Airlight export, as a new scene"""

    bl_idname = "import_scene.airlight"
    bl_label = "Import Airlight"
    bl_options = {"UNDO"}
    filename_ext = ".json"

    def execute(self, context: Any) -> set[str]:
        folder = Path(self.filepath).parent
        if not (folder / "blender.json").exists():
            self.report({"ERROR"}, "No blender.json is there. Export with --engine blender.")
            return {"CANCELLED"}
        scene = bpy.data.scenes.new(folder.name)
        Importer(folder, scene).load()
        if context.window:
            context.window.scene = scene
        return {"FINISHED"}


def add_to_menu(menu: Any, _: Any) -> None:
    menu.layout.operator(ImportAirlight.bl_idname, text="Airlight (blender.json)")


def register() -> None:
    bpy.utils.register_class(ImportAirlight)
    bpy.types.TOPBAR_MT_file_import.append(add_to_menu)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_import.remove(add_to_menu)
    bpy.utils.unregister_class(ImportAirlight)


if __name__ == "__main__":
    # The cube, the lamp and the camera that Blender starts with.
    for start in [] if bpy.data.filepath else list(bpy.context.scene.objects):
        bpy.data.objects.remove(start)
    Importer(Path(__file__).parent, bpy.context.scene).load()
