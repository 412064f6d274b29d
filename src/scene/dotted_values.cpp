#include "scene/dotted_values.h"
#include "core/failure.h"
#include "core/text.h"
#include "scene/keyframes.h"

namespace airlight {

const Field& fieldOfKey(std::string_view key) {
    const std::vector<std::string> parts = split(key, '.');
    const Field* field = &findField(sceneFields(), parts[0]);
    std::string header(field->key);
    for (std::size_t next = 1; next < parts.size(); ++next) {
        if (!field->nested()) reject("\"{}\" is a value and has no keys of its own", field->key);
        if (field->kind == FieldKind::List) {
            const double index = parseNumber(parts[next]).value_or(-1);
            if (!(index >= 0 && index < 1e9) || std::to_string(static_cast<int>(index)) != parts[next] ||
                ++next == parts.size()) {
                rejectUnnumbered(header, *field);
            }
        }
        field = &findField(*field->children.table, parts[next]);
        header = joinKey(header, field->key);
    }
    if (field->nested()) reject("this is a table, and not one of its keys");
    if (parts[0] == "key" || parts[0] == "shot" || parts[0] == "look")
        reject("this key can only be set where it stands");
    return *field;
}

std::optional<DottedEntry> DottedEntry::of(Record record, std::string_view key) {
    const std::string_view list = key.substr(0, key.find('.'));
    if (list == "key") return DottedEntry(list, static_cast<Keyframe*>(record.object)->values);
    if (list == "shot") return DottedEntry(list, static_cast<Shot*>(record.object)->values);
    if (list == "look") return DottedEntry(list, static_cast<Look*>(record.object)->values);
    return std::nullopt;
}

bool DottedEntry::holds(std::string_view key) const {
    return list_ == "key" ? key != "frame" && key != "ease" : key != "name";
}

const Field& DottedEntry::fieldOf(std::string_view key) const {
    return list_ == "key" ? fieldOfTrack(key) : fieldOfKey(inScene(std::string(key)));
}

Value DottedEntry::conformed(std::string_view key, const Value& given) const {
    const Field& field = fieldOf(key);
    return list_ != "key" && field.optional && given == Value(std::string("unset")) ? Value() : conform(field, given);
}

std::string DottedEntry::format(std::string_view key, const Value& value) const {
    const Field& field = fieldOf(key);
    if (value.index() != 0) return formatValue(field, value);
    return formatValue(std::string(field.unsetName.empty() ? "unset" : field.unsetName));
}

void forEachDottedEntry(Scene& scene, const std::function<void(const DottedEntry&, const std::string& key)>& visit) {
    for (const char* name : {"key", "shot", "look"}) {
        const Field& list = findField(sceneFields(), name);
        for (std::size_t i = 0; i < recordOf(scene).count(list); ++i) {
            if (const auto entry = DottedEntry::of(recordOf(scene).child(list, i), name))
                visit(*entry, childKey("", list, i));
        }
    }
}

}  // namespace airlight
