#include "scene/scene_json.h"

#include <algorithm>

#include "core/failure.h"
#include "core/quantity.h"
#include "scene/dotted_values.h"
#include "scene/keyframes.h"
#include "scene/sibling_keys.h"

namespace airlight::wire {
namespace {

Json packRecord(Record record) {
    Json json = Json::object();
    for (const Field& field : *record.table) {
        Json& packed = json[std::string(field.key)];
        if (field.kind == FieldKind::List) {
            packed = Json::array();
            for (std::size_t i = 0; i < record.count(field); ++i) packed.push_back(packRecord(record.child(field, i)));
        } else if (!field.nested()) {
            packed = jsonOf(field.get(record.object));
        } else if (record.count(field) > 0) {
            packed = packRecord(record.child(field, 0));
        }
    }
    return json;
}

void unpackTracks(const Json& json, const DottedEntry& entry, const std::string& prefix) {
    for (const auto& track : json.items()) {
        located({.key = joinKey(prefix, track.key())}, [&] {
            const Field& field = entry.fieldOf(track.key());
            entry.values()[track.key()] = entry.conformed(track.key(), valueFrom(track.value(), field));
        });
    }
}

void unpackRecord(const Json& json, Record record, const std::string& prefix);

void unpackField(const Json& json, Record record, const Field& field, const std::string& prefix) {
    if (field.kind == FieldKind::List) {
        if (!json.is_array()) reject("expected a list of tables");
        for (std::size_t i = 0; i < json.size(); ++i)
            unpackRecord(json[i], record.child(field, i), childKey(prefix, field, i));
    } else if (!field.nested()) {
        field.set(record.object, conform(field, valueFrom(json, field)));
    } else if (!json.is_null()) {
        unpackRecord(json, record.child(field, 0), joinKey(prefix, field.key));
    }
}

void unpackRecord(const Json& json, Record record, const std::string& prefix) {
    if (!json.is_object()) throw Failure({.message = "expected a table of keys", .key = prefix});
    for (const auto& entry : json.items()) {
        if (const auto dotted = DottedEntry::of(record, prefix); dotted && entry.key() == "values") {
            unpackTracks(entry.value(), *dotted, prefix);
        } else {
            located({.key = joinKey(prefix, entry.key())},
                    [&] { unpackField(entry.value(), record, findField(*record.table, entry.key()), prefix); });
        }
    }
}

}  // namespace

Json jsonOf(const Value& value) {
    if (const auto* flag = std::get_if<bool>(&value)) return *flag;
    if (const auto* number = std::get_if<double>(&value)) return *number;
    if (const auto* text = std::get_if<std::string>(&value)) return *text;
    if (const auto* numbers = std::get_if<Numbers>(&value)) return *numbers;
    return {};
}

Value valueFrom(const Json& json) {
    if (json.is_null()) return {};
    if (json.is_boolean()) return json.get<bool>();
    if (json.is_number()) return json.get<double>();
    if (json.is_string()) return json.get<std::string>();
    if (!json.is_array()) reject("expected a value, but got a table");
    Numbers numbers;
    for (const Json& element : json) {
        if (!element.is_number()) reject("this list may hold only numbers");
        numbers.push_back(element.get<double>());
    }
    return numbers;
}

Value valueFrom(const Json& json, const Field& field) {
    const bool whole = !json.empty() && std::ranges::all_of(json, &Json::is_number_integer);
    if (field.kind == FieldKind::Color && whole) return parseValue(field, formatValue(valueFrom(json)));
    if (!json.is_array()) return valueFrom(json);
    Json numbers = json;
    for (Json& item : numbers) {
        if (item.is_string()) item = parseQuantity(item.get<std::string>(), field.unitName);
    }
    return valueFrom(numbers);
}

Json jsonOf(Scene scene) {
    Json json = packRecord(recordOf(scene));
    forEachDottedEntry(scene, [&](const DottedEntry& entry, const std::string& key) {
        const std::size_t dot = key.find('.');
        Json& tracks = json[key.substr(0, dot)][std::stoul(key.substr(dot + 1))]["values"] = Json::object();
        for (const auto& [track, value] : entry.values()) tracks[track] = jsonOf(value);
    });
    return json;
}

Scene sceneFrom(const Json& json) {
    Scene scene;
    unpackRecord(json, recordOf(scene), "");
    // A track's unit depends on the table that it animates.
    for (std::size_t i = 0; i < scene.keys.size(); ++i) {
        const Json tracks = json.at("key").at(i).value("values", Json::object());
        for (const auto& track : tracks.items()) {
            if (!track.value().is_string()) continue;
            located({.key = fmt::format("key.{}.{}", i, track.key())},
                    [&] { requireUnitOfTrack(scene, track.key(), valueFrom(track.value())); });
        }
    }
    return scene;
}

Json jsonOf(const Diagnostic& diagnostic) {
    return {{"code", static_cast<int>(diagnostic.code)},
            {"message", diagnostic.message},
            {"remedy", diagnostic.remedy},
            {"key", diagnostic.key},
            {"file", diagnostic.file.string()},
            {"line", diagnostic.line}};
}

Diagnostic diagnosticFrom(const Json& json) {
    const auto text = [&](const char* name) { return json.at(name).get<std::string>(); };
    return {.code = static_cast<ErrorCode>(json.at("code").get<int>()),
            .message = text("message"),
            .remedy = text("remedy"),
            .key = text("key"),
            .file = text("file"),
            .line = json.at("line").get<int>()};
}

}  // namespace airlight::wire
