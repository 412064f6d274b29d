#include "optics/tables.h"

namespace airlight::tables {
namespace {

/// Clouds move only sideways, so two numbers are x and z.
Value levelVector(const Value& given) {
    const auto* numbers = std::get_if<Numbers>(&given);
    return numbers != nullptr && numbers->size() == 2 ? Value(Numbers{numbers->front(), 0, numbers->back()}) : given;
}

}  // namespace

// clang-format off
const FieldTable& cloudFields() {
    using T = Cloud;
    constexpr std::string_view ofKind = "its kind's";
    static const FieldTable table{
        choice("kind", &T::kind, {"cumulus", "stratocumulus", "stratus", "altocumulus", "cirrus"})
            .help("Gives the clouds their form, and the other keys their defaults."),
        share("cover", &T::cover).unset(ofKind)
            .help("The share of the plan with an optical depth over 1. For cirrus, over a tenth of its mean."),
        field("base", &T::base).unit("m").range(-1e4, 9e4).slider(0, 12000).unset(ofKind).help("The y of its underside."),
        field("thickness", &T::thickness).unit("m").range(1, 2e4).slider(100, 4000).unset(ofKind)
            .help("From the base to the highest tops."),
        field("optical_depth", &T::opticalDepth).range(0, 1000).slider(0.1, 150).tweened(Tween::Ratio).unset(ofKind)
            .help("Straight down, as a mean over the covered part."),
        field("width", &T::width).unit("m").range(1, 1e5).slider(100, 8000).unset("suits the thickness")
            .help("Of a typical cloud."),
        field("detail", &T::detail).range(0, 2).slider(0, 2).help("Billows and wisps. At 0, with a cover of 1, the layer is an even slab."),
        field("anisotropy", &T::anisotropy).range(-0.95, 0.95).slider(0, 0.95).unset("that of droplets or ice")
            .help("Scatters by the Henyey-Greenstein function of this g."),
        field("extent", &T::extent).unit("m").range(1, 1e7).slider(5000, 300000).unset("to the horizon")
            .help("How far the layer reaches from the origin. A low sun shines in under its edge."),
        field("wind", &T::wind).unit("m/s").range(-1e6, 1e6).accepting(levelVector).help("Carries them along. Its y is ignored."),
        place("offset", &T::offset).accepting(levelVector).help("Slides them, with their shadows. Its y is ignored."),
        field("seed", &T::seed).range(0, 2147483647).help("Picks other clouds."),
        label<T>(),
        hidden<T>(),
    };
    return table;
}
// clang-format on

}  // namespace airlight::tables
