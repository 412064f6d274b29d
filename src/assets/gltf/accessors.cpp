#include "assets/gltf/accessors.h"

#include <cmath>
#include <cstring>

#include "core/limits.h"

namespace airlight::gltf {
namespace {

template <class T>
double load(const unsigned char* bytes, bool normalized) {
    T value;
    std::memcpy(&value, bytes, sizeof(value));
    if (std::is_integral_v<T> && normalized) return glm::max(value / double{std::numeric_limits<T>::max()}, -1.0);
    return value;
}

/// A checked run of elements in a buffer view.
class Elements {
public:
    struct Layout {
        int view;
        std::size_t offset, count;
        int componentType, components;
        bool normalized;
    };

    Elements(const tinygltf::Model& model, const Layout& layout) : layout_(layout) {
        switch (layout.componentType) {
            case TINYGLTF_COMPONENT_TYPE_BYTE: load_ = load<std::int8_t>; break;
            case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: load_ = load<std::uint8_t>; break;
            case TINYGLTF_COMPONENT_TYPE_SHORT: load_ = load<std::int16_t>; break;
            case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: load_ = load<std::uint16_t>; break;
            case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: load_ = load<std::uint32_t>; break;
            case TINYGLTF_COMPONENT_TYPE_FLOAT: load_ = load<float>; break;
            default: reject("an accessor has the unknown component type {}", layout.componentType);
        }
        const std::span<const std::uint8_t> bytes = bytesOfView(model, layout.view);
        const tinygltf::BufferView& view = model.bufferViews[layout.view];
        componentSize_ = tinygltf::GetComponentSizeInBytes(layout.componentType);
        const std::size_t elementSize = componentSize_ * layout.components;
        stride_ = view.byteStride != 0 ? view.byteStride : elementSize;
        const std::size_t span = layout.count == 0 ? 0 : ((layout.count - 1) * stride_) + elementSize;
        if (layout.offset > bytes.size() || span > bytes.size() - layout.offset) {
            reject("an accessor runs past the end of its buffer view");
        }
        first_ = bytes.data() + layout.offset;
    }

    /// A vector, or a column of a 4 x 4 matrix.
    glm::dvec4 get(std::size_t index, int column = 0) const {
        glm::dvec4 value(0, 0, 0, 1);
        for (int i = 0; i < std::min(layout_.components, 4); ++i) {
            value[i] = load_(first_ + (index * stride_) + (((4 * column) + i) * componentSize_), layout_.normalized);
            if (!std::isfinite(value[i])) reject("an accessor holds a number that is not finite");
        }
        return value;
    }

private:
    Layout layout_;
    double (*load_)(const unsigned char*, bool) = nullptr;
    const unsigned char* first_ = nullptr;
    std::size_t stride_ = 0, componentSize_ = 0;
};

template <class T, class Convert>
std::vector<T> read(const tinygltf::Model& model, int index, const T& zero, const Convert& convert) {
    const tinygltf::Accessor& accessor = at(model.accessors, index, "accessor");
    limits::require(accessor.count, limits::meshElements, "elements in an accessor");
    const int components = tinygltf::GetNumComponentsInType(accessor.type);
    if (std::is_same_v<T, glm::dmat4>) {
        if (components != 16) reject("accessor {} does not hold 4 x 4 matrices", index);
    } else if (components < 1 || components > 4) {
        reject("accessor {} is a matrix where a vector belongs", index);
    }
    const auto elements = [&](int view, std::size_t offset, std::size_t count) {
        return Elements(model, {view, offset, count, accessor.componentType, components, accessor.normalized});
    };
    std::vector<T> values;
    if (accessor.bufferView >= 0) {
        const Elements dense = elements(accessor.bufferView, accessor.byteOffset, accessor.count);
        values.reserve(accessor.count);
        for (std::size_t i = 0; i < accessor.count; ++i) values.push_back(convert(dense, i));
    }
    values.resize(accessor.count, zero);
    if (const auto& sparse = accessor.sparse; sparse.isSparse) {
        const auto count = static_cast<std::size_t>(sparse.count);
        if (count > accessor.count) reject("sparse accessor {} changes more elements than it has", index);
        const Elements changes = elements(sparse.values.bufferView, sparse.values.byteOffset, count);
        const Elements places(model, {sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset),
                                      count, sparse.indices.componentType, 1, false});
        for (std::size_t i = 0; i < count; ++i) {
            const double place = places.get(i).x;
            if (place < 0 || place >= static_cast<double>(values.size())) reject("a sparse index is out of range");
            values[static_cast<std::size_t>(place)] = convert(changes, i);
        }
    }
    return values;
}

}  // namespace

std::vector<glm::vec4> readVectors(const tinygltf::Model& model, int accessor) {
    const glm::vec4 zero(0, 0, 0, at(model.accessors, accessor, "accessor").type == TINYGLTF_TYPE_VEC4 ? 0 : 1);
    return read(model, accessor, zero, [](const Elements& from, std::size_t i) { return glm::vec4(from.get(i)); });
}

std::vector<glm::vec4> readAttribute(const tinygltf::Model& model, const AttributeAccessors& attributes,
                                     const std::string& name, std::size_t count) {
    const auto found = attributes.find(name);
    if (found == attributes.end()) return {};
    const std::size_t claimed = at(model.accessors, found->second, "accessor").count;
    if (claimed != count) reject("a primitive has {} positions but {} of {}", count, claimed, name);
    return readVectors(model, found->second);
}

std::vector<glm::dmat4> readMatrices(const tinygltf::Model& model, int accessor) {
    limits::require(at(model.accessors, accessor, "accessor").count, limits::instances, "matrices in an accessor");
    return read(model, accessor, glm::dmat4(0), [](const Elements& from, std::size_t i) {
        return glm::dmat4(from.get(i, 0), from.get(i, 1), from.get(i, 2), from.get(i, 3));
    });
}

std::vector<std::uint32_t> readIndices(const tinygltf::Model& model, int accessor) {
    return read(model, accessor, std::uint32_t{0}, [](const Elements& from, std::size_t i) {
        return static_cast<std::uint32_t>(glm::clamp(from.get(i).x, 0.0, 4294967295.0));
    });
}

}  // namespace airlight::gltf
