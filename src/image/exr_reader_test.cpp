#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <airlight/comparison.h>
#include <gmock/gmock.h>

#include <glm/gtc/packing.hpp>

#include "assets/hdri.h"
#include "core/color.h"
#include "core/failure.h"
#include "image/bitmap.h"
#include "image/raster.h"
#include "support/photos.h"

namespace airlight::test {
namespace {

class ExrColors : public testing::Test {
protected:
    fs::path write(Vec3 color, Imf::RgbaChannels channels = Imf::WRITE_RGB, float alpha = 1) const {
        const glm::vec3 rgb(color);
        const std::vector row(header.dataWindow().max.x + 1, Imf::Rgba(rgb.r, rgb.g, rgb.b, alpha));
        Imf::RgbaOutputFile file((folder / "a.exr").c_str(), header, channels);
        file.setYCRounding(10, 10);
        file.setFrameBuffer(row.data(), 1, 0);
        file.writePixels(header.dataWindow().size().y + 1);
        return folder / "a.exr";
    }

    /// Each part has the named channels, which count up from 1 through the file.
    fs::path writeParts(const std::vector<std::vector<std::string>>& parts) const {
        std::vector<Imf::Header> headers(parts.size(), Imf::Header(1, 1));
        for (std::size_t i = 0; i < parts.size(); ++i) {
            headers[i].setName(std::to_string(i));
            headers[i].setType(Imf::SCANLINEIMAGE);
            for (const std::string& name : parts[i]) headers[i].channels().insert(name, Imf::Channel(Imf::FLOAT));
        }
        Imf::MultiPartOutputFile file((folder / "a.exr").c_str(), headers.data(), static_cast<int>(headers.size()));
        const std::array<float, 8> values{1, 2, 3, 4, 5, 6, 7, 8};
        const float* next = values.data();
        for (int i = 0; i < std::ssize(parts); ++i) {
            Imf::FrameBuffer frame;
            for (const std::string& name : parts[i])
                frame.insert(name, Imf::Slice::Make(Imf::FLOAT, next++, headers[i].dataWindow()));
            Imf::OutputPart part(file, i);
            part.setFrameBuffer(frame);
            part.writePixels(1);
        }
        return folder / "a.exr";
    }

    static Vec3 firstOf(std::span<const float> values) { return {values[0], values[1], values[2]}; }

    static std::vector<std::uint8_t> texelOf(const fs::path& file, TextureContent content) {
        const std::string bytes = contentsOf(file);
        const Bitmap bitmap =
            decodeBitmap({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()}, content);
        return {bitmap.rgba.begin(), bitmap.rgba.begin() + 4};
    }

    /// As a photograph, a picture to compare, a sky and a texture.
    void expectEverywhere(const fs::path& file) const {
        EXPECT_LT(glm::distance(firstOf(floatsOf(loadPixels(file))), orange), 0.003);
        EXPECT_LT(glm::distance(firstOf(unwrap(loadRadiance(file)).radiance), orange), 0.003);
        const Panorama sky = loadPanorama(file);
        EXPECT_LT(glm::distance(Vec3(glm::unpackHalf4x16(sky.texels[0])) * sky.unit, orange), 0.003);
        const std::vector<std::uint8_t> texel = texelOf(file, TextureContent::Color);
        for (int c = 0; c < 3; ++c) EXPECT_NEAR(texel[c], 255 * srgbFromLinear(orange[c]), 1.5);
    }

    /// The rows of a published matrix from Rec.709.
    Vec3 through(Vec3 first, Vec3 second, Vec3 third) const { return orange * glm::dmat3(first, second, third); }
    Vec3 inRec2020() const {
        return through({0.6274, 0.3293, 0.0433}, {0.0691, 0.9195, 0.0114}, {0.0164, 0.088, 0.8956});
    }

    const Vec3 orange{0.8, 0.3, 0.1};
    const Imf::Chromaticities rec2020{{0.708F, 0.292F}, {0.17F, 0.797F}, {0.131F, 0.046F}};
    Imf::Header header{8, 4};
    ScratchFolder folder;
};

TEST_F(ExrColors, OtherGamutsBecomeRec709) {
    Imf::addChromaticities(header, rec2020);
    expectEverywhere(write(inRec2020()));
    EXPECT_LT(glm::distance(firstOf(floatsOf(loadRaster(folder / "a.exr").pixels)), inRec2020()), 0.001) << "data";
    Imf::addChromaticities(header, {{0.7347F, 0.2653F}, {0, 1}, {0.0001F, -0.077F}, {0.32168F, 0.33767F}});
    expectEverywhere(write(through({0.4397, 0.383, 0.1773}, {0.0898, 0.8134, 0.0968}, {0.0175, 0.1115, 0.8709})));
    Imf::addChromaticities(header, {{1, 0}, {0, 1}, {0, 0}, {1 / 3.F, 1 / 3.F}});
    expectEverywhere(write(xyzFromRgb(orange)));
    // OpenEXR 3.1 leaks an attribute that is erased.
    header = Imf::Header(header.displayWindow(), header.dataWindow());
    header.insert("colorInteropID", Imf::StringAttribute("lin_ap1_scene"));
    expectEverywhere(write(through({0.6131, 0.3395, 0.0474}, {0.0702, 0.9164, 0.0135}, {0.0206, 0.1096, 0.8698})));
}

TEST_F(ExrColors, LuminanceAndChromaGiveColour) {
    header = Imf::Header(Imath::Box2i({2, -4}, {9, -1}), Imath::Box2i({2, -4}, {9, -1}));
    expectEverywhere(write(orange, Imf::WRITE_YC));
    Imf::addChromaticities(header, rec2020);
    expectEverywhere(write(inRec2020(), Imf::WRITE_YCA));
}

TEST_F(ExrColors, ATextureOfDataStaysLinearAndAColourLosesItsAlpha) {
    EXPECT_THAT(texelOf(write({0.2, 0.6, 4}), TextureContent::Data), testing::ElementsAre(51, 153, 255, 255));
    EXPECT_THAT(texelOf(write({0.2, 0, 0}, Imf::WRITE_RGBA, 0.2F), TextureContent::Color),
                testing::ElementsAre(255, 0, 0, 51));
}

TEST_F(ExrColors, AComparisonIsInNitsOverTheDisplayWindow) {
    header.displayWindow().max.x = 9;
    Imf::addWhiteLuminance(header, 100);
    const Picture picture = unwrap(loadRadiance(write(Vec3(0.5))));
    EXPECT_EQ(picture.size, (Size{10, 4}));
    EXPECT_EQ(picture.radiance[0], 50);
}

TEST_F(ExrColors, LayersAndPartsAreSearched) {
    const fs::path file = writeParts(
        {{"V.Depth.Z"}, {"V.Mist.R", "V.Mist.G", "V.Mist.B"}, {"V.Combined.R", "V.Combined.G", "V.Combined.B"}});
    EXPECT_EQ(firstOf(floatsOf(loadPixels(file))), Vec3(5, 6, 7));
    EXPECT_EQ(storedAt(loadMap(file), 0, 0), 1);
    EXPECT_EQ(firstOf(floatsOf(loadPixels(writeParts({{"sky.r", "sky.g", "sky.b"}})))), Vec3(1, 2, 3));
    writeParts({{"a.R", "a.G", "a.B", "b.R", "b.G", "b.B"}});
    EXPECT_THAT(loadRadiance(file).error().message, testing::HasSubstr("only a.B"));
}

TEST_F(ExrColors, RadiancePicturesDeclareGamutsToo) {
    const auto read = [&](const std::string& line, Vec3 color) {
        std::string bytes = "#?RADIANCE\n" + line + "\n\n-Y 1 +X 1\n";
        for (int c = 0; c < 3; ++c) bytes += static_cast<char>(static_cast<int>(256 * color[c]));
        return firstOf(floatsOf(loadPixels(folder.write("a.hdr", bytes + "\x80"))));
    };
    EXPECT_LT(glm::distance(read("PRIMARIES= .708 .292 .17 .797 .131 .046 .3127 .329", inRec2020()), orange), 0.01);
    EXPECT_LT(glm::distance(read("PRIMARIES=0 0 0 0 0 0 0 0", orange), orange), 0.01);
    EXPECT_LT(glm::distance(read("FORMAT=32-bit_rle_xyze", xyzFromRgb(orange)), orange), 0.01);
}

}  // namespace
}  // namespace airlight::test
