// Changes to a scene that depend on what its files hold.
#pragma once

#include "assets/flat_scene.h"

namespace airlight {

/// The y below which the scene has no open air: of its ground or terrain, or else of its geometry if that is all above
/// or all below 0.
double lowestGround(const Scene& scene, const FlatScene& flatScene);

/// Moves the fogs from number `first` on from y = 0 to the scene's ground, which on terrain is that under the camera.
/// A fog stays if one of the dotted keys that were `given` places it. A scene that is not valid is left alone.
void layAddedFogs(Scene& scene, std::size_t first, std::span<const std::string> given, AssetLibrary& library);

/// If the scene has gained a sun of its own since `before`, hides the model's lamp that was the sun, unless an override
/// names it. A scene that is not valid is left alone.
void hideFormerSun(Scene& scene, const Scene& before, AssetLibrary& library);

/// Names each fog that the ground hides.
Warnings doubtsAboutFog(const Scene& scene, const FlatScene& flatScene);

/// Writes the sun into a [sun] table, unless a table or a [[light]] has it already. A model's lamp that was the sun is
/// hidden, so that it does not shine twice.
void takeOverSun(Scene& scene, const FlatScene& flatScene);

/// The layers from `first` on that have no base get their kind's height over the scene's own ground.
void raiseAddedClouds(Scene& scene, std::size_t first, AssetLibrary& library);

}  // namespace airlight
