// A struct seen through its field table, and addressed by dotted keys such as "fog.0.visibility".
#pragma once

#include "core/field.h"

namespace airlight {

struct Record {
    const FieldTable* table = nullptr;
    void* object = nullptr;

    Value get(std::string_view key) const { return findField(*table, key).get(object); }

    /// Checks and stores the value, and resets the field's rival.
    void set(const Field& field, const Value& given) const;

    /// False if a sibling's choice leaves the field without effect.
    bool applies(const Field& field) const;

    std::size_t count(const Field& nested) const { return nested.children.count(object); }

    /// An index one past the last adds a record.
    Record child(const Field& nested, std::size_t index) const;
};

/// A field of one record.
struct Slot {
    Record record;
    const Field* field = nullptr;
};

/// Finds a dotted key, adding the optional tables and next list entries on the way to it.
Slot reach(Record root, std::string_view dottedKey);

/// As a table stands between brackets: "model.material" for "model.0.material".
std::string headerOf(std::string_view dottedKey);

/// Fails on a key that names a list, but no entry of it or no key of that.
[[noreturn]] void rejectUnnumbered(std::string_view header, const Field& list);

std::string joinKey(std::string_view prefix, std::string_view key);

/// The dotted key of a record under `nested`.
std::string childKey(std::string_view prefix, const Field& nested, std::size_t index);

/// Calls `visit` with every field that holds a value, at any depth.
void forEachValue(Record root, const std::function<void(const Slot&, const std::string& dottedKey)>& visit,
                  std::string_view prefix = {});

}  // namespace airlight
