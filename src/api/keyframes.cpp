#include "scene/keyframes.h"

#include <algorithm>

#include "assets/moment.h"
#include "core/failure.h"

namespace airlight {
namespace {

Value trackValueOf(Scene& scene, const std::string& track) {
    const auto [record, field] = reach(recordOf(scene), track);
    return field->get(record.object);
}

void storeTrack(Scene& scene, const std::string& track, const Value& value) {
    const auto [record, field] = reach(recordOf(scene), track);
    field->set(record.object, value);
}

/// An azimuth and an elevation are one direction. Empty for any other key.
std::string otherAngleOf(const std::string& track) {
    const std::string table = track.substr(0, track.rfind('.'));
    if (track.ends_with(".azimuth")) return table + ".elevation";
    return track.ends_with(".elevation") ? table + ".azimuth" : "";
}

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
        values[track] = trackValueOf(edited, track);
        storeTrack(edited, track, trackValueOf(source, track));
    }
    if (edited.render.frame != source.render.frame) return edited;
    Scene unchanged = posed(edited, assets);
    for (const auto& [track, value] : values) {
        if (value.index() == 0 || value == trackValueOf(unchanged, track) || value == trackValueOf(before, track))
            continue;
        setKeyframe(edited, track, value);
        if (const auto other = values.find(otherAngleOf(track)); other != values.end() && other->second.index() != 0)
            setKeyframe(edited, other->first, other->second);
    }
    return edited;
}

}  // namespace

bool canAnimate(std::string_view key) {
    return capture([&] { fieldOfTrack(key); }).has_value();
}

Result<bool> isAnimated(const Scene& scene, const Assets& assets) {
    return capture([&] { return !scene.keys.empty() || playsModels(scene, libraryOf(assets)); });
}

Result<Scene> posedScene(Scene source, const Assets& assets) {
    return capture([&] {
        checkKeyframes(source);
        return posed(std::move(source), assets);
    });
}

Result<Scene> unposedScene(Scene edited, Scene source, Scene before, const Assets& assets) {
    return capture([&] { return unposed(std::move(edited), std::move(source), std::move(before), assets); });
}

}  // namespace airlight
