// What the outliner, the viewport and the inspector agree is selected.
#pragma once

#include "assets/flat_scene.h"
#include "core/record.h"

namespace airlight::editor {

struct Selection {
    std::string table;      ///< A top-level key such as "sun" or "fog". Empty for nothing.
    std::size_t index = 0;  ///< In a list.
    std::string partKind;   ///< For something inside a model: "node", "lamp" or "material",
    std::string partName;   ///< and its name.

    bool empty() const { return table.empty(); }
    bool isPart() const { return !partKind.empty(); }
    auto operator<=>(const Selection&) const = default;
};

bool existsIn(const Scene& scene, const Selection& selection);

/// Adds the table or the override that the selection needs, if the scene lacks it.
Record recordFor(Scene& scene, const Selection& selection);

/// Removes overrides that change nothing.
void dropIdleOverrides(Scene& scene);

/// These three go through recordFor(), so readers pass a copy of the scene. Unset for what cannot be hidden.
std::optional<bool> isShown(Scene& scene, const Selection& selection);
void setShown(Scene& scene, const Selection& selection, bool shown);

/// "Fog 2", or the name that it was given.
std::string titleOf(Scene& scene, const Selection& selection);

/// "scale_height" as "Scale height".
std::string captionOf(std::string_view key);

std::vector<Instance> instancesOf(const Scene& scene, const FlatScene& flatScene, AssetLibrary& library,
                                  const Selection& selection);

}  // namespace airlight::editor
