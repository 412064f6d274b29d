#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <fmt/format.h>

#include <Iex.h>
#include <algorithm>
#include <array>
#include <cstring>

#include "core/limits.h"
#include "core/text.h"
#include "image/pixel_codecs.h"

namespace airlight {
namespace {

using ChannelNames = std::vector<std::string>;

/// "Z", or else a layer's, as in Blender's "ViewLayer.Depth.Z".
ChannelNames depthChannelOf(const ChannelNames& present) {
    if (std::ranges::count(present, "Z") > 0) return {"Z"};
    for (const std::string& name : present) {
        if (lowercase(name).ends_with("depth.z")) return {name};
    }
    return {};
}

ChannelNames colorChannelsOf(const ChannelNames& present) {
    const auto has = [&](const std::string& name) { return std::ranges::count(present, name) > 0; };
    std::string layer;
    for (const std::string& name : present) {
        if (!has("R") && layer.empty() && name.ends_with("Combined.R")) layer = name.substr(0, name.size() - 1);
    }
    ChannelNames names{layer + "R", layer + "G", layer + "B"};
    if (!std::ranges::all_of(names, has)) {
        if (present.size() == 1 && present[0] != "Z") return present;
        if (!has("Y") || has("RY")) reject("it has no R, G and B channels, only {}", fmt::join(present, ", "));
        names = {"Y"};
    }
    if (has(layer + "A")) names.push_back(layer + "A");
    return names;
}

std::size_t spanOf(int first, int last) { return std::max<std::int64_t>(std::int64_t{last} - first + 1, 0); }

void readWindow(Imf::InputFile& file, const ChannelNames& names, PixelFile& into) {
    const Imath::Box2i window = file.header().dataWindow();
    into.allocate(spanOf(window.min.x, window.max.x), spanOf(window.min.y, window.max.y), names.size(),
                  SampleType::Float32);
    Imf::FrameBuffer frame;
    for (std::size_t i = 0; i < names.size(); ++i) {
        frame.insert(names[i], Imf::Slice::Make(Imf::FLOAT, &into.pixels.bytes[i * sizeof(float)], window,
                                                names.size() * sizeof(float)));
    }
    file.setFrameBuffer(frame);
    file.readPixels(window.min.y, window.max.y);
}

void readDisplayWindow(Imf::InputFile& file, const ChannelNames& names, PixelFile& into) {
    const Imath::Box2i data = file.header().dataWindow();
    const Imath::Box2i display = file.header().displayWindow();
    if (data == display) return readWindow(file, names, into);
    into.allocate(spanOf(display.min.x, display.max.x), spanOf(display.min.y, display.max.y), names.size(),
                  SampleType::Float32);
    std::ranges::fill(into.pixels.bytes, 0);
    PixelFile stored;
    readWindow(file, names, stored);
    const std::size_t pixelBytes = names.size() * sizeof(float);
    const int left = std::max(data.min.x, display.min.x);
    const std::size_t length = spanOf(left, std::min(data.max.x, display.max.x)) * pixelBytes;
    const auto at = [&](Pixels& pixels, const Imath::Box2i& window, int y) {
        return &pixels.bytes[((y - window.min.y) * pixels.view().rowBytes()) + ((left - window.min.x) * pixelBytes)];
    };
    for (int y = std::max(data.min.y, display.min.y); length > 0 && y <= std::min(data.max.y, display.max.y); ++y) {
        std::memcpy(at(into.pixels, display, y), at(stored.pixels, data, y), length);
    }
}

}  // namespace

void decodeExrPixels(const std::string& bytes, bool preferDepth, PixelFile& into) try {
    Imf::StdISStream stream;
    stream.str(bytes);
    Imf::InputFile file(stream, 0);
    const Imf::ChannelList& list = file.header().channels();
    ChannelNames present;
    for (auto channel = list.begin(); channel != list.end(); ++channel) present.emplace_back(channel.name());
    ChannelNames names = preferDepth ? depthChannelOf(present) : ChannelNames();
    into.notes.isZ = !names.empty();
    if (names.empty()) names = colorChannelsOf(present);
    into.notes.half = list[names[0]].type == Imf::HALF;
    into.notes.premultiplied = names.size() % 2 == 0;
    readDisplayWindow(file, names, into);
} catch (const Iex::BaseExc&) {
    reject("it is a damaged or deep EXR, or is cut short");
}

void encodeExrPixels(const PixelFile& picture, const std::vector<ExrLayer>& layers, CodecBuffers& buffers) {
    const Pixels& pixels = picture.pixels;
    if (pixels.type != SampleType::Float32) reject("an EXR holds only floats");
    constexpr std::array<std::string_view, 4> letters{"Y", "YA", "RGB", "RGBA"};
    const std::span values(reinterpret_cast<const float*>(pixels.bytes.data()), pixels.bytes.size() / sizeof(float));
    std::vector<ExrLayer> all{{values, "", letters.at(pixels.channels - 1), picture.notes.half}};
    all.insert(all.end(), layers.begin(), layers.end());
    buffers.file = encodeExr(pixels.size, all, ExrUnits::Relative);
}

}  // namespace airlight
