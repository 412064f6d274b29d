// A scene is plain data. Each member is a key of the scene file; docs/scene-keys.md gives units, ranges and meanings.
#pragma once

#include <airlight/types.h>

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace airlight {

enum class Quality { Draft, Realtime, Final, Reference };
enum class Shading { Pbr, Lambert, HalfLambert, Phong, BlinnPhong, Unlit };

struct RenderSettings {
    Size size{1280, 720};
    Quality quality = Quality::Final;
    std::optional<int> samples{};
    int seed = 0;
    std::optional<Shading> shading{};
    bool indirect = true;
    bool wireframe = false;
    int frame = 1;
    double fps = 24;
    bool classic = false;
    std::optional<double> timeLimit{}, noiseTarget{};
    bool denoise = false;
    double shutter = 0;      ///< The share of a frame's time for which it is open.
    double frameOffset = 0;  ///< Frames that are added to `frame`.

    bool operator==(const RenderSettings&) const = default;
};

enum class Projection { Perspective, Orthographic, Equirect };

/// What is left unset comes from a model's camera, or else from a view that frames the scene.
struct Camera {
    std::optional<Vec3> position{};
    std::optional<Vec3> lookAt{};
    std::optional<Projection> projection{};
    std::optional<double> fov{};
    std::optional<double> height{};
    double roll = 0;
    std::optional<double> near{};
    std::string name{};
    std::optional<double> shift = 0;      ///< Unset is as much as keeps verticals upright.
    std::optional<double> focalLength{};  ///< Millimetres. Wins over `fov`.
    std::optional<double> fStop{}, focus{};
    std::optional<double> section{};  ///< The camera sees no mesh above this y.

    bool operator==(const Camera&) const = default;
};

enum class ToneMap { Filmic, Neutral, None };

struct Exposure {
    std::optional<double> ev100{};  ///< Unset is automatic.
    double compensation = 0;
    ToneMap toneMap = ToneMap::Filmic;
    double whiteBalance = 6500;
    double bloom = 0.02;
    double nightVision = 0.8;
    double contrast = 1, saturation = 1, tint = 0;
    double highlights = 0, shadows = 0;  ///< Stops.
    double vignette = 0;
    std::filesystem::path lut{};

    bool operator==(const Exposure&) const = default;
};

struct Sun {
    std::optional<double> azimuth{}, elevation{};  ///< Unset follow `place.time`, or else are 138 and 32.
    double illuminance = 132000;
    std::optional<Color> color{};
    bool disc = true;
    bool hidden = false;

    bool operator==(const Sun&) const = default;
};

struct Moon {
    std::optional<double> azimuth{}, elevation{};  ///< Unset follow `place.time`, or else are 220 and 35.
    std::optional<double> illuminance{};           ///< Unset follows its phase and distance.
    std::optional<Color> color{};
    bool disc = true;
    bool hidden = false;
    std::optional<double> phase{};  ///< Unset follows `place.time`, or else is full.

    bool operator==(const Moon&) const = default;
};

/// What is unset or empty comes from the city, or else from the weather file.
struct Place {
    std::optional<double> latitude{}, longitude{}, altitude{};
    double north = 0;
    std::string zone{}, time{}, city{};
    std::filesystem::path weather{};
    bool weatherSky = true;  ///< The weather file gives clouds and daylight too.

    bool operator==(const Place&) const = default;
};

enum class SkyModel { Atmosphere, Uniform, None, Hdri, Overcast, Perez };

struct Sky {
    SkyModel model = SkyModel::Atmosphere;
    Color luminance = Color::grey(5000);
    double aerosolDepth = 0.05;
    double aerosolExponent = 1;
    double aerosolAlbedo = 0.92;
    double aerosolAnisotropy = 0.72;
    double ozone = 1;
    Color groundAlbedo = Color::grey(0.18);
    std::filesystem::path file{};
    double rotation = 0;
    bool stars = true;
    double diffuseHorizontal = 10000, directNormal = 80000;  ///< Lux at the ground, of the last two models.

    bool operator==(const Sky&) const = default;
};

enum class Cull { Back, Front, None };
enum class Winding { Anticlockwise, Clockwise };
enum class Blend { Opaque, Mask, Alpha, Additive };

struct Material {
    Shading shading = Shading::Pbr;
    Color baseColor = Color::grey(0.5);
    double metallic = 0;
    double roughness = 0.7;
    Color emission = Color::grey(0);
    std::optional<Cull> cull{};
    bool shadows = true;
    std::optional<double> luminance{};  ///< Of `unlit`. Unset follows the exposure.
    double opacity = 1;
    std::optional<Blend> blend{};  ///< Unset is `Alpha` if `opacity` is under 1, and else `Opaque`.
    double alphaCutoff = 0.5;
    double transmission = 0;
    Winding winding = Winding::Anticlockwise;
    bool wireframe = false;
    double depthBias = 0;
    std::optional<Color> ambient{};  ///< Unset is the base colour.
    Color specular = Color::grey(0.25);
    double shininess = 32;
    Color reflect = Color::grey(0);
    double wrapPower = 1;
    std::filesystem::path texture{}, normalTexture{}, metalRoughTexture{}, emissionTexture{};
    Vec2 textureScale{1};
    double ior = 1.5;
    bool solid = false;
    bool frosted = false;
    Color attenuationColor{};
    double attenuationDistance = 1;
    double clearcoat = 0;
    double clearcoatRoughness = 0;
    Color sheen = Color::grey(0);
    double sheenRoughness = 0.5;
    double translucency = 0;
    std::optional<Color> translucencyColor{};
    double anisotropy = 0;
    double anisotropyRotation = 0;
    double iridescence = 0;
    double iridescenceIor = 1.3;
    double iridescenceThickness = 400;
    double wetness = 0;

    bool operator==(const Material&) const = default;
};

enum class Units { Metres, Centimetres, Millimetres, Kilometres, Inches, Feet };
enum class UpAxis { Y, Z, X };

/// Changes a model's node and all under it, in the file's own axes and units, about the node's origin.
struct NodeOverride {
    std::string name{};
    bool hidden = false;
    Vec3 position{0};
    Vec3 rotation{0};
    Vec3 scale{1};

    bool operator==(const NodeOverride&) const = default;
};

/// What is unset stays as the model's file has it.
struct LampOverride {
    std::string name{};
    bool hidden = false;
    std::optional<Vec3> position{}, direction{};
    std::optional<double> intensity{};
    std::optional<Color> color{};
    std::optional<double> range{}, innerAngle{}, outerAngle{};
    std::optional<bool> shadows{};
    std::optional<double> fogGain{}, radius{}, temperature{};
    std::string group{};

    bool operator==(const LampOverride&) const = default;
};

struct MaterialOverride {
    std::string name{};
    bool hidden = false;
    std::optional<Shading> shading{};
    std::optional<Color> baseColor{};
    std::optional<double> metallic{}, roughness{};
    std::optional<Color> emission{};
    std::optional<Cull> cull{};
    std::optional<bool> shadows{};
    std::optional<double> luminance{}, opacity{};
    std::optional<Blend> blend{};
    std::optional<double> alphaCutoff{}, transmission{};
    std::optional<Winding> winding{};
    std::optional<bool> wireframe{};
    std::optional<double> depthBias{};
    std::optional<Color> ambient{}, specular{};
    std::optional<double> shininess{};
    std::optional<Color> reflect{};
    std::optional<double> wrapPower{};
    std::filesystem::path texture{}, normalTexture{}, metalRoughTexture{}, emissionTexture{};
    std::optional<Vec2> textureScale{};
    std::optional<double> ior{};
    std::optional<bool> solid{};
    std::optional<bool> frosted{};
    std::optional<Color> attenuationColor{};
    std::optional<double> attenuationDistance{};
    std::optional<double> clearcoat{};
    std::optional<double> clearcoatRoughness{};
    std::optional<Color> sheen{};
    std::optional<double> sheenRoughness{};
    std::optional<double> translucency{};
    std::optional<Color> translucencyColor{};
    std::optional<double> anisotropy{};
    std::optional<double> anisotropyRotation{};
    std::optional<double> iridescence{};
    std::optional<double> iridescenceIor{};
    std::optional<double> iridescenceThickness{};
    std::optional<double> wetness{};

    bool operator==(const MaterialOverride&) const = default;
};

struct Model {
    std::filesystem::path file{};
    Vec3 position{0};
    Vec3 rotation{0};
    Vec3 scale{1};
    std::optional<Units> units{};  ///< Unset is what the file says, or else metres.
    std::optional<UpAxis> up{};    ///< Unset is what the file says, or else Y.
    bool lights = true;
    bool lightShadows = true;
    double emissionGain = 1;
    std::string name{};
    bool hidden = false;
    std::vector<NodeOverride> nodes{};
    std::vector<LampOverride> lamps{};
    std::vector<MaterialOverride> materials{};
    std::string animation{};
    double animationSpeed = 1;
    double animationStart = 0;
    std::string variant{};

    bool operator==(const Model&) const = default;
};

struct Ground {
    bool enabled = false;
    std::optional<double> height{};
    Material material{.baseColor = {0.2, 0.205, 0.195}, .roughness = 0.9};
    std::optional<double> pattern{};  ///< Unset is 1 with the default colour and no texture, and else 0.
    bool shadowCatcher = false;

    bool operator==(const Ground&) const = default;
};

struct Terrain {
    std::filesystem::path file{};  ///< Empty grows mountains from `seed`.
    int seed = 1;
    std::optional<Vec2> size{};
    std::optional<double> height{};
    std::filesystem::path image{};
    bool hidden = false;
    std::optional<Material> material{};  ///< Unset is forest, grass, rock and snow.
    bool followsNorth = true;

    bool operator==(const Terrain&) const = default;
};

struct Water {
    double height = 0;
    double waves = 0.05;
    Vec3 wind{2, 0, 0};
    double visibility = 10;
    Color color{0.3, 0.55, 0.55};
    bool hidden = false;

    bool operator==(const Water&) const = default;
};

enum class ShapeKind { Box, Sphere, Plane, Geosphere, Cylinder, Cone, Capsule, Torus };

struct Shape {
    ShapeKind kind = ShapeKind::Box;
    Vec3 position{0};
    Vec3 rotation{0};
    Vec3 size{1};
    Material material{};
    std::optional<Size> segments{};
    std::string name{};
    bool hidden = false;

    bool operator==(const Shape&) const = default;
};

enum class LightKind { Point, Spot, Directional, Rect, Disc, Tube };
enum class SkyRole { None, Sun, Moon };

struct Light {
    LightKind kind = LightKind::Point;
    Vec3 position{0};
    Vec3 direction{0, -1, 0};
    std::optional<double> intensity{};  ///< Unset is 1000, an IES file's own, or 1 in a classic picture.
    std::optional<double> lumens{};     ///< Wins over `intensity`.
    Color color{};
    std::optional<double> temperature{};
    std::optional<double> range{};
    double radius = 0;
    double innerAngle = 0;
    double outerAngle = 45;
    bool shadows = true;
    double fogGain = 1;
    SkyRole atmosphere = SkyRole::None;
    std::filesystem::path ies{};
    double roll = 0;
    std::optional<Vec3> attenuation{};
    std::optional<double> spotExponent{};
    Color ambient = Color::grey(0);
    Color diffuse{};
    Color specular{};
    std::string name{};
    bool hidden = false;
    std::optional<Vec2> size{};         ///< Width and height, or a tube's diameter and length.
    std::optional<double> luminance{};  ///< Of those three kinds. Wins over `intensity`, and yields to `lumens`.
    std::string group{};

    bool operator==(const Light&) const = default;
};

/// A dimmer for the lights whose `group` is its name.
struct Group {
    std::string name{};
    double gain = 1;
    Color color{};

    bool operator==(const Group&) const = default;
};

enum class FogKind { Height, HalfSpace, Layer, Volume };
enum class VolumeShape { Box, Ellipsoid };

struct FogNoise {
    double scale = 20;
    double strength = 0.7;
    int octaves = 4;
    Vec3 wind{0};
    int seed = 0;

    bool operator==(const FogNoise&) const = default;
};

struct Fog {
    FogKind kind = FogKind::Height;
    double visibility = 1000;
    std::optional<double> extinction{};  ///< Wins over `visibility`.
    Color albedo{};
    double anisotropy = 0.6;
    Color emission = Color::grey(0);
    double height = 0;
    double scaleHeight = 30;
    Vec3 normal{0, 1, 0};
    double ramp = 0;
    double bottom = 0;
    double top = 10;
    double softness = 0;
    std::optional<int> planes{};
    VolumeShape shape = VolumeShape::Box;
    Vec3 position{0};
    Vec3 rotation{0};
    std::optional<Vec3> size{};
    std::filesystem::path file{};
    std::string grid{};
    std::optional<Size> sheet{};
    bool flipY = false;
    std::string name{};
    bool hidden = false;
    std::optional<FogNoise> noise{};

    bool operator==(const Fog&) const = default;
};

enum class CloudKind { Cumulus, Stratocumulus, Stratus, Altocumulus, Cirrus };

/// A layer of clouds. What is unset comes from its kind.
struct Cloud {
    CloudKind kind = CloudKind::Cumulus;
    std::optional<double> cover{}, base{}, thickness{}, opticalDepth{};
    double detail = 1;
    std::optional<double> anisotropy{};  ///< Unset scatters as droplets or ice do.
    Vec3 wind{8, 0, 3};
    Vec3 offset{0};
    int seed = 0;
    std::optional<double> width{};
    std::optional<double> extent{};  ///< Unset reaches the horizon.
    std::string name{};
    bool hidden = false;

    bool operator==(const Cloud&) const = default;
};

enum class ClassicFogMode { Linear, Exp, Exp2 };

struct ClassicFog {
    ClassicFogMode mode = ClassicFogMode::Exp2;
    double density = 0.01;
    double start = 0;
    double end = 300;
    Color color{};
    std::optional<double> luminance{};
    bool distance = true;
    bool radial = true;
    double startDistance = 0;
    double height = 0;
    double heightDensity = 0;
    bool sky = true;
    bool hidden = false;

    bool operator==(const ClassicFog&) const = default;
};

/// Where a study counts the sun's hours.
struct Point {
    std::string name{};
    Vec3 position{0};
    std::optional<Vec3> normal{};  ///< Unset takes sun from every side.
    bool hidden = false;

    bool operator==(const Point&) const = default;
};

/// What a scene key holds: nothing, a flag, a number, text, or a vector or colour.
using KeyValue = std::variant<std::monostate, bool, double, std::string, std::vector<double>>;

enum class Ease { Linear, Smooth, Hold, Spline };

struct Keyframe {
    double frame = 1;
    Ease ease = Ease::Linear;                  ///< On the way to the next.
    std::map<std::string, KeyValue> values{};  ///< By dotted key, such as "sun.elevation".

    bool operator==(const Keyframe&) const = default;
};

/// A named camera.
struct Shot {
    std::string name{};
    std::map<std::string, KeyValue> values{};  ///< By the keys of [camera], such as "position".

    bool operator==(const Shot&) const = default;
};

/// A named set of changes to the scene.
struct Look {
    std::string name{};
    std::map<std::string, KeyValue> values{};  ///< By dotted key.

    bool operator==(const Look&) const = default;
};

struct Scene {
    RenderSettings render{};
    Camera camera{};
    Exposure exposure{};
    std::optional<Sun> sun{};  ///< Unset, a model's first directional light is the sun, or else `Sun{}`.
    std::optional<Moon> moon{};
    Sky sky{};
    Ground ground{};
    std::optional<Terrain> terrain{};
    std::vector<Model> models{};
    std::vector<Shape> shapes{};
    std::vector<Light> lights{};
    std::vector<Fog> fogs{};
    std::optional<ClassicFog> classicFog{};
    std::optional<Place> place{};
    std::vector<Point> points{};
    std::vector<Keyframe> keys{};
    std::optional<Water> water{};
    std::vector<Cloud> clouds{};
    std::vector<Group> groups{};
    std::vector<Shot> shots{};
    std::vector<Look> looks{};

    bool operator==(const Scene&) const = default;
};

}  // namespace airlight
