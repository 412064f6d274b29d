#include <airlight/daylight.h>
#include <airlight/gizmo.h>
#include <airlight/loaded_scene.h>
#include <airlight/sequence.h>

#include <algorithm>

#include "core/failure.h"
#include "image/strokes.h"

namespace airlight {
namespace {

void strokeGizmo(Picture& picture, const LoadedScene& loaded) {
    const glm::dvec2 size(picture.size.width, picture.size.height);
    const Viewpoint eye = unwrap(loaded.viewpoint(size.x / size.y));
    const glm::dmat3 basis = eye.compassBasis();
    const auto plain = [](Vec3 v) { return gizmo::Vector{v.x, v.y, v.z}; };
    const gizmo::View view{plain(basis[0]), plain(basis[1]), plain(-basis[2]),
                           size.x,          size.y,          glm::max(size.y / 720, 1.0)};
    const Sun sun = loaded.sun();
    const gizmo::Angles angles{glm::mod(anglesOf(sun).azimuth, 360.0), anglesOf(sun).elevation};
    const auto stroke = [&](const gizmo::Line& line) {
        strokeLine(picture, {line.from[0], line.from[1]}, {line.to[0], line.to[1]}, line.width,
                   {line.color[0], line.color[1], line.color[2], line.color[3]});
    };
    const double lux =
        sun.hidden ? 0 : sun.illuminance * directTransmittance(loaded.moment(), eye.position.y, angles.elevation);
    std::vector<gizmo::Line> lines = gizmo::draw(angles, view).lines;
    std::ranges::copy(gizmo::drawReadout(angles, lux, view), std::back_inserter(lines));
    std::ranges::for_each(gizmo::edgesOf(lines, view), stroke);
    std::ranges::for_each(lines, stroke);
}

}  // namespace

Result<void> drawSunGizmo(Picture& picture, const Scene& scene, const Assets& assets) {
    return capture([&] {
        const auto [width, height] = picture.size;
        if (width < 1 || height < 1 || std::ssize(picture.display) != std::ptrdiff_t{4} * width * height)
            reject("the picture has no display layer of its size");
        strokeGizmo(picture, unwrap(LoadedScene::create(scene, assets)));
    });
}

}  // namespace airlight
