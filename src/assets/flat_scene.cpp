#include "assets/flat_scene.h"

#include <algorithm>
#include <cmath>

#include "assets/bulbs.h"
#include "assets/import/units.h"
#include "assets/overrides.h"
#include "assets/shapes.h"
#include "core/color.h"
#include "core/limits.h"
#include "scene/classic.h"
#include "scene/daylight.h"

namespace airlight {
namespace {

void addInstance(SceneObject& object, Instance instance) {
    const glm::dmat4 local = std::exchange(instance.transform, object.transform * instance.transform);
    instance.owner = object.owner;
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
    object.bounds.add(bounds);
    object.instanceBounds.push_back(bounds);
    object.localTransforms.push_back(local);
    object.instances.push_back(std::move(instance));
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

SceneObject objectOf(const Model& model, std::size_t owner, AssetLibrary& library) {
    ModelAsset posed = *library.posed(model);
    const glm::dmat4 transform = worldFromModel(model, posed);
    const double scale = std::cbrt(std::abs(glm::determinant(transform)));
    for (Surface& surface : posed.surfaces) surface.material.attenuationDistance *= scale;
    const ModelAsset asset = withOverrides(std::move(posed), model);
    SceneObject object{.source = model,
                       .owner = owner,
                       .animated = plays(model, asset),
                       .transform = transform,
                       .surfaces = asset.surfaces,
                       .warnings = asset.warnings};
    limits::require(asset.instances.size(), limits::instances, "instances");
    for (const Instance& instance : asset.instances) addInstance(object, instance);
    for (ModelLight lamp : asset.lights) {
        if (lamp.light.hidden) continue;
        lamp.owner = owner;
        lamp.light.position = transformPoint(transform, lamp.light.position);
        lamp.light.direction = glm::dmat3(transform) * lamp.light.direction;
        object.lights.push_back(std::move(lamp));
    }
    for (ModelCamera camera : asset.cameras) {
        camera.transform = transform * camera.transform;
        camera.height *= scale;
        camera.near *= scale;
        object.cameras.push_back(std::move(camera));
    }
    if (std::optional<Diagnostic> doubt = doubtAboutSize(model, asset, owner))
        object.warnings.push_back(std::move(*doubt));
    for (Surface& surface : object.surfaces) addTextures(surface, library);
    return object;
}

SceneObject objectOf(const Shape& shape, std::size_t owner, Vec3 proportions, AssetLibrary& library) {
    const bool plane = shape.kind == ShapeKind::Plane;
    const Vec3 size(shape.size.x, plane ? 1 : shape.size.y, shape.size.z);
    SceneObject object{.source = shape,
                       .owner = owner,
                       .proportions = proportions,
                       .transform = placement(shape.position, shape.rotation, size / proportions)};
    addInstance(object, {library.shape(shape.kind, proportions, shape.segments)});
    Surface& surface = object.surfaces.emplace_back(Surface{.material = shape.material});
    if (plane && !surface.material.cull) surface.material.cull = Cull::None;
    addTextures(surface, library);
    return object;
}

void addObject(FlatScene& flatScene, std::shared_ptr<const SceneObject> object) {
    limits::require(flatScene.instances.size() + object->instances.size(), limits::instances, "instances");
    for (const Instance& instance : object->instances)
        flatScene.instances.emplace_back(instance).surface += flatScene.surfaces.size();
    const auto append = [](auto& all, const auto& more) { all.insert(all.end(), more.begin(), more.end()); };
    append(flatScene.instanceBounds, object->instanceBounds);
    append(flatScene.surfaces, object->surfaces);
    append(flatScene.lights, object->lights);
    append(flatScene.cameras, object->cameras);
    flatScene.bounds.add(object->bounds);
    for (const Diagnostic& warning : object->warnings) {
        if (std::ranges::find(flatScene.warnings, warning) == flatScene.warnings.end())
            flatScene.warnings.push_back(warning);
    }
    flatScene.objects.push_back(std::move(object));
}

/// Null unless `previous` has that object in that place.
template <class Source>
std::shared_ptr<const SceneObject> keptObject(const FlatScene* previous, const Source& source, std::size_t owner) {
    if (previous == nullptr) return nullptr;
    const auto placeOf = [](const auto& object) { return std::pair(object->source.index() == 1, object->owner); };
    const std::pair place(std::is_same_v<Source, Shape>, owner);
    const auto found = std::ranges::lower_bound(previous->objects, place, {}, placeOf);
    const bool same =
        found != previous->objects.end() && placeOf(*found) == place && std::get<Source>((*found)->source) == source;
    return same ? *found : nullptr;
}

Light sunOf(const Panorama& panorama, const Sky& sky) {
    const Vec3 lux = panorama.sunIlluminance * toVector(sky.luminance);
    return {.kind = LightKind::Directional,
            .direction = -directionOf({panorama.sun.azimuth + sky.rotation, panorama.sun.elevation}),
            .intensity = luminanceOf(lux),
            .color = luminanceOf(lux) > 0 ? toColor(lux / luminanceOf(lux)) : Color{}};
}

/// Keys that only a mesh can have are left out. A texture shows as it is, unless a factor is given.
Surface projectedSurfaceOf(Material material, const Material& usual) {
    if (!material.texture.empty() && material.baseColor == usual.baseColor) material.baseColor = {};
    if (!material.metalRoughTexture.empty() && material.roughness == usual.roughness) material.roughness = 1;
    material.transmission = material.translucency = material.anisotropy = 0;
    return {.material = std::move(material)};
}

auto texturingOf(const Ground& ground) {
    const Material& material = ground.material;
    return std::tie(ground.enabled, material.texture, material.emissionTexture, material.metalRoughTexture,
                    material.normalTexture, material.textureScale);
}

void addTerrain(FlatScene& flatScene, const Terrain& terrain, double altitude, double north, AssetLibrary& library) {
    PlacedTerrain& placed = flatScene.terrain.emplace(terrain, library.heightField(terrain));
    placed.bounds.low.y -= altitude;
    placed.bounds.high.y -= altitude;
    placed.surface = flatScene.surfaces.size();
    // Without a north it lies as its map does, and a warning says if that is not true north.
    if (terrain.followsNorth && north != 0) placed.axes = rotationFromDegrees({0, placed.field->north - north, 0});
    Surface& surface = flatScene.surfaces.emplace_back(
        projectedSurfaceOf(terrain.material.value_or(Material{.shading = Shading::Lambert}), {}));
    addTextures(surface, library);
    Material& material = surface.material;
    if (!terrain.image.empty()) placed.image = library.image(terrain.image);
    if (placed.image || placed.natural) material.baseColor = {};

    const Bounds& box = placed.bounds;
    const glm::dmat4 transform =
        glm::dmat4(placed.axes) * placement({0, box.low.y, 0}, Vec3(0), glm::max(box.size(), 1e-6));
    flatScene.instances.push_back({placed.field->outline, placed.surface, transform, -1, 0, true});
    flatScene.instanceBounds.push_back(placed.worldBounds());
    flatScene.bounds.add(placed.worldBounds());

    std::ranges::copy(placed.field->warnings, std::back_inserter(flatScene.warnings));
    const auto guess = [&](std::string message, std::string remedy) {
        flatScene.warnings.push_back(
            {.message = std::move(message), .remedy = std::move(remedy), .file = terrain.file});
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

bool hasOnlyFog(const Scene& scene) { return scene.models.empty() && scene.shapes.empty() && !scene.terrain; }

}  // namespace

std::size_t FlatScene::triangleCount() const {
    std::size_t count = 0;
    for (const Instance& instance : instances) count += instance.outlinesTerrain ? 0 : instance.mesh->triangleCount();
    return count;
}

std::vector<Light> FlatScene::plainLights() const {
    std::vector<Light> plain;
    for (const ModelLight& lamp : lights) plain.emplace_back(lamp.light).name = lamp.name;
    if (skySun) plain.insert(plain.begin(), *skySun);
    return plain;
}

FlatScene buildFlatScene(const Scene& scene, AssetLibrary& library, const FlatScene* previous) {
    FlatScene flatScene;
    for (std::size_t i = 0; i < scene.models.size(); ++i) {
        const Model& model = scene.models[i];
        if (model.hidden) continue;
        located({.file = model.file}, [&] {
            const auto kept = keptObject(previous, model, i);
            addObject(flatScene, kept ? kept : std::make_shared<SceneObject>(objectOf(model, i, library)));
        });
    }
    const std::vector<Vec3> proportions = meshProportionsOf(scene.shapes);
    for (std::size_t i = 0; i < scene.shapes.size(); ++i) {
        const Shape& shape = scene.shapes[i];
        if (shape.hidden) continue;
        const auto kept = keptObject(previous, shape, i);
        addObject(flatScene, kept && kept->proportions == proportions[i]
                                 ? kept
                                 : std::make_shared<SceneObject>(objectOf(shape, i, proportions[i], library)));
    }
    if (const std::optional<Sky> sky = skyWithOwnSun(scene))
        flatScene.skySun = sunOf(*library.panorama(sky->file), *sky);
    flatScene.meshBounds = flatScene.bounds;
    if (scene.terrain && !scene.terrain->hidden)
        addTerrain(flatScene, *scene.terrain, altitudeOf(scene), northOf(scene), library);
    if (scene.ground.enabled) {
        Surface ground{.material = scene.ground.material};
        addTextures(ground, library);
        flatScene.groundTextures = ground.textures;
    }
    if (northOf(scene) != 0)
        std::erase_if(flatScene.warnings, [](const Diagnostic& advice) { return advice.key == "place.north"; });
    for (const PlacedFog& fog : hasOnlyFog(scene) ? placeFogs(scene, library) : std::vector<PlacedFog>()) {
        if (fog.kind == FogKind::Volume)
            flatScene.loneVolumes.push_back({library.shape(ShapeKind::Box), 0, fog.worldFromBox});
    }
    limits::require(flatScene.surfaces.size(), limits::materials, "materials");
    limits::require(flatScene.lights.size() + scene.lights.size(), limits::lamps, "lamps");
    return flatScene;
}

Illumination illuminationOf(const Scene& scene, const FlatScene& flatScene, AssetLibrary& library) {
    std::vector<Light> others = flatScene.plainLights();
    if (scene.render.classic && flatScene.skySun) others.erase(others.begin());
    Illumination lights = scene.render.classic ? classicLightsOf(scene, others) : resolveLights(scene, others);
    for (Light& lamp : lights.lamps) {
        if (!lamp.ies.empty()) settleProfile(lamp, *library.profile(lamp.ies));
    }
    if (!scene.render.classic) fitLampsToBulbs(lights.lamps, flatScene);
    return lights;
}

presets::Landscape landscapeOf(const FlatScene& flatScene) {
    presets::Landscape landscape{flatScene.bounds};
    if (flatScene.terrain) {
        landscape.medianGround = flatScene.terrain->medianHeight();
        landscape.lowestGround = flatScene.terrain->bounds.low.y;
    }
    for (const ModelLight& lamp : flatScene.lights) {
        if (lamp.light.kind == LightKind::Directional) landscape.parallelLamps.push_back({lamp.owner, lamp.name});
    }
    return landscape;
}

bool sameFlatScene(const Scene& first, const Scene& second) {
    if ((first.terrain && northOf(first) != northOf(second)) || texturingOf(first.ground) != texturingOf(second.ground))
        return false;
    if (hasOnlyFog(first) && (first.fogs != second.fogs || first.render.frame != second.render.frame)) return false;
    if (first.terrain && altitudeOf(first) != altitudeOf(second)) return false;
    return skyWithOwnSun(first) == skyWithOwnSun(second) && first.models == second.models &&
           first.shapes == second.shapes && first.terrain == second.terrain;
}

glm::dmat4 worldFromModel(const Model& model, const ModelAsset& asset) {
    const double unit = model.units ? metresIn(*model.units) : asset.metresPerUnit.value_or(1);
    return placement(model.position, model.rotation, model.scale) *
           glm::dmat4((model.up ? uprighting(*model.up) : asset.uprighting) * unit);
}

Surface groundSurfaceOf(const Scene& scene, const FlatScene& flatScene) {
    Surface surface = projectedSurfaceOf(scene.ground.material, Ground{}.material);
    surface.material.blend = Blend::Opaque;
    surface.textures = flatScene.groundTextures;
    return surface;
}

std::optional<double> groundHeight(const Scene& scene, const Bounds& bounds) {
    if (!scene.ground.enabled) return std::nullopt;
    return scene.ground.height.value_or(bounds.empty() ? 0 : bounds.low.y - (2e-4 * bounds.radius()));
}

std::string nameOf(const Instance& instance, const Scene& scene, AssetLibrary& library) {
    if (instance.outlinesTerrain) return "terrain";
    if (instance.node < 0) {
        return scene.shapes.at(instance.owner).name.empty() ? fmt::format("shape.{}", instance.owner)
                                                            : scene.shapes[instance.owner].name;
    }
    const Model& model = scene.models.at(instance.owner);
    return (model.name.empty() ? model.file.stem().string() : model.name) + "/" +
           library.model(model.file)->nodes.at(instance.node).name;
}

}  // namespace airlight
