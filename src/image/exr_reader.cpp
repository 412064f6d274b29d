#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <fmt/format.h>

#include <Iex.h>
#include <algorithm>
#include <cstring>
#include <map>

#include "core/limits.h"
#include "core/text.h"
#include "image/pixel_codecs.h"
#include "image/primaries.h"

namespace airlight {
namespace {

using ChannelNames = std::vector<std::string>;

/// OpenEXR's own string stream would copy the file.
class ExrBytes : public Imf::IStream {
public:
    explicit ExrBytes(std::string_view bytes) : IStream(""), bytes_(bytes) {}

    bool read(char* into, int count) override {
        if (place_ > bytes_.size() || std::cmp_greater(count, bytes_.size() - place_) || count < 0)
            throw Iex::InputExc("cut short");
        place_ += bytes_.copy(into, count, place_);
        return place_ < bytes_.size();
    }
    std::uint64_t tellg() override { return place_; }
    void seekg(std::uint64_t place) override { place_ = place; }

private:
    std::string_view bytes_;
    std::size_t place_ = 0;
};

/// "Z", or else a layer's, as in Blender's "ViewLayer.Depth.Z".
ChannelNames depthChannelOf(const ChannelNames& present) {
    if (std::ranges::count(present, "Z") > 0) return {"Z"};
    for (const std::string& name : present) {
        if (lowercase(name).ends_with("depth.z")) return {name};
    }
    return {};
}

/// Those of `wanted` that a layer has, in any letter case. All but the last, its alpha, must be there.
ChannelNames channelsOfLayer(const ChannelNames& present, const std::string& layer, const ChannelNames& wanted) {
    ChannelNames found;
    for (const std::string& suffix : wanted) {
        auto name = std::ranges::find(present, layer + suffix);
        if (name == present.end()) name = std::ranges::find(present, layer + lowercase(suffix));
        if (name == present.end() && &suffix != &wanted.back()) return {};
        if (name != present.end()) found.push_back(*name);
    }
    return found;
}

/// The bare channels; or else the layer that renderers name for the finished picture; or else the only one in colour.
ChannelNames colorChannelsOf(const ChannelNames& present) {
    const ChannelNames rgba{"R", "G", "B", "A"};
    for (const ChannelNames& wanted : {rgba, {"Y", "RY", "BY", "A"}, {"Y", "A"}}) {
        if (ChannelNames bare = channelsOfLayer(present, "", wanted); !bare.empty()) return bare;
    }
    std::vector<ChannelNames> layers;
    for (const std::string& name : present) {
        if (!lowercase(name).ends_with(".r")) continue;
        const std::string layer = name.substr(0, name.size() - 1);
        ChannelNames names = channelsOfLayer(present, layer, rgba);
        if (names.empty()) continue;
        for (const char* finished : {"combined.", "beauty.", "rgba.", "rgb.", "finalimage."}) {
            if (("." + lowercase(layer)).ends_with(std::string(".") + finished)) return names;
        }
        layers.push_back(std::move(names));
    }
    return layers.size() == 1 ? layers[0] : ChannelNames();
}

/// Since OpenEXR 3.4, a file may name its colour space instead of listing its chromaticities.
Primaries primariesOf(const Imf::Header& header) {
    if (Imf::hasChromaticities(header)) {
        const auto [red, green, blue, white] = Imf::chromaticities(header);
        const Primaries listed{{red.x, red.y}, {green.x, green.y}, {blue.x, blue.y}, {white.x, white.y}};
        if (!isGamut(listed)) reject("its chromaticities are not those of any colour space");
        return listed;
    }
    constexpr Vec2 acesWhite(0.32168, 0.33767);
    static const std::map<std::string, Primaries> named{
        {"lin_ap0_scene", {{0.7347, 0.2653}, {0, 1}, {0.0001, -0.077}, acesWhite}},
        {"lin_ap1_scene", {{0.713, 0.293}, {0.165, 0.83}, {0.128, 0.044}, acesWhite}},
        {"lin_rec2020_scene", {{0.708, 0.292}, {0.17, 0.797}, {0.131, 0.046}}},
        {"lin_p3d65_scene", {{0.68, 0.32}, {0.265, 0.69}, {0.15, 0.06}}},
        {"lin_adobergb_scene", {{0.64, 0.33}, {0.21, 0.71}, {0.15, 0.06}}},
        {"lin_ciexyzd65_scene", xyzPrimaries}};
    const auto* id = header.findTypedAttribute<Imf::StringAttribute>("colorInteropID");
    return id != nullptr && named.contains(id->value()) ? named.at(id->value()) : Primaries();
}

std::size_t spanOf(int first, int last) { return std::max<std::int64_t>(std::int64_t{last} - first + 1, 0); }

void allocateWindow(const Imath::Box2i& window, std::size_t channels, PixelFile& into) {
    into.allocate(spanOf(window.min.x, window.max.x), spanOf(window.min.y, window.max.y), channels,
                  SampleType::Float32);
}

class ExrReader {
public:
    explicit ExrReader(std::string_view bytes) : bytes_(bytes), stream_(bytes), file_(stream_, 0, false) {
        for (int part = 0; part < file_.parts(); ++part) {
            const Imf::ChannelList& list = file_.header(part).channels();
            for (auto channel = list.begin(); channel != list.end(); ++channel) {
                // Parts may repeat a name, as the two eyes of a stereo pair do. The first counts.
                if (parts_.try_emplace(channel.name(), part).second) present.emplace_back(channel.name());
            }
        }
    }

    const Imf::Header& headerOf(const std::string& channel) const { return file_.header(parts_.at(channel)); }

    void readDataWindow(ChannelNames names, PixelFile& into) {
        const int part = parts_.at(names[0]);
        if (names.size() % 2 == 0 && parts_.at(names.back()) != part) names.pop_back();
        if (std::ranges::any_of(names, [&](const std::string& name) { return parts_.at(name) != part; }))
            fail(ErrorCode::Unsupported, "its colour channels lie in different parts");
        if (!file_.partComplete(part)) reject("it is cut short");
        const Imath::Box2i window = file_.header(part).dataWindow();
        allocateWindow(window, names.size(), into);
        if (names.size() > 2 && names[1] == "RY") return readLuminanceChroma(window, into.pixels);
        Imf::FrameBuffer frame;
        for (std::size_t i = 0; i < names.size(); ++i) {
            frame.insert(names[i], Imf::Slice::Make(Imf::FLOAT, &into.pixels.bytes[i * sizeof(float)], window,
                                                    names.size() * sizeof(float)));
        }
        Imf::InputPart input(file_, part);
        input.setFrameBuffer(frame);
        input.readPixels(window.min.y, window.max.y);
    }

    /// With 0 where the file has no data.
    void readDisplayWindow(const ChannelNames& names, PixelFile& into) {
        const Imath::Box2i data = headerOf(names[0]).dataWindow();
        const Imath::Box2i display = headerOf(names[0]).displayWindow();
        if (data == display) return readDataWindow(names, into);
        PixelFile stored{.pixelLimit = into.pixelLimit};
        readDataWindow(names, stored);
        allocateWindow(display, stored.pixels.channels, into);
        std::ranges::fill(into.pixels.bytes, 0);
        const std::size_t pixelBytes = stored.pixels.channels * sizeof(float);
        const int left = std::max(data.min.x, display.min.x);
        const std::size_t length = spanOf(left, std::min(data.max.x, display.max.x)) * pixelBytes;
        const auto at = [&](Pixels& pixels, const Imath::Box2i& window, int y) {
            return &pixels
                        .bytes[((y - window.min.y) * pixels.view().rowBytes()) + ((left - window.min.x) * pixelBytes)];
        };
        for (int y = std::max(data.min.y, display.min.y); length > 0 && y <= std::min(data.max.y, display.max.y); ++y)
            std::memcpy(at(into.pixels, display, y), at(stored.pixels, data, y), length);
    }

    ChannelNames present;

private:
    /// Only OpenEXR's RGBA interface rebuilds subsampled chroma, and only in the first part.
    void readLuminanceChroma(const Imath::Box2i& window, Pixels& pixels) const {
        if (parts_.at("Y") != 0) fail(ErrorCode::Unsupported, "its luminance and chroma are not in its first part");
        ExrBytes stream(bytes_);
        Imf::RgbaInputFile input(stream, 0);
        std::vector<Imf::Rgba> row(pixels.size.width);
        // With no stride between rows, each lands in the same place.
        input.setFrameBuffer(Imf::ComputeBasePointer(row.data(), Imath::V2i(window.min.x, 0), 0), 1, 0);
        float* out = floatsOf(pixels).data();
        for (int y = window.min.y; y <= window.max.y; ++y) {
            input.readPixels(y);
            for (const Imf::Rgba& pixel : row) {
                const std::array<float, 4> rgba{pixel.r, pixel.g, pixel.b, pixel.a};
                out = std::copy_n(rgba.begin(), pixels.channels, out);
            }
        }
    }

    std::string_view bytes_;
    ExrBytes stream_;
    Imf::MultiPartInputFile file_;
    std::map<std::string, int> parts_;
};

ChannelNames channelsFor(const ChannelNames& present, PixelUse use) {
    if (ChannelNames colors = colorChannelsOf(present); !colors.empty()) return colors;
    if (present.size() == 1 && (present[0] != "Z" || use == PixelUse::Data)) return present;
    if (use == PixelUse::Data && std::ranges::count(present, "R") > 0) return {"R"};
    reject("it has no R, G and B channels, only {}", fmt::join(present, ", "));
}

[[noreturn]] void rejectExr() { reject("it is a damaged or deep EXR, or is cut short"); }

}  // namespace

void decodeExrPixels(std::string_view bytes, PixelUse use, PixelFile& into) try {
    ExrReader reader(bytes);
    ChannelNames names = use == PixelUse::Depth ? depthChannelOf(reader.present) : ChannelNames();
    into.notes.isZ = !names.empty();
    if (names.empty()) names = channelsFor(reader.present, use);
    use == PixelUse::Data ? reader.readDataWindow(names, into) : reader.readDisplayWindow(names, into);
    const Imf::Header& header = reader.headerOf(names[0]);
    into.notes.half = header.channels()[names[0]].type == Imf::HALF;
    into.notes.premultiplied = into.pixels.channels % 2 == 0;
    if (Imf::hasWhiteLuminance(header) && Imf::whiteLuminance(header) > 0)
        into.notes.whiteLuminance = Imf::whiteLuminance(header);
    if (use == PixelUse::Color) convertToRec709(into.pixels, primariesOf(header));
} catch (const Iex::BaseExc&) {
    rejectExr();
}

void decodeExrChannel(std::string_view bytes, const std::string& name, PixelFile& into) try {
    ExrReader reader(bytes);
    if (std::ranges::count(reader.present, name) > 0) reader.readDisplayWindow({name}, into);
} catch (const Iex::BaseExc&) {
    rejectExr();
}

}  // namespace airlight
