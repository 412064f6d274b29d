// Wavefront's material libraries, with the common physically based extension.
#include <algorithm>
#include <map>

#include "assets/import/materials.h"
#include "assets/import/words.h"
#include "assets/texture_files.h"
#include "core/color.h"
#include "core/limits.h"
#include "core/text.h"
#include "files/files.h"

namespace airlight::imported {
namespace {

/// Takes up to three numbers, for as long as they come.
std::vector<double> takeNumbers(std::string_view& text) {
    std::vector<double> numbers;
    for (std::string_view rest = text; numbers.size() < 3; text = rest) {
        const std::optional<double> number = numberIn(takeWord(rest));
        if (!number) break;
        numbers.push_back(*number);
    }
    return numbers;
}

Vec3 colorIn(std::string_view text) {
    const bool xyz = text.starts_with("xyz");
    if (xyz) takeWord(text);
    Vec3 color(takeNumber(text));
    if (text = trimmed(text); !text.empty() && !text.starts_with('#'))
        color = {color.r, takeNumber(text), takeNumber(text)};
    return xyz ? rgbFromXyz(color) : color;
}

void takeOption(const std::string& option, std::string_view& text, MapSource& map) {
    if (option == "-s" || option == "-o") {
        const std::vector<double> numbers = takeNumbers(text);
        for (int i = 0; i < 2 && i < std::ssize(numbers); ++i)
            (option == "-s" ? map.scale : map.offset)[i] = static_cast<float>(numbers[i]);
    } else if (option == "-t") {
        takeNumbers(text);
    } else if (option == "-mm") {
        const std::vector<double> numbers = takeNumbers(text);
        for (int i = 0; i < 2 && i < std::ssize(numbers); ++i)
            map.range[i] = std::isfinite(numbers[i]) ? numbers[i] : i;
    } else if (option == "-imfchan") {
        // "m" is the matte. Luminance is what is read anyway.
        const std::string name = lowercase(takeWord(text));
        if (const std::size_t at = std::string_view("rgbm").find(name); name.size() == 1 && at < 4) map.channel = at;
    } else if (option == "-bm") {
        map.strength = takeNumber(text);
    } else if (lowercase(takeWord(text)) == "on" && option == "-clamp") {
        map.sampling.wrapU = map.sampling.wrapV = Wrap::Clamp;
    }
}

MapSource mapIn(std::string_view text, const std::filesystem::path& folder) {
    constexpr std::string_view options =
        " -blendu -blendv -bm -boost -cc -clamp -colorspace -imfchan -mm -o -s -t -texres -type ";
    MapSource map{.folder = folder};
    for (std::string_view rest = text;; text = rest) {
        const std::string word = lowercase(takeWord(rest));
        if (word.empty() || options.find(" " + word + " ") == std::string_view::npos) break;
        takeOption(word, rest, map);
    }
    // Some writers put the strength after the name.
    if (const std::size_t late = text.rfind(" -bm "); late != std::string_view::npos) {
        map.strength = numberIn(trimmed(text.substr(late + 5))).value_or(1);
        text = text.substr(0, late);
    }
    map.name = trimmed(text.substr(0, text.find(" # ")));
    std::erase(map.name, '"');
    return map;
}

class MtlReader {
public:
    explicit MtlReader(std::filesystem::path folder) : folder_(std::move(folder)) {}

    void read(std::string_view keyword, std::string_view rest) {
        if (keyword == "newmtl") {
            limits::require(materials.size() + 1, limits::materials, "materials");
            finishMaterial();
            materials.push_back({.name = std::string(rest)});
        } else if (rest.starts_with("spectral") && (keyword.starts_with('k') || keyword == "tf") &&
                   !materials.empty()) {
            materials.back().unshown.emplace_back("spectral colours");
        } else if (!materials.empty()) {
            if (pending_.opening.size() < mayaOpening.size()) pending_.opening.append(keyword).append(" ");
            readValue(keyword, rest, materials.back());
            readTransparency(keyword, rest, materials.back());
            readMap(keyword, rest, materials.back());
        }
    }

    /// Statements come in any order, so what the illumination model makes of them is settled last.
    void finishMaterial() {
        const Pending given = std::exchange(pending_, {});
        if (materials.empty()) return;
        MaterialSource& material = materials.back();
        const auto isOneOf = [&](std::initializer_list<double> models) {
            return std::ranges::count(models, given.illum) > 0;
        };
        if (given.illum < 2) material.shading = Shading::Lambert;
        if (given.illum == 10) material.unshown.emplace_back("shadow mattes (illum 10)");
        material.mirrors = isOneOf({3, 5, 8});
        if (!isOneOf({4, 6, 7, 9}) || !given.filter || !(largest(*given.filter) > 0)) return;
        // Maya gives every material illum 4, and opacity as Tf. Its order of statements, or an index of 1, betrays it.
        const bool likeMaya = given.opening == mayaOpening || given.ior == 1;
        if (given.illum == 4 && *given.filter == Vec3(1) && material.opacity == 1 && likeMaya) return;
        material.transmission = given.filter;
        if (given.ior > 1) material.ior = *given.ior;
    }

    std::vector<MaterialSource> materials;

private:
    static constexpr std::string_view mayaOpening = "illum kd ka tf ";

    struct Pending {
        double illum = 2;
        std::optional<Vec3> filter;
        std::optional<double> ior;
        std::string opening;  ///< Its first keywords.
        bool hasDissolve = false, hasNormalMap = false;
    };

    static void readValue(std::string_view keyword, std::string_view rest, MaterialSource& material) {
        if (keyword == "kd") material.diffuse = colorIn(rest);
        if (keyword == "ka") material.ambient = colorIn(rest);
        if (keyword == "ks") material.specular = colorIn(rest);
        if (keyword == "ke") material.emission = colorIn(rest);
        if (keyword == "ns") material.shininess = takeNumber(rest);
        if (keyword == "pr") material.roughness = takeNumber(rest);
        if (keyword == "pm") material.metallic = takeNumber(rest);
        if (keyword == "ps" && takeNumber(rest) > 0) material.unshown.emplace_back("sheen (Ps)");
        if (keyword == "pc" && takeNumber(rest) > 0) material.unshown.emplace_back("clear coat (Pc)");
        if (keyword == "aniso" && takeNumber(rest) > 0) material.unshown.emplace_back("anisotropy (aniso)");
    }

    void readTransparency(std::string_view keyword, std::string_view rest, MaterialSource& material) {
        if (keyword == "illum") pending_.illum = takeNumber(rest);
        if ((keyword == "tf" || keyword == "kt") && !rest.empty()) pending_.filter = colorIn(rest);
        if (keyword == "ni") pending_.ior = numberIn(takeWord(rest));
        if (keyword == "d") {
            if (rest.starts_with("-halo")) takeWord(rest);
            material.opacity = takeNumber(rest);
            pending_.hasDissolve = true;
        }
        if (keyword == "tr" && !pending_.hasDissolve) {
            // Some exporters write "Tr 1" for opaque, and nobody exports the invisible.
            const double transparency = takeNumber(rest);
            material.opacity = transparency < 1 ? 1 - transparency : 1;
        }
    }

    void readMap(std::string_view keyword, std::string_view rest, MaterialSource& material) {
        static const std::map<std::string_view, MapRole> roles{
            {"map_kd", Diffuse},   {"map_d", Opacity},    {"map_bump", Bump},   {"bump", Bump},
            {"norm", Bump},        {"map_kn", Bump},      {"map_ks", Specular}, {"map_ke", Emission},
            {"map_pr", Roughness}, {"map_pm", Metalness}, {"map_ao", Occlusion}};
        const auto role = roles.find(keyword);
        if (role == roles.end() && !keyword.starts_with("map_") && keyword != "disp" && keyword != "decal" &&
            keyword != "refl")
            return;
        // Even a map that is not shown is the model's, and must be found so that no output replaces it.
        if (role == roles.end() || role->second == Bump) findTexture(folder_, mapIn(rest, folder_).name);
        if (role != roles.end()) {
            if (keyword.ends_with("bump") && pending_.hasNormalMap) return;
            pending_.hasNormalMap = pending_.hasNormalMap || keyword == "norm" || keyword == "map_kn";
            MapSource& map = material.maps.at(role->second) = mapIn(rest, folder_);
            // Only maps of one value choose a channel. Of heights, only the gain shows.
            if (role->second == Diffuse || role->second == Specular || role->second == Emission) map.channel.reset();
            if (role->second == Bump) map.strength *= std::exchange(map.range, {0, 1}).y;
        } else if (keyword != "map_ka") {  // It nearly always repeats map_Kd.
            material.unshown.push_back(fmt::format("the \"{}\" maps of materials", keyword));
        }
    }

    std::filesystem::path folder_;
    Pending pending_;
};

}  // namespace

std::vector<MaterialSource> readMtl(const std::filesystem::path& file) {
    return located({.file = file}, [&] {
        MtlReader reader(file.parent_path());
        forEachStatement(withoutBom(readFile(file, limits::assetFileBytes)),
                         [&](std::string_view keyword, std::string_view rest) { reader.read(keyword, rest); });
        reader.finishMaterial();
        return std::move(reader.materials);
    });
}

}  // namespace airlight::imported
