#include "scene/migration.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/quantity.h"
#include "core/text.h"
#include "scene/daylight.h"
#include "scene/keyframes.h"
#include "scene/sibling_keys.h"
#include "scene/toml_editor.h"

namespace airlight {
namespace {

Numbers numbersIn(const Value& value) {
    if (const auto* number = std::get_if<double>(&value)) return {*number};
    const auto* numbers = std::get_if<Numbers>(&value);
    return numbers != nullptr ? *numbers : Numbers();
}

class Migration {
public:
    explicit Migration(Scene written) : scene_(std::move(written)) {
        changes_.push_back({"format", {"2"}});
        forEachValue(recordOf(scene_), [&](const Slot& slot, const std::string& key) {
            carryOver(key, key, *slot.field, slot.field->get(slot.record.object));
            if (key.starts_with("shape.")) keepFactors(slot, key);
        });
        for (const auto& [track, holders] : keyframesByTrack(scene_.keys)) {
            const Field& field = fieldOfTrack(track);
            for (const std::size_t index : holders)
                carryOver(keyOf(index, track), track, field, scene_.keys[index].values.at(track));
            const bool turns = field.unitName == "deg" && field.valid.high >= 360;
            if (turns) unwind(track, field, holders);
        }
        // North left the terrain as it lay.
        if (scene_.terrain && (northOf(scene_) != 0 || tracksOf(scene_).contains("place.north")))
            changes_.push_back({"terrain.follows_north", {"false"}});
        // A weather file gave only haze.
        if (scene_.place && !scene_.place->weather.empty()) changes_.push_back({"place.weather_sky", {"false"}});
        // The default ground was plain.
        const bool hasGround = scene_.ground.enabled || tracksOf(scene_).contains("ground.enabled");
        if (hasGround && scene_.ground.material.baseColor == Ground{}.material.baseColor)
            changes_.push_back({"ground.pattern", {"0"}});
    }

    std::string appliedTo(std::string_view text) const {
        TomlEditor editor{std::string(text)};
        for (const TomlChange& absent : editor.change(changes_)) editor.set(absent.key, absent.items.front());
        if (!addedKeyframes_.empty()) editor.append("key", addedKeyframes_);
        return editor.text();
    }

private:
    static std::string keyOf(std::size_t index, const std::string& track) {
        return fmt::format("key.{}.{}", index, track);
    }

    /// `key` is where the file gives the value, and `target` what it sets.
    void carryOver(const std::string& key, const std::string& target, const Field& field, const Value& value) {
        const Numbers numbers = numbersIn(value);
        if (field.kind == FieldKind::Color && field.unitName.empty() && resemblesColorCodes(numbers)) {
            TomlChange& change = changes_.emplace_back(TomlChange{key});
            for (const double number : numbers) change.items.push_back(fmt::format("{:.1f}", number));
        }
        if (field.key != "lumens" || numbers.empty()) return;
        // With a profile, lumens were 4 pi times its peak.
        const std::size_t light = std::stoul(split(target, '.').at(1));
        if (light < scene_.lights.size() && !scene_.lights[light].ies.empty() &&
            scene_.lights[light].kind != LightKind::Directional)
            changes_.push_back({key, {formatValue(numbers.front() / (4 * pi))}, "intensity"});
    }

    /// A texture multiplied the plain defaults of its factors, so those are written out.
    void keepFactors(const Slot& texture, const std::string& key) {
        if (texture.field->get(texture.record.object) == texture.field->initial) return;
        for (const std::string_view name : factorsOf(texture.field->key)) {
            const Value value = texture.record.get(name);
            if (value != findField(*texture.record.table, name).initial) continue;
            TomlChange& change = changes_.emplace_back(TomlChange{joinKey(key.substr(0, key.rfind('.')), name)});
            for (const double number : numbersIn(value)) change.items.push_back(formatValue(number));
        }
    }

    /// Angles took the short way round, so each gains the whole turns that bring it next to the one before.
    void unwind(const std::string& track, const Field& field, const std::vector<std::size_t>& holders) {
        Numbers turns(field.components, 0);
        for (std::size_t i = 1; i < holders.size(); ++i) {
            const Keyframe& previous = scene_.keys[holders[i - 1]];
            const Keyframe& current = scene_.keys[holders[i]];
            Numbers from = numbersIn(previous.values.at(track));
            const Numbers to = numbersIn(current.values.at(track));
            Numbers moved = to;
            for (std::size_t axis = 0; axis < to.size() && axis < from.size(); ++axis) {
                const double step = to[axis] - from[axis];
                from[axis] += 360 * turns[axis];
                turns[axis] += std::round((std::remainder(step, 360) - step) / 360);
                if (previous.ease == Ease::Hold) turns[axis] = 0;
                moved[axis] += 360 * turns[axis];
            }
            if (std::ranges::any_of(moved, [&](double angle) { return std::abs(angle) > field.valid.high; }))
                rewind(track, previous, from, moved, turns);
            if (moved == to) continue;
            TomlChange& change = changes_.emplace_back(TomlChange{keyOf(holders[i], track)});
            for (const double angle : moved) change.items.push_back(formatValue(angle));
        }
    }

    /// A longitude that circles the globe would leave its range, so it jumps back by whole turns between two frames.
    void rewind(const std::string& track, const Keyframe& previous, Numbers from, Numbers& to, Numbers& turns) {
        for (std::size_t axis = 0; axis < from.size(); ++axis) {
            const double whole = std::round(from[axis] / 360);
            from[axis] -= 360 * whole;
            to[axis] -= 360 * whole;
            turns[axis] -= whole;
        }
        constexpr double instant = 1e-6;
        addedKeyframes_.push_back(
            {.values = {{"frame", formatValue(previous.frame + instant)},
                        {"ease", previous.ease == Ease::Smooth ? "\"smooth\"" : "\"linear\""},
                        {track, from.size() == 1 ? formatValue(from.front()) : formatValue(from)}}});
    }

    Scene scene_;
    std::vector<TomlChange> changes_;
    std::vector<TomlEntry> addedKeyframes_;
};

}  // namespace

std::string migrateFormat1(std::string_view text, Scene written) {
    return Migration(std::move(written)).appliedTo(text);
}

}  // namespace airlight
