#include <airlight/loaded_scene.h>

#include <set>

#include "assets/flat_scene.h"
#include "assets/import/units.h"
#include "assets/overrides.h"
#include "core/failure.h"

namespace airlight {

Vec3 ModelUnits::metresWith(Units units, UpAxis upAxis) const {
    return glm::abs(uprighting(upAxis) * size) * metresIn(units);
}

std::string ModelInfo::filePatterns() { return modelPatterns(); }

std::vector<ModelInfo::Node> ModelInfo::nodes() const {
    std::vector<Node> all;
    for (const ModelNode& node : asset_->nodes) all.push_back({node.name, node.parent, node.origin});
    return all;
}

std::vector<std::string> ModelInfo::lampNames() const {
    std::vector<std::string> names;
    for (const ModelLight& lamp : asset_->lights) names.push_back(lamp.name);
    return names;
}

std::vector<std::string> ModelInfo::materialNames() const {
    std::set<std::size_t> used;
    for (const Instance& instance : asset_->instances) used.insert(instance.surface);
    std::vector<std::string> names;
    for (const std::size_t index : used) names.push_back(asset_->surfaces[index].name);
    return names;
}

glm::dmat4 ModelInfo::transformOf(const Model& model, int node) const {
    const glm::dmat4 whole = worldFromModel(model, *asset_);
    return node >= 0 && node < std::ssize(asset_->nodes) ? whole * overriddenPlacement(*asset_, model, node) : whole;
}

Result<ModelUnits> ModelInfo::unitsOf(const Model& model) const {
    return capture([&] {
        const Bounds bounds = boundsOf(*asset_);
        const UnitsGuess guess = guessUnits(model.file, bounds);
        ModelUnits units{.size = bounds.size(),
                         .doubtful = !model.units && (!asset_->metresPerUnit || doubtAboutSize(model, *asset_, 0)),
                         .likelyUnits = guess.units,
                         .likelyUp = guess.up};
        if (!asset_->metresPerUnit) return units;
        units.metres = glm::abs(asset_->uprighting * units.size) * *asset_->metresPerUnit;
        for (const UpAxis up : {UpAxis::Y, UpAxis::Z, UpAxis::X}) {
            if (uprighting(up) == asset_->uprighting) units.up = up;
        }
        return units;
    });
}

}  // namespace airlight
