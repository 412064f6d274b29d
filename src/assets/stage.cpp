#include "assets/stage.h"

#include <algorithm>
#include <cmath>

#include "assets/import/units.h"
#include "assets/overrides.h"
#include "core/color.h"
#include "core/limits.h"
#include "scene/daylight.h"

namespace airlight {
namespace {

void addInstance(Stage& stage, Instance instance) {
    // Animators hide a node by scaling it to nothing.
    const glm::dmat3 axes(instance.transform);
    if (glm::cross(axes[0], axes[1]) == Vec3(0) && glm::cross(axes[1], axes[2]) == Vec3(0) &&
        glm::cross(axes[2], axes[0]) == Vec3(0)) {
        return;
    }
    const Bounds bounds = boundsOf(instance);
    if (!(bounds.farthestFrom(Vec3(0)) <= 10 * limits::distance)) {
        fail(ErrorCode::OverLimit, "geometry lies over {:g} m from the origin", 10 * limits::distance);
    }
    stage.bounds.add(bounds);
    stage.instances.push_back(std::move(instance));
}

void addModel(Stage& stage, const Model& model, std::size_t owner, const ModelAsset& asset) {
    const glm::dmat4 transform = worldFromModel(model, asset);
    limits::require(stage.instances.size() + asset.instances.size(), limits::instances, "instances");
    for (Instance instance : asset.instances) {
        instance.owner = owner;
        instance.surface += stage.surfaces.size();
        instance.transform = transform * instance.transform;
        addInstance(stage, std::move(instance));
    }
    stage.surfaces.insert(stage.surfaces.end(), asset.surfaces.begin(), asset.surfaces.end());
    for (ModelLight lamp : asset.lights) {
        if (lamp.light.hidden) continue;
        lamp.owner = owner;
        lamp.light.position = transformPoint(transform, lamp.light.position);
        lamp.light.direction = glm::dmat3(transform) * lamp.light.direction;
        stage.lights.push_back(std::move(lamp));
    }
    const double scale = std::cbrt(std::abs(glm::determinant(transform)));
    for (ModelCamera camera : asset.cameras) {
        camera.transform = transform * camera.transform;
        camera.height *= scale;
        camera.near *= scale;
        stage.cameras.push_back(std::move(camera));
    }
    Warnings warnings = asset.warnings;
    if (std::optional<Diagnostic> doubt = doubtAboutSize(model, asset, owner)) warnings.push_back(std::move(*doubt));
    for (const Diagnostic& warning : warnings) {
        if (std::ranges::find(stage.warnings, warning) == stage.warnings.end()) stage.warnings.push_back(warning);
    }
}

void addShape(Stage& stage, const Shape& shape, std::size_t owner, AssetLibrary& library) {
    const bool plane = shape.kind == ShapeKind::Plane;
    const Vec3 size(shape.size.x, plane ? 1 : shape.size.y, shape.size.z);
    // Shapes that only stretch share one mesh.
    const Vec3 proportions =
        shape.kind == ShapeKind::Capsule || shape.kind == ShapeKind::Torus ? size / size.x : Vec3(1);
    addInstance(stage, {library.shape(shape.kind, proportions, shape.segments), stage.surfaces.size(),
                        placement(shape.position, shape.rotation, size / proportions), -1, owner});
    Material& material = stage.surfaces.emplace_back().material;
    material = shape.material;
    if (plane && !material.cull) material.cull = Cull::None;
}

/// Adds the textures that the scene names to those of a model's file.
void addTextures(Surface& surface, AssetLibrary& library) {
    const auto files = textureFilesOf(surface.material);
    for (std::size_t slot = 0; slot < files.size(); ++slot) {
        if (!files.at(slot)->empty())
            surface.textures.at(slot).bitmap = library.image(*files.at(slot), contentOf(slot));
    }
    const glm::vec2 scale = surface.material.textureScale;
    for (Texture& texture : surface.textures)
        texture.uvTransform = glm::mat3(scale.x, 0, 0, 0, scale.y, 0, 0, 0, 1) * texture.uvTransform;
}

Light sunOf(const Panorama& panorama, const Sky& sky) {
    const Vec3 lux = panorama.sunIlluminance * toVector(sky.luminance);
    return {.kind = LightKind::Directional,
            .direction = -directionOf({panorama.sun.azimuth + sky.rotation, panorama.sun.elevation}),
            .intensity = luminanceOf(lux),
            .color = luminanceOf(lux) > 0 ? toColor(lux / luminanceOf(lux)) : Color{}};
}

void addTerrain(Stage& stage, const Terrain& terrain, double altitude, AssetLibrary& library) {
    PlacedTerrain& placed = stage.terrain.emplace(terrain, library.heightField(terrain));
    placed.bounds.low.y -= altitude;
    placed.bounds.high.y -= altitude;
    placed.surface = stage.surfaces.size();
    Material& material = stage.surfaces.emplace_back().material;
    material = terrain.material.value_or(Material{.shading = Shading::Lambert});
    if (!terrain.image.empty()) placed.image = library.image(terrain.image);
    if (placed.image || placed.natural) material.baseColor = {};

    const Bounds& box = placed.bounds;
    const glm::dmat4 transform = placement({0, box.low.y, 0}, Vec3(0), glm::max(box.size(), 1e-6));
    stage.instances.push_back({placed.field->outline, placed.surface, transform, -1, 0, true});
    stage.bounds.add(box);

    std::ranges::copy(placed.field->warnings, std::back_inserter(stage.warnings));
    const auto guess = [&](std::string message, std::string remedy) {
        stage.warnings.push_back({.message = std::move(message), .remedy = std::move(remedy), .file = terrain.file});
    };
    if (!placed.field->georeferenced && !terrain.size) {
        guess(fmt::format("it gives no cell size, so it is taken as {:g} x {:g} m", box.size().x, box.size().z),
              "Give terrain.size");
    }
    if (!placed.field->inMetres && !terrain.height) {
        guess(fmt::format("its values are not metres, so its relief is taken as {:g} m", box.size().y),
              "Give terrain.height");
    }
}

std::optional<Sky> skyWithOwnSun(const Scene& scene) {
    const bool replaced = scene.sun || lightInRole(scene, SkyRole::Sun) != nullptr;
    return scene.sky.model == SkyModel::Hdri && !replaced ? std::optional(turnedSky(scene)) : std::nullopt;
}

/// A textbook shader has no sun or shadows, and does not divide by pi.
Illumination classicLightsOf(const Scene& scene, std::vector<Light> lights) {
    lights.insert(lights.begin(), scene.lights.begin(), scene.lights.end());
    for (Light& light : lights) {
        if (light.ies.empty()) light.intensity = light.intensity.value_or(1);
        light.color = toColor(pi * toVector(light.color));
        light.shadows = false;
        light.atmosphere = SkyRole::None;
    }
    return resolveLights({.sun = Sun{.illuminance = 0}}, lights);
}

bool hasOnlyFog(const Scene& scene) { return scene.models.empty() && scene.shapes.empty() && !scene.terrain; }

}  // namespace

std::size_t Stage::triangleCount() const {
    std::size_t count = 0;
    for (const Instance& instance : instances) count += instance.outlinesTerrain ? 0 : instance.mesh->triangleCount();
    return count;
}

std::vector<Light> Stage::plainLights() const {
    std::vector<Light> plain;
    for (const ModelLight& lamp : lights) plain.emplace_back(lamp.light).name = lamp.name;
    if (skySun) plain.insert(plain.begin(), *skySun);
    return plain;
}

Stage buildStage(const Scene& scene, AssetLibrary& library) {
    Stage stage;
    for (std::size_t i = 0; i < scene.models.size(); ++i) {
        const Model& model = scene.models[i];
        if (model.hidden) continue;
        located({.file = model.file}, [&] { addModel(stage, model, i, withOverrides(*library.posed(model), model)); });
    }
    for (std::size_t i = 0; i < scene.shapes.size(); ++i) {
        if (!scene.shapes[i].hidden) addShape(stage, scene.shapes[i], i, library);
    }
    for (Surface& surface : stage.surfaces) addTextures(surface, library);
    stage.decodesSrgb = !scene.render.classic;
    if (const std::optional<Sky> sky = skyWithOwnSun(scene)) stage.skySun = sunOf(*library.panorama(sky->file), *sky);
    stage.meshBounds = stage.bounds;
    if (scene.terrain && !scene.terrain->hidden) addTerrain(stage, *scene.terrain, altitudeOf(scene), library);
    for (const PlacedFog& fog : hasOnlyFog(scene) ? placeFogs(scene, library) : std::vector<PlacedFog>()) {
        if (fog.kind == FogKind::Volume)
            stage.loneVolumes.push_back({library.shape(ShapeKind::Box), 0, fog.worldFromBox});
    }
    limits::require(stage.surfaces.size(), limits::materials, "materials");
    limits::require(stage.lights.size() + scene.lights.size(), limits::lamps, "lamps");
    return stage;
}

Illumination illuminationOf(const Scene& scene, const Stage& stage, AssetLibrary& library) {
    std::vector<Light> others = stage.plainLights();
    if (scene.render.classic && stage.skySun) others.erase(others.begin());
    Illumination lights = scene.render.classic ? classicLightsOf(scene, others) : resolveLights(scene, others);
    for (Light& lamp : lights.lamps) {
        if (!lamp.ies.empty()) settleProfile(lamp, *library.profile(lamp.ies));
    }
    return lights;
}

presets::Landscape landscapeOf(const Stage& stage) {
    presets::Landscape landscape{stage.bounds};
    if (stage.terrain) {
        landscape.medianGround = stage.terrain->medianHeight();
        landscape.lowestGround = stage.terrain->bounds.low.y;
    }
    for (const ModelLight& lamp : stage.lights) {
        if (lamp.light.kind == LightKind::Directional) landscape.parallelLamps.push_back({lamp.owner, lamp.name});
    }
    return landscape;
}

bool sameStage(const Scene& first, const Scene& second) {
    if (hasOnlyFog(first) && (first.fogs != second.fogs || first.render.frame != second.render.frame)) return false;
    if (first.terrain && altitudeOf(first) != altitudeOf(second)) return false;
    return skyWithOwnSun(first) == skyWithOwnSun(second) && first.render.classic == second.render.classic &&
           first.models == second.models && first.shapes == second.shapes && first.terrain == second.terrain;
}

glm::dmat4 worldFromModel(const Model& model, const ModelAsset& asset) {
    const double unit = model.units ? metresIn(*model.units) : asset.metresPerUnit.value_or(1);
    return placement(model.position, model.rotation, model.scale) *
           glm::dmat4((model.up ? uprighting(*model.up) : asset.uprighting) * unit);
}

std::optional<double> groundHeight(const Scene& scene, const Bounds& bounds) {
    if (!scene.ground.enabled) return std::nullopt;
    return scene.ground.height.value_or(bounds.empty() ? 0 : bounds.low.y - (2e-4 * bounds.radius()));
}

}  // namespace airlight
