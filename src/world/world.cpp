#include "world/world.h"

#include <algorithm>
#include <set>

#include "core/limits.h"

namespace airlight {
namespace {

constexpr std::size_t mostShadowChanges = 512;

/// Whether an id means the same thing in both.
bool numberedAlike(const FlatScene& first, const FlatScene& second) {
    return first.terrain.has_value() == second.terrain.has_value() &&
           std::ranges::equal(first.objects, second.objects, [](const auto& a, const auto& b) {
               return a == b ||
                      (a->instances.size() == b->instances.size() && a->surfaces.size() == b->surfaces.size());
           });
}

void addChanges(GeometryChanges& changes, const FlatScene& before, const FlatScene& after, std::size_t instance,
                std::size_t surface, const SceneObject& object) {
    for (std::size_t id = instance; id < instance + object.instances.size(); ++id) {
        const Instance& old = before.instances[id];
        const Instance& now = after.instances[id];
        if (old.transform != now.transform) changes.moved.push_back(id);
        if (old.mesh != now.mesh || old.surface != now.surface) changes.remeshed.push_back(id);
    }
    for (std::size_t id = surface; id < surface + object.surfaces.size(); ++id) {
        if (before.surfaces[id] != after.surfaces[id]) changes.surfaces.push_back(id);
    }
}

GeometryChanges changesBetween(const FlatScene& before, const FlatScene& after) {
    GeometryChanges changes{.renumbered = !numberedAlike(before, after)};
    std::size_t instance = 0;
    std::size_t surface = 0;
    for (std::size_t i = 0; i < after.objects.size() && !changes.renumbered; ++i) {
        const SceneObject& object = *after.objects[i];
        if (&object != before.objects[i].get()) addChanges(changes, before, after, instance, surface, object);
        instance += object.instances.size();
        surface += object.surfaces.size();
    }
    if (!changes.renumbered && after.terrain && before.surfaces[surface] != after.surfaces[surface])
        changes.surfaces.push_back(surface);
    return changes;
}

bool castSameShadow(const Surface& first, const Surface& second) {
    const auto shapeOf = [](const Surface& surface) {
        return std::tuple(surface.castsShadows(), surface.isMasked() || surface.passesLight(),
                          surface.material.wireframe);
    };
    return first == second || (shapeOf(first) == shapeOf(second) && !first.isMasked() && !first.passesLight());
}

bool castSameShadow(const SceneObject& first, const SceneObject& second) {
    const auto placeOf = [](const Instance& instance) {
        return std::tie(instance.mesh, instance.surface, instance.transform);
    };
    return std::ranges::equal(first.instances, second.instances, {}, placeOf, placeOf) &&
           std::ranges::equal(first.surfaces, second.surfaces,
                              [](const Surface& a, const Surface& b) { return castSameShadow(a, b); });
}

/// Those of `flatScene` that `other` lacks.
std::vector<const SceneObject*> objectsOnlyIn(const FlatScene& flatScene, const FlatScene& other) {
    const std::set kept(other.objects.begin(), other.objects.end());
    std::vector<const SceneObject*> objects;
    for (const auto& object : flatScene.objects) {
        if (!kept.contains(object)) objects.push_back(object.get());
    }
    return objects;
}

std::vector<std::filesystem::path> modelFilesOf(const Scene& scene) {
    std::vector<std::filesystem::path> files;
    for (const Model& model : scene.models) files.push_back(model.hidden ? "" : model.file);
    return files;
}

}  // namespace

void World::update(const Scene& scene, AssetLibrary& library) {
    const int revision = library.revision();
    const bool reusable = geometry_ && revision == revision_;
    std::shared_ptr<const FlatScene> next =
        reusable && sameFlatScene(scene, source_)
            ? geometry_
            : std::make_shared<const FlatScene>(buildFlatScene(scene, library, reusable ? geometry_.get() : nullptr));
    Illumination nextLights = illuminationOf(scene, *next, library);
    decltype(profiles) nextProfiles;
    for (const Light& lamp : nextLights.lamps) {
        if (!lamp.ies.empty()) nextProfiles[lamp.ies] = library.profile(lamp.ies);
    }
    limits::require(nextProfiles.size(), limits::profiles, "IES files");
    std::vector<PlacedFog> nextFogs = placeFogs(scene, library);
    panorama = scene.sky.model == SkyModel::Hdri ? library.panorama(scene.sky.file) : nextLights.standardSky;

    lights = std::move(nextLights);
    profiles = std::move(nextProfiles);
    fogs = std::move(nextFogs);
    clouds = placeClouds(scene.clouds, scene.sky, secondsOf(scene.render));
    revision_ = revision;
    if (next == geometry_) return;
    if (!reusable || modelFilesOf(scene) != modelFilesOf(source_)) ++generation_;
    source_ = scene;
    setGeometry(std::move(next));
}

void World::setGeometry(std::shared_ptr<const FlatScene> next) {
    const std::shared_ptr<const FlatScene> before = std::exchange(geometry_, std::move(next));
    changes_ = before ? changesBetween(*before, *geometry_) : GeometryChanges{};
    changes_.from = version_++;
    const auto terrainOf = [](const FlatScene& flatScene) {
        return flatScene.terrain ? std::optional(std::tuple(flatScene.terrain->field, flatScene.terrain->bounds,
                                                            flatScene.terrain->axes))
                                 : std::nullopt;
    };
    if (!before || terrainOf(*before) != terrainOf(*geometry_)) {
        ++generation_;
        allShadowsChanged_ = version_;
    } else {
        logShadowChanges(*before, *geometry_);
    }
}

void World::logShadowChanges(const FlatScene& before, const FlatScene& after) {
    std::vector<const SceneObject*> objects = objectsOnlyIn(before, after);
    const std::vector<const SceneObject*> come = objectsOnlyIn(after, before);
    if (changes_.renumbered && 2 * come.size() > after.objects.size()) ++generation_;
    const auto alike = [](const SceneObject* a, const SceneObject* b) { return castSameShadow(*a, *b); };
    if (std::ranges::equal(objects, come, alike)) return;
    objects.insert(objects.end(), come.begin(), come.end());
    for (const SceneObject* object : objects) {
        if (!object->bounds.empty()) shadowChanges_.push_back({version_, object->bounds});
    }
    if (shadowChanges_.size() <= mostShadowChanges) return;
    // The older ones become one.
    const auto kept = shadowChanges_.end() - (mostShadowChanges / 2);
    for (auto older = shadowChanges_.begin(); older != kept; ++older) kept->bounds.add(older->bounds);
    shadowChanges_.erase(shadowChanges_.begin(), kept);
}

std::uint64_t World::lastShadowChange(const std::function<bool(const Bounds&)>& touches) const {
    const auto last = std::find_if(shadowChanges_.rbegin(), shadowChanges_.rend(),
                                   [&](const ShadowChange& change) { return touches(change.bounds); });
    return std::max(last == shadowChanges_.rend() ? 0 : last->version, allShadowsChanged_);
}

}  // namespace airlight
