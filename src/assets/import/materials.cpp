#include "assets/import/materials.h"

#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <map>

#include "assets/import/maps.h"
#include "assets/import/words.h"
#include "assets/texture_files.h"
#include "core/limits.h"
#include "core/out_of_memory.h"
#include "files/files.h"

namespace airlight::imported {
namespace {

namespace fs = std::filesystem;
using Picture = std::shared_ptr<const Bitmap>;

std::string pathOfUrl(const std::string& url) { return percentDecoded(url.substr(url.starts_with("file:") ? 5 : 0)); }

Picture decode(std::string_view bytes, TextureContent content) {
    return storeTexture(decodeBitmap({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()}, content));
}

double bounded(double value, double high) { return value > 0 ? glm::min(value, high) : 0; }

Color bounded(Vec3 rgb, double high) { return {bounded(rgb.r, high), bounded(rgb.g, high), bounded(rgb.b, high)}; }

glm::mat3 uvTransformOf(const MapSource& map) {
    const float c = std::cos(map.rotation), s = std::sin(map.rotation);
    const glm::mat3 flip(1, 0, 0, 0, -1, 0, 0, 1, 1);
    return flip * glm::mat3(map.scale.x * glm::vec3(c, s, 0), map.scale.y * glm::vec3(-s, c, 0), {map.offset, 1}) *
           flip;
}

/// A map stands in for a colour that is absent or black, as exporters leave it.
Vec3 factorOf(const std::optional<Vec3>& color, const Texture& map, Vec3 unset) {
    if (map.bitmap && largest(color.value_or(Vec3(0))) <= 0) return Vec3(1);
    return color.value_or(unset);
}

/// The file's diffuse and mirrored light add up, often to more than falls on the surface.
Color mirroredShareOf(const Material& material) {
    const Vec3 specular = toVector(material.specular);
    return toColor(specular / glm::max(1.0, largest(specular) + largest(toVector(material.baseColor))));
}

class SurfaceMaker {
public:
    SurfaceMaker(const std::vector<MaterialSource>& materials, const fs::path& model, Warnings& warnings) {
        for (const MaterialSource& material : materials) {
            for (std::size_t role = 0; role < material.maps.size(); ++role) {
                const MapSource& map = material.maps.at(role);
                const bool isColor = role == Diffuse || role == Specular || role == Emission;
                if (map.name.empty()) continue;
                pictures_.try_emplace({map.name, map.folder}, &map,
                                      isColor ? TextureContent::Color : TextureContent::Data);
            }
        }
        tbb::parallel_for_each(pictures_, [&](auto& entry) {
            const MapSource& map = *entry.second.map;
            entry.second.picture = captureBadInput(fmt::format("texture \"{}\"", printable(map.name)), [&] {
                if (!map.embedded.empty()) return decode(map.embedded, entry.second.content);
                const std::optional<fs::path> file = findNamed(map.name, map.folder, model);
                if (!file) reject("its file is missing");
                return decode(readFile(*file, limits::assetFileBytes), entry.second.content);
            });
        });
        for (const auto& [key, loaded] : pictures_) {
            if (loaded.picture) continue;
            warnOnce(warnings,
                     fmt::format("texture \"{}\" is left out: {}", key.first, loaded.picture.error().message));
        }
    }

    Surface make(const MaterialSource& source) {
        std::array<Texture, MapRoleCount> maps;
        std::ranges::transform(source.maps, maps.begin(), [&](const MapSource& map) { return textureOf(map); });
        Surface surface{printable(source.name)};
        Material& material = surface.material;
        material.baseColor = bounded(factorOf(source.diffuse, maps[Diffuse], toVector(neutralColor)), 1);
        if (!source.maps[Diffuse].name.empty() && material.baseColor == Color::grey(0))
            material.baseColor = neutralColor;
        if (source.mapReplacesColor && maps[Diffuse].bitmap) material.baseColor = {};
        material.emission = bounded(factorOf(source.emission, maps[Emission], Vec3(0)), 1e12);
        material.specular = bounded(factorOf(source.specular, maps[Specular], Vec3(0)), 1);
        material.shininess = bounded(source.shininess.value_or(material.shininess), 10000);
        material.opacity = bounded(source.opacity, 1);
        if (source.ambient) material.ambient = bounded(*source.ambient, 1);
        material.shading = source.shading;
        // An exponent of 0 would spread the highlight over everything.
        if (material.shading != Shading::Unlit && (material.specular == Color::grey(0) || material.shininess < 1))
            material.shading = Shading::Lambert;
        if (source.transmission) {
            makeGlass(source, maps, surface);
        } else if (source.roughness || source.metallic || maps[Roughness].bitmap || maps[Metalness].bitmap) {
            makePhysical(source, maps, surface);
        } else {
            if (material.shading != Shading::Lambert) surface.textures[SpecularMap] = maps[Specular];
            // A map says where it mirrors, which `reflect` cannot follow.
            if (source.mirrors && !maps[Specular].bitmap) material.reflect = mirroredShareOf(material);
        }
        addCoverage(maps, surface);
        surface.textures[EmissionMap] = maps[Emission];
        surface.textures[OcclusionMap] = maps[Occlusion];
        if (Texture& bump = surface.textures[NormalMap] = maps[Bump]; bump.bitmap) {
            Picture& normals = normalMaps_[bump.bitmap];
            bump.bitmap = normals = normals ? normals : asNormalMap(bump.bitmap);
            surface.normalScale =
                std::copysign(bounded(std::abs(source.maps[Bump].strength), 100), source.maps[Bump].strength);
        }
        return surface;
    }

private:
    struct Loaded {
        Loaded(const MapSource* source, TextureContent firstUse) : map(source), content(firstUse) {}
        const MapSource* map;
        TextureContent content;
        Result<Picture> picture;
    };

    Texture textureOf(const MapSource& map) {
        if (map.name.empty()) return {};
        Picture picture = pictures_.at({map.name, map.folder}).picture.value_or(nullptr);
        if (picture && (map.channel || map.range != Vec2(0, 1))) {
            Picture& known = remapped_[{picture, map.channel, map.range.x, map.range.y}];
            picture = known = known ? known : remapped(*picture, map.channel, map.range);
        }
        return {picture, map.sampling, map.uvSet, uvTransformOf(map)};
    }

    /// Materials that share their maps share the result.
    Texture combined(const Texture& target, int channel, const Texture& source, bool inverted = false) {
        if (!source.bitmap) return target;
        Texture result = target.bitmap ? target : source;
        const bool aligned = result.uvTransform == source.uvTransform;
        Picture own;
        Picture& picture = aligned ? combined_[{target.bitmap, channel, source.bitmap, inverted}] : own;
        result.bitmap = picture = picture ? picture : withChannel(target, channel, source, inverted).bitmap;
        return result;
    }

    void makePhysical(const MaterialSource& source, const std::array<Texture, MapRoleCount>& maps, Surface& surface) {
        Material& material = surface.material;
        material.shading = Shading::Pbr;
        const double fromExponent = std::pow(2 / (material.shininess + 2), 0.25);
        material.roughness = maps[Roughness].bitmap ? 1 : bounded(source.roughness.value_or(fromExponent), 1);
        material.metallic = maps[Metalness].bitmap ? 1 : bounded(source.metallic.value_or(0), 1);
        surface.textures[MetalRoughMap] = combined(combined({}, 1, maps[Roughness], source.glossy), 2, maps[Metalness]);
    }

    /// An exponent shapes only the highlights of classic glass, and never blurs the view through it.
    void makeGlass(const MaterialSource& source, const std::array<Texture, MapRoleCount>& maps, Surface& surface) {
        makePhysical(source, maps, surface);
        Material& material = surface.material;
        if (!source.roughness && !maps[Roughness].bitmap) material.roughness = 0;
        material.transmission = 1;
        material.baseColor = bounded(*source.transmission, 1);
        // A dissolve beside it is the same transparency, for programs that have no glass.
        material.opacity = 1;
        const double ior = glm::clamp(source.ior, 1.0, 10.0);
        surface.reflectanceTint = Vec3(std::pow(5 * (ior - 1) / (ior + 1), 2));
    }

    void addCoverage(const std::array<Texture, MapRoleCount>& maps, Surface& surface) {
        Texture& base = surface.textures[BaseColorMap] = maps[Diffuse];
        const Texture& opacity = maps[Opacity];
        // Exporters name the colour map again to mean its alpha, whether or not it has any.
        if (opacity.bitmap != base.bitmap) base = combined(base, 3, opacity);
        if (!base.bitmap || surface.material.opacity < 1) return;
        const auto [known, isNew] = coverages_.try_emplace(base.bitmap);
        if (isNew) known->second = coverageOf(*base.bitmap);
        // Unless the material asks for it, graded alpha may hold anything, such as a game's gloss.
        if (known->second == Coverage::Cutout) surface.material.blend = Blend::Mask;
        if (known->second == Coverage::Graded && opacity.bitmap) surface.material.blend = Blend::Alpha;
    }

    std::map<std::pair<std::string, fs::path>, Loaded> pictures_;
    std::map<std::tuple<Picture, std::optional<int>, double, double>, Picture> remapped_;
    std::map<Picture, Picture> normalMaps_;
    std::map<Picture, Coverage> coverages_;
    std::map<std::tuple<Picture, int, Picture, bool>, Picture> combined_;
};

}  // namespace

void warnOnce(Warnings& warnings, const std::string& message) {
    const Diagnostic warning{.message = printable(message)};
    if (std::ranges::find(warnings, warning) == warnings.end()) warnings.push_back(warning);
}

std::optional<fs::path> findNamed(const std::string& name, const fs::path& folder, const fs::path& model) {
    std::vector<std::string> spellings{name};
    if (std::string plain = pathOfUrl(name); plain != name) spellings.push_back(std::move(plain));
    if (!recode(name, "UTF-8")) {
        for (const char* page : {"CP1252", "CP1251", "CP932", "CP936", "CP949", "CP1250"})
            spellings.push_back(recode(name, page).value_or(""));
    }
    // FBX unpacks its media into a .fbm folder.
    const fs::path home = model.parent_path();
    for (const fs::path& place : {folder.empty() ? home : folder, home, fs::path(model).replace_extension(".fbm")}) {
        for (const std::string& spelling : spellings) {
            if (std::optional<fs::path> found = findTexture(place, spelling)) return found;
        }
    }
    return std::nullopt;
}

std::vector<Surface> surfacesOf(const std::vector<MaterialSource>& materials, const fs::path& model,
                                Warnings& warnings) {
    SurfaceMaker maker(materials, model, warnings);
    std::vector<Surface> surfaces;
    for (const MaterialSource& material : materials) {
        surfaces.push_back(maker.make(material));
        for (const std::string& feature : material.unshown) warnOnce(warnings, feature + " cannot be shown");
    }
    return surfaces;
}

}  // namespace airlight::imported
