#include "document/keying.h"

#include <cmath>

#include "assets/framing.h"
#include "core/failure.h"
#include "document/scene_edits.h"
#include "scene/keyframes.h"

namespace airlight::editor {
namespace {

constexpr std::array poseTracks{"camera.position", "camera.look_at", "camera.roll",
                                "camera.fov",      "camera.height",  "camera.shift"};

Value valueOf(Scene& scene, const std::string& track) {
    const auto [record, field] = reach(recordOf(scene), track);
    return field->get(record.object);
}

void store(Scene& scene, const std::string& track, const Value& value) {
    const auto [record, field] = reach(recordOf(scene), track);
    field->set(record.object, value);
}

/// An azimuth and an elevation are one direction. Empty for any other key.
std::string otherAngleOf(const std::string& track) {
    const std::string table = track.substr(0, track.rfind('.'));
    if (track.ends_with(".azimuth")) return table + ".elevation";
    return track.ends_with(".elevation") ? table + ".azimuth" : "";
}

bool holdsCamera(const Keyframe& key) {
    return std::ranges::any_of(key.values, [](const auto& entry) { return entry.first.starts_with("camera."); });
}

/// The frames of the camera's keyframes that lie next before and next after the playhead.
std::vector<double> neighboursOf(const Scene& source) {
    std::set<double> frames;
    for (const Keyframe& key : source.keys) {
        if (holdsCamera(key)) frames.insert(key.frame);
    }
    std::vector<double> near;
    if (const auto at = frames.lower_bound(source.render.frame); at != frames.begin()) near.push_back(*std::prev(at));
    if (const auto next = frames.upper_bound(source.render.frame); next != frames.end()) near.push_back(*next);
    return near;
}

/// A scene that holds only the camera at a frame, with what it leaves unset filled in.
Scene poseAt(Scene source, double frame, const FlatScene& flatScene, const Assets& assets) {
    // Keyframes may lie between whole frames, where the playhead cannot.
    for (Keyframe& key : source.keys) key.frame -= frame;
    source.render.frame = 0;
    Scene scene = posed(std::move(source), assets);
    Camera camera = scene.camera;
    scene.camera.shift = 0;
    const Viewpoint view =
        resolveCamera(scene, flatScene, static_cast<double>(scene.render.size.width) / scene.render.size.height);
    const double distance = glm::max(glm::distance(view.position, flatScene.bounds.centre()), 1.0);
    const Camera full = cameraOf(view, distance);
    if (!camera.position) camera.position = tidy(*full.position, distance / 1000);
    if (!camera.lookAt) camera.lookAt = tidy(*full.lookAt, distance / 1000);
    if (!camera.fov) camera.fov = full.fov;
    if (!camera.height) camera.height = full.height;
    camera.roll += std::remainder(full.roll - camera.roll, 360);
    return {.camera = camera};
}

/// Unlike setKeyframe(), it leaves a keyframe that is there, and gives a new one the camera's own ease.
void pin(Scene& source, const std::string& track, double frame, const Value& value) {
    if (value.index() == 0 || keyframeHolding(source, track, frame) != source.keys.end()) return;
    const auto isCameras = [&](const Keyframe& key) { return key.frame == frame && holdsCamera(key); };
    std::ranges::find_if(source.keys, isCameras)->values[track] = value;
}

double nearestTurn(double degrees, double to) { return degrees + (360 * std::round((to - degrees) / 360)); }

}  // namespace

Scene posed(Scene source, const Assets& assets) {
    applyKeyframes(source, libraryOf(assets).weather(source).get());
    return source;
}

Scene unposed(Scene edited, Scene source, Scene before, const Assets& assets) {
    if (edited.keys.empty()) return edited;
    // Once a list has changed, its numbers name other entries.
    const bool sameEntries = std::ranges::all_of(sceneFields(), [&](const Field& table) {
        return table.kind != FieldKind::List || table.key == "key" ||
               table.children.count(&edited) == table.children.count(&source);
    });
    const std::set<std::string> known = tracksOf(source);
    std::map<std::string, Value> values;
    for (const std::string& track : tracksOf(edited)) {
        if (!known.contains(track) || !(sameEntries || track == timeTrack)) continue;
        values[track] = valueOf(edited, track);
        store(edited, track, valueOf(source, track));
    }
    if (edited.render.frame != source.render.frame) return edited;
    Scene unchanged = posed(edited, assets);
    for (const auto& [track, value] : values) {
        if (value.index() == 0 || value == valueOf(unchanged, track) || value == valueOf(before, track)) continue;
        setKeyframe(edited, track, value);
        if (const auto other = values.find(otherAngleOf(track)); other != values.end() && other->second.index() != 0)
            setKeyframe(edited, other->first, other->second);
    }
    return edited;
}

bool isCameraAnimated(const Scene& scene) { return std::ranges::any_of(scene.keys, holdsCamera); }

Scene withCamera(const Scene& source, const Camera& camera, const FlatScene& flatScene, const Assets& assets) {
    Scene result = source;
    result.camera = camera;
    if (!isCameraAnimated(source)) return result;
    const std::set<std::string> tracks = tracksOf(source);
    Scene unkeyed{.camera = source.camera};
    std::map<double, Scene> neighbours;
    for (const double frame : neighboursOf(source)) neighbours[frame] = poseAt(source, frame, flatScene, assets);
    Scene wanted{.camera = camera};
    wanted.camera.roll = nearestTurn(camera.roll, posed(source, assets).camera.roll);
    for (const std::string track : poseTracks) {
        const Value value = valueOf(wanted, track);
        const bool differs = std::any_of(neighbours.begin(), neighbours.end(),
                                         [&](auto& other) { return valueOf(other.second, track) != value; });
        const bool aims = track == "camera.position" || track == "camera.look_at";
        if (value.index() == 0 || !(aims || differs || tracks.contains(track))) continue;
        for (auto& [frame, pose] : neighbours) pin(result, track, frame, valueOf(pose, track));
        setKeyframe(result, track, value);
        store(result, track, valueOf(unkeyed, track));
    }
    return result;
}

void keepTurning(Scene& edited, Scene last) {
    for (const std::string& track : tracksOf(last)) {
        if (!track.ends_with(".azimuth") && !track.ends_with(".rotation")) continue;
        Value value = valueOf(edited, track);
        const Value near = valueOf(last, track);
        if (value.index() != near.index()) continue;
        if (auto* angle = std::get_if<double>(&value)) *angle = nearestTurn(*angle, std::get<double>(near));
        if (auto* angles = std::get_if<Numbers>(&value))
            std::ranges::transform(*angles, std::get<Numbers>(near), angles->begin(), nearestTurn);
        if (capture([&] { conform(fieldOfTrack(track), value); })) store(edited, track, value);
    }
}

}  // namespace airlight::editor
