#include "assets/gltf/draco.h"

#include <draco/compression/decode.h>
#include <tbb/parallel_for.h>

#include <cstring>

#include "core/limits.h"
#include "core/out_of_memory.h"

namespace airlight::gltf {
namespace {

constexpr const char* extension = "KHR_draco_mesh_compression";

int viewOf(const tinygltf::Primitive& primitive) {
    return indexOf(extensionMember(primitive.extensions, extension, "bufferView"));
}

std::unique_ptr<draco::PointCloud> decode(std::span<const std::uint8_t> bytes) {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    auto decoded = draco::Decoder().DecodePointCloudFromBuffer(&buffer);
    if (!decoded.ok()) reject("its Draco data is damaged");
    limits::require(decoded.value()->num_points(), limits::meshElements, "vertices in Draco data");
    return std::move(decoded).value();
}

int addAccessor(tinygltf::Model& model, tinygltf::Accessor accessor, std::vector<std::uint8_t> bytes) {
    accessor.bufferView = addView(model, std::move(bytes));
    model.accessors.push_back(std::move(accessor));
    return static_cast<int>(model.accessors.size()) - 1;
}

int addAttribute(tinygltf::Model& model, const draco::PointCloud& points, int id, bool normalized) {
    const draco::PointAttribute* attribute = id < 0 ? nullptr : points.GetAttributeByUniqueId(id);
    if (attribute == nullptr) reject("its Draco data has no attribute {}", id);
    const draco::DataType type = attribute->data_type();
    const int components = attribute->num_components();
    tinygltf::Accessor accessor;
    accessor.count = points.num_points();
    accessor.normalized = normalized;
    accessor.type = components == 1 ? TINYGLTF_TYPE_SCALAR : components;
    // Both list their integers in the same order.
    if (type <= draco::DT_UINT32) accessor.componentType = TINYGLTF_COMPONENT_TYPE_BYTE + (type - draco::DT_INT8);
    if (type == draco::DT_FLOAT32) accessor.componentType = TINYGLTF_COMPONENT_TYPE_FLOAT;
    const auto stride = static_cast<std::size_t>(attribute->byte_stride());
    std::vector<std::uint8_t> bytes(accessor.count * stride);
    for (std::uint32_t i = 0; i < accessor.count; ++i) {
        const draco::AttributeValueIndex value = attribute->mapped_index(draco::PointIndex(i));
        if (value.value() >= attribute->size()) reject("its Draco data is damaged");
        attribute->GetValue(value, &bytes[i * stride]);
    }
    return addAccessor(model, accessor, std::move(bytes));
}

int addFaces(tinygltf::Model& model, const draco::Mesh& mesh) {
    constexpr std::size_t stride = 3 * sizeof(std::uint32_t);
    tinygltf::Accessor accessor;
    accessor.count = std::size_t{3} * mesh.num_faces();
    accessor.type = TINYGLTF_TYPE_SCALAR;
    accessor.componentType = TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    std::vector<std::uint8_t> bytes(mesh.num_faces() * stride);
    for (std::uint32_t i = 0; i < mesh.num_faces(); ++i) {
        const draco::Mesh::Face& face = mesh.face(draco::FaceIndex(i));
        const std::array<std::uint32_t, 3> corners{face[0].value(), face[1].value(), face[2].value()};
        std::memcpy(&bytes[i * stride], corners.data(), stride);
    }
    return addAccessor(model, accessor, std::move(bytes));
}

void redirect(tinygltf::Model& model, tinygltf::Primitive& primitive, const draco::PointCloud& points) {
    const tinygltf::Value* ids = extensionMember(primitive.extensions, extension, "attributes");
    if (ids == nullptr) reject("its Draco data names no attributes");
    for (auto& [name, accessor] : primitive.attributes) {
        if (!ids->Has(name)) continue;
        const bool normalized = at(model.accessors, accessor, "accessor").normalized;
        accessor = addAttribute(model, points, indexOf(&ids->Get(name)), normalized);
    }
    const auto* mesh = dynamic_cast<const draco::Mesh*>(&points);
    if (mesh == nullptr || mesh->num_faces() == 0) return;
    primitive.indices = addFaces(model, *mesh);
    // Draco gives separate triangles even where strips went in.
    if (primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP) primitive.mode = TINYGLTF_MODE_TRIANGLES;
}

}  // namespace

void decodeDraco(tinygltf::Model& model) {
    std::map<int, std::vector<tinygltf::Primitive*>> byView;
    for (tinygltf::Mesh& mesh : model.meshes) {
        for (tinygltf::Primitive& primitive : mesh.primitives) {
            if (primitive.extensions.contains(extension)) byView[viewOf(primitive)].push_back(&primitive);
        }
    }
    const std::vector<std::pair<int, std::vector<tinygltf::Primitive*>>> views(byView.begin(), byView.end());
    std::vector<Result<std::unique_ptr<draco::PointCloud>>> decoded(views.size());
    tbb::parallel_for(std::size_t{0}, views.size(), [&](std::size_t i) {
        decoded[i] = captureBadInput("its Draco data", [&] { return decode(bytesOfView(model, views[i].first)); });
    });
    for (std::size_t i = 0; i < views.size(); ++i) {
        const std::unique_ptr<draco::PointCloud> points = unwrap(std::move(decoded[i]));
        for (tinygltf::Primitive* primitive : views[i].second) redirect(model, *primitive, *points);
    }
}

}  // namespace airlight::gltf
