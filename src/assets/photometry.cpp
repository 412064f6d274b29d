#include "assets/photometry.h"
#include <algorithm>
#include <span>
#include "core/limits.h"
#include "core/math.h"

namespace airlight {

namespace {

/// The measured plane that stands for a horizontal angle.
double folded(std::span<const double> planes, double angle) {
    const double span = planes.back() - planes.front();
    const double period = span == 360 ? 360 : 2 * span;
    const double past = span == 0 ? 0 : glm::mod(angle - planes.front(), period);
    return planes.front() + (past <= span ? past : period - past);
}

template <class ValueAt>
double interpolated(std::span<const double> angles, double angle, const ValueAt& valueAt) {
    const auto next = std::ranges::lower_bound(angles, angle);
    if (angle < angles.front() || next == angles.end()) return 0;
    const auto index = static_cast<std::size_t>(next - angles.begin());
    if (*next == angle) return valueAt(index);
    return glm::mix(valueAt(index - 1), valueAt(index), (angle - next[-1]) / (*next - next[-1]));
}

/// The file's own horizontal and vertical angles, for a plane round the lamp's axis and an angle from it.
Vec2 anglesInFile(const Photometry& data, double plane, double fromAxis) {
    if (data.type == Goniometer::C) return {folded(data.horizontal, plane), fromAxis};
    const double across = std::sin(glm::radians(fromAxis));
    const double ahead = std::cos(glm::radians(fromAxis));
    const double right = across * std::cos(glm::radians(plane));
    const double up = across * std::sin(glm::radians(plane));
    // The beam is on the equator of both. Type A has its poles above and below, and type B to either side.
    Vec2 angles = glm::degrees(data.type == Goniometer::A ? Vec2(std::atan2(right, ahead), std::asin(up))
                                                          : Vec2(std::asin(right), std::atan2(up, ahead)));
    // Angles that start at the beam stand for both sides of it.
    if (data.horizontal.front() == 0) angles.x = std::abs(angles.x);
    if (data.vertical.front() == 0) angles.y = std::abs(angles.y);
    return angles;
}

}  // namespace

std::size_t countOfAngles(double number) {
    if (number < 1 || number != std::floor(number)) reject("it gives {} as a count of angles", number);
    const auto count = static_cast<std::size_t>(glm::min(number, 1e9));
    limits::require(count, limits::profileValues, "angles");
    return count;
}

void orderPlanes(Photometry& data) {
    std::vector<double>& planes = data.horizontal;
    // Some makers run a half turn from 270 through 0 to 90.
    for (double& angle : planes) angle += planes.front() == 270 && angle < 270 ? 360 : 0;
    if (!std::ranges::is_sorted(planes) || !std::ranges::is_sorted(data.vertical)) reject("its angles do not rise");
    if (data.vertical.front() < 0 || data.vertical.back() > 180) reject("its vertical angles are not from 0 to 180");
    const double span = planes.back() - planes.front();
    const bool mirrored = (span == 90 && planes.front() == 0) || (span == 180 && std::fmod(planes.front(), 90) == 0);
    if (planes.size() == 1 || mirrored || span == 360) return;
    if (span < 180 || span > 360) {
        reject("its horizontal angles, {} to {}, fit no symmetry of type C", planes.front(), planes.back());
    }
    planes.push_back(planes.front() + 360);
    const std::vector<double> first(data.candela.begin(), data.candela.begin() + std::ssize(data.vertical));
    data.candela.insert(data.candela.end(), first.begin(), first.end());
}

LightProfile resampled(const Photometry& data) {
    LightProfile profile{.peak = std::ranges::max(data.candela), .staysLevel = data.type != Goniometer::C};
    if (!(profile.peak > 0 && profile.peak <= 1e12)) reject("its peak is {:g} cd", profile.peak);
    constexpr double rowStep = 360.0 / (LightProfile::rows - 1);
    constexpr double columnStep = 180.0 / (LightProfile::columns - 1);
    for (int row = 0; row < LightProfile::rows; ++row) {
        for (int column = 0; column < LightProfile::columns; ++column) {
            const Vec2 angles = anglesInFile(data, row * rowStep, column * columnStep);
            const double candela = interpolated(data.horizontal, angles.x, [&](std::size_t plane) {
                return interpolated(data.vertical, angles.y,
                                    [&](std::size_t i) { return data.candela[(plane * data.vertical.size()) + i]; });
            });
            profile.shares.push_back(static_cast<float>(candela / profile.peak));
            // The last row repeats the first.
            if (row > 0) profile.solidAngle += candela / profile.peak * std::sin(glm::radians(column * columnStep));
        }
    }
    profile.solidAngle *= glm::radians(rowStep) * glm::radians(columnStep);
    if (!(profile.solidAngle > 1e-12)) reject("its angles enclose no light");
    return profile;
}

}  // namespace airlight
