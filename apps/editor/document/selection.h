// What the outliner, the viewport and the inspector agree is selected.
#pragma once

#include <airlight/fields.h>

namespace airlight::editor {

using Selection = ObjectRef;

bool existsIn(const Scene& scene, const Selection& selection);

/// Keyframes, shots and looks have panels of their own.
inline bool isListedApart(std::string_view table) { return table == "key" || table == "shot" || table == "look"; }

/// Of a table of the scene, such as "fog".
const FieldInfo& fieldsOf(std::string_view table);

/// Of the table, or of the kind of part.
const FieldInfo& fieldsOf(const Selection& selection);

/// "fog.1" or "sun". Of a part, it is the model's.
std::string tableKeyOf(const Selection& selection);

/// Sets one of the selection's keys, and adds the table or the override for it if the scene lacks that.
void store(Scene& scene, const Selection& selection, const std::string& key, const Value& value);

/// Removes overrides that change nothing.
void dropIdleOverrides(Scene& scene);

/// These three add the selection's table or override, so readers pass a copy of the scene. Unset for what cannot be
/// hidden.
std::optional<bool> isShown(Scene& scene, const Selection& selection);
void setShown(Scene& scene, const Selection& selection, bool shown);

/// "Fog 2", or the name that it was given.
std::string titleOf(Scene& scene, const Selection& selection);

/// "scale_height" as "Scale height".
std::string captionOf(std::string_view key);

}  // namespace airlight::editor
