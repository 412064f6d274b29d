#include "gizmo_overlay.h"

#include <airlight/gizmo.h>

#include "assets/framing.h"
#include "core/color.h"
#include "core/failure.h"
#include "image/strokes.h"
#include "render/sky/direct_light.h"
#include "scene/daylight.h"

namespace airlight::cli {

void drawGizmo(Picture& picture, const PreparedScene& prepared) {
    const glm::dvec2 size(picture.size.width, picture.size.height);
    const Scene scene = unwrap(momentOf(prepared.scene, prepared.assets));
    const Viewpoint eye = resolveCamera(scene, buildFlatScene(scene, libraryOf(prepared.assets)), size.x / size.y);
    const glm::dmat3 basis = eye.compassBasis();
    const auto plain = [](Vec3 v) { return gizmo::Vector{v.x, v.y, v.z}; };
    const gizmo::View view{plain(basis[0]), plain(basis[1]), plain(-basis[2]),
                           size.x,          size.y,          glm::max(size.y / 720, 1.0)};
    const Sun sun = sunOf(prepared);
    const gizmo::Angles angles{glm::mod(anglesOf(sun).azimuth, 360.0), anglesOf(sun).elevation};
    const auto stroke = [&](const gizmo::Line& line) {
        strokeLine(picture, {line.from[0], line.from[1]}, {line.to[0], line.to[1]}, line.width,
                   {line.color[0], line.color[1], line.color[2], line.color[3]});
    };
    const double lux =
        sun.hidden ? 0
                   : sun.illuminance *
                         luminanceOf(airTransmittance(scene.sky, eye.position.y + altitudeOf(scene), angles.elevation));
    std::vector<gizmo::Line> lines = gizmo::draw(angles, view).lines;
    std::ranges::copy(gizmo::drawReadout(angles, lux, view), std::back_inserter(lines));
    std::ranges::for_each(gizmo::edgesOf(lines, view), stroke);
    std::ranges::for_each(lines, stroke);
}

}  // namespace airlight::cli
