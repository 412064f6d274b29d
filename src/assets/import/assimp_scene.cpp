#include "assets/import/assimp_scene.h"

#include <assimp/config.h>
#include <assimp/scene.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <charconv>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <set>

#include "assets/import/words.h"
#include "core/limits.h"
#include "core/out_of_memory.h"

namespace airlight::imported {
namespace {

constexpr std::string_view tag = "airlight-note-";

// These formats have no photometric units. A lamp of strength 1 gets the scene file's default.
constexpr double candelaPerUnit = 1000;

Vec3 vectorOf(const aiVector3D& v) { return {v.x, v.y, v.z}; }

/// Collision hulls and coarser copies, by the names that game engines know them by.
bool isGameHelper(std::string_view name) {
    const bool coarser =
        name.size() > 5 && name.substr(name.size() - 5, 4) == "_LOD" && name.back() >= '1' && name.back() <= '9';
    return coarser || name.starts_with("UCX_") || name.starts_with("UBX_") || name.starts_with("USP_") ||
           name.starts_with("UCP_");
}

VertexPool poolOf(const aiMesh& mesh) {
    VertexPool pool;
    for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
        pool.positions.push_back(vectorOf(mesh.mVertices[i]));
        if (mesh.HasNormals()) pool.normals.emplace_back(vectorOf(mesh.mNormals[i]));
        if (!mesh.HasTextureCoords(0)) continue;
        const aiVector3D first = mesh.mTextureCoords[0][i],
                         second = mesh.mTextureCoords[mesh.HasTextureCoords(1) ? 1 : 0][i];
        pool.uvs.emplace_back(first.x, first.y, second.x, second.y);
    }
    return pool;
}

Corner cornerOf(const aiMesh& mesh, unsigned index) {
    if (index >= mesh.mNumVertices) reject("a face uses vertex {}, but its mesh has {}", index, mesh.mNumVertices);
    Corner corner{index, mesh.HasNormals() ? index : absent, mesh.HasTextureCoords(0) ? index : absent};
    if (const aiColor4D* colors = mesh.mColors[0])
        corner.color = packColor({colors[index].r, colors[index].g, colors[index].b});
    return corner;
}

class SceneReader {
public:
    SceneReader(const aiScene& scene, Format format, const Notes& notes, ModelBuilder& builder)
        : scene_(scene), format_(format), notes_(notes), builder_(builder), meshes_(scene.mNumMeshes) {}

    void read() {
        materials_ = materialsOf(scene_, format_);
        builder_.setMaterials(materials_);
        for (const aiLight* light : std::span(scene_.mLights, scene_.mNumLights))
            lights_.emplace(light->mName.C_Str(), light);
        hasFinest_ = std::ranges::any_of(notes_.all(), [](const Note& note) { return note.name.ends_with("_LOD0"); });
        const aiNode& root = *scene_.mRootNode;
        if (format_ == Format::Ifc) return visit(root, -1, glm::dmat4(1), nullptr);
        // The root's own transform holds only the units and up axis, which the scene may replace.
        for (const aiNode* child : std::span(root.mChildren, root.mNumChildren))
            visit(*child, -1, glm::dmat4(1), nullptr);
        warnOfLostMeshes();
    }

private:
    void warnOfLostMeshes() {
        std::set<const Note*> arrived;
        for (const aiMesh* mesh : std::span(scene_.mMeshes, scene_.mNumMeshes))
            arrived.insert(notes_.find(mesh->mName.C_Str()));
        const auto lost = std::ranges::count_if(
            notes_.all(), [&](const Note& note) { return note.expectsMesh && !arrived.contains(&note); });
        if (lost > 0) builder_.warn(fmt::format("meshes that are damaged or placed nowhere are left out: {}", lost));
    }

    /// FBX's pivots come as a chain of helper nodes that carry the name, and so the note, of the node that they serve.
    void visit(const aiNode& node, int parent, glm::dmat4 transform, const Note* above) {
        const std::string_view name = node.mName.C_Str();
        const Note* note = notes_.find(name);
        if (note != nullptr && note != above) transform = glm::translate(transform, note->offset);
        transform *= glm::dmat4(glm::transpose(glm::make_mat4(&node.mTransformation.a1)));
        const bool helper = name.find("$AssimpFbx$") != std::string_view::npos;
        // An IFC element holds its shared geometry in such a node.
        if (format_ == Format::Ifc && name == "IfcMappedItem" && parent >= 0) {
            addContents(node, note, parent, transform);
        } else if (!helper) {
            if (largest(glm::abs(Vec3(node.mTransformation.a4, node.mTransformation.b4, node.mTransformation.c4))) >
                1e6)
                builder_.warn("a node lies too far from its parent to keep its full precision");
            limits::require(builder_.asset.nodes.size() + 1, limits::instances, "nodes");
            builder_.asset.nodes.push_back({printable(note != nullptr ? note->name : name), parent, transform[3]});
            parent = static_cast<int>(builder_.asset.nodes.size()) - 1;
            addContents(node, note, parent, transform);
        }
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) visit(*child, parent, transform, note);
    }

    void addContents(const aiNode& node, const Note* note, int number, const glm::dmat4& transform) {
        const std::string name = builder_.asset.nodes.back().name;
        if (note != nullptr && note->hidden) return builder_.warn("objects that it marks as hidden are left out");
        if (node.mNumMeshes > 0 && isGameHelper(name) && (hasFinest_ || name.starts_with('U')))
            return builder_.warn("collision hulls (UCX_) and coarser levels of detail (_LOD1) are left out");
        for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
            std::optional<std::vector<Instance>>& mesh = meshes_.at(index);
            if (!mesh) mesh = build(*scene_.mMeshes[index], number);
            builder_.place(*mesh, number, transform);
        }
        if (!std::isnormal(glm::determinant(transform))) return;
        if (const auto light = lights_.find(node.mName.C_Str()); light != lights_.end())
            addLight(*light->second, name, number, transform);
        if (note != nullptr && note->camera) {
            ModelCamera& camera = builder_.asset.cameras.emplace_back(*note->camera);
            camera.name = name;
            camera.transform = transform * camera.transform;
        }
    }

    std::vector<Instance> build(const aiMesh& mesh, int node) {
        if (mesh.HasBones()) builder_.warn("skins are not posed");
        if (mesh.mNumAnimMeshes > 0) builder_.warn("morph targets are not applied");
        VertexPool pool = poolOf(mesh);
        if (std::ranges::any_of(pool.positions, [](Vec3 p) { return largest(glm::abs(p)) * 1e-6 > 1; }))
            builder_.warn("a mesh is too wide to keep its full precision");
        if (const Note* note = notes_.find(mesh.mName.C_Str())) {
            for (Vec3& position : pool.positions) position += note->offset;
        }
        std::array patches{Patch{Topology::Points}, Patch{Topology::Lines}, Patch{Topology::Triangles}};
        std::vector<Corner> outline;
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            outline.clear();
            for (const unsigned index : std::span(face.mIndices, face.mNumIndices))
                outline.push_back(cornerOf(mesh, index));
            patches.at(std::clamp<std::size_t>(outline.size(), 1, 3) - 1).add(outline, pool);
        }
        std::vector<Instance> instances;
        for (Patch& patch : patches) {
            const unsigned material = mesh.mMaterialIndex;
            if (material < materials_.size() && materials_[material].name != AI_DEFAULT_MATERIAL_NAME)
                patch.material = material;
            std::ranges::move(builder_.build(std::move(patch), pool, node), std::back_inserter(instances));
        }
        return instances;
    }

    void addLight(const aiLight& source, const std::string& name, int node, const glm::dmat4& transform) {
        if (source.mType == aiLightSource_AMBIENT) return builder_.warn("ambient lights are left out");
        const Vec3 color = glm::max(Vec3(source.mColorDiffuse.r, source.mColorDiffuse.g, source.mColorDiffuse.b), 0.0);
        const double strength = largest(color);
        if (!std::isnormal(strength)) return;
        Light light{.position = transform[3],
                    .direction = -Vec3(transform[format_ == Format::Fbx ? 1 : 2]),
                    .intensity = candelaPerUnit * strength,
                    .color = toColor(color / strength)};
        if (source.mType == aiLightSource_DIRECTIONAL) {
            light.kind = LightKind::Directional;
            light.intensity = Sun{}.illuminance * glm::min(strength, 1.0);
        } else if (source.mType == aiLightSource_SPOT) {
            // Both give whole cones. Collada has one angle, which assimp calls the inner.
            const double inner = glm::degrees(source.mAngleInnerCone) / 2,
                         outer = glm::degrees(source.mAngleOuterCone) / 2;
            light.kind = LightKind::Spot;
            light.outerAngle = glm::clamp(format_ == Format::Fbx ? outer : inner, 0.1, 90.0);
            light.innerAngle = glm::clamp(format_ == Format::Fbx ? inner : 0.85 * inner, 0.0, light.outerAngle);
        } else if (source.mType != aiLightSource_POINT) {
            builder_.warn("area and volume lights are shown as point lights");
        }
        builder_.asset.lights.push_back({name, light, node});
    }

    const aiScene& scene_;
    Format format_;
    const Notes& notes_;
    ModelBuilder& builder_;
    std::vector<MaterialSource> materials_;
    std::vector<std::optional<std::vector<Instance>>> meshes_;
    std::map<std::string, const aiLight*> lights_;
    bool hasFinest_ = false;
};

}  // namespace

std::string Notes::add(Note note) {
    notes_.push_back(std::move(note));
    return fmt::format("{}{}-", tag, notes_.size() - 1);
}

const Note* Notes::find(std::string_view name) const {
    if (!name.starts_with(tag)) return nullptr;
    std::size_t index = notes_.size();
    std::from_chars(name.begin() + tag.size(), name.end(), index);
    return index < notes_.size() ? &notes_[index] : nullptr;
}

Vec3 offsetFor(std::span<const double> coordinates, std::size_t stride) {
    Bounds bounds;
    for (std::size_t i = 0; i + 2 < coordinates.size(); i += stride) bounds.add(glm::make_vec3(&coordinates[i]));
    const double distance = glm::length(bounds.centre());
    return distance > 2048 && std::isfinite(distance) ? glm::round(bounds.centre()) : Vec3(0);
}

void checkTree(const std::vector<std::vector<std::size_t>>& children,
               const std::function<std::string(std::size_t)>& nameOf) {
    struct Subtree {
        bool entered = false;
        std::size_t nodes = 0, height = 0;
    };
    std::vector<Subtree> subtrees(children.size());
    const std::function<Subtree(std::size_t, std::size_t)> measure = [&](std::size_t node, std::size_t depth) {
        if (subtrees[node].nodes > 0) return subtrees[node];
        if (std::exchange(subtrees[node].entered, true))
            reject("node \"{}\" is its own ancestor", printable(nameOf(node)));
        limits::require(depth, limits::nodeDepth, "levels of nodes");
        Subtree whole{true, 1, 0};
        for (const std::size_t child : children[node]) {
            const Subtree part = measure(child, depth + 1);
            whole = {true, whole.nodes + part.nodes, std::max(whole.height, part.height + 1)};
        }
        limits::require(whole.height, limits::nodeDepth, "levels of nodes");
        limits::require(whole.nodes, limits::instances, "nodes");
        return subtrees[node] = whole;
    };
    for (std::size_t node = 0; node < children.size(); ++node) measure(node, 0);
}

void readThroughAssimp(std::string_view bytes, Format format, const Notes& notes, ModelBuilder& builder) {
    Assimp::Importer importer;
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    const aiScene* scene = reportingOutOfMemory([&] {
        const aiScene* read = importer.ReadFileFromMemory(
            bytes.data(), bytes.size(), 0, std::array{"fbx", "dae", "ifc"}.at(static_cast<std::size_t>(format)));
        if (read != nullptr && read->mRootNode != nullptr) return read;
        const std::string_view why = importer.GetErrorString();
        if (why.find("bad_alloc") != std::string_view::npos) throw std::bad_alloc();
        reject("it is damaged: {}", printable(trimmed(why)));
    });
    SceneReader(*scene, format, notes, builder).read();
}

}  // namespace airlight::imported
