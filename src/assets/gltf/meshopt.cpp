#include "assets/gltf/meshopt.h"

#include <meshoptimizer.h>

#include "core/limits.h"

namespace airlight::gltf {
namespace {

// The codecs cannot shrink data further than this, so a count past it is refused before memory is spent.
constexpr std::size_t greatestRatio = 128;
constexpr std::uint8_t secondVertexCodec = 0xa1;

struct Stream {
    std::span<const std::uint8_t> bytes;
    std::size_t count = 0, stride = 0;
    std::string mode, filter;
};

Stream streamOf(const tinygltf::Model& model, const tinygltf::Value& extension) {
    const auto size = [&](const char* name) -> std::size_t {
        const int value = extension.Has(name) ? indexOf(&extension.Get(name)) : 0;
        if (value < 0) reject("its meshopt data has a bad {}", name);
        return value;
    };
    const auto text = [&](const char* name) {
        return extension.Has(name) ? extension.Get(name).Get<std::string>() : "NONE";
    };
    const std::span<const std::uint8_t> data =
        at(model.buffers, indexOf(memberOf(&extension, "buffer")), "buffer").data;
    if (size("byteOffset") + size("byteLength") > data.size())
        reject("its meshopt data runs past the end of its buffer");
    return {data.subspan(size("byteOffset"), size("byteLength")), size("count"), size("byteStride"), text("mode"),
            text("filter")};
}

void unfilter(const Stream& stream, std::vector<std::uint8_t>& plain) {
    if (stream.filter == "OCTAHEDRAL" && stream.stride <= 8) {
        meshopt_decodeFilterOct(plain.data(), stream.count, stream.stride);
    } else if (stream.filter == "QUATERNION" && stream.stride == 8) {
        meshopt_decodeFilterQuat(plain.data(), stream.count, stream.stride);
    } else if (stream.filter == "EXPONENTIAL") {
        meshopt_decodeFilterExp(plain.data(), stream.count, stream.stride);
    } else if (stream.filter != "NONE") {
        reject("its meshopt data cannot have the filter \"{}\" with a stride of {}", stream.filter, stream.stride);
    }
}

/// The library asserts on layouts that it does not take, so they are checked first.
std::vector<std::uint8_t> decode(const Stream& stream) {
    const auto& [bytes, count, stride, mode, filter] = stream;
    const bool vertices = mode == "ATTRIBUTES" && stride > 0 && stride % 4 == 0 && stride <= 256;
    const bool triangles = mode == "TRIANGLES" && count % 3 == 0;
    const bool indices = (triangles || mode == "INDICES") && (stride == 2 || stride == 4);
    if (count == 0 || (!vertices && !indices)) {
        reject("its meshopt data cannot be {} \"{}\" with a stride of {}", count, mode, stride);
    }
    if (count * stride > greatestRatio * bytes.size()) reject("its meshopt data is damaged");
    std::vector<std::uint8_t> plain(count * stride);
    int (*codec)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) = meshopt_decodeIndexSequence;
    if (triangles) codec = meshopt_decodeIndexBuffer;
    if (vertices) codec = meshopt_decodeVertexBuffer;
    if (codec(plain.data(), count, stride, bytes.data(), bytes.size()) != 0) reject("its meshopt data is damaged");
    if (vertices) unfilter(stream, plain);
    return plain;
}

/// KHR_meshopt_compression adds these to the format, and the library is older than they are.
bool isNewer(const Stream& stream) {
    return stream.filter == "COLOR" || (!stream.bytes.empty() && stream.bytes[0] == secondVertexCodec);
}

}  // namespace

void decodeMeshopt(Document& document) {
    tinygltf::Model& model = document.model;
    std::size_t total = 0;
    for (tinygltf::BufferView& view : model.bufferViews) {
        auto found = view.extensions.find("EXT_meshopt_compression");
        if (found == view.extensions.end()) found = view.extensions.find("KHR_meshopt_compression");
        if (found == view.extensions.end()) continue;
        const Stream stream = streamOf(model, found->second);
        if (isNewer(stream)) {
            if (!model.buffers[view.buffer].data.empty()) continue;
            document.warn(fmt::format("what needs codec 1 or the colour filter of {} is left out", found->first));
            continue;
        }
        limits::require(total += stream.count * stream.stride, limits::assetFileBytes, "bytes of meshopt data");
        std::vector<std::uint8_t> plain = decode(stream);
        view.buffer = static_cast<int>(model.buffers.size());
        view.byteOffset = 0;
        model.buffers.emplace_back().data = std::move(plain);
    }
}

}  // namespace airlight::gltf
