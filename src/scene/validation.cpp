#include <airlight/scene_file.h>
#include <set>

#include "almanac/typed_time.h"
#include "core/limits.h"
#include "optics/fog_checks.h"
#include "scene/dotted_values.h"
#include "scene/keyframes.h"

namespace airlight {
namespace {

void require(bool holds, const std::string& key, std::string_view message) {
    if (!holds) throw Failure({.message = std::string(message), .key = key});
}

bool hasLength(Vec3 vector) { return glm::length(vector) > 1e-12; }

void check(const Model& model, const std::string& key) {
    require(!model.file.empty(), key + ".file", "a model needs a file");
    require(model.scale.x * model.scale.y * model.scale.z != 0, key + ".scale", "a scale of 0 flattens the model");
    for (std::size_t index = 0; index < model.lamps.size(); ++index) {
        require(hasLength(model.lamps[index].direction.value_or(Vec3(1))),
                fmt::format("{}.lamp.{}.direction", key, index), "it has no length");
    }
}

void check(const Shape& shape, const std::string& key) {
    const bool tall = shape.size.y > 0 || shape.kind == ShapeKind::Plane;
    require(shape.size.x > 0 && shape.size.z > 0 && tall, key + ".size", "only a plane's y may be 0");
    require(shape.kind != ShapeKind::Capsule || shape.size.y >= shape.size.x, key + ".size",
            "a capsule's height, y, cannot be less than its thickness, x");
    require(shape.kind != ShapeKind::Torus || shape.size.y <= glm::min(shape.size.x, shape.size.z), key + ".size",
            "a torus's tube, y, cannot be thicker than the torus is wide");
    if (!shape.segments || shape.kind == ShapeKind::Box || shape.kind == ShapeKind::Plane) return;
    const auto [round, along] = *shape.segments;
    if (shape.kind == ShapeKind::Geosphere)
        return require(round <= 256, key + ".segments", "a geosphere takes at most 256");
    const int fewest = shape.kind == ShapeKind::Torus ? 3 : (shape.kind == ShapeKind::Sphere ? 2 : 1);
    require(round >= 3 && along >= fewest, key + ".segments", fmt::format("this shape needs at least [3, {}]", fewest));
}

void check(const Light& light, const std::string& key) {
    require((light.kind == LightKind::Point && light.ies.empty()) || hasLength(light.direction), key + ".direction",
            "it has no length");
    require(hasLength(light.attenuation.value_or(Vec3(1))), key + ".attenuation", "its three terms cannot all be 0");
    require(light.kind != LightKind::Spot || light.innerAngle <= light.outerAngle, key + ".inner_angle",
            "it is wider than outer_angle");
    require(light.kind == LightKind::Directional || light.atmosphere == SkyRole::None, key + ".atmosphere",
            "only a directional light can be the sun or the moon");
    require(light.group != "rest", key + ".group", "\"rest\" is the name of the light that is in no group");
    require(light.group.size() <= 100, key + ".group", "a group's name has at most 100 bytes");
    require(light.kind < LightKind::Rect || light.ies.empty(), key + ".ies",
            "only a point or a spot takes an IES profile");
    require(light.kind != LightKind::Directional || !light.lumens, key + ".lumens",
            "a directional light takes its intensity in lux");
}

void check(const Fog& fog, const std::string& key) { requireCoherent(fog, key); }

void check(const Point& point, const std::string& key) {
    require(hasLength(point.normal.value_or(Vec3(1))), key + ".normal", "it has no length");
}

/// What needs the city or the weather file is checked when they are read.
void check(const Place& place) {
    if (!place.zone.empty()) located({.key = "place.zone"}, [&] { almanac::Zone::named(place.zone); });
    if (!place.time.empty()) located({.key = "place.time"}, [&] { almanac::parseTime(place.time); });
}

template <class Entry>
void checkEach(const std::vector<Entry>& entries, std::string_view name, std::size_t limit) {
    limits::require(entries.size(), limit, fmt::format("[[{}]] tables", name));
    for (std::size_t index = 0; index < entries.size(); ++index) {
        check(entries[index], fmt::format("{}.{}", name, index));
    }
}

/// A name goes into the names of files or of channels.
template <class Entry>
void checkNames(const std::vector<Entry>& entries, std::string_view list, std::string_view reserved,
                std::size_t limit) {
    limits::require(entries.size(), limit, fmt::format("[[{}]] tables", list));
    std::set<std::string_view> taken;
    for (const Entry& entry : entries) {
        const std::string key = fmt::format("{}.{}.name", list, taken.size());
        require(!entry.name.empty(), key, fmt::format("a {} needs a name", list));
        require(entry.name != reserved, key,
                fmt::format("\"{}\" stands for the others too; choose another name", reserved));
        require(entry.name.size() <= 100, key, "it is longer than 100 bytes");
        require(taken.insert(entry.name).second, key, fmt::format("an earlier {} has this name", list));
    }
}

void checkSkyRoles(const std::vector<Light>& lights) {
    for (const SkyRole role : {SkyRole::Sun, SkyRole::Moon}) {
        bool taken = false;
        for (std::size_t index = 0; index < lights.size(); ++index) {
            if (lights[index].atmosphere != role || lights[index].hidden) continue;
            require(!std::exchange(taken, true), fmt::format("light.{}.atmosphere", index),
                    "an earlier light already has this role");
        }
    }
}

void check(const Scene& scene) {
    Scene copy = scene;
    forEachValue(recordOf(copy), [](const Slot& slot, const std::string& key) {
        located({.key = key}, [&] { conform(*slot.field, slot.field->get(slot.record.object)); });
    });
    located({.key = "render.size"}, [&] {
        const auto [width, height] = scene.render.size;
        const bool tiled = scene.render.quality == Quality::Realtime || scene.render.quality == Quality::Final;
        limits::require(static_cast<std::size_t>(width) * height, tiled ? limits::tiledPixels : limits::picturePixels,
                        "pixels");
    });
    require(!scene.render.classic || scene.render.quality != Quality::Reference, "render.classic",
            "a textbook picture is not physical, so it has no reference");
    const Camera& camera = scene.camera;
    require(!camera.position || !camera.lookAt || hasLength(*camera.position - *camera.lookAt), "camera.look_at",
            "it is the camera's own position");
    if (scene.classicFog) requireCoherent(*scene.classicFog);
    require(scene.sky.model != SkyModel::Hdri || !scene.sky.file.empty(), "sky.file", "an hdri sky needs a file");
    checkEach(scene.models, "model", limits::instances);
    checkEach(scene.shapes, "shape", limits::materials);
    checkEach(scene.lights, "light", limits::lamps);
    checkEach(scene.fogs, "fog", limits::fogs);
    limits::require(scene.clouds.size(), limits::clouds, "[[cloud]] tables");
    checkEach(scene.points, "point", limits::points);
    checkSkyRoles(scene.lights);
    checkNames(scene.groups, "group", "rest", limits::groups);
    checkNames(scene.shots, "shot", "all", limits::shots);
    checkNames(scene.looks, "look", "all", limits::shots);
    copy.keys.clear();
    forEachDottedEntry(copy, [](const DottedEntry& entry, const std::string& key) {
        for (const auto& held : entry.values())
            located({.key = joinKey(key, held.first)}, [&] { entry.conformed(held.first, held.second); });
    });
    if (scene.place) check(*scene.place);
    checkKeyframes(scene);
}

}  // namespace

Result<void> validate(const Scene& scene) {
    return capture([&] { check(scene); });
}

}  // namespace airlight
