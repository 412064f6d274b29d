"""The Python interface, as the first release's users write it."""
import pickle

import numpy as np

import airlight
from airlight import cluster

NAMES = """AirlightError AirlightWarning Almanac Camera CancelledError ClassicFog ClusterError
Comparison DeviceError Exposure Fog FogLayers FogTransform Ground InputError InternalError
Intrinsics Keyframe Layers Light LimitError Material Model ModelLamp ModelMaterial ModelNode Moon
Noise OutputError PRESETS Place Point RenderSettings Renderer Scene SceneSummary Shape Sky
SkyPosition Sun Terrain UnsupportedError __version__""".split()
assert all(hasattr(airlight, name) for name in NAMES)
assert all(map(callable, (cluster.render_frames, cluster.sweep, cluster.fog_folder)))

scene = airlight.Scene.parse("ground.enabled = true")
scene.shape.append(airlight.Shape(kind="sphere", material=airlight.Material(base_color="#c04020")))
scene = scene.with_preset("clear-noon").with_values({"sun.elevation": 40})
scene.save("python.toml")
assert airlight.Scene.load("python.toml") == scene and scene.check().triangles > 0

small = {"size": (64, 36), "quality": "draft"}
picture = airlight.render(scene, **small)
airlight.save_picture(picture, "python.png")
with airlight.Renderer(device="auto") as renderer:
    assert (renderer.render(scene, **small) == picture).all()
layers = airlight.render_layers(scene, **small)
assert airlight.compare(layers, airlight.render(scene, hdr=True, **small)).block_error < 1e-3

black, depth = np.zeros((4, 4, 3), "f4"), np.full((4, 4), 50, "f4")
assert abs(airlight.fog(black, depth, visibility=50, airlight=1, fov=1).mean() - 0.95) < 1e-3
lens = airlight.Intrinsics(fx=1000, fy=1000)
assert abs(airlight.fog_layers(black, depth, 50, camera=lens).transmittance.mean() - 0.05) < 1e-3
transform = pickle.loads(pickle.dumps(airlight.FogTransform(visibility=(30, 600), seed=1, fov=40)))
assert transform(black, depth, key=1).shape == black.shape and 30 <= transform.draw(key=1) <= 600
assert abs(airlight.sun(city="Oslo", time="2026-06-21 noon").sun.azimuth - 180) < 1
print("ok")
