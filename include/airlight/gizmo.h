// The sun gizmo, for any editor: input and state go in, and a direction and a list of lines come out.
// It needs only the standard library. Link airlight::gizmo.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace airlight::gizmo {

using Vector = std::array<double, 3>;  ///< In the host's world axes.
using Point = std::array<double, 2>;   ///< Pixels, rightward and downward from the viewport's top left.
using Rgba = std::array<double, 4>;    ///< Linear, and not premultiplied.

enum class Axes {
    YUpRightHanded,  ///< glTF and Godot: north is -Z, east +X.
    YUpLeftHanded,   ///< Unity: north is +Z, east +X.
    ZUpRightHanded,  ///< Blender: north is +Y, east +X.
    ZUpLeftHanded,   ///< Unreal: north is +X, east +Y.
};

/// Degrees. Azimuth runs clockwise from north, from 0 up to 360; elevation from -90 to 90.
struct Angles {
    double azimuth = 0, elevation = 0;

    bool operator==(const Angles&) const = default;
};

/// The unit direction to the light.
Vector directionOf(Angles angles, Axes axes = Axes::YUpRightHanded);
Angles anglesOf(Vector toLight, Axes axes = Axes::YUpRightHanded);

/// The light that makes the shadow of `caster` fall on `target`. Unset if they are one point.
std::optional<Angles> anglesForShadow(Vector caster, Vector target, Axes axes = Axes::YUpRightHanded);

/// The gizmo has a projection of its own, so it takes the camera's orientation and nothing else.
struct View {
    Vector right{1, 0, 0}, up{0, 1, 0}, forward{0, 0, -1};
    double width = 1280, height = 720;
    double pixelRatio = 1;  ///< Pixels for each device-independent one.
    Axes axes = Axes::YUpRightHanded;
};

struct Modifiers {
    bool fine = false;  ///< A tenth of the speed.
    bool snap = false;  ///< To 5 degrees, or to 1 if fine.
};

/// One light being aimed. Times are seconds on any steady clock.
class Control {
public:
    /// Starts a drag. Until the next begin(), angles() is the light's direction.
    void begin(Angles from);

    /// Pointer travel in device-independent pixels: right turns clockwise, and up raises the light.
    void move(double right, double down, Modifiers modifiers = {});

    /// Steps of a degree, a tenth if fine, or the snap's.
    void nudge(int clockwise, int upward, Modifiers modifiers = {});

    void set(Angles angles, Modifiers modifiers = {});

    /// Builds up "AZIMUTH", "AZIMUTH,ELEVATION" or ",ELEVATION"; '\b' takes a character back. The light follows
    /// whenever the text is valid.
    void type(char character);

    /// Ends the drag. The gizmo lingers, then fades.
    void end(double now);

    /// Ends the drag where it began.
    void cancel(double now);

    bool dragging() const { return dragging_; }
    Angles angles() const { return shown_; }
    const std::string& typed() const { return typed_; }

    /// From 1 to 0. While it is between, the host should keep redrawing.
    double opacity(double now) const;

private:
    Angles start_, free_, shown_, beforeTyping_;
    std::string typed_;
    bool dragging_ = false;
    std::optional<double> endedAt_;
};

/// In the gizmo's own units about its centre, along the world's axes. The radius is 10.
struct Segment {
    Vector from, to;
    double width;
    Rgba color;
};

std::vector<Segment> segmentsOf(Angles angles, Axes axes = Axes::YUpRightHanded);

/// Draw these in order, anti-aliased and with round ends, after tone mapping and with no depth test.
struct Line {
    Point from, to;
    double width;
    Rgba color;
};

struct Drawing {
    std::vector<Line> lines;  ///< With compass letters, and last a dot at the arrow's tail.
    Point centre;
    double radius;  ///< Of a circle that holds it all.
    Point readout;  ///< Where the middle of a line of text fits under it.
};

Drawing draw(Angles angles, const View& view);

/// A course over the sky, such as the sun's through a day, where the arrow's tail would follow it. What lies under the
/// horizon is left out.
std::vector<Line> drawPath(const std::vector<Angles>& path, double width, Rgba color, const View& view);

/// "AZ 120.0  EL 15.0  98000 LX" as lines, for hosts with no font.
std::vector<Line> drawReadout(Angles angles, double lux, const View& view);

/// A dark edge for each line. Drawn first, these keep the lines readable on any picture.
std::vector<Line> edgesOf(const std::vector<Line>& lines, const View& view);

/// For dragging the gizmo itself: puts the arrow's tail under `pointer`, on the side of the sphere nearer `current`.
Angles anglesUnder(Point pointer, Angles current, const View& view);

}  // namespace airlight::gizmo
