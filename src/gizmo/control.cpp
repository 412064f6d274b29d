#include <algorithm>
#include <charconv>

#include "gizmo/vectors.h"

namespace airlight::gizmo {
namespace {

constexpr double degreesPerPixel = 0.25;
constexpr double lingerSeconds = 1.5, fadeSeconds = 0.5;

/// Elevation stops at the zenith, so the azimuth never flips.
Angles normalised(Angles angles) {
    return {std::fmod(std::fmod(angles.azimuth, 360) + 360, 360), std::clamp(angles.elevation, -90.0, 90.0)};
}

double snapStep(Modifiers modifiers) { return modifiers.fine ? 1 : 5; }

std::optional<double> numberOr(std::string_view text, double empty) {
    if (text.empty()) return empty;
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

}  // namespace

Vector directionOf(Angles angles, Axes axes) {
    const Compass compass = compassOf(axes);
    const double azimuth = angles.azimuth * radiansPerDegree;
    const double elevation = angles.elevation * radiansPerDegree;
    return std::cos(elevation) * (std::cos(azimuth) * compass.north + std::sin(azimuth) * compass.east) +
           std::sin(elevation) * compass.up;
}

Angles anglesOf(Vector toLight, Axes axes) {
    const Compass compass = compassOf(axes);
    const double north = dot(toLight, compass.north);
    const double east = dot(toLight, compass.east);
    return normalised({std::atan2(east, north) / radiansPerDegree,
                       std::atan2(dot(toLight, compass.up), std::hypot(north, east)) / radiansPerDegree});
}

std::optional<Angles> anglesForShadow(Vector caster, Vector target, Axes axes) {
    if (caster == target) return std::nullopt;
    return anglesOf(caster - target, axes);
}

void Control::begin(Angles from) {
    start_ = free_ = shown_ = normalised(from);
    typed_.clear();
    dragging_ = true;
}

void Control::set(Angles angles, Modifiers modifiers) {
    if (!dragging_) return;
    typed_.clear();
    free_ = shown_ = normalised(angles);
    if (!modifiers.snap) return;
    const double step = snapStep(modifiers);
    shown_ = normalised({std::round(free_.azimuth / step) * step, std::round(free_.elevation / step) * step});
}

void Control::move(double right, double down, Modifiers modifiers) {
    // A hand that shakes the mouse must not undo what the other has typed.
    if (!typed_.empty()) return;
    const double rate = degreesPerPixel * (modifiers.fine ? 0.1 : 1);
    set({free_.azimuth + (rate * right), free_.elevation - (rate * down)}, modifiers);
}

void Control::nudge(int clockwise, int upward, Modifiers modifiers) {
    const double freeStep = modifiers.fine ? 0.1 : 1;
    const double step = modifiers.snap ? snapStep(modifiers) : freeStep;
    set({shown_.azimuth + (step * clockwise), shown_.elevation + (step * upward)}, modifiers);
}

void Control::type(char character) {
    if (!dragging_) return;
    if (typed_.empty()) beforeTyping_ = shown_;
    if (character == '\b' && !typed_.empty()) typed_.pop_back();
    if (std::string_view("0123456789.,-").find(character) != std::string_view::npos && typed_.size() < 20)
        typed_ += character;
    const std::string_view text = typed_;
    const std::size_t comma = std::min(text.find(','), text.size());
    const std::optional<double> azimuth = numberOr(text.substr(0, comma), beforeTyping_.azimuth);
    const std::optional<double> elevation =
        numberOr(text.substr(std::min(comma + 1, text.size())), beforeTyping_.elevation);
    if (azimuth && elevation) free_ = shown_ = normalised({*azimuth, *elevation});
}

void Control::end(double now) {
    if (dragging_) endedAt_ = now;
    dragging_ = false;
    typed_.clear();
}

void Control::cancel(double now) {
    set(start_);
    end(now);
}

double Control::opacity(double now) const {
    if (dragging_) return 1;
    return endedAt_ ? std::clamp(1 - ((now - *endedAt_ - lingerSeconds) / fadeSeconds), 0.0, 1.0) : 0;
}

}  // namespace airlight::gizmo
