#include "core/units.h"

#include <algorithm>
#include <array>

#include "core/math.h"
#include "core/text.h"

namespace airlight {
namespace {

struct NamedUnit {
    std::string_view names;  ///< In lower case, between bars.
    Unit unit;
    bool takesPrefix = false;
};

constexpr double metresInFoot = 0.3048;
constexpr double metresInMile = 5280 * metresInFoot;

constexpr std::array namedUnits{
    NamedUnit{"m|metre|metres|meter|meters", {"m"}, true},
    NamedUnit{"in|inch|inches|\"|″|”", {"m", 0.0254}},
    NamedUnit{"ft|foot|feet|'|′|’", {"m", metresInFoot}},
    NamedUnit{"yd|yard|yards", {"m", 3 * metresInFoot}},
    NamedUnit{"mi|mile|miles", {"m", metresInMile}},
    NamedUnit{"deg|degree|degrees|°|º|˚", {"deg"}},
    NamedUnit{"rad|radian|radians", {"deg", 180 / pi}, true},
    NamedUnit{"turn|turns", {"deg", 360}},
    NamedUnit{"k|°k|kelvin|kelvins", {"K"}, true},
    NamedUnit{"c|°c|celsius", {"K", 1, 273.15}},
    NamedUnit{"f|°f|fahrenheit", {"K", 5.0 / 9, 459.67}},
    NamedUnit{"lm|lumen|lumens", {"lm"}, true},
    NamedUnit{"cd|candela|candelas", {"cd"}, true},
    NamedUnit{"lx|lux", {"lx"}, true},
    NamedUnit{"fc|footcandle|footcandles", {"lx", 1 / (metresInFoot * metresInFoot)}},
    NamedUnit{"cd/m2|cd/m²|cd/m^2|nit|nits|nt", {"cd/m2"}, true},
    NamedUnit{"s|sec|secs|second|seconds", {"s"}, true},
    NamedUnit{"min|mins|minute|minutes", {"s", 60}},
    NamedUnit{"h|hr|hrs|hour|hours", {"s", 3600}},
    NamedUnit{"d|day|days", {"s", 86400}},
    NamedUnit{"week|weeks", {"s", 7 * 86400}},
    NamedUnit{"kph|kmh", {"m/s", 1000.0 / 3600}},
    NamedUnit{"mph", {"m/s", metresInMile / 3600}},
    NamedUnit{"kn|kt|knot|knots", {"m/s", 1852.0 / 3600}},
    NamedUnit{"pa|pascal|pascals", {"Pa"}, true},
    NamedUnit{"bar", {"Pa", 1e5}, true},
    NamedUnit{"ev|stop|stops", {"EV"}},
    NamedUnit{"px|pixel|pixels", {"px"}},
    NamedUnit{"tile|tiles", {"tiles"}},
    NamedUnit{"fps|hz", {"fps"}},
    NamedUnit{"%|percent", {"", 0.01}},
};

constexpr std::array<std::pair<std::string_view, double>, 16> unitPrefixes{{{"k", 1e3},
                                                                            {"kilo", 1e3},
                                                                            {"M", 1e6},
                                                                            {"mega", 1e6},
                                                                            {"h", 100},
                                                                            {"hecto", 100},
                                                                            {"d", 0.1},
                                                                            {"c", 0.01},
                                                                            {"centi", 0.01},
                                                                            {"m", 1e-3},
                                                                            {"milli", 1e-3},
                                                                            {"µ", 1e-6},
                                                                            {"μ", 1e-6},
                                                                            {"micro", 1e-6},
                                                                            {"n", 1e-9},
                                                                            {"nano", 1e-9}}};

const NamedUnit* unitCalled(std::string_view name) {
    const auto* const found = std::ranges::find_if(
        namedUnits, [&](const NamedUnit& each) { return std::ranges::count(split(each.names, '|'), name) > 0; });
    return found == namedUnits.end() ? nullptr : found;
}

std::optional<Unit> prefixedUnit(std::string_view name) {
    for (const auto& [prefix, factor] : unitPrefixes) {
        const NamedUnit* rest = name.starts_with(prefix) ? unitCalled(name.substr(prefix.size())) : nullptr;
        if (rest != nullptr && rest->takesPrefix) return Unit{rest->unit.base, factor * rest->unit.factor};
    }
    return std::nullopt;
}

std::optional<Unit> simpleUnit(std::string_view name) {
    const std::string lower = lowercase(name);
    if (const NamedUnit* named = unitCalled(lower)) return named->unit;
    const std::optional<Unit> asTyped = prefixedUnit(name);
    return asTyped ? asTyped : prefixedUnit(lower);
}

std::optional<Unit> perLength(std::string_view name) {
    const std::optional<Unit> length = simpleUnit(trimmed(name));
    return length && length->base == "m" ? std::optional(Unit{"1/m", 1 / length->factor}) : std::nullopt;
}

}  // namespace

std::optional<Unit> findUnit(std::string_view name) {
    if (name.empty()) return Unit{};
    if (const std::optional<Unit> simple = simpleUnit(name)) return simple;
    for (const std::string_view start : {"1/", "/", "per "}) {
        if (name.starts_with(start)) return perLength(name.substr(start.size()));
    }
    for (const std::string_view end : {"^-1", "-1", "⁻¹"}) {
        if (name.ends_with(end)) return perLength(name.substr(0, name.size() - end.size()));
    }
    const std::vector<std::string> parts = split(name, '/');
    if (parts.size() != 2) return std::nullopt;
    const std::optional<Unit> length = simpleUnit(parts[0]);
    const std::optional<Unit> time = simpleUnit(parts[1]);
    if (!length || !time || length->base != "m" || time->base != "s") return std::nullopt;
    return Unit{"m/s", length->factor / time->factor};
}

}  // namespace airlight
