// A scene's keys at run time: what they are, and their values by dotted name, as in "fog.0.visibility".
#pragma once

#include <airlight/scene.h>
#include <airlight/values.h>

namespace airlight {

struct Field;

/// A key, a table or a list of tables. There is one of each, which lasts as long as the program.
class FieldInfo {
public:
    /// Its children are a scene file's tables.
    static const FieldInfo& root();

    std::string_view key, unitName, helpText;
    FieldKind kind = FieldKind::Table;
    bool optional = false;  ///< A value may be unset, or a table absent.
    Interval valid, sliderRange;
    std::size_t components = 0;           ///< Of a Vector, Size or Color.
    std::vector<std::string_view> names;  ///< Of a Choice.
    std::string_view unsetMeaning;        ///< What an optional value is while it is unset.
    std::string_view rivalKey;        ///< A sibling that says the same in another way, and that setting this resets.
    std::vector<FieldInfo> children;  ///< Of a Table or a List.

    bool nested() const { return kind == FieldKind::Table || kind == FieldKind::List; }

    /// Null if it has no such child.
    const FieldInfo* child(std::string_view name) const;

    /// Reads `5`, `1.5km`, `1,2,3`, `640x360`, `true` or text. What it cannot read stays text, and check() says why.
    Value parse(std::string_view text) const;

    /// The value as setValue() would store it.
    Result<Value> check(const Value& value) const;

    /// As it would stand in a scene file.
    std::string format(const Value& value) const;

private:
    explicit FieldInfo(const Field& field);

    const Field* field_;
};

/// Within a table that is absent, or the next entry of a list, it gives the default.
Result<Value> getValue(const Scene& scene, std::string_view key);

/// Checks the value, which may be text with a unit, and adds the tables on the way to it. Unlike setKey(), it leaves
/// keyframes and relative paths alone. On an error the scene is unchanged.
Result<void> setValue(Scene& scene, std::string_view key, const Value& value);

/// False if a sibling's choice, such as a fog's kind, leaves the key without effect.
Result<bool> hasEffect(const Scene& scene, std::string_view key);

/// The entries of a list such as "fog". A table such as "fog.0.noise" has one or none.
Result<std::size_t> countTables(const Scene& scene, std::string_view key);

/// Adds an optional table, or the next entry of a list such as "fog.2", unless it is there.
Result<void> addTable(Scene& scene, std::string_view key);

/// Takes away an optional table or an entry of a top-level list, with its tracks. Those of later entries follow them.
Result<void> removeTable(Scene& scene, std::string_view key);

/// Adds a copy of an entry to the end of its list.
Result<void> duplicateTable(Scene& scene, std::string_view key);

/// A table of a scene, or a named part of one of its models.
struct ObjectRef {
    std::string table{};     ///< A top-level key such as "sun" or "fog". Empty for nothing.
    std::size_t index = 0;   ///< In a list.
    std::string partKind{};  ///< For something inside a model: "node", "lamp" or "material",
    std::string partName{};  ///< and its name.

    bool empty() const { return table.empty(); }
    bool isPart() const { return !partKind.empty(); }
    auto operator<=>(const ObjectRef&) const = default;
};

/// The dotted key of its table, or of a part's override, as in "model.0.lamp.1". That is added if the scene lacks it.
Result<std::string> addTableFor(Scene& scene, const ObjectRef& object);

/// Makes in `current` the changes that turned `base` into `edited`. It refuses changes in a list that has since changed
/// its length, as its numbers then name other entries.
Result<Scene> mergeEdits(Scene base, Scene edited, Scene current);

/// Every key, in Markdown.
std::string keyReference();

/// The scene file's JSON Schema, draft 7. What a schema cannot say is in keys that start with "x-".
std::string sceneSchema();

}  // namespace airlight
