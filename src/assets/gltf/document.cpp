#include "assets/gltf/document.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "assets/gltf/claims.h"
#include "assets/gltf/container.h"
#include "assets/gltf/draco.h"
#include "assets/gltf/meshopt.h"
#include "assets/gltf/parser.h"
#include "core/limits.h"
#include "core/out_of_memory.h"
#include "files/files.h"

namespace airlight::gltf {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr auto quietExtensions = std::to_array<std::string_view>(
    {"EXT_mesh_gpu_instancing", "EXT_meshopt_compression", "EXT_texture_webp", "KHR_draco_mesh_compression",
     "KHR_lights_punctual", "KHR_materials_emissive_strength", "KHR_materials_ior",
     "KHR_materials_pbrSpecularGlossiness", "KHR_materials_specular", "KHR_materials_transmission",
     "KHR_materials_anisotropy", "KHR_materials_clearcoat", "KHR_materials_diffuse_transmission",
     "KHR_materials_iridescence", "KHR_materials_sheen", "KHR_materials_variants", "KHR_materials_volume",
     "KHR_materials_unlit", "KHR_mesh_quantization", "KHR_node_visibility", "KHR_texture_transform",
     // These may come with a fallback, so they are named only where something is lost.
     "EXT_texture_avif", "KHR_meshopt_compression", "KHR_texture_basisu", "MSFT_texture_dds",
     // Metadata has nothing to show.
     "KHR_xmp", "KHR_xmp_json_ld"});

/// glTF lets the index 2 be written 2.0, which tinygltf would pass over. It also cuts long integers to 32 bits. A
/// member that is null is one that its writer had no value for.
void normalize(Json& value, std::size_t depth) {
    limits::require(depth, limits::nodeDepth, "levels of JSON");
    if (value.is_object())
        std::erase_if(value.get_ref<Json::object_t&>(), [](const auto& member) { return member.second.is_null(); });
    if (value.is_structured()) {
        for (Json& child : value) normalize(child, depth + 1);
    } else if (value.is_number()) {
        const double number = value;
        const bool whole = number == std::floor(number) && std::abs(number) <= std::numeric_limits<int>::max();
        value = number;
        // It takes sizes only from unsigned integers.
        if (whole) value = number < 0 ? Json(static_cast<int>(number)) : Json(static_cast<unsigned>(number));
    }
}

/// A list's elements, or none if it is absent.
std::span<Json> listOf(Json& object, const char* member) {
    return object.contains(member) ? object[member].get_ref<Json::array_t&>() : std::span<Json>();
}

/// tinygltf would pass over a transform that is malformed, and leave its node in the wrong place.
void checkTransforms(Json& root, Document& document) {
    const std::span<Json> nodes = listOf(root, "nodes");
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        for (const auto& [name, length] :
             {std::pair("translation", 3U), {"rotation", 4U}, {"scale", 3U}, {"matrix", 16U}}) {
            if (!nodes[index].contains(name)) continue;
            const Json& numbers = nodes[index][name];
            const bool fits = numbers.is_array() && numbers.size() == length;
            if (fits && std::ranges::all_of(numbers, &Json::is_number)) continue;
            // JavaScript writes NaN as null.
            if (fits && std::ranges::any_of(numbers, &Json::is_null)) {
                document.warn(fmt::format("a node's {} that has null for a number is left out", name));
            } else if (numbers != Json::array()) {
                reject("it is not valid glTF: the {} of node {} is not {} numbers", name, index, length);
            }
            nodes[index].erase(name);
        }
        // Some writers give an identity matrix beside the real transform, and tinygltf would read only that.
        if (nodes[index].is_object() &&
            nodes[index].value("matrix", Json()) == Json{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1})
            nodes[index].erase("matrix");
    }
}

void checkAccessorsExist(Json& root) {
    const auto check = [&, count = listOf(root, "accessors").size()](const Json& index) {
        if (!index.is_number_integer() || index < 0 || index >= count)
            reject("it refers to accessor {:.40}, which does not exist", index.dump());
    };
    for (Json& mesh : listOf(root, "meshes")) {
        for (Json& primitive : listOf(mesh, "primitives")) {
            for (const Json& index : primitive.at("attributes")) check(index);
            if (primitive.contains("indices")) check(primitive["indices"]);
        }
    }
}

std::vector<std::uint8_t> readBuffer(const Json& buffer, const fs::path& folder, std::string_view chunk) {
    const auto isFallback = [&](const std::string& extension) {
        return buffer.value(Json::json_pointer("/extensions/" + extension + "/fallback"), false);
    };
    const std::string uri = buffer.value("uri", "");
    if (isFallback("EXT_meshopt_compression") || (uri.empty() && chunk.empty())) return {};
    const std::string name = uri.empty() || isDataUri(uri) ? "a buffer" : fmt::format("its buffer \"{}\"", uri);
    std::vector<std::uint8_t> bytes(chunk.begin(), uri.empty() ? chunk.end() : chunk.begin());
    if (!uri.empty()) {
        Result<std::vector<std::uint8_t>> read = captureBadInput(name, [&] { return readUri(uri, folder); });
        if (!read && isFallback("KHR_meshopt_compression")) return {};
        if (!read) fail(read.error().code, "{} cannot be read: {}", name, read.error().message);
        bytes = std::move(*read);
    }
    const double length = buffer.at("byteLength");
    if (static_cast<double>(bytes.size()) < length) {
        reject("{} is cut short: it has {} of {} bytes", name, bytes.size(), length);
    }
    return bytes;
}

void readModel(const Container& container, Document& document) {
    Json root = Json::parse(container.json);
    normalize(root, 0);
    const std::string declared = root.at("asset").at("version");
    if (!declared.starts_with("2")) fail(ErrorCode::Unsupported, "it is glTF {}; only glTF 2 can be read", declared);
    checkTransforms(root, document);
    checkAccessorsExist(root);
    tinygltf::Model& model = document.model = parseModel(root);
    std::size_t total = 0;
    for (const Json& buffer : listOf(root, "buffers")) {
        std::vector<std::uint8_t> bytes =
            readBuffer(buffer, document.folder, model.buffers.empty() ? container.binary : "");
        limits::require(total += bytes.size(), 2 * limits::assetFileBytes, "bytes of buffers");
        model.buffers.emplace_back().data = std::move(bytes);
    }
    for (const tinygltf::BufferView& view : model.bufferViews) at(model.buffers, view.buffer, "buffer");
    for (const Json& source : listOf(root, "images")) {
        tinygltf::Image& image = model.images.emplace_back();
        image.name = source.value("name", "");
        image.uri = source.value("uri", "");
        image.bufferView = source.value("bufferView", -1);
    }
}

}  // namespace

void Document::warn(const std::string& message) {
    if (std::ranges::find(warnings, message, &Diagnostic::message) == warnings.end()) {
        warnings.push_back({.code = ErrorCode::Unsupported, .message = message});
    }
}

Document readDocument(const fs::path& file) {
    const std::string bytes = readFile(file, limits::assetFileBytes);
    Document document{.folder = file.parent_path()};
    try {
        readModel(openContainer(bytes), document);
    } catch (const Json::exception& error) {
        const std::string_view what = error.what();
        reject("it is not valid glTF: {}", what.substr(what.find("] ") + 2, 200));
    }
    for (const auto* list : {&document.model.extensionsUsed, &document.model.extensionsRequired}) {
        for (const std::string& extension : *list) {
            if (std::ranges::find(quietExtensions, extension) != quietExtensions.end()) continue;
            document.warn(fmt::format("the glTF extension {} is not supported", extension));
        }
    }
    decodeMeshopt(document);
    decodeDraco(document.model);
    checkClaims(document.model);
    return document;
}

std::span<const std::uint8_t> bytesOfView(const tinygltf::Model& model, int view) {
    const tinygltf::BufferView& range = at(model.bufferViews, view, "buffer view");
    const std::span<const std::uint8_t> data = at(model.buffers, range.buffer, "buffer").data;
    if (data.empty() && !range.extensions.empty()) {
        fail(ErrorCode::Unsupported, "its data is compressed by {}", range.extensions.begin()->first);
    }
    if (data.empty()) reject("buffer {} has no data", range.buffer);
    if (range.byteOffset > data.size() || range.byteLength > data.size() - range.byteOffset) {
        reject("a buffer view runs past the end of its buffer");
    }
    return data.subspan(range.byteOffset, range.byteLength);
}

int addView(tinygltf::Model& model, std::vector<std::uint8_t> bytes) {
    tinygltf::BufferView& view = model.bufferViews.emplace_back();
    view.buffer = static_cast<int>(model.buffers.size());
    view.byteLength = bytes.size();
    model.buffers.emplace_back().data = std::move(bytes);
    return static_cast<int>(model.bufferViews.size()) - 1;
}

const tinygltf::Value* memberOf(const tinygltf::Value* object, const std::string& member) {
    return object != nullptr && object->Has(member) ? &object->Get(member) : nullptr;
}

const tinygltf::Value* extensionMember(const tinygltf::ExtensionMap& extensions, const std::string& extension,
                                       const std::string& member) {
    const auto found = extensions.find(extension);
    return found != extensions.end() ? memberOf(&found->second, member) : nullptr;
}

double numberOr(const tinygltf::Value* value, double absent) {
    return value != nullptr && value->IsNumber() ? value->GetNumberAsDouble() : absent;
}

int indexOf(const tinygltf::Value* value) { return value != nullptr && value->IsInt() ? value->Get<int>() : -1; }

glm::dvec4 vectorOr(const tinygltf::Value* list, double absent) {
    glm::dvec4 vector(absent);
    for (int i = 0; list != nullptr && i < 4 && i < static_cast<int>(list->ArrayLen()); ++i) {
        vector[i] = numberOr(&list->Get(i), absent);
    }
    return vector;
}

}  // namespace airlight::gltf
