// What can be dragged on the selection, and what the drag does to the scene.
#pragma once

#include "document/document.h"

namespace airlight::editor {

/// The first three have handles, and the rest act where the pointer is.
enum class Tool { Move, Turn, Scale, PlaceSun, PlaceLamp, Aim, Highlight, PickMaterial, Focus, Meter, DragClouds };

struct Handle {
    Tool tool;
    Vec3 origin, axis;
    int color;  ///< 0, 1 and 2 are red, green and blue.

    /// Changes the scene as it was when the drag began, by metres, degrees or a ratio.
    std::function<void(Scene&, double amount)> apply;

    /// Of a handle that moves in the plane square to `axis`, or with no axis in that of the screen. It then has no
    /// `apply`.
    std::function<void(Scene&, Vec3 shift)> slide{};
};

/// Heights that have no place of their own get their handle at `focus`.
std::vector<Handle> handlesOf(const Document& document, Tool tool, Vec3 focus);

/// Points the selected spot or directional light. `travel` is the way its light goes, in the world.
void aimLight(Scene& scene, const LoadedScene& loaded, const Selection& selection, Vec3 travel);

/// `position` is in the world.
void moveLight(Scene& scene, const LoadedScene& loaded, const Selection& selection, Vec3 position);

}  // namespace airlight::editor
