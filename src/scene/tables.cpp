#include "scene/tables.h"

#include "scene/common_fields.h"

namespace airlight {
namespace {

using namespace tables;

// clang-format off
const FieldTable& renderFields() {
    using T = RenderSettings;
    static const FieldTable table{
        field("size", &T::size).unit("px").range(1, limits::pictureSide).help("Width and height of the picture."),
        choice("quality", &T::quality, {"draft", "realtime", "final", "reference"})
            .help("How much work goes into the picture. The reference is path traced."),
        field("samples", &T::samples).range(1, 65536).slider(1, 256).unset("1, 16, 24 or 256, by quality")
            .help("Frames that are averaged into a still, or the reference's paths in each pixel."),
        field("time_limit", &T::timeLimit).unit("s").above(0, 1e9).slider(1, 3600).unset("none")
            .help("The reference stops after this long."),
        field("noise_target", &T::noiseTarget).above(0, 1).slider(0.002, 0.2).unset("none")
            .help("The reference stops once its noise is under this share of the mean luminance."),
        field("seed", &T::seed).range(0, 2147483647).help("Picks the sample pattern."),
        shading(&T::shading).unset("each material's own").help("Overrides every material's model; base colours stay."),
        field("indirect", &T::indirect).help("If false, light scatters only once, in air, in fog or on a surface."),
        field("classic", &T::classic)
            .help("The textbook shader's own pixels: no sky, sun, shadows, bounce, 1/pi, exposure, tone map or sRGB."),
        field("wireframe", &T::wireframe).help("Draws the edges of triangles over every opaque mesh."),
        field("frame", &T::frame).range(-1e6, 1e7).slider(1, 240)
            .help("The clock for keyframes, wind and models' animations, and the number of a volume in a sequence."),
        field("fps", &T::fps).range(0.001, 1e6).help("Frames in a second."),
    };
    return table;
}

const FieldTable& cameraFields() {
    using T = Camera;
    static const FieldTable table{
        place("position", &T::position).unset("a model's camera, or framed").help("Where the camera stands."),
        place("look_at", &T::lookAt).unset("the scene's centre").help("The point in the middle of the picture."),
        choice("projection", &T::projection, {"perspective", "orthographic", "equirect"}).unset("perspective")
            .help("An equirect panorama is level, with north in its centre and east to the right."),
        field("fov", &T::fov).unit("deg").range(0.01, 175).slider(10, 120).unset("40")
            .when("projection", {"perspective"}).help("Vertical field of view."),
        field("height", &T::height).unit("m").above(0, farthest).slider(1, 1000).unset("fits the scene")
            .when("projection", {"orthographic"}).help("Height of an orthographic view."),
        turn("roll", &T::roll).range(-360, 360).slider(-180, 180)
            .when("projection", {"perspective", "orthographic"}).help("Turns the camera clockwise about its axis."),
        field("shift", &T::shift).range(-100, 100).slider(-1, 1).unset("upright", "upright")
            .accepting([](const Value& given) { return given == Value(true) ? Value() : (given == Value(false) ? Value(0.0) : given); })
            .when("projection", {"perspective", "orthographic"})
            .help("Slides the view up by this many picture heights. \"upright\" or true levels the camera and shifts to its target."),
        length("near", &T::near).unset("suits the scene").help("Geometry nearer than this is cut away."),
        field("name", &T::name).help("Starts from the model's camera of this name."),
    };
    return table;
}

const FieldTable& exposureFields() {
    using T = Exposure;
    static const FieldTable table{
        field("ev100", &T::ev100).unit("EV").range(-30, 40).slider(-6, 18).unset("auto", "auto")
            .help("Luminance is multiplied by 1 / (1.2 x 2^ev100)."),
        field("compensation", &T::compensation).unit("stops").range(-20, 20).slider(-4, 4)
            .help("Positive values brighten the picture."),
        choice("tone_map", &T::toneMap, {"filmic", "neutral", "none"})
            .help("Filmic rolls highlights off to white, neutral keeps colours as they are for longer, none clips."),
        field("white_balance", &T::whiteBalance).unit("K").range(2000, 25000).slider(2500, 12000)
            .help("The colour temperature that looks white. Higher values warm the picture."),
        share("bloom", &T::bloom).slider(0, 0.2).help("The share of light that the lens spreads."),
        share("night_vision", &T::nightVision).when("tone_map", {"filmic"})
            .help("How far colours fade to a bluish grey in light as dim as the moon's."),
    };
    return table;
}

const FieldTable& groundFields() {
    using T = Ground;
    static const FieldTable table{
        field("enabled", &T::enabled).help("A plane to the horizon. It is on when a bare model is opened."),
        place("height", &T::height).unset("just under the scene").help("Its y."),
        nested("material", &T::material, materialFields()).help("The look of a ground or shape."),
    };
    return table;
}

const FieldTable& terrainFields() {
    using T = Terrain;
    static const FieldTable table{
        field("file", &T::file).help("Heights, as 16-bit PNG, GeoTIFF, SRTM .hgt or EXR. The first row is north."),
        field("seed", &T::seed).range(0, 2147483647).help("Picks the mountains that stand in for a file."),
        field("size", &T::size).unit("m").above(0, farthest).spread().unset("the file's")
            .help("Extent along X and Z."),
        length("height", &T::height).slider(10, 5000).unset("the file's").help("From the lowest point to the highest."),
        field("image", &T::image).help("A picture draped over it, with north at the top. It replaces the base colour."),
        hidden<T>(),
        nested("material", &T::material, materialFields()).help("Without one: forest, grass, rock and snow."),
    };
    return table;
}

const FieldTable& shapeFields() {
    using T = Shape;
    static const FieldTable table{
        choice("kind", &T::kind, {"box", "sphere", "plane", "geosphere", "cylinder", "cone", "capsule", "torus"})
            .help("Round shapes stand along Y. A plane faces +Y and ignores its size along Y."),
        place("position", &T::position).help("Its centre."),
        rotation(&T::rotation),
        length("size", &T::size).spread().help("Full extents. A torus's tube is y thick, and a capsule x."),
        field("segments", &T::segments).range(1, limits::shapeSegments).spread().unset("smooth")
            .help("Round and along the shape. A geosphere splits each edge into the first number."),
        label<T>(), hidden<T>(),
        nested("material", &T::material, materialFields()).help("The look of a ground or shape."),
    };
    return table;
}

const FieldTable& nodeOverrideFields() {
    using T = NodeOverride;
    static const FieldTable table{
        partName<T>(), hidden<T>(),
        field("position", &T::position).range(-farthest, farthest).help("Moves it, in the file's axes and units."),
        rotation(&T::rotation),
        field("scale", &T::scale).range(-1e9, 1e9).spread().help("Scales it about its origin."),
    };
    return table;
}

const FieldTable& modelFields() {
    using T = Model;
    static const FieldTable table{
        field("file", &T::file).help("A glTF, GLB, OBJ, FBX, Collada, PLY or STL file."),
        place("position", &T::position).help("Where the model's origin goes."),
        rotation(&T::rotation),
        field("scale", &T::scale).range(-1e9, 1e9).spread().help("A negative component mirrors the model."),
        choice("units", &T::units, {"m", "cm", "mm", "km", "in", "ft"}).unset("the file's, or m")
            .help("The file's unit of length."),
        choice("up", &T::up, {"y", "z", "x"}).unset("the file's, or y").help("The file's vertical axis."),
        field("lights", &T::lights).help("Uses the file's lamps."),
        field("light_shadows", &T::lightShadows).help("Lets those lamps cast shadows."),
        field("emission_gain", &T::emissionGain).range(0, brightest).slider(1, 100000)
            .help("The cd/m2 of an emissive value of 1."),
        field("animation", &T::animation)
            .help("The name of a glTF animation, or \"none\". By default, all that can play together."),
        field("animation_speed", &T::animationSpeed).range(-1e3, 1e3).slider(0, 4).help("0 holds one pose."),
        field("animation_start", &T::animationStart).unit("s").range(-1e14, 1e14).slider(0, 10)
            .help("How far the animation has played at frame 1. It loops."),
        label<T>(), hidden<T>(),
        nested("node", &T::nodes, nodeOverrideFields()).help("Changes a node of the file, and all under it."),
        nested("lamp", &T::lamps, lampOverrideFields()).help("Changes a lamp of the file, in the file's axes."),
        nested("material", &T::materials, materialOverrideFields()).help("Changes a material of the file."),
    };
    return table;
}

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

const FieldTable& pointFields() {
    using T = Point;
    static const FieldTable table{
        field("name", &T::name).help("What the study calls it."),
        place("position", &T::position).help("Where it is."),
        field("normal", &T::normal).range(-farthest, farthest).unset("every side").help("The way that it faces, as a window does."),
        hidden<T>(),
    };
    return table;
}

const FieldTable& keyframeFields() {
    using T = Keyframe;
    static const FieldTable table{
        field("frame", &T::frame).range(-1e6, 1e7).help("When the values hold."),
        choice("ease", &T::ease, {"linear", "smooth", "hold"}).help("How they pass to those of the next keyframe."),
    };
    return table;
}

}  // namespace

const FieldTable& sceneFields() {
    using T = Scene;
    static const FieldTable table{
        nested("render", &T::render, renderFields()).help("Size and quality of the picture."),
        nested("camera", &T::camera, cameraFields())
            .help("With no position or target: a model's first camera, or else a view that frames the scene."),
        nested("exposure", &T::exposure, exposureFields()).help("How luminance becomes a picture. EXR ignores it."),
        nested("sun", &T::sun, sunFields())
            .help("The light of the sky. Without this table or a time, an HDRI's sun or a model's first directional light is the sun."),
        nested("moon", &T::moon, moonFields()).help("A second light of the sky, off until this table or a time is given."),
        nested("place", &T::place, placeFields()).help("Where and when the scene is."),
        nested("sky", &T::sky, skyFields()).help("The air, or a plain surround."),
        nested("ground", &T::ground, groundFields()).help("A plane that takes shadows and fog."),
        nested("terrain", &T::terrain, terrainFields()).help("A height field, centred on the origin."),
        nested("model", &T::models, modelFields()).help("A model file, placed in the scene."),
        nested("shape", &T::shapes, shapeFields()).help("A simple solid."),
        nested("light", &T::lights, lightFields()).help("A lamp in physical units."),
        nested("fog", &T::fogs, fogFields()).help("A physical medium. Any number add up."),
        nested("classic_fog", &T::classicFog, classicFogFields())
            .help("The screen fog of game engines, applied after the physical media."),
        nested("point", &T::points, pointFields()).help("A named point, at which a study counts the sun's hours."),
        nested("key", &T::keys, keyframeFields()).help("A keyframe. It also holds any dotted keys, with their values there."),
    };
    return table;
}
// clang-format on

}  // namespace airlight
