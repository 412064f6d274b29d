#include "optics/tables.h"

namespace airlight::tables {

// clang-format off
const FieldTable& noiseFields() {
    using T = FogNoise;
    static const FieldTable table{
        field("scale", &T::scale).unit("m").range(1e-3, farthest).slider(0.5, 5000).help("Size of the largest wisps."),
        share("strength", &T::strength).help("At 1, density runs from nothing to double. Its mean stays."),
        field("octaves", &T::octaves).range(1, 8).slider(1, 8).help("Each adds wisps of half the size."),
        field("wind", &T::wind).unit("m/s").range(-1e4, 1e4).help("Carries the pattern along."),
        field("seed", &T::seed).range(0, 2147483647).help("Picks the pattern."),
    };
    return table;
}

const FieldTable& fogFields() {
    using T = Fog;
    const auto volume = [](Field made) { return made.when("kind", {"volume"}); };
    static const FieldTable table{
        choice("kind", &T::kind, {"height", "half-space", "layer", "volume"}).help("Where the fog lies."),
        field("visibility", &T::visibility).unit("m").range(1e-3, 1e12).slider(5, 20000).rival("extinction").tweened(Tween::Ratio)
            .help("The distance at which 5% of light survives, where the fog is full."),
        field("extinction", &T::extinction).unit("1/m").range(0, 3000).slider(0.0001, 1).rival("visibility").tweened(Tween::Ratio)
            .unset("2.996 / visibility").help("Another way to give the fog's thickness."),
        share("albedo", &T::albedo).help("The share of lost light that is scattered: 1 for water, less for smoke."),
        field("anisotropy", &T::anisotropy).range(-0.99, 0.99).slider(-0.5, 0.95)
            .help("Henyey-Greenstein g. Higher values gather the glow round lights."),
        field("emission", &T::emission).unit("cd/m2").range(0, brightest)
            .help("Luminance of an opaque bank that does not scatter."),
        place("height", &T::height).slider(-50, 200).when("kind", {"height", "half-space"})
            .help("Density is full up to here."),
        field("scale_height", &T::scaleHeight).unit("m").range(1e-4, 1e12).slider(1, 500).when("kind", {"height"})
            .help("The rise that thins the fog by e."),
        field("normal", &T::normal).range(-farthest, farthest).when("kind", {"half-space"})
            .help("Points out of the fog, from the plane through (0, height, 0)."),
        length("ramp", &T::ramp).slider(0, 100).when("kind", {"half-space"})
            .help("If above 0, density is depth / ramp, without a ceiling."),
        place("bottom", &T::bottom).slider(-50, 200).when("kind", {"layer"}).help("The layer's lower face."),
        place("top", &T::top).slider(-50, 200).when("kind", {"layer"}).help("The layer's upper face."),
        length("softness", &T::softness).slider(0, 50).when("kind", {"layer", "volume"})
            .help("Width of the linear fade inside each face."),
        field("planes", &T::planes).range(1, 1024).slider(1, 64).unset("a continuous layer").when("kind", {"layer"})
            .help("Draws the layer as this many translucent sheets, which is cheap with noise."),
        volume(choice("shape", &T::shape, {"box", "ellipsoid"})).help("The volume's outline."),
        volume(place("position", &T::position)).help("The volume's centre."),
        volume(rotation(&T::rotation)),
        volume(field("size", &T::size)).unit("m").range(1e-6, farthest).spread().unset("a VDB's own, or 10")
            .help("Full extents."),
        volume(field("file", &T::file))
            .help("A 3D texture that multiplies the density: .vdb, .npy or a slice sheet. #### stands for the frame."),
        volume(field("grid", &T::grid)).help("A VDB's grid, or a sheet's channel: r, g, b or a."),
        volume(field("sheet", &T::sheet)).unit("tiles").range(1, limits::textureSide).unset("those of a cube")
            .help("Columns and rows of a slice sheet."),
        volume(field("flip_y", &T::flipY)).help("Turns the texture upside down, for slices whose top row is up."),
        label<T>(), hidden<T>(),
        nested("noise", &T::noise, noiseFields()).help("Breaks the fog into wisps, and makes a layer's top billow."),
    };
    return table;
}

const FieldTable& classicFogFields() {
    using T = ClassicFog;
    static const FieldTable table{
        choice("mode", &T::mode, {"linear", "exp", "exp2"}).help("How the scene fades with distance."),
        field("density", &T::density).unit("1/m").range(0, 1e6).slider(0.0001, 1).when("mode", {"exp", "exp2"})
            .tweened(Tween::Ratio).help("The rate of fading."),
        place("start", &T::start).slider(0, 500).when("mode", {"linear"}).help("Fading starts here."),
        place("end", &T::end).slider(1, 2000).when("mode", {"linear"}).help("Nothing survives past here."),
        field("color", &T::color).range(0, 1e3).help("A tint, which multiplies the luminance."),
        field("luminance", &T::luminance).unit("cd/m2").range(0, brightest).slider(0.1, 30000).unset("the horizon's")
            .help("Brightness of white fog."),
        field("distance", &T::distance).help("Counts distance from the camera. If false, only height fogs."),
        field("radial", &T::radial).help("Measures along the ray. If false, along the view axis."),
        length("start_distance", &T::startDistance).slider(0, 500).help("Is taken off the distance first."),
        place("height", &T::height).slider(-50, 200).help("Top of the height term."),
        field("height_density", &T::heightDensity).unit("1/m").range(0, 1e6).slider(0, 10)
            .help("Extra distance per metre of ray and metre of depth under that height."),
        field("sky", &T::sky).help("Fogs the sky as if it were 200 km away."),
        hidden<T>(),
    };
    return table;
}
// clang-format on

}  // namespace airlight::tables
