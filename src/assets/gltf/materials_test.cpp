#include <gmock/gmock.h>
#include <stb_image_write.h>
#include <tiffio.h>
#include <webp/encode.h>

#include "core/failure.h"
#include "support/gltf_builder.h"

namespace airlight::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using Pixels = std::vector<std::uint8_t>;

const Pixels twoRows{255, 0, 10, 255, 0, 255, 0, 51};

std::string webpOf(Size size, const Pixels& rgba) {
    std::uint8_t* encoded = nullptr;
    const std::size_t length = WebPEncodeLosslessRGBA(rgba.data(), size.width, size.height, 4 * size.width, &encoded);
    std::string bytes(encoded, encoded + length);
    WebPFree(encoded);
    return bytes;
}

std::vector<std::string> messagesOf(const ModelAsset& model) {
    std::vector<std::string> messages;
    for (const Diagnostic& warning : model.warnings) messages.push_back(warning.message);
    return messages;
}

class GltfMaterials : public testing::Test {
protected:
    void add(const Json& material) { gltf.rootNode({{"mesh", gltf.mesh(gltf.square(material))}}); }
    void addTextured(const Json& texture) { add({{"emissiveTexture", {{"index", gltf.add("textures", texture)}}}}); }
    int image(std::string_view bytes) { return gltf.add("images", {{"bufferView", gltf.view(bytes)}}); }
    Json map(const Pixels& row) { return {{"index", gltf.texture({static_cast<int>(row.size() / 4), 1}, row)}}; }

    Surface surfaceWith(const Json& extensions) {
        add({{"extensions", extensions}, {"emissiveFactor", {1, 1, 1}}});
        return gltf.load().surfaces.at(gltf.root["materials"].size() - 1);
    }

    GltfBuilder gltf;
};

TEST_F(GltfMaterials, ExtensionsFillTheSurface) {
    const Surface unlit = surfaceWith({{"KHR_materials_unlit", Json::object()}});
    EXPECT_EQ(unlit.material.shading, Shading::Unlit);
    EXPECT_EQ(unlit.material.emission, Color::grey(0));

    Json shifted = map(twoRows);
    shifted["extensions"]["KHR_texture_transform"] = {
        {"offset", {3, 4}}, {"scale", {2, 2}}, {"rotation", pi / 2}, {"texCoord", 1}};
    const Surface glass =
        surfaceWith({{"KHR_materials_transmission", {{"transmissionFactor", 0.75}, {"transmissionTexture", shifted}}},
                     {"KHR_materials_emissive_strength", {{"emissiveStrength", 5'000'000'000}}},
                     {"KHR_materials_ior", {{"ior", 3}}},
                     {"KHR_materials_specular",
                      {{"specularFactor", 0.5},
                       {"specularColorFactor", {1, 0.5, 100}},
                       {"specularColorTexture", map({255, 0, 255, 0})},
                       {"specularTexture", map(twoRows)}}}});
    EXPECT_EQ(glass.material.transmission, 0.75);
    EXPECT_EQ(glass.material.emission, Color::grey(5e9));
    const Texture& transmission = glass.textures[TransmissionMap];
    EXPECT_EQ(transmission.bitmap->rgba, twoRows);
    EXPECT_EQ(transmission.uvSet, 1);
    EXPECT_LT(glm::distance(transmission.uvTransform * glm::vec3(1, 0, 1), {3, 2, 1}), 1e-6);
    EXPECT_EQ(glass.specularWeight, 0.5);
    EXPECT_EQ(glm::min(glass.plainReflectance() * glass.reflectanceTint, 1.0), Vec3(0.25, 0.125, 1));
    EXPECT_THAT(glass.textures[SpecularMap].bitmap->rgba, ElementsAre(255, 0, 255, 255, 124, 0, 124, 255));
}

TEST_F(GltfMaterials, LayersKeepTheirFactorsAndMaps) {
    const Surface surface = surfaceWith(Json::parse(R"({
        "KHR_materials_transmission": {"transmissionFactor": 1},
        "KHR_materials_volume": {"thicknessFactor": 0.1, "attenuationColor": [1, 0.5, 0.25], "attenuationDistance": 2},
        "KHR_materials_clearcoat": {"clearcoatFactor": 0.5, "clearcoatRoughnessFactor": 0.25},
        "KHR_materials_sheen": {"sheenColorFactor": [1, 0.5, 0], "sheenRoughnessFactor": 0.75},
        "KHR_materials_diffuse_transmission": {"diffuseTransmissionFactor": 0.25},
        "KHR_materials_anisotropy": {"anisotropyStrength": 0.5, "anisotropyRotation": 1},
        "KHR_materials_iridescence": {"iridescenceFactor": 1, "iridescenceThicknessMaximum": 300}})"));
    const Material& material = surface.material;
    EXPECT_TRUE(surface.refracts());
    EXPECT_LT(glm::distance(glm::exp(-2.0 * surface.absorption()), Vec3(1, 0.5, 0.25)), 1e-9);
    EXPECT_EQ(Vec2(material.clearcoat, material.clearcoatRoughness), Vec2(0.5, 0.25));
    EXPECT_EQ(material.sheen, (Color{1, 0.5, 0}));
    EXPECT_EQ(material.sheenRoughness, 0.75);
    EXPECT_EQ(material.translucency, 0.25);
    EXPECT_EQ(material.translucencyColor, Color{});
    EXPECT_EQ(material.anisotropy, 0.5);
    EXPECT_NEAR(material.anisotropyRotation, 57.296, 1e-3);
    EXPECT_EQ(Vec3(material.iridescence, material.iridescenceIor, material.iridescenceThickness), Vec3(1, 1.3, 300));

    const Surface mapped =
        surfaceWith({{"KHR_materials_clearcoat", {{"clearcoatFactor", 1}, {"clearcoatTexture", map(twoRows)}}}});
    EXPECT_EQ(mapped.textures[CoatMap].bitmap->rgba, twoRows);
    EXPECT_FALSE(mapped.refracts());
}

TEST_F(GltfMaterials, SpecularGlossinessKeepsItsReflectances) {
    const auto glossy = [&](const Json& members) {
        return surfaceWith({{"KHR_materials_pbrSpecularGlossiness", members}});
    };
    for (const double specular : {0.0, 0.02, 0.04, 0.3, 1.0}) {
        const Surface surface = glossy({{"diffuseFactor", {0.5, 0.5, 0.5, 0.25}},
                                        {"specularFactor", {specular, specular, specular}},
                                        {"glossinessFactor", 0.75}});
        const Material& material = surface.material;
        EXPECT_NEAR(material.baseColor.g * (1 - material.metallic) * 0.96, 0.5 * (1 - specular), 1e-6);
        EXPECT_NEAR(glm::mix<double>(0.04 * surface.reflectanceTint.g, material.baseColor.g, material.metallic),
                    specular, 1e-6);
        EXPECT_EQ(material.roughness, 0.25);
        EXPECT_EQ(material.opacity, 0.25);
    }
    // Gold beside matt red.
    Json maps{{"diffuseTexture", map({0, 0, 0, 255, 255, 0, 0, 9})},
              {"specularGlossinessTexture", map({255, 200, 100, 204, 0, 0, 0, 0})}};
    const Surface baked = glossy(maps);
    EXPECT_THAT(baked.textures[BaseColorMap].bitmap->rgba, ElementsAre(255, 200, 100, 255, 255, 0, 0, 9));
    EXPECT_THAT(baked.textures[MetalRoughMap].bitmap->rgba, ElementsAre(255, 51, 255, 255, 255, 255, 0, 255));
    EXPECT_THAT(baked.textures[SpecularMap].bitmap->rgba, ElementsAre(255, 255, 255, 255, 0, 0, 0, 255));
    EXPECT_THAT(gltf.load().warnings, testing::IsEmpty());

    maps["diffuseTexture"]["texCoord"] = 1;
    const Surface apart = glossy(maps);
    EXPECT_EQ(apart.textures[BaseColorMap].uvSet, 1);
    EXPECT_EQ(apart.textures[MetalRoughMap].uvSet, 0);
    EXPECT_THAT(messagesOf(gltf.load()), ElementsAre(HasSubstr("differ in their UVs")));
}

TEST_F(GltfMaterials, ImagesAreFoundHoweverTheyAreWritten) {
    fs::create_directory(gltf.folder / "My Maps");
    for (const char* name : {"My Maps/木 a+b.png", "100%25.png"}) gltf.folder.write(name, pngOf({1, 2}, twoRows));
    // The last is a TGA.
    for (const char* uri : {"My%20Maps/%E6%9C%A8%20a+b.png", "my maps\\木 A+B.PNG", "C:\\art\\My Maps\\木 a+b.png",
                            "100%25.png", "data:image/x-tga;base64,AAACAAAAAAAAAAAAAQACACAoCgD//wD/ADM="}) {
        addTextured({{"source", gltf.add("images", {{"uri", uri}})}});
    }
    addTextured({{"extensions", {{"EXT_texture_webp", {{"source", image(webpOf({1, 2}, twoRows))}}}}}});
    for (const char* extension : {"EXT_texture_webp", "KHR_texture_basisu"}) {
        addTextured({{"source", 0}, {"extensions", {{extension, {{"source", image("not a picture")}}}}}});
        gltf.root["extensionsUsed"].push_back(extension);
    }
    const fs::path file = gltf.write("model.gltf");
    fs::rename(gltf.folder / "the data.bin", gltf.folder / "The Data.BIN");
    const ModelAsset model = loadModel(file);
    ASSERT_THAT(messagesOf(model), testing::IsEmpty());
    for (std::size_t i = 0; i < 8; ++i)
        EXPECT_EQ(model.surfaces.at(i).textures[EmissionMap].bitmap->rgba, twoRows) << i;
}

TEST_F(GltfMaterials, EachThingThatIsLostIsNamedOnce) {
    gltf.root["extensionsUsed"] = {"KHR_materials_dispersion", "KHR_texture_basisu", "ACME_warp"};
    gltf.root["extensionsRequired"] = gltf.root["extensionsUsed"];
    const int lost = gltf.add("images", {{"uri", "lost.png"}});
    for (int i = 0; i < 2; ++i) {
        addTextured({{"source", lost}});
        addTextured({{"extensions", {{"KHR_texture_basisu", {{"source", image("\xABKTX 20")}}}}}});
    }
    const int unused = gltf.add("textures", {{"source", gltf.add("images", {{"uri", "unused.png"}})}});
    gltf.add("materials", {{"normalTexture", {{"index", unused}}}});
    const ModelAsset model = gltf.load();
    EXPECT_EQ(model.instances.size(), 4);
    EXPECT_THAT(messagesOf(model), ElementsAre(HasSubstr("KHR_materials_dispersion"), HasSubstr("ACME_warp"),
                                               HasSubstr("lost.png"), AllOf(HasSubstr("KTX2"), HasSubstr("1 more"))));
}

void writeTiff(const fs::path& file, Pixels column) {
    TIFF* tiff = TIFFOpen(file.c_str(), "w");
    for (const auto& [tag, value] : std::map<int, int>{{TIFFTAG_IMAGEWIDTH, 1},
                                                       {TIFFTAG_IMAGELENGTH, 2},
                                                       {TIFFTAG_BITSPERSAMPLE, 8},
                                                       {TIFFTAG_SAMPLESPERPIXEL, 4},
                                                       {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB}}) {
        TIFFSetField(tiff, tag, value);
    }
    const std::uint16_t alpha = EXTRASAMPLE_UNASSALPHA;
    TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &alpha);
    TIFFWriteEncodedStrip(tiff, 0, column.data(), std::ssize(column));
    TIFFClose(tiff);
}

TEST(Bitmaps, EveryFormatDecodesAndIsRefusedWhenCutShort) {
    const auto decode = [](std::string_view bytes) {
        return capture(
            [&] { return decodeBitmap({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()}); });
    };
    const ScratchFolder folder;
    stbi_write_tga((folder / "tga").c_str(), 1, 2, 4, twoRows.data());
    stbi_write_bmp((folder / "bmp").c_str(), 1, 2, 4, twoRows.data());
    writeTiff(folder / "tiff", twoRows);
    folder.write("webp", webpOf({1, 2}, twoRows));
    for (const char* name : {"tga", "bmp", "tiff", "webp"}) {
        const std::string bytes = contentsOf(folder / name);
        EXPECT_EQ(decode(bytes).value_or(Bitmap()).rgba, twoRows) << name;
        EXPECT_FALSE(decode(bytes.substr(0, bytes.size() * 2 / 3))) << name;
    }
    using namespace std::string_view_literals;
    const auto gif = "GIF89a\1\0\1\0\x80\0\0\7\6\5\0\0\0,\0\0\0\0\1\0\1\0\0\2\2\x44\1\0;"sv;
    EXPECT_EQ(decode(gif).value_or(Bitmap()).rgba, (Pixels{7, 6, 5, 255}));
    EXPECT_EQ(decode("\0\0\2\0\0\0\0\0\0\0\0\0\xff\xff\1\0\x20\x08"sv).error().code, ErrorCode::OverLimit);
    EXPECT_THAT(decode("\xABKTX 20").error().message, HasSubstr("KTX2"));
}

}  // namespace
}  // namespace airlight::test
