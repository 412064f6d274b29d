"""The tables of a scene. python/generate_tables.py writes this file, so do not edit it."""
from __future__ import annotations

import dataclasses
from typing import Any, ClassVar, Literal

from ._scene import SceneMethods
from ._table import Color, File, Key, Size, Table, Vector


@dataclasses.dataclass(slots=True, kw_only=True)
class Material(Table):
    """The look of a ground or shape.

    shading: The reflection model.
    base_color: Diffuse albedo, or a metal's reflectance.
    metallic: 0 for most things, 1 for bare metal. For shading pbr.
    roughness: 0 is a mirror. For shading pbr.
    transmission: 1 is glass, tinted by base_color, which keeps its reflections. For shading pbr.
    ior: Refractive index: 1.33 for water, 1.5 for glass, 2.42 for diamond. For shading pbr.
    solid: With transmission: a closed body that refracts, and not a thin pane. For shading pbr.
    frosted: Lets a thin pane's roughness blur what is behind it, as a solid's always does. For
        shading pbr.
    attenuation_color: What a solid leaves of white light after attenuation_distance. For shading
        pbr.
    attenuation_distance: The path after which attenuation_color is left. In m. For shading pbr.
    clearcoat: A layer of varnish over all the rest. For shading pbr.
    clearcoat_roughness: 0 is a mirror. For shading pbr.
    sheen: The colour of the soft rim that fibres give to cloth. For shading pbr.
    sheen_roughness: Higher values spread the sheen inward. For shading pbr.
    translucency: The share of diffuse light that leaves by the far side, as in a leaf or a curtain.
        For shading pbr.
    translucency_color: The colour of that light. For shading pbr. Unset: base_color.
    anisotropy: Stretches highlights along U, as on brushed metal. For shading pbr.
    anisotropy_rotation: Turns that direction anticlockwise. In deg. For shading pbr.
    iridescence: A thin film, as of soap or oil, that colours reflections. For shading pbr.
    iridescence_ior: The film's refractive index. For shading pbr.
    iridescence_thickness: The film's thickness. In nm. For shading pbr.
    wetness: Up to 0.5 it darkens and gains a gloss. Above that, level parts gather puddles.
    specular: Classic: the colour of highlights. For shading phong, blinn-phong.
    shininess: Classic: the specular exponent. For shading phong, blinn-phong.
    wrap_power: Classic: the power of the wrapped cosine. Valve's is 2. For shading half-lambert.
    reflect: Classic: mixes in the mirrored sky. For shading lambert, half-lambert, phong,
        blinn-phong.
    ambient: Classic: multiplies the lights' ambient. Unset: base_color.
    luminance: How bright a white unlit surface is. In cd/m2. For shading unlit. Unset: follows the
        exposure.
    emission: Light that the surface gives off. In cd/m2.
    opacity: The share of light that a blended surface stops.
    blend: A mask has holes. An additive surface adds its light, and hides and shades nothing.
        Unset: alpha if opacity is under 1.
    alpha_cutoff: A mask has a hole where opacity is lower. For blend mask.
    cull: The faces that the camera does not see. Unset: back; none for a plane.
    winding: The way that a front face's corners run.
    wireframe: Draws only the edges of its triangles.
    depth_bias: Draws it nearer, in Z too, by this share of its distance. 0.0005 keeps a decal on
        top.
    shadows: If false, only the camera sees the surface.
    texture: A picture that multiplies base_color, and opacity by its alpha. On a shape, base_color
        then defaults to 1.
    normal_texture: A tangent-space normal map, with green up.
    metal_rough_texture: Green multiplies roughness, and blue metallic. On a shape, both then
        default to 1.
    emission_texture: Multiplies emission.
    texture_scale: Repeats the textures along U and V. On ground and terrain, in each metre.
    """

    shading: Literal["pbr", "lambert", "half-lambert", "phong", "blinn-phong", "unlit"] = "pbr"
    base_color: Color = (0.5, 0.5, 0.5)
    metallic: float = 0.0
    roughness: float = 0.7
    transmission: float = 0.0
    ior: float = 1.5
    solid: bool = False
    frosted: bool = False
    attenuation_color: Color = (1.0, 1.0, 1.0)
    attenuation_distance: float = 1.0
    clearcoat: float = 0.0
    clearcoat_roughness: float = 0.0
    sheen: Color = (0.0, 0.0, 0.0)
    sheen_roughness: float = 0.5
    translucency: float = 0.0
    translucency_color: Color | None = None
    anisotropy: float = 0.0
    anisotropy_rotation: float = 0.0
    iridescence: float = 0.0
    iridescence_ior: float = 1.3
    iridescence_thickness: float = 400.0
    wetness: float = 0.0
    specular: Color = (0.25, 0.25, 0.25)
    shininess: float = 32.0
    wrap_power: float = 1.0
    reflect: Color = (0.0, 0.0, 0.0)
    ambient: Color | None = None
    luminance: float | None = None
    emission: Color = (0.0, 0.0, 0.0)
    opacity: float = 1.0
    blend: Literal["opaque", "mask", "alpha", "additive"] | None = None
    alpha_cutoff: float = 0.5
    cull: Literal["back", "front", "none"] | None = None
    winding: Literal["ccw", "cw"] = "ccw"
    wireframe: bool = False
    depth_bias: float = 0.0
    shadows: bool = True
    texture: File = ""
    normal_texture: File = ""
    metal_rough_texture: File = ""
    emission_texture: File = ""
    texture_scale: Vector = (1.0, 1.0)

    _NAME: ClassVar[str] = "shape.material"
    _KEYS: ClassVar[dict[str, Key]] = {
        "shading": Key("choice"),
        "base_color": Key("color"),
        "metallic": Key("number"),
        "roughness": Key("number"),
        "transmission": Key("number"),
        "ior": Key("number"),
        "solid": Key("flag"),
        "frosted": Key("flag"),
        "attenuation_color": Key("color"),
        "attenuation_distance": Key("number"),
        "clearcoat": Key("number"),
        "clearcoat_roughness": Key("number"),
        "sheen": Key("color"),
        "sheen_roughness": Key("number"),
        "translucency": Key("number"),
        "translucency_color": Key("color"),
        "anisotropy": Key("number"),
        "anisotropy_rotation": Key("number"),
        "iridescence": Key("number"),
        "iridescence_ior": Key("number"),
        "iridescence_thickness": Key("number"),
        "wetness": Key("number"),
        "specular": Key("color"),
        "shininess": Key("number"),
        "wrap_power": Key("number"),
        "reflect": Key("color"),
        "ambient": Key("color"),
        "luminance": Key("number"),
        "emission": Key("color"),
        "opacity": Key("number"),
        "blend": Key("choice"),
        "alpha_cutoff": Key("number"),
        "cull": Key("choice"),
        "winding": Key("choice"),
        "wireframe": Key("flag"),
        "depth_bias": Key("number"),
        "shadows": Key("flag"),
        "texture": Key("path"),
        "normal_texture": Key("path"),
        "metal_rough_texture": Key("path"),
        "emission_texture": Key("path"),
        "texture_scale": Key("vector"),
    }


@dataclasses.dataclass(slots=True, kw_only=True)
class RenderSettings(Table):
    """Size and quality of the picture.

    size: Width and height of the picture. In px.
    quality: How much work goes into the picture. The reference is path traced.
    samples: Frames that are averaged into a still, or the reference's paths in each pixel. Unset:
        1, 16, 12 to 24, or 256, by quality.
    time_limit: The reference stops after this long. In s. Unset: none.
    noise_target: The reference stops once its noise is under this share of the mean luminance.
        Unset: none.
    denoise: Filters the noise out of the reference. An EXR keeps the raw picture too.
    seed: Picks the sample pattern.
    shading: Overrides every material's model; base colours stay. Unset: each material's own.
    indirect: If false, light scatters only once, in air, in fog or on a surface.
    classic: The textbook shader's own pixels: no sky, sun, shadows, bounce, 1/pi, exposure, tone
        map or sRGB.
    wireframe: Draws the edges of triangles over every opaque mesh.
    frame: The clock for keyframes, wind and models' animations, and the number of a volume in a
        sequence.
    fps: Frames in a second. In fps.
    frame_offset: Is added to frame, for a time between two.
    shutter: Motion blur: the share of a frame's time that a picture spans. Film's is 0.5.
    """

    size: Size = (1280, 720)
    quality: Literal["draft", "realtime", "final", "reference"] = "final"
    samples: int | None = None
    time_limit: float | None = None
    noise_target: float | None = None
    denoise: bool = False
    seed: int = 0
    shading: (
        Literal["pbr", "lambert", "half-lambert", "phong", "blinn-phong", "unlit"] | None
    ) = None
    indirect: bool = True
    classic: bool = False
    wireframe: bool = False
    frame: int = 1
    fps: float = 24.0
    frame_offset: float = 0.0
    shutter: float = 0.0

    _NAME: ClassVar[str] = "render"
    _KEYS: ClassVar[dict[str, Key]] = {
        "size": Key("size"),
        "quality": Key("choice"),
        "samples": Key("integer"),
        "time_limit": Key("number"),
        "noise_target": Key("number"),
        "denoise": Key("flag"),
        "seed": Key("integer"),
        "shading": Key("choice"),
        "indirect": Key("flag"),
        "classic": Key("flag"),
        "wireframe": Key("flag"),
        "frame": Key("integer"),
        "fps": Key("number"),
        "frame_offset": Key("number"),
        "shutter": Key("number"),
    }


@dataclasses.dataclass(slots=True, kw_only=True)
class Camera(Table):
    """With no position or target: a model's first camera, or else a view that frames the scene.

    position: Where the camera stands. In m. Unset: a model's camera, or framed.
    look_at: The point in the middle of the picture. In m. Unset: the scene's centre.
    projection: An equirect panorama is level, with north in its centre and east to the right.
        Unset: perspective.
    fov: Vertical field of view. In deg. For projection perspective. Unset: 40.
    focal_length: On a frame 36 mm wide. In mm. For projection perspective. Unset: from fov.
    f_stop: Depth of field: lower values blur more. It leaves the exposure alone. For projection
        perspective. Unset: all is sharp.
    focus: The distance that is sharp. In m. For projection perspective. Unset: look_at, or the
        scene's centre.
    height: Height of an orthographic view. In m. For projection orthographic. Unset: fits the
        scene.
    roll: Turns the camera clockwise about its axis. In deg. For projection perspective,
        orthographic.
    shift: Slides the view up by this many picture heights. "upright" or true levels the camera and
        shifts to its target. For projection perspective, orthographic. Unset: upright.
    near: Geometry nearer than this is cut away. In m. Unset: suits the scene.
    section: Cuts away models and shapes above this y. They still cast shadows and bounce light. In
        m. Unset: nothing is cut.
    name: Starts from the model's camera of this name.
    """

    position: Vector | None = None
    look_at: Vector | None = None
    projection: Literal["perspective", "orthographic", "equirect"] | None = None
    fov: float | None = None
    focal_length: float | None = None
    f_stop: float | None = None
    focus: float | None = None
    height: float | None = None
    roll: float = 0.0
    shift: float | str | None = 0.0
    near: float | None = None
    section: float | None = None
    name: str = ""

    _NAME: ClassVar[str] = "camera"
    _KEYS: ClassVar[dict[str, Key]] = {
        "position": Key("vector"),
        "look_at": Key("vector"),
        "projection": Key("choice"),
        "fov": Key("number", rival="focal_length"),
        "focal_length": Key("number", rival="fov"),
        "f_stop": Key("number"),
        "focus": Key("number"),
        "height": Key("number"),
        "roll": Key("number"),
        "shift": Key("number"),
        "near": Key("number"),
        "section": Key("number"),
        "name": Key("text"),
    }


@dataclasses.dataclass(slots=True, kw_only=True)
class Exposure(Table):
    """How luminance becomes a picture. EXR ignores it.

    ev100: Luminance is multiplied by 1 / (1.2 x 2^ev100). In EV. Unset: auto.
    compensation: Positive values brighten the picture. In stops.
    tone_map: Filmic rolls highlights off to white, neutral keeps colours as they are for longer,
        none clips.
    white_balance: The colour temperature that looks white. Higher values warm the picture. In K.
    bloom: The share of light that the lens spreads.
    night_vision: How far colours fade to a bluish grey in light as dim as the moon's. For tone_map
        filmic.
    contrast: Steepens the picture about middle grey.
    saturation: 0 is grey.
    tint: Toward green, or if positive toward magenta.
    highlights: Brightens what is over middle grey. In stops.
    shadows: Brightens what is under it. In stops.
    vignette: The share of light that the corners lose.
    lut: A .cube file. It takes the finished sRGB picture, and gives another.
    """

    ev100: float | str | None = None
    compensation: float = 0.0
    tone_map: Literal["filmic", "neutral", "none"] = "filmic"
    white_balance: float = 6500.0
    bloom: float = 0.02
    night_vision: float = 0.8
    contrast: float = 1.0
    saturation: float = 1.0
    tint: float = 0.0
    highlights: float = 0.0
    shadows: float = 0.0
    vignette: float = 0.0
    lut: File = ""

    _NAME: ClassVar[str] = "exposure"
    _KEYS: ClassVar[dict[str, Key]] = {
        "ev100": Key("number"),
        "compensation": Key("number"),
        "tone_map": Key("choice"),
        "white_balance": Key("number"),
        "bloom": Key("number"),
        "night_vision": Key("number"),
        "contrast": Key("number"),
        "saturation": Key("number"),
        "tint": Key("number"),
        "highlights": Key("number"),
        "shadows": Key("number"),
        "vignette": Key("number"),
        "lut": Key("path"),
    }


@dataclasses.dataclass(slots=True, kw_only=True)
class Sun(Table):
    """The light of the sky. Without this table or a time, an HDRI's sun or a model's first
    directional light is the sun.

    azimuth: Clockwise from north. In deg. Unset: the time's, or 138.
    elevation: Above the horizon. In deg. Unset: the time's, or 32.
    illuminance: On a facing surface, above air and fog. 0 is off. In lx.
    color: Multiplies the illuminance. Unset: the body's own.
    disc: Shows the disc in the sky. Shadows stay soft without it.
    hidden: Leaves it out of the picture, and keeps its settings.
    """

    azimuth: float | None = None
    elevation: float | None = None
    illuminance: float = 132000.0
    color: Color | None = None
    disc: bool = True
    hidden: bool = False

    _NAME: ClassVar[str] = "sun"
    _KEYS: ClassVar[dict[str, Key]] = {
        "azimuth": Key("number"),
        "elevation": Key("number"),
        "illuminance": Key("number"),
        "color": Key("color"),
        "disc": Key("flag"),
        "hidden": Key("flag"),
    }


@dataclasses.dataclass(slots=True, kw_only=True)
class Moon(Table):
    """A second light of the sky, off until this table or a time is given.

    azimuth: Clockwise from north. In deg. Unset: the time's, or 220.
    elevation: Above the horizon. In deg. Unset: the time's, or 35.
    phase: The share of its disc that is lit, on the side toward the sun. Unset: the time's, or 1.
    illuminance: On a facing surface, above air and fog. 0 is off. In lx. Unset: its true
        brightness.
    color: Multiplies the illuminance. Unset: the body's own.
    disc: Shows the disc in the sky. Shadows stay soft without it.
    hidden: Leaves it out of the picture, and keeps its settings.
    """

    azimuth: float | None = None
    elevation: float | None = None
    phase: float | None = None
    illuminance: float | None = None
    color: Color | None = None
    disc: bool = True
    hidden: bool = False

    _NAME: ClassVar[str] = "moon"
    _KEYS: ClassVar[dict[str, Key]] = {
        "azimuth": Key("number"),
        "elevation": Key("number"),
        "phase": Key("number"),
        "illuminance": Key("number"),
        "color": Key("color"),
        "disc": Key("flag"),
        "hidden": Key("flag"),
    }


@dataclasses.dataclass(slots=True, kw_only=True)
class Place(Table):
    """Where and when the scene is.

    city: Gives coordinates, altitude and zone: "Oslo", or "Paris, France".
    latitude: North is positive. Text such as "59.91N" or "59 54 36 N" works too. In deg. Unset: the
        city's.
    longitude: East is positive. In deg. Unset: the city's.
    altitude: Of y = 0, above the sea. It thins the air, and lowers the terrain. In m. Unset: the
        city's, or 0.
    north: True north's clockwise angle from -Z. In deg.
    zone: An IANA name such as "Europe/Oslo", or an offset.
    time: Places the sun, moon and stars: "2026-03-21 08:30", or "2026-03-21 sunset-30min".
    weather: An EPW file. It gives the place, the zone, and a haze of each hour's visibility.
    weather_sky: Takes each hour's clouds and daylight from that file too, unless the scene has
        clouds of its own.
    """

    city: str = ""
    latitude: float | str | None = None
    longitude: float | str | None = None
    altitude: float | None = None
    north: float = 0.0
    zone: str = ""
    time: str = ""
    weather: File = ""
    weather_sky: bool = True

    _NAME: ClassVar[str] = "place"
    _KEYS: ClassVar[dict[str, Key]] = {
        "city": Key("text"),
        "latitude": Key("number"),
        "longitude": Key("number"),
        "altitude": Key("number"),
        "north": Key("number"),
        "zone": Key("text"),
        "time": Key("text"),
        "weather": Key("path"),
        "weather_sky": Key("flag"),
    }


@dataclasses.dataclass(slots=True, kw_only=True)
class Sky(Table):
    """The air, or a plain surround.

    model: Only atmosphere has air and a planet. The last two are the standard skies of daylight
        studies.
    diffuse_horizontal: What the sky puts on open, level ground. In lx. For model overcast, perez.
    direct_normal: What the sun puts on a surface that faces it. In lx. For model perez.
    luminance: Arrives from the whole sphere, or multiplies the file's values. In cd/m2. For model
        uniform, hdri.
    file: An equirect .hdr or EXR, with north in its centre. Without [sun], its sun becomes the sun.
        For model hdri.
    rotation: Turns the panorama clockwise, as seen from above. In deg. For model hdri.
    aerosol_depth: Vertical optical depth of haze at 550 nm: 0.05 is a clear day, 0.4 a hazy city.
        For model atmosphere.
    aerosol_exponent: Angstrom exponent: near 0 for dust and sea spray, near 2 for smoke. For model
        atmosphere.
    aerosol_albedo: The share of the haze's extinction that is scattering. For model atmosphere.
    aerosol_anisotropy: Higher values tighten the glow round the sun. For model atmosphere.
    ozone: 1 is Earth's. It keeps twilight blue. For model atmosphere.
    ground_albedo: Colour of the planet, which lights the sky from below. For model atmosphere.
    stars: Shows the stars and the airglow, once the sun has set. For model atmosphere.
    """

    model: Literal["atmosphere", "uniform", "none", "hdri", "overcast", "perez"] = "atmosphere"
    diffuse_horizontal: float = 10000.0
    direct_normal: float = 80000.0
    luminance: Color = (5000.0, 5000.0, 5000.0)
    file: File = ""
    rotation: float = 0.0
    aerosol_depth: float = 0.05
    aerosol_exponent: float = 1.0
    aerosol_albedo: float = 0.92
    aerosol_anisotropy: float = 0.72
    ozone: float = 1.0
    ground_albedo: Color = (0.18, 0.18, 0.18)
    stars: bool = True

    _NAME: ClassVar[str] = "sky"
    _KEYS: ClassVar[dict[str, Key]] = {
        "model": Key("choice"),
        "diffuse_horizontal": Key("number"),
        "direct_normal": Key("number"),
        "luminance": Key("color"),
        "file": Key("path"),
        "rotation": Key("number"),
        "aerosol_depth": Key("number"),
        "aerosol_exponent": Key("number"),
        "aerosol_albedo": Key("number"),
        "aerosol_anisotropy": Key("number"),
        "ozone": Key("number"),
        "ground_albedo": Key("color"),
        "stars": Key("flag"),
    }


@dataclasses.dataclass(slots=True, kw_only=True)
class Ground(Table):
    """A plane that takes shadows and fog.

    enabled: A plane to the horizon. It is on when a bare model is opened.
    height: Its y. In m. Unset: just under the scene.
    pattern: Mottles it like worn concrete. Its mean colour stays. Unset: 1 with the default colour
        and no texture; else 0.
    shadow_catcher: Shows only the shadows that fall on it, over the sky. An EXR has them in alpha.
    material: The look of a ground or shape.
    """

    enabled: bool = False
    height: float | None = None
    pattern: float | None = None
    shadow_catcher: bool = False
    material: Material = dataclasses.field(
        default_factory=lambda: Material(base_color=(0.2, 0.205, 0.195), roughness=0.9)
    )

    _NAME: ClassVar[str] = "ground"
    _KEYS: ClassVar[dict[str, Key]] = {
        "enabled": Key("flag"),
        "height": Key("number"),
        "pattern": Key("number"),
        "shadow_catcher": Key("flag"),
        "material": Key("table", Material),
    }


@dataclasses.dataclass(slots=True, kw_only=True)
class Terrain(Table):
    """A height field, centred on the origin.

    file: Heights, as 16-bit PNG, GeoTIFF, SRTM .hgt or EXR. The first row is north.
    seed: Picks the mountains that stand in for a file.
    size: Extent along X and Z. In m. Unset: the file's.
    height: From the lowest point to the highest. In m. Unset: the file's.
    image: A picture draped over it, with north at the top. It replaces the base colour.
    follows_north: Turns with place.north.
    hidden: Leaves it out of the picture, and keeps its settings.
    material: Without one: forest, grass, rock and snow.
    """

    file: File = ""
    seed: int = 1
    size: Vector | None = None
    height: float | None = None
    image: File = ""
    follows_north: bool = True
    hidden: bool = False
    material: Material | None = None

    _NAME: ClassVar[str] = "terrain"
    _KEYS: ClassVar[dict[str, Key]] = {
        "file": Key("path"),
        "seed": Key("integer"),
        "size": Key("vector"),
        "height": Key("number"),
        "image": Key("path"),
        "follows_north": Key("flag"),
        "hidden": Key("flag"),
        "material": Key("table", Material, optional=True),
    }


@dataclasses.dataclass(slots=True, kw_only=True)
class Water(Table):
    """A sea or a lake, out to the horizon.

    height: The y of its surface. In m.
    waves: Their height, from trough to crest. 0 is a mirror. In m.
    wind: Waves run with it, and its speed steepens them. In m/s.
    visibility: The distance at which 5% of green light survives. The purest water has 53 m. In m.
    color: The albedo of what floats in it.
    hidden: Leaves it out of the picture, and keeps its settings.
    """

    height: float = 0.0
    waves: float = 0.05
    wind: Vector = (2.0, 0.0, 0.0)
    visibility: float = 10.0
    color: Color = (0.3, 0.55, 0.55)
    hidden: bool = False

    _NAME: ClassVar[str] = "water"
    _KEYS: ClassVar[dict[str, Key]] = {
        "height": Key("number"),
        "waves": Key("number"),
        "wind": Key("vector"),
        "visibility": Key("number"),
        "color": Key("color"),
        "hidden": Key("flag"),
    }


@dataclasses.dataclass(slots=True, kw_only=True)
class ModelNode(Table):
    """Changes a node of the file, and all under it.

    name: As the editor's outliner shows it.
    hidden: Leaves it out of the picture, and keeps its settings.
    position: Moves it, in the file's axes and units.
    rotation: About the fixed X, Y and Z axes, in that order. In deg.
    scale: Scales it about its origin.
    """

    name: str = ""
    hidden: bool = False
    position: Vector = (0.0, 0.0, 0.0)
    rotation: Vector = (0.0, 0.0, 0.0)
    scale: Vector = (1.0, 1.0, 1.0)

    _NAME: ClassVar[str] = "model.node"
    _KEYS: ClassVar[dict[str, Key]] = {
        "name": Key("text"),
        "hidden": Key("flag"),
        "position": Key("vector"),
        "rotation": Key("vector"),
        "scale": Key("vector"),
    }


@dataclasses.dataclass(slots=True, kw_only=True)
class ModelLamp(Table):
    """Changes a lamp of the file, in the file's axes.

    name: As the editor's outliner shows it.
    hidden: Leaves it out of the picture, and keeps its settings.
    position: Where the lamp hangs. In m. Unset: the file's.
    direction: The way its light travels. For a point light, the nadir or beam of its IES profile.
        For a tube, its axis. Unset: the file's.
    intensity: Candela, or lux for a directional light. In cd or lx. Unset: the file's.
    color: Multiplies the intensity. Unset: the file's.
    range: The light fades to nothing at this distance. With attenuation, it is cut here. In m.
        Unset: the file's.
    inner_angle: Half-angle within which a spot is full. In deg. Unset: the file's.
    outer_angle: Half-angle at which a spot ends. In deg. Unset: the file's.
    shadows: Casts shadows. Unset: the file's.
    fog_gain: Multiplies its glow in fog. 1 is physical. Unset: the file's.
    radius: Size of the bulb, which softens its shadows and widens its highlights. In m. Unset: the
        file's.
    temperature: Multiplies the colour by a black body's, of luminance 1. In K. Unset: the file's.
    group:
    """

    name: str = ""
    hidden: bool = False
    position: Vector | None = None
    direction: Vector | None = None
    intensity: float | None = None
    color: Color | None = None
    range: float | None = None
    inner_angle: float | None = None
    outer_angle: float | None = None
    shadows: bool | None = None
    fog_gain: float | None = None
    radius: float | None = None
    temperature: float | None = None
    group: str = ""

    _NAME: ClassVar[str] = "model.lamp"
    _KEYS: ClassVar[dict[str, Key]] = {
        "name": Key("text"),
        "hidden": Key("flag"),
        "position": Key("vector"),
        "direction": Key("vector"),
        "intensity": Key("number"),
        "color": Key("color"),
        "range": Key("number"),
        "inner_angle": Key("number"),
        "outer_angle": Key("number"),
        "shadows": Key("flag"),
        "fog_gain": Key("number"),
        "radius": Key("number"),
        "temperature": Key("number"),
        "group": Key("text"),
    }


@dataclasses.dataclass(slots=True, kw_only=True)
class ModelMaterial(Table):
    """Changes a material of the file.

    name: As the editor's outliner shows it.
    hidden: Leaves it out of the picture, and keeps its settings.
    shading: The reflection model. Unset: the file's.
    base_color: Diffuse albedo, or a metal's reflectance. Unset: the file's.
    metallic: 0 for most things, 1 for bare metal. Unset: the file's.
    roughness: 0 is a mirror. Unset: the file's.
    transmission: 1 is glass, tinted by base_color, which keeps its reflections. Unset: the file's.
    specular: Classic: the colour of highlights. Unset: the file's.
    shininess: Classic: the specular exponent. Unset: the file's.
    wrap_power: Classic: the power of the wrapped cosine. Valve's is 2. Unset: the file's.
    reflect: Classic: mixes in the mirrored sky. Unset: the file's.
    ambient: Classic: multiplies the lights' ambient. Unset: the file's.
    luminance: How bright a white unlit surface is. In cd/m2. Unset: the file's.
    emission: Light that the surface gives off. In cd/m2. Unset: the file's.
    opacity: The share of light that a blended surface stops. Unset: the file's.
    blend: A mask has holes. An additive surface adds its light, and hides and shades nothing.
        Unset: the file's.
    alpha_cutoff: A mask has a hole where opacity is lower. Unset: the file's.
    cull: The faces that the camera does not see. Unset: the file's.
    winding: The way that a front face's corners run. Unset: the file's.
    wireframe: Draws only the edges of its triangles. Unset: the file's.
    depth_bias: Draws it nearer, in Z too, by this share of its distance. 0.0005 keeps a decal on
        top. Unset: the file's.
    shadows: If false, only the camera sees the surface. Unset: the file's.
    texture_scale: Repeats the textures along U and V. On ground and terrain, in each metre. Unset:
        the file's.
    ior: Refractive index: 1.33 for water, 1.5 for glass, 2.42 for diamond. Unset: the file's.
    solid: With transmission: a closed body that refracts, and not a thin pane. Unset: the file's.
    frosted: Lets a thin pane's roughness blur what is behind it, as a solid's always does. Unset:
        the file's.
    attenuation_color: What a solid leaves of white light after attenuation_distance. Unset: the
        file's.
    attenuation_distance: The path after which attenuation_color is left. In m. Unset: the file's.
    clearcoat: A layer of varnish over all the rest. Unset: the file's.
    clearcoat_roughness: 0 is a mirror. Unset: the file's.
    sheen: The colour of the soft rim that fibres give to cloth. Unset: the file's.
    sheen_roughness: Higher values spread the sheen inward. Unset: the file's.
    translucency: The share of diffuse light that leaves by the far side, as in a leaf or a curtain.
        Unset: the file's.
    translucency_color: The colour of that light. Unset: the file's.
    anisotropy: Stretches highlights along U, as on brushed metal. Unset: the file's.
    anisotropy_rotation: Turns that direction anticlockwise. In deg. Unset: the file's.
    iridescence: A thin film, as of soap or oil, that colours reflections. Unset: the file's.
    iridescence_ior: The film's refractive index. Unset: the file's.
    iridescence_thickness: The film's thickness. In nm. Unset: the file's.
    texture: A picture that multiplies base_color, and opacity by its alpha. On a shape, base_color
        then defaults to 1.
    normal_texture: A tangent-space normal map, with green up.
    metal_rough_texture: Green multiplies roughness, and blue metallic. On a shape, both then
        default to 1.
    emission_texture: Multiplies emission.
    wetness: Up to 0.5 it darkens and gains a gloss. Above that, level parts gather puddles. Unset:
        the file's.
    """

    name: str = ""
    hidden: bool = False
    shading: (
        Literal["pbr", "lambert", "half-lambert", "phong", "blinn-phong", "unlit"] | None
    ) = None
    base_color: Color | None = None
    metallic: float | None = None
    roughness: float | None = None
    transmission: float | None = None
    specular: Color | None = None
    shininess: float | None = None
    wrap_power: float | None = None
    reflect: Color | None = None
    ambient: Color | None = None
    luminance: float | None = None
    emission: Color | None = None
    opacity: float | None = None
    blend: Literal["opaque", "mask", "alpha", "additive"] | None = None
    alpha_cutoff: float | None = None
    cull: Literal["back", "front", "none"] | None = None
    winding: Literal["ccw", "cw"] | None = None
    wireframe: bool | None = None
    depth_bias: float | None = None
    shadows: bool | None = None
    texture_scale: Vector | None = None
    ior: float | None = None
    solid: bool | None = None
    frosted: bool | None = None
    attenuation_color: Color | None = None
    attenuation_distance: float | None = None
    clearcoat: float | None = None
    clearcoat_roughness: float | None = None
    sheen: Color | None = None
    sheen_roughness: float | None = None
    translucency: float | None = None
    translucency_color: Color | None = None
    anisotropy: float | None = None
    anisotropy_rotation: float | None = None
    iridescence: float | None = None
    iridescence_ior: float | None = None
    iridescence_thickness: float | None = None
    texture: File = ""
    normal_texture: File = ""
    metal_rough_texture: File = ""
    emission_texture: File = ""
    wetness: float | None = None

    _NAME: ClassVar[str] = "model.material"
    _KEYS: ClassVar[dict[str, Key]] = {
        "name": Key("text"),
        "hidden": Key("flag"),
        "shading": Key("choice"),
        "base_color": Key("color"),
        "metallic": Key("number"),
        "roughness": Key("number"),
        "transmission": Key("number"),
        "specular": Key("color"),
        "shininess": Key("number"),
        "wrap_power": Key("number"),
        "reflect": Key("color"),
        "ambient": Key("color"),
        "luminance": Key("number"),
        "emission": Key("color"),
        "opacity": Key("number"),
        "blend": Key("choice"),
        "alpha_cutoff": Key("number"),
        "cull": Key("choice"),
        "winding": Key("choice"),
        "wireframe": Key("flag"),
        "depth_bias": Key("number"),
        "shadows": Key("flag"),
        "texture_scale": Key("vector"),
        "ior": Key("number"),
        "solid": Key("flag"),
        "frosted": Key("flag"),
        "attenuation_color": Key("color"),
        "attenuation_distance": Key("number"),
        "clearcoat": Key("number"),
        "clearcoat_roughness": Key("number"),
        "sheen": Key("color"),
        "sheen_roughness": Key("number"),
        "translucency": Key("number"),
        "translucency_color": Key("color"),
        "anisotropy": Key("number"),
        "anisotropy_rotation": Key("number"),
        "iridescence": Key("number"),
        "iridescence_ior": Key("number"),
        "iridescence_thickness": Key("number"),
        "texture": Key("path"),
        "normal_texture": Key("path"),
        "metal_rough_texture": Key("path"),
        "emission_texture": Key("path"),
        "wetness": Key("number"),
    }


@dataclasses.dataclass(slots=True, kw_only=True)
class Model(Table):
    """A model file, placed in the scene.

    file: A glTF, GLB, OBJ, FBX, Collada, IFC, KMZ, PLY or STL file.
    position: Where the model's origin goes. In m.
    rotation: About the fixed X, Y and Z axes, in that order. In deg.
    scale: A negative component mirrors the model.
    units: The file's unit of length. Unset: the file's, or m.
    up: The file's vertical axis. Unset: the file's, or y.
    lights: Uses the file's lamps.
    light_shadows: Lets those lamps cast shadows.
    emission_gain: The cd/m2 of an emissive value of 1.
    variant: The name of one of a glTF's sets of materials.
    animation: The name of a glTF animation, or "none". By default, all that can play together.
    animation_speed: 0 holds one pose.
    animation_start: How far the animation has played at frame 1. It loops. In s.
    name: What the editor calls it.
    hidden: Leaves it out of the picture, and keeps its settings.
    node: Changes a node of the file, and all under it.
    lamp: Changes a lamp of the file, in the file's axes.
    material: Changes a material of the file.
    """

    file: File = ""
    position: Vector = (0.0, 0.0, 0.0)
    rotation: Vector = (0.0, 0.0, 0.0)
    scale: Vector = (1.0, 1.0, 1.0)
    units: Literal["m", "cm", "mm", "km", "in", "ft"] | None = None
    up: Literal["y", "z", "x"] | None = None
    lights: bool = True
    light_shadows: bool = True
    emission_gain: float = 1.0
    variant: str = ""
    animation: str = ""
    animation_speed: float = 1.0
    animation_start: float = 0.0
    name: str = ""
    hidden: bool = False
    node: list[ModelNode] = dataclasses.field(default_factory=list)
    lamp: list[ModelLamp] = dataclasses.field(default_factory=list)
    material: list[ModelMaterial] = dataclasses.field(default_factory=list)

    _NAME: ClassVar[str] = "model"
    _KEYS: ClassVar[dict[str, Key]] = {
        "file": Key("path"),
        "position": Key("vector"),
        "rotation": Key("vector"),
        "scale": Key("vector"),
        "units": Key("choice"),
        "up": Key("choice"),
        "lights": Key("flag"),
        "light_shadows": Key("flag"),
        "emission_gain": Key("number"),
        "variant": Key("text"),
        "animation": Key("text"),
        "animation_speed": Key("number"),
        "animation_start": Key("number"),
        "name": Key("text"),
        "hidden": Key("flag"),
        "node": Key("list", ModelNode),
        "lamp": Key("list", ModelLamp),
        "material": Key("list", ModelMaterial),
    }


@dataclasses.dataclass(slots=True, kw_only=True)
class Shape(Table):
    """A simple solid.

    kind: Round shapes stand along Y. A plane faces +Y and ignores its size along Y.
    position: Its centre. In m.
    rotation: About the fixed X, Y and Z axes, in that order. In deg.
    size: Full extents. A torus's tube is y thick, and a capsule x. In m.
    segments: Round and along the shape. A geosphere splits each edge into the first number. Unset:
        smooth.
    name: What the editor calls it.
    hidden: Leaves it out of the picture, and keeps its settings.
    material: The look of a ground or shape.
    """

    kind: (
        Literal["box", "sphere", "plane", "geosphere", "cylinder", "cone", "capsule", "torus"]
    ) = "box"
    position: Vector = (0.0, 0.0, 0.0)
    rotation: Vector = (0.0, 0.0, 0.0)
    size: Vector = (1.0, 1.0, 1.0)
    segments: Size | None = None
    name: str = ""
    hidden: bool = False
    material: Material = dataclasses.field(default_factory=Material)

    _NAME: ClassVar[str] = "shape"
    _KEYS: ClassVar[dict[str, Key]] = {
        "kind": Key("choice"),
        "position": Key("vector"),
        "rotation": Key("vector"),
        "size": Key("vector"),
        "segments": Key("size"),
        "name": Key("text"),
        "hidden": Key("flag"),
        "material": Key("table", Material),
    }


@dataclasses.dataclass(slots=True, kw_only=True)
class Light(Table):
    """A lamp in physical units.

    kind: The shape of the light.
    position: Where the lamp hangs. In m. For kind point, spot, rect, disc, tube.
    direction: The way its light travels. For a point light, the nadir or beam of its IES profile.
        For a tube, its axis.
    size: Width and height, or a tube's diameter and length. In m. For kind rect, disc, tube. Unset:
        0.6 x 0.6; a disc 0.2; a tube 0.026 x 1.2.
    luminance: How bright its surface is. In cd/m2. For kind rect, disc, tube. Unset: from lumens or
        intensity.
    intensity: Candela, or lux for a directional light. In cd or lx. Unset: 1000; an IES file's
        peak; 1 with render.classic.
    lumens: Its flux. For a point or spot with no IES profile, 4 pi times candela. In lm. For kind
        point, spot, rect, disc, tube. Unset: from intensity.
    color: Multiplies the intensity.
    temperature: Multiplies the colour by a black body's, of luminance 1. In K. Unset: white.
    range: The light fades to nothing at this distance. With attenuation, it is cut here. In m. For
        kind point, spot, rect, disc, tube. Unset: unlimited.
    radius: Size of the bulb, which softens its shadows and widens its highlights. In m. For kind
        point, spot.
    inner_angle: Half-angle within which a spot is full. In deg. For kind spot.
    outer_angle: Half-angle at which a spot ends. In deg. For kind spot.
    ies: An IES LM-63 or EULUMDAT (.ldt) file. Its profile replaces a spot's cone. For kind point,
        spot.
    roll: Turns a rect, a disc or an IES profile clockwise, as seen along direction. In deg. For
        kind point, spot, rect, disc, tube.
    shadows: Casts shadows.
    fog_gain: Multiplies its glow in fog. 1 is physical.
    atmosphere: Makes this light the sun or the moon of the sky. For kind directional.
    attenuation: Classic: the light falls as 1 / (a0 + a1 d + a2 d^2). For kind point, spot. Unset:
        the inverse square.
    spot_exponent: Classic: the cone is the cosine to this power. For kind spot. Unset: the two
        angles.
    ambient: Classic: the share of the intensity that reaches every surface in range, unshadowed.
    diffuse: Classic: scales its diffuse light on surfaces.
    specular: Classic: scales its highlights.
    group: The name of its dimmer, and of its layer in an EXR.
    name: What the editor calls it.
    hidden: Leaves it out of the picture, and keeps its settings.
    """

    kind: Literal["point", "spot", "directional", "rect", "disc", "tube"] = "point"
    position: Vector = (0.0, 0.0, 0.0)
    direction: Vector = (0.0, -1.0, 0.0)
    size: Vector | None = None
    luminance: float | None = None
    intensity: float | None = None
    lumens: float | None = None
    color: Color = (1.0, 1.0, 1.0)
    temperature: float | None = None
    range: float | None = None
    radius: float = 0.0
    inner_angle: float = 0.0
    outer_angle: float = 45.0
    ies: File = ""
    roll: float = 0.0
    shadows: bool = True
    fog_gain: float = 1.0
    atmosphere: Literal["none", "sun", "moon"] = "none"
    attenuation: Vector | None = None
    spot_exponent: float | None = None
    ambient: Color = (0.0, 0.0, 0.0)
    diffuse: Color = (1.0, 1.0, 1.0)
    specular: Color = (1.0, 1.0, 1.0)
    group: str = ""
    name: str = ""
    hidden: bool = False

    _NAME: ClassVar[str] = "light"
    _KEYS: ClassVar[dict[str, Key]] = {
        "kind": Key("choice"),
        "position": Key("vector"),
        "direction": Key("vector"),
        "size": Key("vector"),
        "luminance": Key("number", rival="lumens"),
        "intensity": Key("number", rival="lumens"),
        "lumens": Key("number", rival="intensity"),
        "color": Key("color"),
        "temperature": Key("number"),
        "range": Key("number"),
        "radius": Key("number"),
        "inner_angle": Key("number"),
        "outer_angle": Key("number"),
        "ies": Key("path"),
        "roll": Key("number"),
        "shadows": Key("flag"),
        "fog_gain": Key("number"),
        "atmosphere": Key("choice"),
        "attenuation": Key("vector"),
        "spot_exponent": Key("number"),
        "ambient": Key("color"),
        "diffuse": Key("color"),
        "specular": Key("color"),
        "group": Key("text"),
        "name": Key("text"),
        "hidden": Key("flag"),
    }


@dataclasses.dataclass(slots=True, kw_only=True)
class Group(Table):
    """A dimmer for a group of lights.

    name: The group of the lights that it dims.
    gain: Multiplies their light.
    color: Multiplies their colour.
    """

    name: str = ""
    gain: float = 1.0
    color: Color = (1.0, 1.0, 1.0)

    _NAME: ClassVar[str] = "group"
    _KEYS: ClassVar[dict[str, Key]] = {
        "name": Key("text"),
        "gain": Key("number"),
        "color": Key("color"),
    }


@dataclasses.dataclass(slots=True, kw_only=True)
class Noise(Table):
    """Breaks the fog into wisps, and makes a layer's top billow.

    scale: Size of the largest wisps. In m.
    strength: At 1, density runs from nothing to double. Its mean stays.
    octaves: Each adds wisps of half the size.
    wind: Carries the pattern along. In m/s.
    seed: Picks the pattern.
    """

    scale: float = 20.0
    strength: float = 0.7
    octaves: int = 4
    wind: Vector = (0.0, 0.0, 0.0)
    seed: int = 0

    _NAME: ClassVar[str] = "fog.noise"
    _KEYS: ClassVar[dict[str, Key]] = {
        "scale": Key("number"),
        "strength": Key("number"),
        "octaves": Key("integer"),
        "wind": Key("vector"),
        "seed": Key("integer"),
    }


@dataclasses.dataclass(slots=True, kw_only=True)
class Fog(Table):
    """A physical medium. Any number add up.

    kind: Where the fog lies.
    visibility: The distance at which 5% of light survives, where the fog is full. In m.
    extinction: Another way to give the fog's thickness. In 1/m. Unset: 2.996 / visibility.
    albedo: The share of lost light that is scattered: 1 for water, less for smoke.
    anisotropy: Henyey-Greenstein g. Higher values gather the glow round lights.
    emission: Luminance of an opaque bank that does not scatter. In cd/m2.
    height: Density is full up to here. In m. For kind height, half-space.
    scale_height: The rise that thins the fog by e. In m. For kind height.
    normal: Points out of the fog, from the plane through (0, height, 0). For kind half-space.
    ramp: If above 0, density is depth / ramp, without a ceiling. In m. For kind half-space.
    bottom: The layer's lower face. In m. For kind layer.
    top: The layer's upper face. In m. For kind layer.
    softness: Width of the linear fade inside each face. In m. For kind layer, volume.
    planes: Draws the layer as this many translucent sheets, which is cheap with noise. For kind
        layer. Unset: a continuous layer.
    shape: The volume's outline. For kind volume.
    position: The volume's centre. In m. For kind volume.
    rotation: About the fixed X, Y and Z axes, in that order. In deg. For kind volume.
    size: Full extents. In m. For kind volume. Unset: a VDB's own, or 10.
    file: A 3D texture that multiplies the density: .vdb, .npy or a slice sheet. #### stands for the
        frame. For kind volume.
    grid: A VDB's grid, or a sheet's channel: r, g, b or a. For kind volume.
    sheet: Columns and rows of a slice sheet. In tiles. For kind volume. Unset: those of a cube.
    flip_y: Turns the texture upside down, for slices whose top row is up. For kind volume.
    name: What the editor calls it.
    hidden: Leaves it out of the picture, and keeps its settings.
    noise: Breaks the fog into wisps, and makes a layer's top billow.
    """

    kind: Literal["height", "half-space", "layer", "volume"] = "height"
    visibility: float = 1000.0
    extinction: float | None = None
    albedo: Color = (1.0, 1.0, 1.0)
    anisotropy: float = 0.6
    emission: Color = (0.0, 0.0, 0.0)
    height: float = 0.0
    scale_height: float = 30.0
    normal: Vector = (0.0, 1.0, 0.0)
    ramp: float = 0.0
    bottom: float = 0.0
    top: float = 10.0
    softness: float = 0.0
    planes: int | None = None
    shape: Literal["box", "ellipsoid"] = "box"
    position: Vector = (0.0, 0.0, 0.0)
    rotation: Vector = (0.0, 0.0, 0.0)
    size: Vector | None = None
    file: File = ""
    grid: str = ""
    sheet: Size | None = None
    flip_y: bool = False
    name: str = ""
    hidden: bool = False
    noise: Noise | None = None

    _NAME: ClassVar[str] = "fog"
    _KEYS: ClassVar[dict[str, Key]] = {
        "kind": Key("choice"),
        "visibility": Key("number", rival="extinction"),
        "extinction": Key("number", rival="visibility"),
        "albedo": Key("color"),
        "anisotropy": Key("number"),
        "emission": Key("color"),
        "height": Key("number"),
        "scale_height": Key("number"),
        "normal": Key("vector"),
        "ramp": Key("number"),
        "bottom": Key("number"),
        "top": Key("number"),
        "softness": Key("number"),
        "planes": Key("integer"),
        "shape": Key("choice"),
        "position": Key("vector"),
        "rotation": Key("vector"),
        "size": Key("vector"),
        "file": Key("path"),
        "grid": Key("text"),
        "sheet": Key("size"),
        "flip_y": Key("flag"),
        "name": Key("text"),
        "hidden": Key("flag"),
        "noise": Key("table", Noise, optional=True),
    }


@dataclasses.dataclass(slots=True, kw_only=True)
class Cloud(Table):
    """A layer of clouds. Any number add up.

    kind: Gives the clouds their form, and the other keys their defaults.
    cover: The share of the plan with an optical depth over 1. For cirrus, over a tenth of its mean.
        Unset: its kind's.
    base: The y of its underside. In m. Unset: its kind's.
    thickness: From the base to the highest tops. In m. Unset: its kind's.
    optical_depth: Straight down, as a mean over the covered part. Unset: its kind's.
    width: Of a typical cloud. In m. Unset: suits the thickness.
    detail: Billows and wisps. At 0, with a cover of 1, the layer is an even slab.
    anisotropy: Scatters by the Henyey-Greenstein function of this g. Unset: that of droplets or
        ice.
    extent: How far the layer reaches from the origin. A low sun shines in under its edge. In m.
        Unset: to the horizon.
    wind: Carries them along. Its y is ignored. In m/s.
    offset: Slides them, with their shadows. Its y is ignored. In m.
    seed: Picks other clouds.
    name: What the editor calls it.
    hidden: Leaves it out of the picture, and keeps its settings.
    """

    kind: Literal["cumulus", "stratocumulus", "stratus", "altocumulus", "cirrus"] = "cumulus"
    cover: float | None = None
    base: float | None = None
    thickness: float | None = None
    optical_depth: float | None = None
    width: float | None = None
    detail: float = 1.0
    anisotropy: float | None = None
    extent: float | None = None
    wind: Vector = (8.0, 0.0, 3.0)
    offset: Vector = (0.0, 0.0, 0.0)
    seed: int = 0
    name: str = ""
    hidden: bool = False

    _NAME: ClassVar[str] = "cloud"
    _KEYS: ClassVar[dict[str, Key]] = {
        "kind": Key("choice"),
        "cover": Key("number"),
        "base": Key("number"),
        "thickness": Key("number"),
        "optical_depth": Key("number"),
        "width": Key("number"),
        "detail": Key("number"),
        "anisotropy": Key("number"),
        "extent": Key("number"),
        "wind": Key("vector"),
        "offset": Key("vector"),
        "seed": Key("integer"),
        "name": Key("text"),
        "hidden": Key("flag"),
    }


@dataclasses.dataclass(slots=True, kw_only=True)
class ClassicFog(Table):
    """The screen fog of game engines, applied after the physical media.

    mode: How the scene fades with distance.
    density: The rate of fading. In 1/m. For mode exp, exp2.
    start: Fading starts here. In m. For mode linear.
    end: Nothing survives past here. In m. For mode linear.
    color: A tint, which multiplies the luminance.
    luminance: Brightness of white fog. In cd/m2. Unset: the horizon's.
    distance: Counts distance from the camera. If false, only height fogs.
    radial: Measures along the ray. If false, along the view axis.
    start_distance: Is taken off the distance first. In m.
    height: Top of the height term. In m.
    height_density: Extra distance per metre of ray and metre of depth under that height. In 1/m.
    sky: Fogs the sky as if it were 200 km away.
    hidden: Leaves it out of the picture, and keeps its settings.
    """

    mode: Literal["linear", "exp", "exp2"] = "exp2"
    density: float = 0.01
    start: float = 0.0
    end: float = 300.0
    color: Color = (1.0, 1.0, 1.0)
    luminance: float | None = None
    distance: bool = True
    radial: bool = True
    start_distance: float = 0.0
    height: float = 0.0
    height_density: float = 0.0
    sky: bool = True
    hidden: bool = False

    _NAME: ClassVar[str] = "classic_fog"
    _KEYS: ClassVar[dict[str, Key]] = {
        "mode": Key("choice"),
        "density": Key("number"),
        "start": Key("number"),
        "end": Key("number"),
        "color": Key("color"),
        "luminance": Key("number"),
        "distance": Key("flag"),
        "radial": Key("flag"),
        "start_distance": Key("number"),
        "height": Key("number"),
        "height_density": Key("number"),
        "sky": Key("flag"),
        "hidden": Key("flag"),
    }


@dataclasses.dataclass(slots=True, kw_only=True)
class Point(Table):
    """A named point, at which light and the sun's hours are measured.

    name: What the study calls it.
    position: Where it is. In m.
    normal: The way that it faces, as a window does. Unset: every side.
    hidden: Leaves it out of the picture, and keeps its settings.
    """

    name: str = ""
    position: Vector = (0.0, 0.0, 0.0)
    normal: Vector | None = None
    hidden: bool = False

    _NAME: ClassVar[str] = "point"
    _KEYS: ClassVar[dict[str, Key]] = {
        "name": Key("text"),
        "position": Key("vector"),
        "normal": Key("vector"),
        "hidden": Key("flag"),
    }


@dataclasses.dataclass(slots=True, kw_only=True)
class Shot(Table):
    """A named camera. It also holds any keys of [camera], which replace the scene's.

    name: What the command and the editor call it.
    values: Dotted keys, as in {"sun.elevation": 5}.
    """

    name: str = ""
    values: dict[str, Any] = dataclasses.field(default_factory=dict)

    _NAME: ClassVar[str] = "shot"
    _KEYS: ClassVar[dict[str, Key]] = {
        "name": Key("text"),
        "values": Key("tracks"),
    }


@dataclasses.dataclass(slots=True, kw_only=True)
class Look(Table):
    """A named lighting. It also holds any dotted keys, which replace the scene's.

    name: What the command and the editor call it.
    values: Dotted keys, as in {"sun.elevation": 5}.
    """

    name: str = ""
    values: dict[str, Any] = dataclasses.field(default_factory=dict)

    _NAME: ClassVar[str] = "look"
    _KEYS: ClassVar[dict[str, Key]] = {
        "name": Key("text"),
        "values": Key("tracks"),
    }


@dataclasses.dataclass(slots=True, kw_only=True)
class Keyframe(Table):
    """A keyframe. It also holds any dotted keys, with their values there.

    frame: When the values hold.
    ease: How they pass to those of the next keyframe. A spline goes through keyframes without a
        corner.
    values: Dotted keys, as in {"sun.elevation": 5}.
    """

    frame: float = 1.0
    ease: Literal["linear", "smooth", "hold", "spline"] = "linear"
    values: dict[str, Any] = dataclasses.field(default_factory=dict)

    _NAME: ClassVar[str] = "key"
    _KEYS: ClassVar[dict[str, Key]] = {
        "frame": Key("number"),
        "ease": Key("choice"),
        "values": Key("tracks"),
    }


@dataclasses.dataclass(slots=True, kw_only=True)
class Scene(SceneMethods):
    """Everything that a picture shows, and how it is rendered.

    render: Size and quality of the picture.
    camera: With no position or target: a model's first camera, or else a view that frames the
        scene.
    exposure: How luminance becomes a picture. EXR ignores it.
    sun: The light of the sky. Without this table or a time, an HDRI's sun or a model's first
        directional light is the sun.
    moon: A second light of the sky, off until this table or a time is given.
    place: Where and when the scene is.
    sky: The air, or a plain surround.
    ground: A plane that takes shadows and fog.
    terrain: A height field, centred on the origin.
    water: A sea or a lake, out to the horizon.
    model: A model file, placed in the scene.
    shape: A simple solid.
    light: A lamp in physical units.
    group: A dimmer for a group of lights.
    fog: A physical medium. Any number add up.
    cloud: A layer of clouds. Any number add up.
    classic_fog: The screen fog of game engines, applied after the physical media.
    point: A named point, at which light and the sun's hours are measured.
    shot: A named camera. It also holds any keys of [camera], which replace the scene's.
    look: A named lighting. It also holds any dotted keys, which replace the scene's.
    key: A keyframe. It also holds any dotted keys, with their values there.
    """

    render: RenderSettings = dataclasses.field(default_factory=RenderSettings)
    camera: Camera = dataclasses.field(default_factory=Camera)
    exposure: Exposure = dataclasses.field(default_factory=Exposure)
    sun: Sun | None = None
    moon: Moon | None = None
    place: Place | None = None
    sky: Sky = dataclasses.field(default_factory=Sky)
    ground: Ground = dataclasses.field(default_factory=Ground)
    terrain: Terrain | None = None
    water: Water | None = None
    model: list[Model] = dataclasses.field(default_factory=list)
    shape: list[Shape] = dataclasses.field(default_factory=list)
    light: list[Light] = dataclasses.field(default_factory=list)
    group: list[Group] = dataclasses.field(default_factory=list)
    fog: list[Fog] = dataclasses.field(default_factory=list)
    cloud: list[Cloud] = dataclasses.field(default_factory=list)
    classic_fog: ClassicFog | None = None
    point: list[Point] = dataclasses.field(default_factory=list)
    shot: list[Shot] = dataclasses.field(default_factory=list)
    look: list[Look] = dataclasses.field(default_factory=list)
    key: list[Keyframe] = dataclasses.field(default_factory=list)

    _NAME: ClassVar[str] = ""
    _KEYS: ClassVar[dict[str, Key]] = {
        "render": Key("table", RenderSettings),
        "camera": Key("table", Camera),
        "exposure": Key("table", Exposure),
        "sun": Key("table", Sun, optional=True),
        "moon": Key("table", Moon, optional=True),
        "place": Key("table", Place, optional=True),
        "sky": Key("table", Sky),
        "ground": Key("table", Ground),
        "terrain": Key("table", Terrain, optional=True),
        "water": Key("table", Water, optional=True),
        "model": Key("list", Model),
        "shape": Key("list", Shape),
        "light": Key("list", Light),
        "group": Key("list", Group),
        "fog": Key("list", Fog),
        "cloud": Key("list", Cloud),
        "classic_fog": Key("table", ClassicFog, optional=True),
        "point": Key("list", Point),
        "shot": Key("list", Shot),
        "look": Key("list", Look),
        "key": Key("list", Keyframe),
    }
