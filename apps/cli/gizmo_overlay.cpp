#include "gizmo_overlay.h"

#include <airlight/gizmo.h>

#include "assets/framing.h"
#include "image/strokes.h"

namespace airlight::cli {
namespace {

void darkenBehind(Picture& picture, const gizmo::Drawing& drawing) {
    std::uint8_t* pixel = picture.display.data();
    for (int y = 0; y < picture.size.height; ++y) {
        for (int x = 0; x < picture.size.width; ++x, pixel += 4) {
            const double kept =
                1 - gizmo::backingOpacity(std::hypot(x - drawing.centre[0], y - drawing.centre[1]) / drawing.radius);
            for (int channel = 0; channel < 3; ++channel)
                pixel[channel] = static_cast<std::uint8_t>(std::lround(pixel[channel] * kept));
        }
    }
}

}  // namespace

void drawGizmo(Picture& picture, const PreparedScene& prepared) {
    const glm::dvec2 size(picture.size.width, picture.size.height);
    const glm::dmat3 basis =
        resolveCamera(prepared.scene, buildStage(prepared.scene, prepared.assets.library()), size.x / size.y).basis;
    const auto plain = [](Vec3 v) { return gizmo::Vector{v.x, v.y, v.z}; };
    const gizmo::View view{plain(basis[0]), plain(basis[1]), plain(-basis[2]),
                           size.x,          size.y,          glm::max(size.y / 720, 1.0)};
    const Sun sun = sunOf(prepared);
    const gizmo::Angles angles{glm::mod(sun.azimuth, 360.0), sun.elevation};
    const auto stroke = [&](const gizmo::Line& line) {
        strokeLine(picture, {line.from[0], line.from[1]}, {line.to[0], line.to[1]}, line.width,
                   {line.color[0], line.color[1], line.color[2], line.color[3]});
    };
    const gizmo::Drawing drawing = gizmo::draw(angles, view);
    const std::vector<gizmo::Line> readout = gizmo::drawReadout(angles, sun.hidden ? 0 : sun.illuminance, view);
    darkenBehind(picture, drawing);
    std::ranges::for_each(drawing.lines, stroke);
    for (const gizmo::Line& line : readout) stroke({line.from, line.to, 3 * line.width, {0, 0, 0, 0.5}});
    std::ranges::for_each(readout, stroke);
}

}  // namespace airlight::cli
