#include "photo/orientation.h"

#include <cmath>
#include <numeric>

#include "core/failure.h"
#include "core/math.h"
#include "photo/analysis/color_guide.h"
#include "photo/analysis/inverse_depth.h"

namespace airlight {
namespace {

Size storedSizeOf(const PixelFile& photo) {
    const Size size = photo.pixels.size;
    return photo.notes.orientation >= 5 ? Size{size.height, size.width} : size;
}

/// Unset if something of this size fits both frames.
std::optional<bool> isStoredByShape(Size size, const PixelFile& photo) {
    const bool fitsStored = haveOneShape(size, storedSizeOf(photo));
    if (fitsStored && haveOneShape(size, photo.pixels.size)) return std::nullopt;
    return fitsStored;
}

/// The mean of the values above 0 in each of `side` x `side` cells, or 0 where there are none.
template <class ValueAt>
Pixels thumbnailOf(Size size, int side, const ValueAt& valueAt) {
    std::vector<Vec2> sums(std::size_t{1} * side * side, Vec2(0));
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const double value = valueAt((std::size_t{1} * y * size.width) + x);
            if (value > 0) sums[(y * side / size.height * side) + (x * side / size.width)] += Vec2(value, 1);
        }
    }
    Pixels cells{{side, side}, 1, SampleType::Float32, std::vector<std::uint8_t>(sums.size() * sizeof(float))};
    std::ranges::transform(sums, reinterpret_cast<float*>(cells.bytes.data()),
                           [](Vec2 sum) { return static_cast<float>(sum.x / std::max(sum.y, 1.0)); });
    return cells;
}

double relativeStep(double a, double b) { return a == b ? 0 : std::abs(a - b) / (a + b); }

/// How far each step between cells stands out from those beside it, so that slopes and textures count for nothing.
std::vector<double> edgeStrengthsOf(const Pixels& cells) {
    // Any step of this size is an edge. Larger ones must not outweigh the rest.
    constexpr double fullEdge = 0.15;
    const int side = cells.size.width;
    std::vector<double> edges;
    for (const auto& [along, across] : {std::pair(1, side), std::pair(side, 1)}) {
        const auto stepAt = [&, stride = along](int first, int i) {
            const int at = first + (std::clamp(i, 0, side - 2) * stride);
            return std::min(relativeStep(sampleAt(cells.view(), at), sampleAt(cells.view(), at + stride)), fullEdge);
        };
        for (int first = 0; first < side * across; first += across) {
            for (int i = 0; i + 1 < side; ++i) {
                edges.push_back(stepAt(first, i) - ((stepAt(first, i - 2) + stepAt(first, i + 2)) / 2));
            }
        }
    }
    return edges;
}

double correlationOf(const std::vector<double>& a, const std::vector<double>& b) {
    const auto dot = [](const auto& u, const auto& v) {
        return std::inner_product(u.begin(), u.end(), v.begin(), 0.0);
    };
    return dot(a, b) / std::max(std::sqrt(dot(a, a) * dot(b, b)), 1e-12);
}

bool areAlike(const Pixels& a, const Pixels& b) {
    constexpr double onePercent = 0.005;
    for (std::size_t i = 0; i < a.view().pixelCount(); ++i) {
        if (relativeStep(sampleAt(a.view(), i), sampleAt(b.view(), i)) > onePercent) return false;
    }
    return true;
}

/// Unset unless the map's edges lie on the colours' clearly better one way than the other.
std::optional<bool> isStoredByEdges(const PixelView& map, const PixelFile& photo) {
    const Size size = photo.pixels.size;
    const int side = std::min({64, map.size.width, map.size.height, size.width, size.height});
    if (side < 2) return std::nullopt;
    // Blue is the highest byte of packed depth.
    const int channel = map.channels >= 3 ? 2 : 0;
    const Pixels upright = thumbnailOf(map.size, side, [&](std::size_t i) {
        const float value = sampleAt(map, (i * map.channels) + channel);
        return std::isfinite(value) ? value : 0;
    });
    Pixels turned = upright;
    turnUpright(turned, photo.notes.orientation);
    if (areAlike(upright, turned)) return false;

    const GuideSampler guide(photo.pixels.view(), photo.pixels.type == SampleType::Float32);
    // The offset keeps the noise of dark parts from counting as edges.
    const std::vector<double> colorEdges =
        edgeStrengthsOf(thumbnailOf(size, side, [&](std::size_t i) { return 32 + guide[i].grey(); }));
    const double ifUpright = correlationOf(colorEdges, edgeStrengthsOf(upright));
    const double ifStored = correlationOf(colorEdges, edgeStrengthsOf(turned));
    const double chance = 5 / std::sqrt(colorEdges.size());
    const double best = std::max(ifUpright, ifStored);
    if (best < std::max({0.15, chance, 2 * std::min(ifUpright, ifStored)})) return std::nullopt;
    return ifStored > ifUpright;
}

}  // namespace

int orientationOfMap(const PixelFile& map, const PixelFile& photo, MapOrientation said) {
    const int turn = photo.notes.orientation;
    if (map.notes.orientation != 1 || turn == 1) return map.notes.orientation;
    std::optional<bool> isStored = isStoredByShape(map.pixels.size, photo);
    if (!isStored && said != MapOrientation::Auto) isStored = said == MapOrientation::Stored;
    if (!isStored) isStored = isStoredByEdges(map.pixels.view(), photo);
    if (isStored) return *isStored ? turn : 1;
    throw Failure({.message = fmt::format("its picture has EXIF orientation {}, and neither its shape nor its edges "
                                          "tell whether it matches that picture as stored or upright",
                                          turn),
                   .remedy = "Give --depth-orientation stored or upright"});
}

PhotoCamera uprightCamera(PhotoCamera camera, const PixelFile& photo, bool depthWasTurned) {
    const int turn = photo.notes.orientation;
    const Size size = camera.size.value_or(storedSizeOf(photo));
    if (!(camera.size ? isStoredByShape(size, photo) : std::nullopt).value_or(depthWasTurned)) return camera;
    if (camera.cx && (turn == 2 || turn == 3 || turn >= 7)) camera.cx = size.width - 1 - *camera.cx;
    if (camera.cy && (turn == 3 || turn == 4 || turn == 6 || turn == 7)) camera.cy = size.height - 1 - *camera.cy;
    if (turn < 5) return camera;
    std::swap(camera.cx, camera.cy);
    if (camera.size) camera.size = {size.height, size.width};
    if (camera.fy > 0) {
        // Disparity was measured along the stored rows, so baseline x fx must stay as it is.
        if (camera.baseline) *camera.baseline *= camera.fx / camera.fy;
        std::swap(camera.fx, camera.fy);
    }
    return camera;
}

}  // namespace airlight
