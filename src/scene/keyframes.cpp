#include "scene/keyframes.h"

#include <algorithm>
#include <cmath>

#include "almanac/locality.h"
#include "core/limits.h"
#include "core/text.h"
#include "scene/dotted_values.h"

namespace airlight {
namespace {

bool isUnder(std::string_view track, std::string_view key) {
    return track.starts_with(key) && (track.size() == key.size() || track[key.size()] == '.');
}

/// The two keyframes of a track that lie round a frame. Past its ends they are one.
struct Span {
    const Keyframe* from = nullptr;
    const Keyframe* to = nullptr;
    const Keyframe *before = nullptr, *after = nullptr;  ///< The next ones out, if there are any.

    double shareAt(double frame) const {
        if (from == to || from->ease == Ease::Hold) return 0;
        const double share = (frame - from->frame) / (to->frame - from->frame);
        return from->ease == Ease::Smooth ? glm::smoothstep(0.0, 1.0, share) : share;
    }
};

void takeIfNeighbour(Span& span, const Keyframe& key) {
    auto& [from, to, before, after] = span;
    if (from != nullptr && key.frame < from->frame && (before == nullptr || key.frame > before->frame)) before = &key;
    if (to != nullptr && key.frame > to->frame && (after == nullptr || key.frame < after->frame)) after = &key;
}

std::map<std::string, Span> spansAt(const std::vector<Keyframe>& keys, double frame) {
    std::map<std::string, Span> spans;
    for (const Keyframe& key : keys) {
        for (const auto& [track, value] : key.values) {
            auto& [from, to, before, after] = spans[track];
            if (key.frame <= frame && (from == nullptr || key.frame > from->frame)) from = &key;
            if (key.frame > frame && (to == nullptr || key.frame < to->frame)) to = &key;
        }
    }
    for (const Keyframe& key : keys) {
        for (const auto& [track, value] : key.values) {
            takeIfNeighbour(spans[track], key);
        }
    }
    for (auto& [track, span] : spans) {
        if (span.from == nullptr) span.from = span.to;
        if (span.to == nullptr) span.to = span.from;
    }
    return spans;
}

double between(const Field& field, double from, double to, double share) {
    double value = glm::mix(from, to, share);
    if (field.tween == Tween::Ratio && from > 0 && to > 0) value = from * std::pow(to / from, share);
    value = glm::clamp(value, glm::min(from, to), glm::max(from, to));
    return field.kind == FieldKind::Integer ? std::round(value) : value;
}

/// Flags and choices hold until the next keyframe.
Value between(const Field& field, Value from, const Value& to, double share) {
    if (auto* number = std::get_if<double>(&from)) *number = between(field, *number, std::get<double>(to), share);
    if (auto* numbers = std::get_if<Numbers>(&from)) {
        for (std::size_t i = 0; i < numbers->size(); ++i)
            (*numbers)[i] = between(field, (*numbers)[i], std::get<Numbers>(to)[i], share);
    }
    return from;
}

/// A cubic whose slope at each keyframe is that of the parabola through it and its neighbours, so it has no corner.
double onSpline(const Field& field, glm::dvec4 frames, glm::dvec4 values, double share) {
    const bool byRatio = field.tween == Tween::Ratio && glm::all(glm::greaterThan(values, glm::dvec4(0)));
    if (byRatio) values = glm::log(values);
    const double length = frames[2] - frames[1];
    const double rise = values[2] - values[1];
    const auto slopeWith = [&](int first) {
        const double other = frames[first + 1] - frames[first];
        return other == 0
                   ? rise
                   : glm::mix(rise, (values[first + 1] - values[first]) * length / other, length / (length + other));
    };
    const double value = glm::mix(values[1], values[2], share) +
                         (share * (1 - share) * glm::mix(slopeWith(0) - rise, rise - slopeWith(2), share));
    const double least = field.excludesLow ? glm::min(byRatio ? 1e-300 : values[1], values[2]) : field.valid.low;
    return glm::clamp(byRatio ? std::exp(value) : value, byRatio ? field.valid.low : least, field.valid.high);
}

Value valueAt(const Field& field, const std::string& track, const Span& span, double frame) {
    const auto valueOf = [&](const Keyframe* key) { return conform(field, key->values.at(track)); };
    Value value = between(field, valueOf(span.from), valueOf(span.to), span.shareAt(frame));
    if (span.from == span.to || span.from->ease != Ease::Spline || field.kind == FieldKind::Integer) return value;
    const std::array keys{span.before != nullptr ? span.before : span.from, span.from, span.to,
                          span.after != nullptr ? span.after : span.to};
    const auto curved = [&](const auto& numberIn) {
        glm::dvec4 frames;
        glm::dvec4 values;
        for (int i = 0; i < 4; ++i)
            std::tie(frames[i], values[i]) = std::pair(keys.at(i)->frame, numberIn(valueOf(keys.at(i))));
        return onSpline(field, frames, values, span.shareAt(frame));
    };
    if (auto* number = std::get_if<double>(&value))
        *number = curved([](const Value& held) { return std::get<double>(held); });
    auto* numbers = std::get_if<Numbers>(&value);
    for (std::size_t i = 0; numbers != nullptr && i < numbers->size(); ++i)
        (*numbers)[i] = curved([i](const Value& held) { return std::get<Numbers>(held)[i]; });
    return value;
}

/// A time without a date takes that of the last earlier one that has one, or else the place's.
std::optional<almanac::Date> dateBefore(const Scene& scene, double frame) {
    std::map<double, const Value*, std::greater<>> earlier;
    for (const Keyframe& key : scene.keys) {
        const auto time = key.values.find(std::string(timeTrack));
        if (time != key.values.end() && key.frame <= frame) earlier[key.frame] = &time->second;
    }
    for (const auto& [when, time] : earlier) {
        if (const auto date = almanac::parseTime(std::get<std::string>(*time)).date) return date;
    }
    return scene.place->time.empty() ? std::nullopt : almanac::parseTime(scene.place->time).date;
}

std::string timeBetween(const Scene& scene, const Span& span, const almanac::Weather* weather) {
    const auto textOf = [](const Keyframe* key) {
        return std::get<std::string>(key->values.at(std::string(timeTrack)));
    };
    Place place = almanac::completed(*scene.place, weather);
    if (place.time.empty()) place.time = textOf(span.from);
    const almanac::Locality locality(place);
    const auto instantOf = [&](const Keyframe* key) {
        // A long animation is cut down for each frame, which renumbers its keyframes.
        return located({.key = fmt::format("{} at frame {}", timeTrack, key->frame)},
                       [&] { return locality.instantOf(textOf(key), dateBefore(scene, key->frame)); });
    };
    const almanac::Instant instant =
        glm::mix(instantOf(span.from), instantOf(span.to), span.shareAt(scene.render.frame + scene.render.frameOffset));
    return locality.zone.format(instant, glm::fract(instant) == 0 ? 0 : 3);
}

/// Unlike reach(), it adds nothing to a list.
void requireTarget(Record record, const std::string& track) {
    const std::vector<std::string> parts = split(track, '.');
    std::string header;
    for (auto part = parts.begin(); part + 1 != parts.end(); ++part) {
        const Field& field = findField(*record.table, *part);
        header = joinKey(header, field.key);
        const auto index = static_cast<std::size_t>(field.kind == FieldKind::List ? *parseNumber(*++part) : 0);
        if (field.kind == FieldKind::List && index >= record.count(field))
            reject("the scene has {} [[{}]], which count from 0", record.count(field), header);
        record = record.child(field, index);
    }
}

}  // namespace

const Field& fieldOfTrack(std::string_view track) {
    const Field* field = &fieldOfKey(track);
    const bool fixed = field->nested() || field->kind == FieldKind::Text || field->kind == FieldKind::Path ||
                       field->kind == FieldKind::Size;
    if ((fixed && track != timeTrack) || track.starts_with("render.")) reject("this key cannot be animated");
    return *field;
}

std::vector<Keyframe>::iterator keyframeHolding(Scene& scene, const std::string& track, double frame) {
    return std::ranges::find_if(scene.keys,
                                [&](const Keyframe& key) { return key.frame == frame && key.values.contains(track); });
}

std::set<std::string> tracksOf(const Scene& scene) {
    std::set<std::string> tracks;
    for (const Keyframe& key : scene.keys) {
        for (const auto& [track, value] : key.values) tracks.insert(track);
    }
    return tracks;
}

std::map<std::string, std::vector<std::size_t>> keyframesByTrack(const std::vector<Keyframe>& keys) {
    std::map<std::string, std::vector<std::size_t>> tracks;
    for (std::size_t index = 0; index < keys.size(); ++index) {
        for (const auto& [track, value] : keys[index].values) tracks[track].push_back(index);
    }
    for (auto& [track, holders] : tracks)
        std::ranges::sort(holders, {}, [&](std::size_t index) { return std::pair(keys[index].frame, index); });
    return tracks;
}

void checkKeyframes(const Scene& scene) {
    if (scene.keys.empty()) return;
    limits::require(scene.keys.size(), limits::keys, "[[key]] tables");
    Scene scratch = scene;
    const std::set<std::string> tracks = tracksOf(scene);
    std::set<std::pair<std::string_view, double>> taken;
    for (const Keyframe& key : scene.keys) {
        for (const auto& entry : key.values) {
            const std::string& track = entry.first;
            located({.key = fmt::format("key.{}.{}", &key - scene.keys.data(), track)}, [&] {
                const Field& field = fieldOfTrack(track);
                requireTarget(recordOf(scratch), track);
                const Value value = conform(field, entry.second);
                if (value.index() == 0) reject("a keyframe needs a number here");
                if (track == timeTrack) almanac::parseTime(std::get<std::string>(value));
                if (!taken.emplace(track, key.frame).second)
                    reject("another keyframe sets it at frame {} too", key.frame);
                if (!field.rivalKey.empty() &&
                    tracks.contains(track.substr(0, track.size() - field.key.size()).append(field.rivalKey)))
                    reject("animate {} or {}, not both", field.key, field.rivalKey);
            });
        }
    }
}

void applyKeyframes(Scene& scene, const almanac::Weather* weather) {
    const std::map<std::string, Span> spans = spansAt(scene.keys, scene.render.frame + scene.render.frameOffset);
    for (const auto& [track, span] : spans) {
        const auto [record, field] = reach(recordOf(scene), track);
        if (track == timeTrack) continue;
        record.set(*field, valueAt(*field, track, span, scene.render.frame + scene.render.frameOffset));
    }
    // Times come last, as they depend on the place.
    if (const auto time = spans.find(std::string(timeTrack)); time != spans.end())
        scene.place->time = timeBetween(scene, time->second, weather);
}

void setKeyframe(Scene& scene, const std::string& track, const Value& value) {
    const double frame = scene.render.frame;
    auto key = keyframeHolding(scene, track, frame);
    if (key == scene.keys.end()) key = std::ranges::find(scene.keys, frame, &Keyframe::frame);
    if (key == scene.keys.end()) key = scene.keys.insert(key, {frame});
    key->values[track] = value;
}

bool removeKeyframe(Scene& scene, const std::string& track, double frame) {
    const auto key = keyframeHolding(scene, track, frame);
    if (key == scene.keys.end()) return false;
    key->values.erase(track);
    if (key->values.empty()) scene.keys.erase(key);
    return true;
}

void dropTracks(Scene& scene, std::string_view key) {
    std::vector<Keyframe> kept;
    for (Keyframe& each : scene.keys) {
        const bool lost = std::erase_if(each.values, [&](const auto& entry) { return isUnder(entry.first, key); }) > 0;
        if (!lost || !each.values.empty()) kept.push_back(std::move(each));
    }
    scene.keys = std::move(kept);
}

void eraseEntry(Scene& scene, const Field& table, std::size_t index) {
    const std::size_t count = table.children.count(&scene);
    table.children.erase(&scene, index);
    dropTracks(scene, childKey("", table, index));
    forEachDottedEntry(scene, [&](const DottedEntry& dotted, const std::string&) {
        DottedValues renamed;
        for (const auto& [key, value] : dotted.values()) {
            if (isUnder(key, childKey("", table, index))) continue;
            const std::vector<std::string> parts = split(key, '.');
            const auto entry =
                static_cast<std::size_t>(parts[0] == table.key && count > 1 ? *parseNumber(parts[1]) : 0);
            renamed[entry > index ? childKey("", table, entry - 1) + key.substr(childKey("", table, entry).size())
                                  : key] = value;
        }
        dotted.values() = std::move(renamed);
    });
}

}  // namespace airlight
