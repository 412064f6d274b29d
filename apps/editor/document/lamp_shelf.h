// Real lamps, and how each sits on a surface.
#pragma once

#include <airlight/loaded_scene.h>
#include <array>

namespace airlight::editor {

enum class Fitting : std::uint8_t { Bulb, Downlight, Panel, StreetLamp };

inline constexpr std::array fittingNames{"Bulb", "Downlight", "Panel", "Street lamp"};

/// Its lumens, colour and beam, as a catalogue would give them.
std::string describe(Fitting fitting);

Light lampOn(Fitting fitting, const LoadedScene::Hit& surface);

}  // namespace airlight::editor
