#include <algorithm>
#include <cstdio>

#include "gizmo/lettering.h"
#include "gizmo/shape.h"

namespace airlight::gizmo {
namespace {

constexpr double ahead = 50, aside = 15, below = 15;
constexpr double reach = 1.4 * radius;
constexpr Rgba white{1, 1, 1, 1};

class Lens {
public:
    /// The gizmo keeps its size, and shrinks only where the viewport could not hold it.
    explicit Lens(const View& view)
        : focal(std::min(480 * view.pixelRatio, 0.66 * std::min(view.width, view.height))),
          centre(ahead * view.forward + aside * view.right - below * view.up),
          view_(view) {}

    double pixelsPerUnit(Vector point) const { return focal / dot(centre + point, view_.forward); }

    Point project(Vector point) const {
        const double scale = pixelsPerUnit(point);
        return {(view_.width / 2) + (scale * dot(centre + point, view_.right)),
                (view_.height / 2) - (scale * dot(centre + point, view_.up))};
    }

    Vector rayThrough(Point pixel) const {
        return unit(focal * view_.forward + (pixel[0] - (view_.width / 2)) * view_.right -
                    (pixel[1] - (view_.height / 2)) * view_.up);
    }

    double textHeight() const { return focal / 48; }
    Point readout() const { return {project({})[0], (view_.height / 2) + (0.7 * focal)}; }

    double focal;
    Vector centre;  ///< From the eye.

private:
    View view_;
};

}  // namespace

Drawing draw(Angles angles, const View& view) {
    const Lens lens(view);
    Drawing drawing{{}, lens.project({}), 1.2 * reach * lens.pixelsPerUnit({}), lens.readout()};
    for (const Segment& segment : segmentsOf(angles, view.axes)) {
        drawing.lines.push_back({lens.project(segment.from), lens.project(segment.to),
                                 segment.width * lens.pixelsPerUnit(0.5 * (segment.from + segment.to)), segment.color});
    }
    for (int i = 0; i < 4; ++i) {
        addText(drawing.lines, std::string_view("NESW").substr(i, 1),
                lens.project(1.28 * radius * directionOf({90.0 * i, 0}, view.axes)), lens.textHeight(),
                i == 0 ? Rgba{1, 0.55, 0.12, 1} : white);
    }
    const Point tail = lens.project(arrowTail * directionOf(angles, view.axes));
    drawing.lines.push_back({tail, tail, 1.1 * lens.textHeight(), {1, 0.7, 0.2, 1}});
    return drawing;
}

std::vector<Line> drawPath(const std::vector<Angles>& path, double width, Rgba color, const View& view) {
    const Lens lens(view);
    std::vector<Line> lines;
    for (std::size_t i = 1; i < path.size(); ++i) {
        const auto [low, high] =
            std::minmax(path[i - 1], path[i], [](Angles a, Angles b) { return a.elevation < b.elevation; });
        if (high.elevation <= 0) continue;
        const Vector top = directionOf(high, view.axes);
        const double shown = low.elevation < 0 ? high.elevation / (high.elevation - low.elevation) : 1;
        const Vector foot = unit(top + shown * (directionOf(low, view.axes) - top));
        lines.push_back(
            {lens.project(arrowTail * top), lens.project(arrowTail * foot), width * view.pixelRatio, color});
    }
    return lines;
}

std::vector<Line> edgesOf(const std::vector<Line>& lines, const View& view) {
    std::vector<Line> edges = lines;
    for (Line& edge : edges) {
        edge.color = {0, 0, 0, edge.width < view.pixelRatio ? 0.14 : 0.35 * edge.color[3]};
        edge.width += 2 * view.pixelRatio;
    }
    return edges;
}

std::vector<Line> drawReadout(Angles angles, double lux, const View& view) {
    std::array<char, 64> text{};
    std::snprintf(text.data(), text.size(), "AZ %.1f  EL %.1f  %.*f LX", angles.azimuth, angles.elevation,
                  lux < 10 ? 2 : 0, lux);
    const Lens lens(view);
    std::vector<Line> lines;
    addText(lines, text.data(), lens.readout(), lens.textHeight(), white);
    return lines;
}

Angles anglesUnder(Point pointer, Angles current, const View& view) {
    const Lens lens(view);
    const Vector ray = lens.rayThrough(pointer);
    const Vector nearest = dot(lens.centre, ray) * ray - lens.centre;
    const double halfChord = std::sqrt(std::max((arrowTail * arrowTail) - dot(nearest, nearest), 0.0));
    const double side = dot(directionOf(current, view.axes), ray) > 0 ? 1 : -1;
    return anglesOf(nearest + side * halfChord * ray, view.axes);
}

}  // namespace airlight::gizmo
