#include "optics/tables.h"

namespace airlight::tables {

// clang-format off
const FieldTable& renderFields() {
    using T = RenderSettings;
    static const FieldTable table{
        field("size", &T::size).unit("px").range(1, limits::pictureSide).help("Width and height of the picture."),
        choice("quality", &T::quality, {"draft", "realtime", "final", "reference"})
            .help("How much work goes into the picture. The reference is path traced."),
        field("samples", &T::samples).range(1, 65536).slider(1, 256).unset("1, 16, 12 to 24, or 256, by quality")
            .help("Frames that are averaged into a still, or the reference's paths in each pixel."),
        field("time_limit", &T::timeLimit).unit("s").above(0, 1e9).slider(1, 3600).unset("none")
            .help("The reference stops after this long."),
        field("noise_target", &T::noiseTarget).above(0, 1).slider(0.002, 0.2).unset("none")
            .help("The reference stops once its noise is under this share of the mean luminance."),
        field("denoise", &T::denoise).help("Filters the noise out of the reference. An EXR keeps the raw picture too."),
        field("seed", &T::seed).range(0, 2147483647).help("Picks the sample pattern."),
        shading(&T::shading).unset("each material's own").help("Overrides every material's model; base colours stay."),
        field("indirect", &T::indirect).help("If false, light scatters only once, in air, in fog or on a surface."),
        field("classic", &T::classic)
            .help("The textbook shader's own pixels: no sky, sun, shadows, bounce, 1/pi, exposure, tone map or sRGB."),
        field("wireframe", &T::wireframe).help("Draws the edges of triangles over every opaque mesh."),
        field("frame", &T::frame).range(-1e6, 1e7).slider(1, 240)
            .help("The clock for keyframes, wind and models' animations, and the number of a volume in a sequence."),
        field("fps", &T::fps).unit("fps").range(0.001, 1e6).help("Frames in a second."),
        field("frame_offset", &T::frameOffset).range(-2, 2).slider(-0.5, 0.5).help("Is added to frame, for a time between two."),
        share("shutter", &T::shutter).help("Motion blur: the share of a frame's time that a picture spans. Film's is 0.5."),
    };
    return table;
}
// clang-format on

}  // namespace airlight::tables
