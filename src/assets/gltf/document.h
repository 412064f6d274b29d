// A parsed glTF file, and checked access to its parts.
#pragma once

#include <tiny_gltf.h>

#include <span>

#include "core/failure.h"

namespace airlight::gltf {

struct Document {
    tinygltf::Model model;  ///< Each image holds its encoded bytes, or none if its file is missing.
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

/// Null if the extension or its member is absent.
const tinygltf::Value* extensionMember(const tinygltf::ExtensionMap& extensions, const std::string& extension,
                                       const std::string& member);

double numberOr(const tinygltf::Value* value, double absent);

}  // namespace airlight::gltf
