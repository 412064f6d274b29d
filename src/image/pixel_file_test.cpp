#include "image/pixel_file.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <gmock/gmock.h>
#include <png.h>
#include <stb_image.h>
#include <tiffio.h>

#include "core/failure.h"
#include "support/photos.h"

namespace airlight::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using enum SampleType;

class PixelFiles : public testing::Test {
protected:
    PixelFile read(const fs::path& file) {
        PixelFile result;
        readColorFile(file, result, buffers);
        return result;
    }

    static std::string complaintAbout(const fs::path& file) {
        const Result<Pixels> result = capture([&] { return loadMap(file); });
        return result ? "" : describe(result.error());
    }

    static std::vector<double> valuesOf(const Pixels& map) {
        std::vector<double> values;
        for (int y = 0; y < map.size.height; ++y) {
            for (int x = 0; x < map.size.width; ++x) values.push_back(storedAt(map, x, y));
        }
        return values;
    }

    fs::path npy(const std::string& dictionary, const std::string& data) const {
        return folder.write("a.npy",
                            "\x93NUMPY\1\0"s + static_cast<char>(dictionary.size()) + '\0' + dictionary + data);
    }

    /// 2x1 pixels of 8 bits.
    fs::path tiff(int photometric, const std::vector<std::string>& planes, int orientation = 1) const {
        TIFF* file = TIFFOpen((folder / "a.tif").c_str(), "w");
        TIFFSetField(file, TIFFTAG_IMAGEWIDTH, 2);
        TIFFSetField(file, TIFFTAG_IMAGELENGTH, 1);
        TIFFSetField(file, TIFFTAG_BITSPERSAMPLE, 8);
        TIFFSetField(file, TIFFTAG_SAMPLESPERPIXEL, static_cast<int>(planes.size()));
        TIFFSetField(file, TIFFTAG_PHOTOMETRIC, photometric);
        TIFFSetField(file, TIFFTAG_ORIENTATION, orientation);
        TIFFSetField(file, TIFFTAG_PLANARCONFIG, planes.size() > 1 ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
        std::vector<std::uint16_t> full(256, 65535);
        std::vector<std::uint16_t> none(256, 0);
        if (photometric == PHOTOMETRIC_PALETTE)
            TIFFSetField(file, TIFFTAG_COLORMAP, full.data(), none.data(), full.data());
        for (std::size_t i = 0; i < planes.size(); ++i)
            TIFFWriteEncodedStrip(file, i, std::string(planes[i]).data(), 2);
        TIFFClose(file);
        return folder / "a.tif";
    }

    ScratchFolder folder;
    CodecBuffers buffers;
};

TEST_F(PixelFiles, LosslessFormatsKeepEveryTypeAndChannelCount) {
    for (const auto& [name, type] : {std::pair("a.png", Uint8),
                                     {"a.png", Uint16},
                                     {"a.tif", Uint8},
                                     {"a.tif", Uint16},
                                     {"a.tif", Float32},
                                     {"a.exr", Float32}}) {
        for (int channels = 1; channels <= 4; ++channels) {
            const Pixels pixels = noisePixels({37, 41}, channels, type);
            const Pixels back = loadPixels(savePixels(folder / name, pixels));
            EXPECT_EQ(back.size, pixels.size);
            EXPECT_TRUE(back.type == type && back.bytes == pixels.bytes) << name << ' ' << channels;
        }
    }
}

TEST_F(PixelFiles, AnotherDecoderReadsThePngs) {
    const auto flat = [](int, int, int) { return 7; };
    const auto patchy = [](int x, int y, int c) { return (x / 90 * 4099 * (y + c)) % 65536; };
    for (const Pixels& pixels : {noisePixels({300, 200}, 3, Uint16), pixelsOf({1, 1}, 3, Uint16, flat),
                                 pixelsOf({700, 300}, 3, Uint16, flat), pixelsOf({700, 300}, 3, Uint16, patchy)}) {
        Size size;
        stbi_us* codes =
            stbi_load_16(savePixels(folder / "a.png", pixels).c_str(), &size.width, &size.height, nullptr, 3);
        ASSERT_NE(codes, nullptr);
        EXPECT_EQ(std::memcmp(codes, pixels.bytes.data(), pixels.bytes.size()), 0);
        EXPECT_EQ(loadPixels(folder / "a.png").bytes, pixels.bytes);
        stbi_image_free(codes);
    }
}

TEST_F(PixelFiles, PngsOfEveryFilterAndPalettesAreRead) {
    for (const int filter : {PNG_FILTER_NONE, PNG_FILTER_SUB, PNG_FILTER_UP, PNG_FILTER_AVG, PNG_FILTER_PAETH}) {
        for (const auto& [type, channels, colorType] : {std::tuple(Uint8, 1, 0),
                                                        {Uint8, 2, 4},
                                                        {Uint8, 3, 2},
                                                        {Uint8, 4, 6},
                                                        {Uint16, 1, 0},
                                                        {Uint16, 3, 2},
                                                        {Uint16, 4, 6}}) {
            const Pixels pixels = noisePixels({19, 7}, channels, type);
            FILE* file = std::fopen((folder / "a.png").c_str(), "wb");
            png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
            png_infop info = png_create_info_struct(png);
            png_init_io(png, file);
            png_set_filter(png, 0, filter);
            png_set_IHDR(png, info, 19, 7, 8 * bytesOf(type), colorType, filter == PNG_FILTER_NONE ? 1 : 0, 0, 0);
            png_write_info(png, info);
            png_set_swap(png);
            for (int row = 0, rows = 7 * png_set_interlace_handling(png); row < rows; ++row) {
                png_write_row(png, &pixels.bytes[row % 7 * pixels.view().rowBytes()]);
            }
            png_write_end(png, info);
            png_destroy_write_struct(&png, &info);
            std::fclose(file);
            EXPECT_EQ(loadPixels(folder / "a.png").bytes, pixels.bytes) << filter << ' ' << channels;
        }
    }
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = 2,
                    .height = 1,
                    .format = PNG_FORMAT_RGB_COLORMAP,
                    .colormap_entries = 2};
    png_image_write_to_file(&image, (folder / "b.png").c_str(), 0, "\1\0", 0, "\1\2\3\4\5\6");
    EXPECT_THAT(loadPixels(folder / "b.png").bytes, ElementsAre(4, 5, 6, 1, 2, 3));
}

TEST_F(PixelFiles, EveryFormatTellsItsOrientationAndGivesThePixelsAsStored) {
    const Pixels ramp = pixelsOf({32, 16}, 4, Uint8, [](int x, int y, int c) { return (4 * x) + y + (30 * c); });
    for (int orientation = 1; orientation <= 8; ++orientation) {
        for (const char* name : {"a.jpg", "a.png", "a.tif"}) {
            const PixelFile back = read(saveOriented(folder / name, ramp, orientation));
            EXPECT_EQ(back.notes.orientation, orientation) << name;
            for (int c = 0; c < 3; ++c) EXPECT_NEAR(storedAt(back.pixels, 20, 9, c), storedAt(ramp, 20, 9, c), 2);
        }
        const PixelFile inks = read(tiff(PHOTOMETRIC_SEPARATED, {"\1\2", "\1\2", "\1\2", "\0\0"s}, orientation));
        EXPECT_EQ(inks.notes.orientation, orientation);
        EXPECT_THAT(valuesOf(inks.pixels), ElementsAre(254, 253)) << orientation;
    }
}

TEST_F(PixelFiles, ExifIsFoundInEitherByteOrderAndWhereverItLies) {
    const Pixels noise = noisePixels({4, 4}, 3, Uint8);
    const std::string png = contentsOf(savePixels(folder / "a.png", noise));
    const auto afterThePixels = [&](const std::string& block) {
        const std::string bytes = std::string(png).insert(png.size() - 12, pngChunkOf("eXIf", block));
        return read(folder.write("b.png", bytes)).notes.orientation;
    };
    EXPECT_EQ(afterThePixels(exifBlockOf(3, false)), 3);
    EXPECT_EQ(afterThePixels("Exif\0\0"s + exifBlockOf(6)), 6);
    EXPECT_EQ(afterThePixels("MM\0*\0\0\0\x08\0\1\x01\x12\0\4\0\0\0\1\0\0\0\5\0\0\0\0"s), 5);
    for (const std::string& block : {exifBlockOf(0), exifBlockOf(9), exifBlockOf(3).substr(0, 14), ""s}) {
        EXPECT_EQ(afterThePixels(block), 1);
    }
    std::string jpeg = contentsOf(saveOriented(folder / "a.jpg", noise, 8));
    EXPECT_EQ(read(folder.write("a.jpg", jpeg.insert(2, "\xFF\xE1\0\x06http"s))).notes.orientation, 8);
}

TEST_F(PixelFiles, OrientationsTurnAsExifDefinesThem) {
    const std::array<std::vector<double>, 8> upright{{{1, 2, 3, 4, 5, 6},
                                                      {3, 2, 1, 6, 5, 4},
                                                      {6, 5, 4, 3, 2, 1},
                                                      {4, 5, 6, 1, 2, 3},
                                                      {1, 4, 2, 5, 3, 6},
                                                      {4, 1, 5, 2, 6, 3},
                                                      {6, 3, 5, 2, 4, 1},
                                                      {3, 6, 2, 5, 1, 4}}};
    for (int orientation = 1; orientation <= 8; ++orientation) {
        Pixels map = mapOf({3, 2}, [](int x, int y) { return 1 + x + (3 * y); });
        turnUpright(map, orientation);
        EXPECT_EQ(valuesOf(map), upright.at(orientation - 1)) << orientation;
    }
}

TEST_F(PixelFiles, ProfilesAndHalfFloatsAreKept) {
    // A header that libpng accepts, with no tags, and noise so that it does not compress to nothing.
    const Pixels noise = noisePixels({256, 1}, 1, Uint8);
    std::string profile(noise.bytes.begin(), noise.bytes.end());
    profile.replace(0, 24, "\0\0\1\0none\2\0\0\0mntrRGB XYZ "s).replace(36, 4, "acsp");
    profile.replace(64, 4, 4, '\0').replace(128, 4, 4, '\0');
    for (const char* name : {"a.png", "a.jpg", "a.tif"}) {
        writePixelFile(folder / name, {noisePixels({8, 8}, 3, Uint8), {.profile = profile}}, buffers);
        EXPECT_EQ(read(folder / name).notes.profile, profile) << name;
    }
    writePixelFile(folder / "a.exr", {mapOf({2, 1}, [](int x, int) { return x + 0.5; }), {.half = true}}, buffers);
    EXPECT_TRUE(read(folder / "a.exr").notes.half);
    EXPECT_THAT(valuesOf(loadPixels(folder / "a.exr")), ElementsAre(0.5, 1.5));
}

TEST_F(PixelFiles, UnusualTiffsAreNotMisread) {
    EXPECT_THAT(loadPixels(tiff(PHOTOMETRIC_RGB, {"\1\2", "\3\4", "\5\6"})).bytes, ElementsAre(1, 3, 5, 2, 4, 6));
    EXPECT_THAT(loadPixels(tiff(PHOTOMETRIC_MINISWHITE, {"\1\2"})).bytes, ElementsAre(254, 253));
    EXPECT_THAT(loadPixels(tiff(PHOTOMETRIC_PALETTE, {"\1\2"})).bytes, ElementsAre(255, 0, 255, 255, 0, 255));
}

TEST_F(PixelFiles, ExrIsReadIntoItsDisplayWindow) {
    const Imath::Box2i data({11, 20}, {13, 20});
    Imf::Header header(Imath::Box2i({10, 20}, {12, 21}), data);
    header.channels().insert("View.Depth.Z", Imf::Channel(Imf::FLOAT));
    const std::array<float, 3> depths{5, 6, 7};
    Imf::FrameBuffer frame;
    frame.insert("View.Depth.Z", Imf::Slice::Make(Imf::FLOAT, depths.data(), data));
    {
        Imf::OutputFile file((folder / "a.exr").c_str(), header);
        file.setFrameBuffer(frame);
        file.writePixels(1);
    }
    EXPECT_THAT(valuesOf(loadMap(folder / "a.exr")), ElementsAre(0, 5, 6, 0, 0, 0));
}

TEST_F(PixelFiles, PfmRunsFromTheBottomAndNpyInEitherOrder) {
    EXPECT_THAT(valuesOf(loadMap(folder.write("a.pfm", "Pf\n1 2\n-1.0\n\0\0\x80\x3F\0\0\0\x40"s))), ElementsAre(2, 1));
    EXPECT_THAT(valuesOf(loadMap(folder.write("a.pfm", "Pf\n1 2\n1\n\x3F\x80\0\0\x40\0\0\0"s))), ElementsAre(2, 1));
    EXPECT_THAT(valuesOf(loadMap(npy("{'descr': '|u1', 'fortran_order': True, 'shape': (2, 2)}", "\1\2\3\4"))),
                ElementsAre(1, 3, 2, 4));
    EXPECT_THAT(valuesOf(loadMap(npy("{'descr': '>i2', 'fortran_order': False, 'shape': (1, 1, 2)}", "\1\2\xFF\xFF"))),
                ElementsAre(258, -1));
    EXPECT_THAT(complaintAbout(npy("{'descr': '|u1', 'fortran_order': False, 'shape': (4,)}", "1234")),
                HasSubstr("shape is (4,)"));
}

TEST_F(PixelFiles, DamageAndHugeSizesAreRefused) {
    for (const auto& [name, type] :
         {std::pair("a.png", Uint8), {"a.jpg", Uint8}, {"a.tif", Uint8}, {"a.exr", Float32}}) {
        const std::string whole = contentsOf(savePixels(folder / name, noisePixels({64, 64}, 3, type)));
        EXPECT_THAT(complaintAbout(folder.write(name, whole.substr(0, whole.size() / 2))), HasSubstr("cut short"));
    }
    std::string png = contentsOf(savePixels(folder / "a.png", noisePixels({64, 64}, 3, Uint8)));
    png[png.size() / 2] ^= 1;
    EXPECT_THAT(complaintAbout(folder.write("a.png", png)), HasSubstr("damaged"));
    EXPECT_THAT(complaintAbout(folder.write("a.pfm", "Pf\n2 2\n-1\n1234")), HasSubstr("cut short"));
    EXPECT_THAT(complaintAbout(folder.write("a.pfm", "Pf\n900000 900000\n-1\n1234")), HasSubstr("over the limit"));
    EXPECT_THAT(complaintAbout(folder.write("a.png", "")), HasSubstr("not a PNG"));
}

TEST_F(PixelFiles, NoRoomIsMadeForPixelsThatAFileCannotHold) {
    const Pixels noise = noisePixels({8, 8}, 3, Uint8);
    std::string png = contentsOf(savePixels(folder / "a.png", noise));
    png.replace(8, 25, pngChunkOf("IHDR", "\0\0\x20\0\0\0\x20\0\x08\2\0\0\0"s));
    std::string jpeg = contentsOf(savePixels(folder / "a.jpg", noise));
    jpeg.replace(jpeg.find("\xFF\xC0") + 5, 4, "\x20\0\x20\0"s);
    for (const std::string& bytes : {png, jpeg}) {
        PixelFile into;
        EXPECT_EQ(capture([&] { decodePixels(bytes, PixelUse::Color, into); }).error().message, "it is cut short");
        EXPECT_TRUE(into.pixels.bytes.empty());
    }
}

}  // namespace
}  // namespace airlight::test
