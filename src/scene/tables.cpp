#include "scene/tables.h"

#include "scene/part_tables.h"

namespace airlight {
namespace {

using namespace tables;

// clang-format off
const FieldTable& cameraFields() {
    using T = Camera;
    static const FieldTable table{
        place("position", &T::position).unset("a model's camera, or framed").help("Where the camera stands."),
        place("look_at", &T::lookAt).unset("the scene's centre").help("The point in the middle of the picture."),
        choice("projection", &T::projection, {"perspective", "orthographic", "equirect"}).unset("perspective")
            .help("An equirect panorama is level, with north in its centre and east to the right."),
        field("fov", &T::fov).unit("deg").range(0.01, 175).slider(10, 120).unset("40").rival("focal_length")
            .when("projection", {"perspective"}).help("Vertical field of view."),
        field("focal_length", &T::focalLength).unit("mm").range(1, 1e5).slider(12, 300).unset("from fov").rival("fov")
            .when("projection", {"perspective"}).help("On a frame 36 mm wide."),
        field("f_stop", &T::fStop).range(0.01, 1000).slider(1, 22).unset("all is sharp").when("projection", {"perspective"})
            .help("Depth of field: lower values blur more. It leaves the exposure alone."),
        field("focus", &T::focus).unit("m").above(0, farthest).slider(0.2, 100).unset("look_at, or the scene's centre")
            .when("projection", {"perspective"}).help("The distance that is sharp."),
        field("height", &T::height).unit("m").above(0, farthest).slider(1, 1000).unset("fits the scene")
            .when("projection", {"orthographic"}).help("Height of an orthographic view."),
        turn("roll", &T::roll).slider(-180, 180)
            .when("projection", {"perspective", "orthographic"}).help("Turns the camera clockwise about its axis."),
        field("shift", &T::shift).range(-100, 100).slider(-1, 1).unset("upright", "upright")
            .accepting([](const Value& given) { return given == Value(true) ? Value() : (given == Value(false) ? Value(0.0) : given); })
            .when("projection", {"perspective", "orthographic"})
            .help("Slides the view up by this many picture heights. \"upright\" or true levels the camera and shifts to its target."),
        length("near", &T::near).unset("suits the scene").help("Geometry nearer than this is cut away."),
        place("section", &T::section).unset("nothing is cut").help("Cuts away models and shapes above this y. They still cast shadows and bounce light."),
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
        field("contrast", &T::contrast).range(0.1, 4).slider(0.5, 1.6).help("Steepens the picture about middle grey."),
        field("saturation", &T::saturation).range(0, 4).slider(0, 2).help("0 is grey."),
        field("tint", &T::tint).range(-1, 1).slider(-1, 1).help("Toward green, or if positive toward magenta."),
        field("highlights", &T::highlights).unit("stops").range(-2, 2).slider(-2, 2).help("Brightens what is over middle grey."),
        field("shadows", &T::shadows).unit("stops").range(-2, 2).slider(-2, 2).help("Brightens what is under it."),
        share("vignette", &T::vignette).help("The share of light that the corners lose."),
        field("lut", &T::lut).help("A .cube file. It takes the finished sRGB picture, and gives another."),
    };
    return table;
}

const FieldTable& groundFields() {
    using T = Ground;
    static const FieldTable table{
        field("enabled", &T::enabled).help("A plane to the horizon. It is on when a bare model is opened."),
        place("height", &T::height).unset("just under the scene").help("Its y."),
        share("pattern", &T::pattern).unset("1 with the default colour and no texture; else 0")
            .help("Mottles it like worn concrete. Its mean colour stays."),
        field("shadow_catcher", &T::shadowCatcher).help("Shows only the shadows that fall on it, over the sky. An EXR has them in alpha."),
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
        field("follows_north", &T::followsNorth).help("Turns with place.north."),
        hidden<T>(),
        nested("material", &T::material, materialFields()).help("Without one: forest, grass, rock and snow."),
    };
    return table;
}

const FieldTable& waterFields() {
    using T = Water;
    static const FieldTable table{
        place("height", &T::height).slider(-10, 10).help("The y of its surface."),
        field("waves", &T::waves).unit("m").range(0, 30).slider(0, 2).help("Their height, from trough to crest. 0 is a mirror."),
        field("wind", &T::wind).unit("m/s").range(-60, 60).spread().help("Waves run with it, and its speed steepens them."),
        field("visibility", &T::visibility).unit("m").range(1e-3, 1e12).slider(0.5, 60).tweened(Tween::Ratio)
            .help("The distance at which 5% of green light survives. The purest water has 53 m."),
        share("color", &T::color).help("The albedo of what floats in it."),
        hidden<T>(),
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
        field("file", &T::file).help("A glTF, GLB, OBJ, FBX, Collada, IFC, KMZ, PLY or STL file."),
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
        field("variant", &T::variant).help("The name of one of a glTF's sets of materials."),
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

const FieldTable& groupFields() {
    using T = Group;
    static const FieldTable table{
        field("name", &T::name).help("The group of the lights that it dims."),
        field("gain", &T::gain).range(0, brightest).slider(0, 3).help("Multiplies their light."),
        field("color", &T::color).range(0, 1e3).help("Multiplies their colour."),
    };
    return table;
}

template <class T>
const FieldTable& namedFields() {
    static const FieldTable table{field("name", &T::name).help("What the command and the editor call it.")};
    return table;
}

const FieldTable& keyframeFields() {
    using T = Keyframe;
    static const FieldTable table{
        field("frame", &T::frame).range(-1e6, 1e7).help("When the values hold."),
        choice("ease", &T::ease, {"linear", "smooth", "hold", "spline"}).help("How they pass to those of the next keyframe. A spline goes through keyframes without a corner."),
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
        nested("water", &T::water, waterFields()).help("A sea or a lake, out to the horizon."),
        nested("model", &T::models, modelFields()).help("A model file, placed in the scene."),
        nested("shape", &T::shapes, shapeFields()).help("A simple solid."),
        nested("light", &T::lights, lightFields()).help("A lamp in physical units."),
        nested("group", &T::groups, groupFields()).help("A dimmer for a group of lights."),
        nested("fog", &T::fogs, fogFields()).help("A physical medium. Any number add up."),
        nested("cloud", &T::clouds, cloudFields()).help("A layer of clouds. Any number add up."),
        nested("classic_fog", &T::classicFog, classicFogFields())
            .help("The screen fog of game engines, applied after the physical media."),
        nested("point", &T::points, pointFields()).help("A named point, at which light and the sun's hours are measured."),
        nested("shot", &T::shots, namedFields<Shot>()).help("A named camera. It also holds any keys of [camera], which replace the scene's."),
        nested("look", &T::looks, namedFields<Look>()).help("A named lighting. It also holds any dotted keys, which replace the scene's."),
        nested("key", &T::keys, keyframeFields()).help("A keyframe. It also holds any dotted keys, with their values there."),
    };
    return table;
}
// clang-format on

}  // namespace airlight
