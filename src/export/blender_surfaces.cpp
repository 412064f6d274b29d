#include <airlight/area_light.h>
#include "assets/weathering.h"
#include "export/blender.h"
#include "trace/surface_point.h"

namespace airlight::exporting {

namespace {

/// Triangles with their attributes in one array each.
struct FlatMesh {
    std::vector<glm::vec3> positions, normals;
    std::vector<glm::vec4> uvs, colors;
    std::vector<std::uint32_t> corners;

    void add(Vec3 position, const VertexAttributes& attributes) {
        positions.emplace_back(position);
        normals.push_back(attributes.normal);
        uvs.push_back(attributes.uv);
        colors.push_back(attributes.color);
    }

    /// Joins vertices that were added row by row. They face up if the rows run along +X and follow each other along +Z.
    void joinGrid(std::uint32_t columns, std::uint32_t rows) {
        for (std::uint32_t i = 0; i < columns * (rows - 1); ++i) {
            if ((i + 1) % columns != 0)
                corners.insert(corners.end(), {i, i + columns, i + 1, i + 1, i + columns, i + columns + 1});
        }
    }
};

FlatMesh flatMeshOf(const Mesh& mesh) {
    FlatMesh flat;
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) flat.add(mesh.positions[i], mesh.attributes[i]);
    for (const Cluster& cluster : mesh.clusters) {
        for (const std::uint32_t index :
             std::span(mesh.indices).subspan(cluster.levels.front().firstIndex, cluster.levels.front().indexCount))
            flat.corners.push_back(cluster.firstVertex + index);
    }
    return flat;
}

/// Its cells grow outward, as Cycles' rays would miss or stick in two huge triangles.
FlatMesh groundMeshOf(Vec3 centre, Vec2 textureScale) {
    constexpr int rings = 9;
    const auto placeOf = [](int i) {
        return i == 0 ? 0 : std::copysign(fogReach * std::pow(4, std::abs(i) - rings), i);
    };
    FlatMesh flat;
    for (int row = -rings; row <= rings; ++row) {
        for (int column = -rings; column <= rings; ++column) {
            const Vec2 place(placeOf(column), placeOf(row));
            flat.add({place.x, 0, place.y},
                     {.uv = {(place * textureScale) + glm::fract(Vec2(centre.x, centre.z) * textureScale), 0, 0}});
        }
    }
    flat.joinGrid((2 * rings) + 1, (2 * rings) + 1);
    return flat;
}

/// With its colours, however they come about, on its vertices.
FlatMesh terrainMeshOf(const FlatScene& flatScene, Vec2 textureScale) {
    constexpr int side = 768;
    const PlacedTerrain& terrain = *flatScene.terrain;
    FlatScene alone = flatScene;
    std::erase_if(alone.instances, [](const Instance& instance) { return !instance.outlinesTerrain; });
    const Vec3 centre = terrain.worldBounds().centre();
    const RayScene rays(alone, centre);
    FlatMesh flat;
    for (int i = 0; i < side * side; ++i) {
        const Vec2 share = (Vec2(glm::ivec2(i % side, i / side)) + 0.01) / (side - 0.98);
        const Ray down{
            terrain.axes * glm::mix(terrain.bounds.low, terrain.bounds.high, Vec3(share.x, 1, share.y)) + Vec3(0, 1, 0),
            {0, -1, 0}};
        const RayHit hit = rays.intersect(down, Solidity::Solid, 0, infinity);
        const SurfacePoint point =
            hit.instance != nullptr ? surfaceAt(rays, alone, down, hit) : SurfacePoint{.normal = {0, 1, 0}};
        const Vec3 position(down.origin.x, terrain.heightAt(down.origin.x, down.origin.z), down.origin.z);
        flat.add(position - centre, {.normal = point.normal,
                                     .uv = {Vec2(position.x, position.z) * textureScale, 0, 0},
                                     .color = {point.color, 1}});
    }
    flat.joinGrid(side, side);
    return flat;
}

FlatMesh lampMeshOf(const AreaLight& shape) {
    FlatMesh flat;
    if (shape.kind == LightKind::Rect) {
        for (const Vec2 corner : {Vec2(-1, 1), Vec2(1, 1), Vec2(-1, -1), Vec2(1, -1)})
            flat.add(Vec3(corner * shape.half, 0), {});
        flat.joinGrid(2, 2);
        return flat;
    }
    constexpr int around = 64;
    for (const double end : {1, 0}) {
        for (int i = 0; i <= around; ++i) {
            const Vec2 rim(std::sin(2 * pi * i / around), std::cos(2 * pi * i / around));
            flat.add(shape.kind == LightKind::Tube
                         ? Vec3(rim.x * shape.half.x, ((2 * end) - 1) * shape.half.y, rim.y * shape.half.x)
                         : Vec3(end * rim * shape.half, 0),
                     {});
        }
    }
    flat.joinGrid(around + 1, 2);
    return flat;
}

class SurfaceWriter {
public:
    SurfaceWriter(Json& scene, BlenderArrays& arrays, const Lighting& lighting, std::set<std::string>& lost)
        : scene_(scene), arrays_(arrays), lighting_(lighting), lost_(lost) {
        for (const char* list : {"meshes", "images", "materials", "objects"}) scene[list] = Json::array();
    }

    void write() {
        const FlatScene& flatScene = lighting_.flatScene;
        for (const Surface& surface : flatScene.surfaces) addMaterial(surface);
        std::map<const Mesh*, std::size_t> meshes;
        for (const Instance& instance : flatScene.instances) {
            if (instance.outlinesTerrain) continue;
            if (instance.mesh->topology != Topology::Triangles ||
                flatScene.surfaces[instance.surface].material.wireframe) {
                lost_.emplace("lines, points and wireframes");
                continue;
            }
            if (!meshes.contains(instance.mesh.get()))
                meshes[instance.mesh.get()] = addMesh(flatMeshOf(*instance.mesh));
            addObject(lighting_.nameOf(instance), meshes.at(instance.mesh.get()), instance.surface,
                      columnsOf(instance.transform));
        }
        if (const std::optional<PlacedTerrain>& terrain = flatScene.terrain) {
            addObject("Terrain",
                      addMesh(terrainMeshOf(flatScene, flatScene.surfaces[terrain->surface].material.textureScale)),
                      terrain->surface, columnsOf(glm::dmat3(1), terrain->worldBounds().centre()));
            lost_.emplace("terrain's detail past 768 cells a side");
        }
        if (lighting_.scene.ground.enabled) {
            const Surface ground = groundSurfaceOf(lighting_.scene, flatScene);
            const Vec3 centre(lighting_.site().x, lighting_.floor, lighting_.site().z);
            addObject("Ground", addMesh(groundMeshOf(centre, ground.material.textureScale)), addMaterial(ground),
                      columnsOf(glm::dmat3(1), centre));
            if (patternOf(lighting_.scene.ground) > 0) lost_.emplace("the ground's mottling");
        }
        for (std::size_t i = 0; i < lighting_.trueLamps.size(); ++i) {
            if (!hasArea(lighting_.trueLamps[i])) continue;
            const AreaLight shape(lighting_.trueLamps[i]);
            scene_["materials"].push_back({{"name", lighting_.nameOfLamp(i)},
                                           {"lamp", listOf(radianceOf(lighting_.trueLamps[i]))},
                                           {"shadows", false}});
            const glm::dmat3 axes(glm::cross(shape.axes[1], shape.axes[2]), shape.axes[1], shape.axes[2]);
            addObject(lighting_.nameOfLamp(i), addMesh(lampMeshOf(shape)), scene_["materials"].size() - 1,
                      columnsOf(axes, shape.centre + 1e-4 * shape.axes[2]));
        }
    }

private:
    std::size_t addMesh(const FlatMesh& mesh) {
        scene_["meshes"].push_back({{"positions", arrays_.add(mesh.positions)},
                                    {"normals", arrays_.add(mesh.normals)},
                                    {"uvs", arrays_.add(mesh.uvs)},
                                    {"colors", arrays_.add(mesh.colors)},
                                    {"corners", arrays_.add(mesh.corners)}});
        return scene_["meshes"].size() - 1;
    }

    void addObject(const std::string& name, std::size_t mesh, std::size_t material, const Json& placement) {
        scene_["objects"].push_back({{"name", name}, {"mesh", mesh}, {"material", material}, {"placement", placement}});
    }

    Json textureOf(const Texture& texture, TextureContent content) {
        const Bitmap& bitmap = *texture.bitmap;
        const auto [image, isNew] = images_.try_emplace({&bitmap, content}, images_.size());
        if (isNew) {
            scene_["images"].push_back({{"size", {bitmap.size.width, bitmap.size.height}},
                                        {"srgb", content == TextureContent::Color},
                                        {"rgba", arrays_.add(std::span(bitmap.rgba.begin(), bitmap.rgba.end()))}});
        }
        const glm::mat3 rows = glm::transpose(texture.uvTransform);
        return {{"image", image->second},
                {"set", texture.uvSet},
                {"u", listOf(rows[0])},
                {"v", listOf(rows[1])},
                {"clamps", texture.sampling.wrapU == Wrap::Clamp},
                {"nearest", texture.sampling.nearest}};
    }

    std::size_t addMaterial(const Surface& surface) {
        const Material& material = surface.material;
        const Shading shading = lighting_.scene.render.shading.value_or(material.shading);
        const bool culls = surface.cull() != Cull::None && !surface.bendsLight();
        Json keys{
            {"name", surface.name},
            {"pbr", shading == Shading::Pbr},
            {"unlit", shading == Shading::Unlit},
            {"luminance", material.luminance.value_or(-1)},
            {"color", listOf(toVector(material.baseColor))},
            {"metallic", material.metallic},
            {"roughness", material.roughness},
            {"ior", material.ior},
            {"reflectance", surface.plainReflectance() * surface.specularWeight * largest(surface.reflectanceTint)},
            {"emission", listOf(toVector(material.emission))},
            {"opacity", material.opacity},
            {"blends", surface.blend() == Blend::Alpha},
            {"cutoff", surface.isMasked() ? material.alphaCutoff : -1},
            {"transmission", material.transmission},
            {"solid", surface.refracts()},
            {"absorption", listOf(surface.absorption())},
            {"translucency", material.translucency},
            {"coat", material.clearcoat},
            {"coat_roughness", material.clearcoatRoughness},
            {"mirror", listOf(toVector(material.reflect))},
            {"normal_scale", surface.normalScale},
            {"shadows", surface.castsShadows()},
            {"culls",
             culls ? ((surface.cull() == Cull::Back) == (material.winding == Winding::Anticlockwise) ? "back" : "front")
                   : ""},
            {"textures", Json::object()}};
        for (const auto& [slot, name] : {std::pair(BaseColorMap, "color"), std::pair(EmissionMap, "emission"),
                                         std::pair(MetalRoughMap, "metal_rough"), std::pair(NormalMap, "normal"),
                                         std::pair(TransmissionMap, "transmission")}) {
            if (surface.textures.at(slot).bitmap)
                keys["textures"][name] = textureOf(surface.textures.at(slot), contentOf(slot));
        }
        if (material.sheen != Color::grey(0) || material.iridescence > 0 || material.wetness > 0 ||
            surface.mapsLayers())
            lost_.emplace("sheen, anisotropy, iridescence, wetness and the maps of layers");
        if (shading == Shading::Phong || shading == Shading::BlinnPhong)
            lost_.emplace("the highlights of classic materials");
        scene_["materials"].push_back(keys);
        return scene_["materials"].size() - 1;
    }

    Json& scene_;
    BlenderArrays& arrays_;
    const Lighting& lighting_;
    std::set<std::string>& lost_;
    std::map<std::pair<const Bitmap*, TextureContent>, std::size_t> images_;
};

}  // namespace

void addBlenderSurfaces(Json& scene, BlenderArrays& arrays, const Lighting& lighting, std::set<std::string>& lost) {
    SurfaceWriter(scene, arrays, lighting, lost).write();
}

}  // namespace airlight::exporting
