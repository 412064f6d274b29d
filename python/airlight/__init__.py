"""Physical sun, sky and fog for any model or photograph.

    picture = airlight.render(airlight.Scene.load("house.glb"), size=(1280, 720))
    foggy = airlight.fog(image, depth, visibility=80, fov=40)
"""
from . import _native, cluster
from ._almanac import Almanac, SkyPosition, sun
from ._measure import Grid, Measurement, Reading, measure
from ._photos import FogLayers, Intrinsics, fog, fog_layers
from ._pictures import Comparison, Layers, compare, save_picture
from ._rendering import Renderer, render, render_layers
from ._scene import PRESETS, SceneSummary
from ._transform import FogTransform
from .errors import (
    AirlightError, AirlightWarning, CancelledError, ClusterError, DeviceError, InputError,
    InternalError, LimitError, OutputError, UnsupportedError,
)
from .tables import (
    Camera,
    ClassicFog,
    Cloud,
    Exposure,
    Fog,
    Ground,
    Group,
    Keyframe,
    Light,
    Look,
    Material,
    Model,
    ModelLamp,
    ModelMaterial,
    ModelNode,
    Moon,
    Noise,
    Place,
    Point,
    RenderSettings,
    Scene,
    Shape,
    Shot,
    Sky,
    Sun,
    Terrain,
    Water,
)

__version__ = _native.version()

__all__ = [
    "AirlightError", "AirlightWarning", "Almanac", "Camera", "CancelledError", "ClassicFog",
    "Cloud", "ClusterError", "Comparison", "DeviceError", "Exposure", "Fog", "FogLayers",
    "FogTransform", "Grid", "Ground", "Group", "InputError", "InternalError", "Intrinsics",
    "Keyframe", "Layers", "Light", "LimitError", "Look", "Material", "Measurement", "Model",
    "ModelLamp", "ModelMaterial", "ModelNode", "Moon", "Noise", "OutputError", "PRESETS", "Place",
    "Point", "Reading", "RenderSettings", "Renderer", "Scene", "SceneSummary", "Shape", "Shot",
    "Sky", "SkyPosition", "Sun", "Terrain", "UnsupportedError", "Water", "cluster", "compare",
    "fog", "fog_layers", "measure", "render", "render_layers", "save_picture", "sun",
]
