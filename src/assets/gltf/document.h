// A parsed glTF file, and checked access to its parts.
#pragma once

#include <tiny_gltf.h>

#include <span>

#include "core/failure.h"
#include "core/math.h"

namespace airlight::gltf {

struct Document {
    tinygltf::Model model;  ///< Its geometry is decompressed. Its images are only named, not yet read.
    std::filesystem::path folder;
    Warnings warnings;

    /// Says each thing once.
    void warn(const std::string& message);
};

Document readDocument(const std::filesystem::path& file);

template <class T>
const T& at(const std::vector<T>& items, int index, std::string_view what) {
    if (index < 0 || static_cast<std::size_t>(index) >= items.size()) {
        reject("it refers to {} {}, but has {} of them", what, index, items.size());
    }
    return items[index];
}

/// Fails as `Unsupported` if the view's data is only there in a compression that cannot be read.
std::span<const std::uint8_t> bytesOfView(const tinygltf::Model& model, int view);

/// Adds a buffer, and a view of all of it. Returns the view's index.
int addView(tinygltf::Model& model, std::vector<std::uint8_t> bytes);

/// Null if the object or its member is absent.
const tinygltf::Value* memberOf(const tinygltf::Value* object, const std::string& member);

/// Null if the extension or its member is absent.
const tinygltf::Value* extensionMember(const tinygltf::ExtensionMap& extensions, const std::string& extension,
                                       const std::string& member);

double numberOr(const tinygltf::Value* value, double absent);

/// -1 if it is absent or not a whole number.
int indexOf(const tinygltf::Value* value);

/// Components that the list lacks are `absent`.
glm::dvec4 vectorOr(const tinygltf::Value* list, double absent);

}  // namespace airlight::gltf
