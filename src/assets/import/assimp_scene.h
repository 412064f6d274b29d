// Reads FBX, Collada and IFC through assimp, once their own readers have checked them and taken out what floats would
// spoil.
#pragma once

#include <functional>

#include "assets/import/builder.h"

struct aiScene;  // NOLINT(readability-identifier-naming): assimp names it.

namespace airlight::imported {

/// What assimp would lose about a node or a mesh. The name that assimp is given leads back to it.
struct Note {
    std::string name;
    Vec3 offset{0};  ///< Was taken out of a mesh's vertices, or of a node's place in its parent.
    bool hidden = false;
    bool expectsMesh = false;           ///< assimp silently drops an FBX mesh that it cannot read.
    std::optional<ModelCamera> camera;  ///< Its transform is within the node.
};

class Notes {
public:
    /// Returns the name to give to assimp.
    std::string add(Note note);

    /// Null for a name that assimp made up.
    const Note* find(std::string_view name) const;

    const std::vector<Note>& all() const { return notes_; }

private:
    std::vector<Note> notes_;
};

/// What to take out of these coordinates, `stride` apart, so that floats hold them well. Zero if they are near enough.
Vec3 offsetFor(std::span<const double> coordinates, std::size_t stride = 3);

/// Fails if the graph has a cycle, is too deep, or unfolds into too many nodes. Each node lists its children.
void checkTree(const std::vector<std::vector<std::size_t>>& children,
               const std::function<std::string(std::size_t)>& nameOf);

enum class Format { Fbx, Collada, Ifc };

void readThroughAssimp(std::string_view bytes, Format format, const Notes& notes, ModelBuilder& builder);

/// Embedded maps point into the scene.
std::vector<MaterialSource> materialsOf(const aiScene& scene, Format format);

}  // namespace airlight::imported
