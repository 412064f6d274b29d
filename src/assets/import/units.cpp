#include "assets/import/units.h"

#include <fmt/core.h>

#include "files/files.h"

namespace airlight {
namespace {

constexpr double smallestPlausible = 0.01;

// A file that declares its units is believed for longer.
constexpr double smallestDeclared = 0.001;

/// Flat, and lower than any room is in millimetres; or fairly flat, and lower than any in centimetres.
bool isLandscape(Vec3 size) { return size.y < (size.y < 150 ? 0.25 : 0.1) * largest(size) && size.y < 1500; }

/// Map coordinates: far from the origin, and small beside that distance.
bool isSurveyed(const Bounds& bounds) { return glm::length(bounds.centre()) > glm::max(1e5, 20 * bounds.radius()); }

/// STL is mostly parts, and surveys are landscapes.
double largestPlausible(const std::filesystem::path& file, const Bounds& bounds) {
    if (isSurveyed(bounds)) return 1e5;
    return extensionOf(file) == ".stl" ? 15 : 300;
}

}  // namespace

double metresIn(Units units) {
    return std::array{1.0, 0.01, 0.001, 1000.0, 0.0254, 0.3048}.at(static_cast<std::size_t>(units));
}

glm::dmat3 uprighting(UpAxis up) {
    if (up == UpAxis::Z) return {1, 0, 0, 0, 0, -1, 0, 1, 0};
    return up == UpAxis::X ? glm::dmat3(0, 1, 0, -1, 0, 0, 0, 0, 1) : glm::dmat3(1);
}

Bounds boundsOf(const ModelAsset& asset) {
    Bounds bounds;
    for (const Instance& instance : asset.instances) bounds.add(boundsOf(instance));
    return bounds;
}

UnitsGuess guessUnits(const std::filesystem::path& file, const Bounds& bounds) {
    const Vec3 size = bounds.size();
    const bool stl = extensionOf(file) == ".stl";
    UnitsGuess guess{.up = stl ? UpAxis::Z : UpAxis::Y};
    const auto restsOn = [&](int axis) { return std::abs(bounds.low[axis]) < 0.01 * size[axis]; };
    if (isSurveyed(bounds)) {
        guess.up = std::abs(bounds.centre().z) < std::abs(bounds.centre().y) ? UpAxis::Z : UpAxis::Y;
    } else if (restsOn(1) != restsOn(2)) {
        guess.up = restsOn(2) ? UpAxis::Z : UpAxis::Y;
    }
    if (largest(size) > largestPlausible(file, bounds)) {
        guess.units = stl || largest(size) > 700 ? Units::Millimetres : Units::Centimetres;
    }
    return guess;
}

std::optional<Diagnostic> doubtAboutSize(const Model& model, const ModelAsset& asset, std::size_t index) {
    if (model.units) return std::nullopt;
    const Bounds stored = boundsOf(asset);
    if (stored.empty()) return std::nullopt;
    const double unit = asset.metresPerUnit.value_or(1);
    const Bounds bounds{stored.low * unit, stored.high * unit};
    const Vec3 size = glm::abs(model.scale * ((model.up ? uprighting(*model.up) : asset.uprighting) * bounds.size()));
    const bool declared = asset.metresPerUnit.has_value();
    const bool small = largest(size) > 0 && largest(size) < (declared ? smallestDeclared : smallestPlausible);
    const bool large = largest(size) > largestPlausible(model.file, bounds) && !(declared && isLandscape(size));
    if (!small && !large) return std::nullopt;
    const char* likely = guessUnits(model.file, stored).units == Units::Centimetres && unit > 0.01 ? "cm" : "mm";
    if (small) likely = unit < 1 ? "m" : "km";
    // A tree in centimetres is as many units tall as a room in millimetres, so only the user can tell.
    const auto sideIn = [&](Units units) { return largest(size) / unit * metresIn(units); };
    const std::string choices =
        fmt::format("Its longest side is {:.3g} m if in mm, {:.3g} m in cm, and {:.3g} m in inches. ",
                    sideIn(Units::Millimetres), sideIn(Units::Centimetres), sideIn(Units::Inches));
    return Diagnostic{
        .message = fmt::format("{} its size is an implausible {:g} x {:g} x {:g} m",
                               declared ? "in the units that it declares," : "it gives no units, and in metres", size.x,
                               size.y, size.z),
        .remedy = fmt::format("{}Give its units (m, cm, mm, km, in or ft), as in --set model.{}.units={}",
                              large ? choices : "", index, likely),
        .file = model.file};
}

}  // namespace airlight
