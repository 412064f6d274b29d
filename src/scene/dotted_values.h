// Keyframes, shots and looks hold values by dotted key, beside the keys of their own tables.
#pragma once

#include "scene/tables.h"

namespace airlight {

using DottedValues = std::map<std::string, Value>;

/// An entry of one of those three lists.
class DottedEntry {
public:
    /// `key` is the entry's own, as in "look.0". Unset for any other.
    static std::optional<DottedEntry> of(Record record, std::string_view key);

    /// False for a key of its own table, such as its name.
    bool holds(std::string_view key) const;

    /// Fails on a key that is unknown, or that it cannot hold.
    const Field& fieldOf(std::string_view key) const;

    /// As the scene names it. A shot has a name of its own, so it calls the camera's "camera".
    std::string inScene(const std::string& key) const {
        return list_ != "shot" ? key : "camera." + (key == "camera" ? "name" : key);
    }

    /// In a shot or a look, the word "unset" clears an optional value.
    Value conformed(std::string_view key, const Value& given) const;
    std::string format(std::string_view key, const Value& value) const;

    DottedValues& values() const { return *values_; }

private:
    DottedEntry(std::string_view list, DottedValues& values) : list_(list), values_(&values) {}

    std::string list_;
    DottedValues* values_;
};

/// With each entry's own key.
void forEachDottedEntry(Scene& scene, const std::function<void(const DottedEntry&, const std::string& key)>& visit);

/// Fails on a key that is unknown, or that names a table.
const Field& fieldOfKey(std::string_view key);

}  // namespace airlight
