// OBJ, PLY and STL, and what all imported formats share.
#include <stb_image_write.h>

#include "assets/import/bytes.h"
#include "assets/import/units.h"
#include "core/color.h"
#include "support/models.h"
#include "support/process.h"

namespace airlight::test {
namespace {

using imported::bytesOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string square = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n";
const std::string face = "f 1/1 2/2 3/3 4/4\n";

std::string plyHeader(const std::string& format, const std::string& type, int faces, const std::string& more = "") {
    return fmt::format(
        "ply\nformat {0} 1.0\nelement vertex 3\nproperty {1} x\nproperty {1} y\nproperty {1} z\n{3}"
        "element face {2}\nproperty list uchar uchar vertex_indices\nend_header\n",
        format, type, faces, more);
}

std::string binaryStl(std::string header, float x, std::uint16_t color) {
    header.resize(80, ' ');
    header += bytesOf(1U);
    for (const float value : {0.F, 0.F, 0.F, x, 0.F, 0.F, x + 1, 0.F, 0.F, x, 2.F, 0.F}) header += bytesOf(value);
    return header + bytesOf(color);
}

class Import : public ModelTest {
protected:
    /// One row of pixels.
    void png(const std::string& name, const std::vector<std::uint8_t>& rgba) const {
        stbi_write_png(folder.write(name, "").c_str(), static_cast<int>(rgba.size() / 4), 1, 4, rgba.data(), 0);
    }

    ModelAsset withMtl(const std::string& body) const {
        folder.write("m.mtl", "newmtl m\n" + body);
        return load("m.obj", "mtllib m.mtl\nusemtl m\n" + square + face);
    }
};

TEST_F(Import, ObjKeepsGroupsConcaveFacesLinesAndUvs) {
    const ModelAsset model = load(
        "A.OBJ",
        "\xEF\xBB\xBFv 2 1 0\r\nv 1 1 0\r\nv 1 2 0\r\nv 0 2 0\r\nv 0 0 0\r\nv 2 0 0\r\n"
        "vt 0.25 1\r\no Caf\xE9\r\nf 1/1 2/1 3/1 \\\r\n 4/1 5/1 -1/-1\r\ng wire\r\nl 1 2 3\r\nsurf 0 1 0 1 1 2\r\n");
    EXPECT_EQ(model.nodes.at(0).name, "Café");
    const Mesh& mesh = *model.instances.at(0).mesh;
    double area = 0;
    mesh.forEachTriangle(mesh.clusters[0],
                         [&](Vec3 a, Vec3 b, Vec3 c) { area += glm::length(glm::cross(b - a, c - a)) / 2; });
    EXPECT_EQ(area, 3);
    EXPECT_EQ(glm::vec2(mesh.attributes[0].uv), glm::vec2(0.25, 0));
    EXPECT_EQ(model.instances.at(1).mesh->topology, Topology::Lines);
    EXPECT_EQ(model.surfaces.at(1).material.shading, Shading::Unlit);
    EXPECT_THAT(messagesOf(model.warnings), ElementsAre(HasSubstr("NURBS")));
}

TEST_F(Import, MtlGivesClassicAndPhysicalMaterials) {
    const Material classic =
        withMtl("Kd .1 .2 .3\nKs 0.5\nNs 80\nKa 0 0 1\nKe 2 0 0\nTr 0.25\n").surfaces.at(0).material;
    EXPECT_EQ(classic, (Material{.shading = Shading::BlinnPhong,
                                 .baseColor = {0.1, 0.2, 0.3},
                                 .emission = {2, 0, 0},
                                 .cull = Cull::None,
                                 .opacity = 0.75,
                                 .ambient = Color{0, 0, 1},
                                 .specular = Color::grey(0.5),
                                 .shininess = 80}));
    EXPECT_EQ(withMtl("Ks 1 1 1\nNs 0\n").surfaces.at(0).material.shading, Shading::Lambert);
    png("r.png", {64, 64, 64, 255});
    const Surface physical = withMtl("Pm 0.5\nmap_Pr r.png\n").surfaces.at(0);
    EXPECT_EQ(physical.material.shading, Shading::Pbr);
    EXPECT_EQ(physical.material.metallic, 0.5);
    EXPECT_THAT(physical.textures[MetalRoughMap].bitmap->rgba, ElementsAre(255, 64, 255, 255));
}

TEST_F(Import, MtlGivesGlassAndMirrors) {
    const auto material = [&](const std::string& body) { return withMtl(body).surfaces.at(0).material; };
    for (const std::string illum : {"4", "6", "7", "9"}) {
        const Material glass = material("Tf 0.2 0.9 0.5\nKd 0 0 0\nd 0.1\nNs 10\nillum " + illum);
        EXPECT_EQ(std::tuple(glass.shading, glass.transmission, glass.opacity, glass.roughness, glass.baseColor),
                  std::tuple(Shading::Pbr, 1.0, 1.0, 0.0, Color{0.2, 0.9, 0.5}));
    }
    EXPECT_EQ(material("illum 4\nTf 1\n").transmission, 1);
    EXPECT_NEAR(withMtl("illum 7\nTf 1\nNi 2\n").surfaces.at(0).reflectanceTint.r * 0.04, 1.0 / 9, 1e-9);
    EXPECT_EQ(material("illum 2\nTf 1 1 1\n").transmission, 0) << "3ds Max's";
    EXPECT_EQ(material("illum 4\nKd .5 .5 .5\nKa 0 0 0\nTf 1.00 1.00 1.00\nNi 1.00\n").transmission, 0) << "Maya's";
    EXPECT_EQ(material("illum 9\nd 0.5\n").opacity, 0.5) << "Blender's";
    EXPECT_EQ(material("illum 5\nKd 0\nKs 0.9\n").reflect, Color::grey(0.9));
}

TEST_F(Import, MtlMapsChooseAChannelAndARange) {
    png("orm.png", {10, 100, 200, 255});
    EXPECT_THAT(withMtl("map_Pr -imfchan g -mm 0.2 0.5 orm.png\nmap_Pm -imfchan b orm.png\n")
                    .surfaces.at(0)
                    .textures[MetalRoughMap]
                    .bitmap->rgba,
                ElementsAre(255, 101, 200, 255));
}

TEST_F(Import, AnObjFindsTheLibraryOfItsNameAndTexturesInTheUsualFolders) {
    png("Materials/Textures/wood.png", {1, 2, 3, 255});
    png("textures/bumps/wood.png", {128, 128, 255, 255});
    folder.write("meshes/Desk.MTL", "newmtl top\nmap_Kd wood.png\nnorm bumps/wood.png\n");
    for (const std::string use : {"usemtl top\n", ""}) {
        const ModelAsset model = load("meshes/desk.obj", std::string(square).append(use).append(face));
        EXPECT_THAT(messagesOf(model.warnings), IsEmpty());
        EXPECT_EQ(model.surfaces.at(0).textures[BaseColorMap].bitmap->rgba[0], 1);
        EXPECT_EQ(model.surfaces.at(0).textures[NormalMap].bitmap->rgba[0], 128);
    }
}

TEST_F(Import, OpacityAndHeightMapsAreConverted) {
    png("red.png", {255, 0, 0, 255});
    png("holes.png", {0, 0, 0, 255, 255, 255, 255, 255});
    png("ramp.png", {0, 0, 0, 255, 128, 128, 128, 255, 255, 255, 255, 255});
    png("normal.png", {100, 128, 250, 255});
    const Surface leaf = withMtl("map_Kd red.png\nmap_d holes.png\nbump -bm 2 ramp.png\n").surfaces.at(0);
    EXPECT_THAT(leaf.textures[BaseColorMap].bitmap->rgba, ElementsAre(255, 0, 0, 0, 255, 0, 0, 255));
    EXPECT_TRUE(leaf.isMasked());
    EXPECT_LT(leaf.textures[NormalMap].bitmap->rgba[4], 127) << "a rise to the right faces left";
    EXPECT_EQ(leaf.normalScale, 2);
    const Texture normals = withMtl("map_Bump -s 2 3 -clamp on normal.png\n").surfaces.at(0).textures[NormalMap];
    EXPECT_EQ(normals.bitmap->rgba[0], 100);
    EXPECT_EQ(normals.uvTransform * glm::vec3(1, 0, 1), glm::vec3(2, -2, 1));
    EXPECT_EQ(normals.sampling.wrapU, Wrap::Clamp);
}

TEST_F(Import, FindsTexturesHoweverTheyAreSpelled) {
    png("Карты/Old Wood.png", {1, 2, 3, 255});
    for (const std::string path : {"карты\\old wood.PNG", "C:\\work\\КАРТЫ\\Old Wood.png",
                                   "file:///Карты/Old%20Wood.png", "\xCA\xE0\xF0\xF2\xFB\\Old Wood.png"}) {
        EXPECT_TRUE(withMtl("map_Kd " + path).surfaces.at(0).textures[BaseColorMap].bitmap) << path;
    }
    EXPECT_THAT(messagesOf(withMtl("map_Kd gone.png\nmap_Ks gone.png\ndisp d.png\n").warnings),
                ElementsAre(HasSubstr("gone.png"), HasSubstr("disp")));
    folder.write("My Paints.mtl", "newmtl Deep Red\nKd 1 0 0\n");
    const ModelAsset model = load("b.obj", "mtllib my paints.MTL lost.mtl\nusemtl deep red\n" + square + face);
    EXPECT_EQ(model.surfaces.at(0).material.baseColor, (Color{1, 0, 0}));
    EXPECT_THAT(messagesOf(model.warnings), ElementsAre(HasSubstr("lost.mtl")));
}

TEST_F(Import, GentleEdgesAreSmoothAndSharpOnesCrispWhateverTheWinding) {
    const auto vertices = [&](double rise, const std::string& faces) {
        const std::string hinge = fmt::format("v 0 0 0\nv 0 1 0\nv -1 0 0\nv 1 0 {}\n", rise);
        return load("a.obj", hinge + faces).instances.at(0).mesh->attributes;
    };
    EXPECT_EQ(vertices(0.3, "f 1 2 3\nf 2 1 4\n").size(), 4);
    EXPECT_EQ(vertices(1, "f 1 2 3\nf 2 1 4\n").size(), 6);
    EXPECT_EQ(vertices(1, "s 1\nf 1 2 3\nf 2 1 4\n").size(), 4);
    EXPECT_EQ(vertices(0.3, "s off\nf 1 2 3\nf 2 1 4\n")[0].normal, glm::vec3(0));
    const auto mixed = vertices(0.3, "f 1 2 3\nf 1 2 4\n");
    EXPECT_EQ(std::ranges::count_if(mixed, [](const auto& v) { return std::abs(std::abs(v.normal.x) - 0.15) < 0.02; }),
              4);
}

TEST_F(Import, FacesShowFromBothSidesUnlessEachSideHasItsOwn) {
    const ModelAsset model = load("a.obj", square + "vn 0 0 1\nf 3//1 2//1 1//1\n");
    EXPECT_EQ(model.surfaces.at(0).cull(), Cull::None);
    const Mesh& mesh = *model.instances.at(0).mesh;
    mesh.forEachTriangle(mesh.clusters[0], [](Vec3 a, Vec3 b, Vec3 c) { EXPECT_GT(glm::cross(b - a, c - a).z, 0); });
    folder.write("b.mtl", "newmtl front\nnewmtl back\n");
    EXPECT_EQ(load("b.obj", "mtllib b.mtl\n" + square + "usemtl front\nf 1 2 3\nusemtl back\nf 2 1 3\n")
                  .surfaces.at(1)
                  .cull(),
              Cull::Back);
}

TEST_F(Import, SurveyCoordinatesKeepTheirMillimetres) {
    const std::array<Vec3, 3> points{
        {{500000.001, 5400000.002, 310.003}, {500010.004, 5400000.002, 310.003}, {500000.001, 5400020.005, 311.006}}};
    std::string obj, stl = "solid\nfacet normal 0 0 0\nouter loop\n", text = plyHeader("ascii", "float", 1);
    std::string big = plyHeader("binary_big_endian", "double", 1);
    for (const Vec3 p : points) {
        const std::string line = fmt::format("{} {} {}\n", p.x, p.y, p.z);
        obj += "v " + line;
        stl += "vertex " + line;
        text += line;
        for (int k = 0; k < 3; ++k) {
            const std::string little = bytesOf(p[k]);
            big.append(little.rbegin(), little.rend());
        }
    }
    for (const ModelAsset& model :
         {load("a.obj", obj + "f 1 2 3\n"), load("a.stl", stl + "endloop\nendfacet\nendsolid"),
          load("a.ply", text + "3 0 1 2\n"), load("b.ply", big + std::string("\3\0\1\2", 4))}) {
        expectBounds(boundsOf(model), points[0], {points[1].x, points[2].y, points[2].z});
        EXPECT_THAT(messagesOf(model.warnings), IsEmpty());
    }
    expectBounds(boundsOf(load("wide.obj", obj + "v 0.001 0 0\nv 1 0 0\nv 1 1 0\nf 1 2 3\nf 4 5 6\n")), {0.001, 0, 0},
                 {points[1].x, points[2].y, points[2].z});
    EXPECT_THAT(messagesOf(load("b.stl", binaryStl("", 5e6, 0)).warnings), ElementsAre(HasSubstr("only 0.5 units")));
}

TEST_F(Import, PlyHasColoursTexturesAndPointClouds) {
    const std::string colours = "property uchar red\nproperty uchar green\nproperty uchar blue\n";
    const ModelAsset cloud =
        load("a.ply", plyHeader("ascii", "float", 0, colours) + "0 0 0 255 128 0\nnan 0 0 0 0 0\n1 1 1 0 0 0\n");
    const Mesh& points = *cloud.instances.at(0).mesh;
    EXPECT_EQ(points.topology, Topology::Points);
    EXPECT_EQ(points.indices.size(), 2);
    EXPECT_NEAR(points.attributes[0].color.g, linearFromSrgb(128 / 255.0), 1e-6);
    EXPECT_EQ(cloud.surfaces.at(0).material.baseColor, Color{});

    png("skin.png", {1, 2, 3, 255});
    std::string header = plyHeader("ascii", "float", 1, "comment TextureFile skin.png\n");
    header.insert(header.find("end_header"), "property list uchar float texcoord\n");
    const ModelAsset scan = load("b.ply", header + "0 0 0\n1 0 0\n0 1 0\n3 0 1 2 6 0.5 0 1 0 0 1\n");
    EXPECT_TRUE(scan.surfaces.at(0).textures[BaseColorMap].bitmap);
    EXPECT_EQ(glm::vec2(scan.instances.at(0).mesh->attributes[0].uv), glm::vec2(0.5, 1));
}

TEST_F(Import, BinaryStlMayStartWithSolidAndHaveColours) {
    const ModelAsset model = load("a.stl", binaryStl("solid part", 0, 0xFC00));
    expectBounds(boundsOf(model), Vec3(0), {1, 2, 0});
    EXPECT_EQ(model.instances.at(0).mesh->attributes[0].color, glm::vec4(1, 0, 0, 1));
}

TEST_F(Import, RefusesWhatIsCutShortOrDamaged) {
    expectEveryCutRefused("a.stl", binaryStl("solid", 0, 0), 0);
    expectEveryCutRefused("b.stl",
                          "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 "
                          "0\nendloop\nendfacet\nendsolid",
                          0);
    expectEveryCutRefused("a.ply", plyHeader("ascii", "float", 1) + "0 0 0\n1 0 0\n0 1 0\n3 0 1 2", 0);
    expectEveryCutRefused("b.ply", plyHeader("binary_little_endian", "uchar", 1) + "abcdefghj\3\1\2\1", 0);
    for (const std::string& obj : {std::string("v 0 0 0\nv 1 0 0.1"), square, square + "f 1/1 2/2",
                                   square + "f 1/1 2/2 3", square + "f 1 2 5\n", std::string("v 0,5 0 0\n")})
        EXPECT_THAT(errorOf("a.obj", obj), HasSubstr("a.obj")) << obj;
    EXPECT_THAT(errorOf("c.ply", plyHeader("ascii", "float", 99'999'999) + "0 0 0\n1 0 0\n0 1 0\n"),
                HasSubstr("cannot hold"));
    EXPECT_THAT(errorOf("c.ply", plyHeader("ascii", "float", 1) + "0 0 0\n1 0 0\n0 1 0\n3 0 1 7\n"),
                HasSubstr("vertex 7"));
}

TEST_F(Import, TheCommandWarnsOfAnImplausibleSizeUntilUnitsAreGiven) {
    folder.write("a.obj", "v 0 0 0\nv 1200 0 0\nv 0 600 750\nf 1 2 3\n");
    EXPECT_THAT(runProgram({AIRLIGHT_COMMAND, "check", "a.obj"}, folder.path).err,
                testing::AllOf(HasSubstr("1200 x 600 x 750 m"), HasSubstr("model.0.units=mm")));
    const Finished given = runProgram(
        {AIRLIGHT_COMMAND, "check", "a.obj", "--set", "model.0.units=mm", "--set", "model.0.up=z"}, folder.path);
    EXPECT_EQ(given.err, "");
    EXPECT_THAT(given.out, HasSubstr("1.2 x 0.75 x 0.6 m"));
    folder.write("cut.stl", "solid a\n");
    EXPECT_EQ(runProgram({AIRLIGHT_COMMAND, "check", "cut.stl"}, folder.path).status, 2);
}

TEST_F(Import, LoadsEveryOutsideMesh) {
    const fs::path meshes = outsideData("meshes");
    AIRLIGHT_NEEDS(meshes);
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(meshes)) {
        const fs::path& file = entry.path();
        if (!file.has_extension() || modelPatterns().find(file.extension()) == std::string::npos) continue;
        const ModelAsset model = loadModel(file);
        EXPECT_FALSE(model.instances.empty()) << file;
        EXPECT_THAT(messagesOf(model.warnings), testing::Not(testing::Contains(HasSubstr("texture")))) << file;
    }
}

}  // namespace
}  // namespace airlight::test
