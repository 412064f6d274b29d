#include "assets/gltf/document.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <nlohmann/json.hpp>

#include "core/files.h"
#include "core/limits.h"

namespace airlight::gltf {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr std::array<std::string_view, 6> supportedExtensions{
    "KHR_draco_mesh_compression", "KHR_lights_punctual",     "KHR_texture_transform",
    "KHR_mesh_quantization",      "EXT_mesh_gpu_instancing", "KHR_materials_emissive_strength"};

bool isBinary(std::string_view bytes) { return bytes.starts_with("glTF"); }

std::string_view jsonOf(std::string_view bytes) {
    if (!isBinary(bytes)) return bytes;
    std::array<std::uint32_t, 5> header{};
    if (bytes.size() < sizeof(header)) reject("the file is cut short");
    std::memcpy(header.data(), bytes.data(), sizeof(header));
    const auto [magic, containerVersion, length, jsonLength, jsonType] = header;
    if (containerVersion != 2) fail(ErrorCode::Unsupported, "it is glTF {}; only glTF 2 can be read", containerVersion);
    if (length > bytes.size()) reject("the file is cut short: it has {} of {} bytes", bytes.size(), length);
    return bytes.substr(sizeof(header), jsonLength);
}

const Json& referenced(const Json& root, const std::string& list, const Json& index) {
    if (!index.is_number_unsigned() || !root.contains(list) || index >= root[list].size()) {
        reject("it refers to number {} of \"{}\", which does not exist", index.dump(), list);
    }
    return root[list].at(index.get<std::size_t>());
}

void checkPrimitive(const Json& root, const Json& primitive) {
    for (const Json& index : primitive.at("attributes")) referenced(root, "accessors", index);
    if (primitive.contains("indices")) referenced(root, "accessors", primitive["indices"]);
    for (const Json& target : primitive.value("targets", Json::array())) {
        for (const Json& index : target) referenced(root, "accessors", index);
    }
    const Json::json_pointer draco("/extensions/KHR_draco_mesh_compression/bufferView");
    if (primitive.contains(draco)) referenced(root, "bufferViews", primitive[draco]);
}

/// tinygltf follows these references while it parses, without checking them.
void checkReferences(const Json& root) {
    for (const Json& view : root.value("bufferViews", Json::array())) {
        const double end = view.value("byteOffset", 0.0) + view.at("byteLength").get<double>();
        const Json& buffer = referenced(root, "buffers", view.at("buffer"));
        if (view.value("byteOffset", 0.0) < 0 || end > buffer.at("byteLength").get<double>()) {
            reject("a buffer view runs past the end of its buffer");
        }
    }
    for (const Json& accessor : root.value("accessors", Json::array())) {
        if (accessor.contains("bufferView")) referenced(root, "bufferViews", accessor["bufferView"]);
    }
    for (const Json& mesh : root.value("meshes", Json::array())) {
        for (const Json& primitive : mesh.at("primitives")) {
            checkPrimitive(root, primitive);
        }
    }
}

bool supported(const std::string& extension) {
    return std::ranges::find(supportedExtensions, extension) != supportedExtensions.end();
}

void inspect(std::string_view text) {
    try {
        const Json root = Json::parse(text, [](int depth, Json::parse_event_t, Json&) {
            limits::require(depth, limits::nodeDepth, "levels of JSON");
            return true;
        });
        const std::string declared = root.at("asset").at("version");
        if (!declared.starts_with("2"))
            fail(ErrorCode::Unsupported, "it is glTF {}; only glTF 2 can be read", declared);
        for (const std::string extension : root.value("extensionsRequired", Json::array())) {
            // Losing a look or a texture still leaves a model to show; losing its geometry does not.
            const bool cosmetic =
                extension.find("_materials_") != std::string::npos || extension.find("_texture_") != std::string::npos;
            if (!supported(extension) && !cosmetic) {
                fail(ErrorCode::Unsupported, "it needs the glTF extension {}, which is not supported", extension);
            }
        }
        checkReferences(root);
    } catch (const Json::exception& error) {
        const std::string_view what = error.what();
        reject("it is not valid glTF: {}", what.substr(what.find("] ") + 2, 200));
    }
}

bool readBeside(std::vector<unsigned char>* bytes, std::string* error, const std::string& path, void* /*user*/) {
    const Result<std::string> text = capture([&] { return readFile(path, limits::assetFileBytes); });
    if (text) {
        bytes->assign(text->begin(), text->end());
    } else {
        *error = text.error().message;
    }
    return text.has_value();
}

bool keepEncoded(tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/, int /*width*/,
                 int /*height*/, const unsigned char* bytes, int size, void* /*user*/) {
    image->image.assign(bytes, bytes + size);
    return true;
}

}  // namespace

void Document::warn(const std::string& message) {
    if (std::ranges::find(warnings, message, &Diagnostic::message) == warnings.end()) {
        warnings.push_back({.code = ErrorCode::Unsupported, .message = message});
    }
}

Document readDocument(const fs::path& file) {
    const std::string bytes = readFile(file, limits::assetFileBytes);
    if (bytes.empty()) reject("the file is empty");
    inspect(jsonOf(bytes));

    tinygltf::TinyGLTF parser;
    parser.SetImageLoader(keepEncoded, nullptr);
    // Only absolute paths exist, which keeps tinygltf from also trying the working folder.
    const auto exists = [](const std::string& path, void*) {
        std::error_code error;
        return fs::path(path).is_absolute() && fs::is_regular_file(path, error);
    };
    parser.SetFsCallbacks({exists, [](const std::string& path, void*) { return path; }, readBeside, nullptr, nullptr});

    Document document;
    std::string error;
    std::string notes;
    const std::string folder = fs::absolute(file).parent_path();
    const auto size = static_cast<unsigned>(bytes.size());
    const bool parsed =
        isBinary(bytes)
            ? parser.LoadBinaryFromMemory(&document.model, &error, &notes,
                                          reinterpret_cast<const unsigned char*>(bytes.data()), size, folder)
            : parser.LoadASCIIFromString(&document.model, &error, &notes, bytes.data(), size, folder);
    if (!parsed) reject("it is not valid glTF: {}", error.substr(0, error.find('\n')));
    for (const std::string& extension : document.model.extensionsUsed) {
        if (!supported(extension)) document.warn(fmt::format("the glTF extension {} is not supported", extension));
    }
    return document;
}

const tinygltf::Value* extensionMember(const tinygltf::ExtensionMap& extensions, const std::string& extension,
                                       const std::string& member) {
    const auto found = extensions.find(extension);
    return found != extensions.end() && found->second.Has(member) ? &found->second.Get(member) : nullptr;
}

double numberOr(const tinygltf::Value* value, double absent) {
    return value != nullptr && value->IsNumber() ? value->GetNumberAsDouble() : absent;
}

}  // namespace airlight::gltf
