// Gathers what a reader finds into a ModelAsset.
#pragma once

#include <map>

#include "assets/import/materials.h"
#include "assets/import/patch.h"

namespace airlight::imported {

class ModelBuilder {
public:
    explicit ModelBuilder(std::filesystem::path model);

    /// Gives each message once.
    void warn(const std::string& message) { warnOnce(asset.warnings, message); }

    /// Warns if the file's own 32-bit floats are too coarse for positions so far from the origin.
    void checkFloats(const VertexPool& pool);

    /// Patch::material indexes these.
    void setMaterials(std::vector<MaterialSource> materials);

    /// Instances at the origin, for place(). Patches of one `group` may hold the two sides of the same faces.
    std::vector<Instance> build(Patch patch, const VertexPool& pool, std::uint64_t group = 0);
    void place(const std::vector<Instance>& instances, int node, const glm::dmat4& transform);

    /// For the formats without a tree: a node whose origin is the middle of its patches.
    void addNode(const std::string& name, std::vector<Patch> patches, const VertexPool& pool);

    ModelAsset finish();

    const std::filesystem::path file;
    ModelAsset asset;
    /// The files of an archive that the model came in, by their paths in lower case. Maps are looked for there first.
    std::map<std::string, std::string> archive;

private:
    struct Face {
        std::uint64_t hash;  ///< The same for both windings, but for its lowest bit.
        std::size_t surface;
    };

    std::size_t surfaceFor(const Patch& patch);
    std::vector<bool> surfacesWithOwnBacks();

    std::map<std::tuple<std::optional<std::size_t>, bool, bool>, std::size_t> variants_;
    std::vector<Surface> materials_;
    std::vector<Face> faces_;
};

/// Each of these reads one format into the builder.
void readObj(ModelBuilder& builder);
void readPly(ModelBuilder& builder);
void readStl(ModelBuilder& builder);
void readFbx(ModelBuilder& builder);
void readCollada(ModelBuilder& builder);
void readIfc(ModelBuilder& builder);
void readKmz(ModelBuilder& builder);

/// The same, from text that came out of an archive.
void readCollada(ModelBuilder& builder, std::string text);

}  // namespace airlight::imported
