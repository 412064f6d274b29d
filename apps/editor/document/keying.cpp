#include "document/keying.h"

#include <airlight/keyframes.h>

#include <cmath>

#include "document/scene_edits.h"
#include "errors.h"

namespace airlight::editor {
namespace {

constexpr std::array poseTracks{"camera.position", "camera.look_at", "camera.roll",
                                "camera.fov",      "camera.height",  "camera.shift"};

Value valueOf(const Scene& scene, const std::string& track) { return unwrap(getValue(scene, track)); }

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
Scene poseAt(Scene source, double frame, const LoadedScene& loaded, const Assets& assets) {
    // Keyframes may lie between whole frames, where the playhead cannot.
    for (Keyframe& key : source.keys) key.frame -= frame;
    source.render.frame = 0;
    Scene scene = unwrap(posedScene(std::move(source), assets));
    Camera camera = scene.camera;
    scene.camera.shift = 0;
    const Viewpoint view =
        unwrap(loaded.viewpoint(static_cast<double>(scene.render.size.width) / scene.render.size.height, scene));
    const double distance = glm::max(glm::distance(view.position, loaded.bounds().centre()), 1.0);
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

bool isCameraAnimated(const Scene& scene) { return std::ranges::any_of(scene.keys, holdsCamera); }

Scene withCamera(const Scene& source, const Camera& camera, const LoadedScene& loaded, const Assets& assets) {
    Scene result = source;
    result.camera = camera;
    if (!isCameraAnimated(source)) return result;
    const std::set<std::string> tracks = tracksOf(source);
    const Scene unkeyed{.camera = source.camera};
    std::map<double, Scene> neighbours;
    for (const double frame : neighboursOf(source)) neighbours[frame] = poseAt(source, frame, loaded, assets);
    Scene wanted{.camera = camera};
    wanted.camera.roll = nearestTurn(camera.roll, unwrap(posedScene(source, assets)).camera.roll);
    for (const std::string track : poseTracks) {
        const Value value = valueOf(wanted, track);
        const bool differs = std::any_of(neighbours.begin(), neighbours.end(),
                                         [&](auto& other) { return valueOf(other.second, track) != value; });
        const bool aims = track == "camera.position" || track == "camera.look_at";
        if (value.index() == 0 || !(aims || differs || tracks.contains(track))) continue;
        for (auto& [frame, pose] : neighbours) pin(result, track, frame, valueOf(pose, track));
        setKeyframe(result, track, value);
        unwrap(setValue(result, track, valueOf(unkeyed, track)));
    }
    // A path that is a spline goes on as one.
    const auto isSpline = [](const Keyframe& key) { return holdsCamera(key) && key.ease == Ease::Spline; };
    if (result.keys.size() > source.keys.size() && std::ranges::any_of(source.keys, isSpline))
        result.keys.back().ease = Ease::Spline;
    return result;
}

void keepTurning(Scene& edited, const Scene& last) {
    for (const std::string& track : tracksOf(last)) {
        if (!track.ends_with(".azimuth") && !track.ends_with(".rotation")) continue;
        Value value = valueOf(edited, track);
        const Value near = valueOf(last, track);
        if (value.index() != near.index()) continue;
        if (auto* angle = std::get_if<double>(&value)) *angle = nearestTurn(*angle, std::get<double>(near));
        if (auto* angles = std::get_if<Numbers>(&value))
            std::ranges::transform(*angles, std::get<Numbers>(near), angles->begin(), nearestTurn);
        // Past the key's range it is refused, and the angle stays as it was.
        setValue(edited, track, value);
    }
}

}  // namespace airlight::editor
