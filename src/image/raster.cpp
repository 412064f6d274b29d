#include "image/raster.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfStdIO.h>
#include <fmt/format.h>
#include <stb_image.h>

#include <Iex.h>
#include <algorithm>
#include <array>
#include <memory>

#include "core/files.h"
#include "core/limits.h"
#include "image/geotiff.h"
#include "image/png_size.h"
#include "image/rgbe.h"

namespace airlight {
namespace {

Raster decodeCodes(const std::string& file) {
    const auto* bytes = reinterpret_cast<const stbi_uc*>(file.data());
    const int length = static_cast<int>(std::min<std::size_t>(file.size(), std::numeric_limits<int>::max()));
    requirePngWithinLimit(file);
    Raster raster;
    auto& [width, height] = raster.size;
    if (stbi_info_from_memory(bytes, length, &width, &height, &raster.channels) == 0) {
        reject("it is not a readable picture");
    }
    raster.allocate();
    const bool deep = stbi_is_16_bit_from_memory(bytes, length) != 0;
    const std::unique_ptr<stbi_us, decltype(&stbi_image_free)> codes(
        stbi_load_16_from_memory(bytes, length, &width, &height, nullptr, raster.channels), stbi_image_free);
    if (!codes) reject("it is damaged or cut short");
    raster.white = deep ? 65535 : 255;
    std::transform(codes.get(), codes.get() + raster.values.size(), raster.values.begin(),
                   [&](stbi_us code) { return static_cast<float>(deep ? code : code >> 8U); });
    return raster;
}

std::vector<std::string> channelsToRead(const Imf::ChannelList& list) {
    std::vector<std::string> present;
    for (auto channel = list.begin(); channel != list.end(); ++channel) present.emplace_back(channel.name());
    const auto has = [&](const char* name) { return std::ranges::count(present, name) > 0; };
    std::vector<std::string> names{has("Y") ? "Y" : "R"};
    if (has("R") && has("G") && has("B")) names = {"R", "G", "B"};
    if (present.size() == 1) return present;
    if (!has(names[0].c_str())) reject("it has no Y or R channel, only {}", fmt::join(present, ", "));
    if (has("A")) names.emplace_back("A");
    return names;
}

Raster decodeExr(const std::string& bytes, const std::string& onlyChannel = {}) try {
    Imf::StdISStream stream;
    stream.str(bytes);
    Imf::InputFile file(stream);
    const Imath::Box2i window = file.header().dataWindow();
    const Imf::ChannelList& present = file.header().channels();
    if (!onlyChannel.empty() && present.findChannel(onlyChannel) == nullptr) return {};
    const std::vector<std::string> names = onlyChannel.empty() ? channelsToRead(present) : std::vector{onlyChannel};
    Raster raster{.size = {window.size().x + 1, window.size().y + 1}, .channels = static_cast<int>(names.size())};
    raster.allocate();
    Imf::FrameBuffer frame;
    for (std::size_t i = 0; i < names.size(); ++i) {
        frame.insert(names[i], Imf::Slice::Make(Imf::FLOAT, &raster.values[i], window, names.size() * sizeof(float)));
    }
    file.setFrameBuffer(frame);
    file.readPixels(window.min.y, window.max.y);
    return raster;
} catch (const Iex::BaseExc&) {
    reject("it is not an EXR, or is damaged or cut short");
}

}  // namespace

std::size_t Raster::checkedCount() const {
    if (size.width < 1 || size.height < 1) reject("it has no pixels");
    limits::require(std::max(size.width, size.height), limits::textureSide, "pixels along a side");
    const std::size_t count = static_cast<std::size_t>(size.width) * size.height * channels;
    limits::require(count, limits::rasterValues, "values");
    return count;
}

std::vector<float> Raster::channel(int index) const {
    std::vector<float> picked(values.size() / channels);
    for (std::size_t i = 0; i < picked.size(); ++i) picked[i] = values[(i * channels) + index];
    return picked;
}

std::vector<float> loadExrChannel(const std::filesystem::path& file, const std::string& name) {
    return decodeExr(readFile(file, limits::assetFileBytes), name).values;
}

bool isRasterFile(const std::filesystem::path& file) {
    return std::ranges::count(std::array{".png", ".tga", ".jpg", ".jpeg", ".exr", ".tif", ".tiff"}, extensionOf(file)) >
           0;
}

Raster loadRaster(const std::filesystem::path& file) {
    const std::string extension = extensionOf(file);
    if (extension.starts_with(".tif")) return loadTiff(file);
    const std::string bytes = readFile(file, limits::assetFileBytes);
    // stb must not meet one under another name.
    if (extension == ".hdr" || bytes.starts_with("#?")) return decodeRgbe(bytes);
    return extension == ".exr" ? decodeExr(bytes) : decodeCodes(bytes);
}

}  // namespace airlight
