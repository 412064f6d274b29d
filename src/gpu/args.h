// What is given to a pass of the graph: images, buffers, plain data and specialization constants.
#pragma once

#include <memory>
#include <optional>

#include "gpu/bindings.h"
#include "gpu/version.h"

namespace airlight::gpu {

/// An image or a buffer, which gets its memory when a pass that uses it first runs.
struct Resource {
    /// A layer of an image whose layers are written apart, or else the whole.
    struct Part {
        Version stored = 0;                       ///< What its memory holds.
        Version current = 0;                      ///< What it would hold after the passes declared so far,
        int writer = -1;                          ///< and the last of them to write it.
        std::uint64_t readAt = 0, writtenAt = 0;  ///< Counted in barriers.
    };

    std::optional<ImageSpec> spec;
    std::size_t capacity = 0;
    Memory memory = Memory::Device;
    Image image{};
    Buffer buffer{};
    VkAccelerationStructureKHR structure = VK_NULL_HANDLE;  ///< One that the pass which writes the buffer builds.
    std::vector<Part> parts{1};
    bool named = false;  ///< Since the last Graph::releaseUnused().
};

/// It keeps its resource from being released.
struct ResourceId {
    std::shared_ptr<Resource> resource;
    int layer = -1;

    explicit operator bool() const { return resource != nullptr; }
};

struct ImageId : ResourceId {
    const ImageSpec& spec() const { return *resource->spec; }
    ImageId at(int index) const { return {{resource, index}}; }
};

struct BufferId : ResourceId {
    std::size_t size = 0;

    /// Once a pass that uses it has run.
    BufferRange range() const { return {resource->buffer.range().buffer, 0, size}; }

    template <class T>
    std::span<T> mapped() const {
        return {reinterpret_cast<T*>(resource->buffer.data()), size / sizeof(T)};
    }
};

/// Bytes from the CPU. They are uploaded only if a pass that reads them runs.
struct Blob {
    explicit Blob(std::vector<std::byte> content) : bytes(std::move(content)), version(versionOfBytes(bytes)) {}

    std::vector<std::byte> bytes;
    Version version;
    BufferRange uploaded{};
    Version uploadedIn = 0;
};

template <class T>
std::shared_ptr<Blob> blobOf(const T& value, std::size_t offset = 0) {
    std::vector<std::byte> bytes(offset + sizeof(T));
    std::ranges::copy(std::as_bytes(std::span(&value, 1)), bytes.begin() + static_cast<std::ptrdiff_t>(offset));
    return std::make_shared<Blob>(std::move(bytes));
}

/// An empty list gives one zeroed element, since Vulkan has no empty buffers.
template <class T>
std::shared_ptr<Blob> blobOf(const std::vector<T>& values) {
    const auto bytes = std::as_bytes(std::span(values));
    return values.empty() ? blobOf(T{}) : std::make_shared<Blob>(std::vector(bytes.begin(), bytes.end()));
}

struct Arg {
    enum class Kind : std::uint8_t { Descriptor, Constant };

    Kind kind = Kind::Descriptor;
    Binding
        binding{};  ///< The slot, the type and the sampling. With neither source below, all of it is someone else's.
    ResourceId source{};
    std::shared_ptr<Blob> blob{};
    std::int32_t value = 0;
    bool keepsRest = false;  ///< What the pass does not write must stay.
};

/// A shader takes those that it names. A later one for a slot or a constant replaces an earlier.
using Args = std::vector<Arg>;

inline Args operator+(Args&& first, const Args& second) {
    first.insert(first.end(), second.begin(), second.end());
    return std::move(first);
}

/// Sums come in chains, so this leaves room for some more.
inline Args operator+(const Args& first, const Args& second) {
    Args sum;
    sum.reserve(first.size() + second.size() + 16);
    return (std::move(sum) + first) + second;
}

/// A constant that is not given is 0.
inline Arg constant(int id, std::int32_t value) {
    return {.kind = Arg::Kind::Constant, .binding = {id}, .value = value};
}
inline Arg constant(int id, bool value) { return constant(id, value ? 1 : 0); }

inline Arg sampled(int slot, const ImageId& image, Sampling sampling = {}) {
    return {.binding = {.slot = slot, .type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, .sampling = sampling},
            .source = image};
}

/// For texelFetch().
inline Arg texels(int slot, const ImageId& image) { return sampled(slot, image, unfiltered); }

/// Unless the shader also reads it, nothing of what it held is kept.
inline Arg target(int slot, const ImageId& image) {
    return {.binding = {slot, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE}, .source = image};
}

/// A target of which the pass writes only some texels.
inline Arg partialTarget(int slot, const ImageId& image) {
    Arg arg = target(slot, image);
    arg.keepsRest = true;
    return arg;
}

inline Arg storage(int slot, const BufferId& buffer) {
    return {.binding = {slot, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, {.size = buffer.size}}, .source = buffer};
}

inline Arg uniform(int slot, const BufferId& buffer) {
    return {.binding = {slot, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, {.size = buffer.size}}, .source = buffer};
}

/// The acceleration structure that is built with a buffer.
inline Arg structure(int slot, const BufferId& buffer) {
    return {.binding = {slot, VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR}, .source = buffer};
}

/// A struct or a vector, for a storage block.
template <class T>
Arg data(int slot, const T& value) {
    return {.binding = {slot, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}, .blob = blobOf(value)};
}

/// For a uniform block that starts with FIRST_UNIFORM, which leaves 16 bytes unused. If a shader branches on a block
/// and also reads its first word, lavapipe 22.3 compiles it again at each dispatch, and keeps every copy.
template <class T>
Arg uniforms(int slot, const T& value) {
    return {.binding = {slot, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER}, .blob = blobOf(value, 16)};
}

/// An image of a host engine's. A pass that reads one never counts as done, and one that writes it always runs.
inline Arg foreign(const Binding& binding) { return {.binding = binding}; }

}  // namespace airlight::gpu
