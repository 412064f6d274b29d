// Units and up axes, for the models whose files give none, or wrong ones.
#pragma once

#include "assets/model.h"

namespace airlight {

double metresIn(Units units);

/// Turns `up` to +Y.
glm::dmat3 uprighting(UpAxis up);

/// In the file's own axes and units.
Bounds boundsOf(const ModelAsset& asset);

struct UnitsGuess {
    Units units = Units::Metres;
    UpAxis up = UpAxis::Y;
};

/// From the habits of the format, and from the model's size and place. It is only ever offered, never applied.
UnitsGuess guessUnits(const std::filesystem::path& file, const Bounds& bounds);

/// Warns if the scene gives no units, and the file's own, or else metres, make the model implausibly large or small.
std::optional<Diagnostic> doubtAboutSize(const Model& model, const ModelAsset& asset, std::size_t index);

}  // namespace airlight
