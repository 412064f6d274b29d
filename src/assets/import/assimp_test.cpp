// FBX and Collada.
#include <zlib.h>

#include "assets/import/bytes.h"
#include "assets/import/units.h"
#include "support/models.h"

namespace airlight::test {
namespace {

using imported::bytesOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// A value, spelled both ways.
struct Value {
    std::string text, binary;

    Value(int number) : text(std::to_string(number)), binary("I" + bytesOf(number)) {}
    Value(std::int64_t id) : text(std::to_string(id)), binary("L" + bytesOf(id)) {}
    Value(double number) : text(fmt::format("{:f}", number)), binary("D" + bytesOf(number)) {}
    Value(const char* words) : text(fmt::format("\"{}\"", words)) {
        std::string stored(words);
        if (const std::size_t at = stored.find("::"); at != std::string::npos)
            stored = stored.substr(at + 2) + '\0' + '\1' + stored.substr(0, at);
        binary = "S" + bytesOf(static_cast<int>(stored.size())) + stored;
    }
    template <class Number>
    Value(const std::vector<Number>& numbers)
        : text(fmt::format("*{} {{\n a: {}\n}}", numbers.size(), fmt::join(numbers, ","))) {
        std::string packed(1024, '\0');
        uLongf size = packed.size();
        compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(numbers.data()),
                 numbers.size() * sizeof(Number));
        binary = (sizeof(Number) == 8 ? "d" : "i") + bytesOf(static_cast<int>(numbers.size())) + bytesOf(1) +
                 bytesOf(static_cast<int>(size)) + packed.substr(0, size);
    }
};

struct Record {
    std::string name;
    std::vector<Value> values;
    std::vector<Record> children;

    void write(std::string& out, bool binary) const {
        std::string spelled;
        for (const Value& value : values) spelled += binary ? value.binary : (spelled.empty() ? "" : ", ") + value.text;
        const std::size_t start = out.size();
        out += binary ? bytesOf(0) + bytesOf(static_cast<int>(values.size())) +
                            bytesOf(static_cast<int>(spelled.size())) + static_cast<char>(name.size()) + name + spelled
                      : name + ": " + spelled + (children.empty() ? "\n" : " {\n");
        for (const Record& child : children) child.write(out, binary);
        if (!children.empty()) out += binary ? std::string(13, '\0') : "}\n";
        if (binary) out.replace(start, 4, bytesOf(static_cast<int>(out.size())));
    }
};

Record properties(const std::vector<std::vector<Value>>& entries) {
    Record list{"Properties70"};
    for (std::vector<Value> entry : entries) {
        entry.insert(entry.begin() + 2, {"", "A"});
        list.children.push_back({"P", entry});
    }
    return list;
}

Record object(const char* kind, std::int64_t id, const char* name, const char* type, std::vector<Record> children) {
    children.push_back({"Version", {232}});
    return {kind, {id, name, type}, children};
}

/// A surveyed triangle in metres with Z up, with a lamp and a camera under it.
std::string fbx(bool binary, std::int64_t parentOfSite = 0) {
    Record links{"Connections"};
    for (const auto& [child, parent] : std::vector<std::pair<std::int64_t, std::int64_t>>{
             {1, parentOfSite}, {2, 1}, {3, 1}, {4, 1}, {5, 4}, {6, 1}, {7, 6}})
        links.children.push_back({"C", {"OO", child, parent}});
    const std::vector<Record> objects{
        object("Model", 1, "Model::site", "Mesh",
               {properties({{"Lcl Translation", "Lcl Translation", 0.0, 5400000.002, 0.0},
                            {"GeometricTranslation", "Vector3D", 0.0, 0.0, 3.0}})}),
        object("Geometry", 2, "Geometry::", "Mesh",
               {{"Vertices", {std::vector{500000.001, 0.0, 0.0, 500001.004, 0.0, 0.0, 500000.001, 2.0, 0.0}}},
                {"PolygonVertexIndex", {std::vector{0, 1, -3}}},
                {"LayerElementMaterial",
                 {0},
                 {{"MappingInformationType", {"AllSame"}},
                  {"ReferenceInformationType", {"IndexToDirect"}},
                  {"Materials", {std::vector{0}}}}},
                {"Layer", {0}, {{"LayerElement", {}, {{"Type", {"LayerElementMaterial"}}, {"TypedIndex", {0}}}}}}}),
        object("Material", 3, "Material::paint", "",
               {{"ShadingModel", {"phong"}},
                properties({{"DiffuseColor", "Color", 1.0, 0.5, 0.0},
                            {"SpecularColor", "Color", 1.0, 1.0, 1.0},
                            {"SpecularFactor", "Number", 0.25},
                            {"ShininessExponent", "Number", 20.0}})}),
        object("Model", 4, "Model::lamp", "Light", {}),
        object(
            "NodeAttribute", 5, "NodeAttribute::", "Light",
            {properties({{"LightType", "enum", 2}, {"Intensity", "Number", 200.0}, {"OuterAngle", "Number", 60.0}})}),
        object("Model", 6, "Model::eye", "Camera", {}),
        object("NodeAttribute", 7, "NodeAttribute::", "Camera", {properties({{"FieldOfView", "FieldOfView", 30.0}})})};
    const Record settings = properties({{"UpAxis", "int", 2},
                                        {"FrontAxis", "int", 1},
                                        {"FrontAxisSign", "int", -1},
                                        {"UnitScaleFactor", "double", 100.0}});
    std::string out =
        binary ? std::string("Kaydara FBX Binary  \0\x1A\0", 23) + bytesOf(7400) : "; FBX 7.4.0 project file\n";
    for (const Record& record : {Record{"FBXHeaderExtension", {}, {{"FBXVersion", {7400}}}},
                                 Record{"GlobalSettings", {}, {settings}}, Record{"Objects", {}, objects}, links})
        record.write(out, binary);
    return binary ? out + std::string(13, '\0') : out;
}

/// A surveyed triangle in inches with Z up.
std::string collada(const std::string& inPart = "", const std::string& diffuse = "<color>1 0.5 0 1</color>") {
    return fmt::format(R"(<?xml version="1.0"?><COLLADA version="1.4.1">
<asset><unit meter="0.0254"/><up_axis>Z_UP</up_axis></asset>
<library_images><image id="i"><init_from>lost%20map.png</init_from></image></library_images>
<library_effects><effect id="e"><profile_COMMON><technique sid="t"><blinn><diffuse>{}</diffuse>
<specular><color>0.25 0.25 0.25 1</color></specular><shininess><float>20</float></shininess></blinn></technique></profile_COMMON></effect></library_effects>
<library_materials><material id="m" name="paint"><instance_effect url="#e"/></material></library_materials>
<library_lights><light id="l"><technique_common><directional><color>1 1 1</color></directional></technique_common></light></library_lights>
<library_cameras><camera id="c"><optics><technique_common><perspective><yfov>30</yfov></perspective></technique_common></optics></camera></library_cameras>
<library_geometries><geometry id="g"><mesh><source id="p"><float_array id="a" count="9">500000.001 0 0 500001.004 0 0 500000.001 2 0</float_array>
<technique_common><accessor source="#a" count="3" stride="3"><param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="1" material="s"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles></mesh></geometry></library_geometries>
<library_nodes><node id="part">{}<instance_geometry url="#g"><bind_material><technique_common><instance_material symbol="s" target="#m"/></technique_common></bind_material></instance_geometry></node></library_nodes>
<library_visual_scenes><visual_scene id="w"><node id="n" name="site"><translate>0 5400000.002 3</translate><instance_node url="#part"/>
<node name="eye"><instance_camera url="#c"/><instance_light url="#l"/></node></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#w"/></scene></COLLADA>)",
                       diffuse, inPart);
}

class ImportScenes : public ModelTest {
protected:
    static void expectTheSite(const ModelAsset& model, Shading shading) {
        expectBounds(boundsOf(model), {500000.001, 5400000.002, 3}, {500001.004, 5400002.002, 3});
        EXPECT_EQ(model.nodes.at(0).name, "site");
        const Surface& paint = model.surfaces.at(0);
        EXPECT_EQ(paint.name, "paint");
        EXPECT_EQ(paint.material.shading, shading);
        EXPECT_EQ(paint.material.baseColor, (Color{1, 0.5, 0}));
        EXPECT_EQ(paint.material.specular, Color::grey(0.25));
        EXPECT_EQ(paint.material.shininess, 20);
        EXPECT_EQ(paint.blend(), Blend::Opaque);
        EXPECT_EQ(model.cameras.at(0).name, "eye");
        EXPECT_NEAR(model.cameras.at(0).fov, 30, 1e-6);
        EXPECT_THAT(messagesOf(model.warnings), IsEmpty());
    }
};

TEST_F(ImportScenes, FbxAsTextAndBinary) {
    for (const bool binary : {false, true}) {
        const ModelAsset model = load("a.FBX", fbx(binary));
        expectTheSite(model, Shading::Phong);
        EXPECT_EQ(transformPoint(worldFromModel({}, model), {1, 2, 3}), Vec3(1, 3, -2));
        EXPECT_EQ(-Vec3(model.cameras.at(0).transform[2]), Vec3(1, 0, 0));
        const Light& lamp = model.lights.at(0).light;
        EXPECT_EQ(lamp.intensity, 2000);
        EXPECT_NEAR(lamp.outerAngle, 30, 1e-3);
        EXPECT_EQ(lamp.direction, Vec3(0, -1, 0));
        EXPECT_EQ(lamp.position, Vec3(0, 5400000.002, 0));
        EXPECT_THAT(errorOf("loop.fbx", fbx(binary, 4)), HasSubstr("its own ancestor"));
        expectEveryCutRefused("cut.fbx", fbx(binary), 1);
    }
}

TEST_F(ImportScenes, FbxRefusesDamagedCompressedArrays) {
    constexpr std::size_t arrayHeaderBytes = 13, zlibHeaderBytes = 2;
    for (const std::string_view array : {"Vertices", "PolygonVertexIndex"}) {
        std::string bytes = fbx(true);
        // A block of the kind that deflate reserves.
        bytes.at(bytes.find(array) + array.size() + arrayHeaderBytes + zlibHeaderBytes) = '\x07';
        EXPECT_THAT(errorOf("a.fbx", bytes), HasSubstr("damaged")) << array;
    }
}

TEST_F(ImportScenes, FbxWarnsOfAMeshThatCannotBeRead) {
    std::string text = fbx(false);
    text.replace(text.find("0,1,-3"), 3, "0,9");
    EXPECT_THAT(messagesOf(load("a.fbx", text).warnings), testing::Contains(HasSubstr("are left out: 1")));
}

TEST_F(ImportScenes, ColladaMeshesThatRepeatIdsKeepTheirOwnNumbers) {
    const auto withTwin = [](const std::string& from, const std::string& to) {
        std::string text = collada(R"(<instance_geometry url="#twin"/>)");
        const std::size_t start = text.find("<mesh>"), end = text.find("</library_geometries>");
        std::string twin = R"(<geometry id="twin">)" + text.substr(start, end - start);
        return text.insert(end, twin.replace(twin.find(from), from.size(), to));
    };
    const ModelAsset model =
        load("a.dae", withTwin("500000.001 0 0 500001.004 0 0 500000.001 2 0", "1 0 0 2 0 0 1 2 0"));
    expectBounds(boundsOf(model), {1, 5400000.002, 3}, {500001.004, 5400002.002, 3});
    EXPECT_THAT(errorOf("b.dae", withTwin(R"(count="9")", R"(count="0")")), HasSubstr("too few numbers"));
}

TEST_F(ImportScenes, ColladaRefusesNamesForPositions) {
    std::string text = collada();
    for (int end = 0; end < 2; ++end) text.replace(text.find("float_array"), std::strlen("float"), "Name");
    EXPECT_THAT(errorOf("a.dae", text), HasSubstr("damaged"));
}

TEST_F(ImportScenes, ColladaDeclaresUnitsThatTheSceneCanReplace) {
    const ModelAsset model = load("a.dae", collada());
    expectTheSite(model, Shading::BlinnPhong);
    EXPECT_EQ(model.lights.at(0).light.kind, LightKind::Directional);
    EXPECT_EQ(transformPoint(worldFromModel({}, model), {0, 0, 1}), Vec3(0, 0.0254, 0));
    EXPECT_EQ(transformPoint(worldFromModel({.units = Units::Feet, .up = UpAxis::Y}, model), {0, 0, 1}),
              Vec3(0, 0, 0.3048));
    EXPECT_THAT(messagesOf(load("b.dae", collada("", R"(<texture texture="i" texcoord="uv"/>)")).warnings),
                ElementsAre(HasSubstr("lost map.png")));
}

TEST_F(ImportScenes, ColladaRefusesLoopsCutsAndFalseCounts) {
    EXPECT_THAT(errorOf("a.dae", collada(R"(<instance_node url="#n"/>)")), HasSubstr("its own ancestor"));
    std::string loop = collada("", R"(<texture texture="s" texcoord="uv"/>)");
    loop.insert(loop.find("<technique "), R"(<newparam sid="s"><sampler2D><source>s</source></sampler2D></newparam>)");
    EXPECT_THAT(errorOf("a.dae", loop), HasSubstr("form a loop"));
    expectEveryCutRefused("cut.dae", collada(), 0);
    for (const auto& [good, bad] : {std::pair("count=\"3\"", "count=\"300\""),
                                    {"count=\"1\"", "count=\"2000000000\""},
                                    {"POSITION", "NORMAL"},
                                    {"VERTEX", "NORMAL"},
                                    {"</accessor>", "</accessor><mesh/>"},
                                    {"<p>0 1 2", "<p>0 1 9"},
                                    {"<p>0 1 2", "<p>0 1 x"}}) {
        std::string text = collada();
        EXPECT_THAT(errorOf("b.dae", text.replace(text.find(good), std::strlen(good), bad)), HasSubstr("damaged"))
            << bad;
    }
}

}  // namespace
}  // namespace airlight::test
