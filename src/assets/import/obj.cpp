// Wavefront OBJ.
#include <algorithm>
#include <charconv>
#include <set>

#include "assets/import/builder.h"
#include "assets/import/words.h"
#include "core/limits.h"
#include "core/text.h"
#include "files/files.h"

namespace airlight::imported {
namespace {

namespace fs = std::filesystem;

/// Counts from 1, or back from the latest if negative.
std::uint32_t indexIn(std::string_view word, std::size_t count, std::string_view what) {
    if (word.starts_with('+')) word.remove_prefix(1);
    std::int64_t index = 0;
    if (std::from_chars(word.begin(), word.end(), index).ptr != word.end() || word.empty())
        reject("\"{}\" is not the number of a {}", printable(word.substr(0, 40)), what);
    const std::int64_t place = index < 0 ? static_cast<std::int64_t>(count) + index : index - 1;
    if (place < 0 || place >= absent) reject("there is no {} {}", what, word);
    return static_cast<std::uint32_t>(place);
}

class ObjReader {
public:
    explicit ObjReader(ModelBuilder& builder) : builder_(builder) {}

    void read(std::string_view text) {
        forEachStatement(text, [&](std::string_view keyword, std::string_view rest) {
            statement(keyword, rest);
            lastKeyword_ = keyword;
        });
        const std::string_view lastLine = trimmed(text.substr(text.find_last_of("\r\n") + 1));
        checkWhole(lastLine.empty() || lastLine.starts_with('#'));
        if (groups_.empty()) addCloud();
        loadMaterials();
        for (Group& group : groups_) {
            for (Patch& patch : group.patches) triangulate(patch);
            builder_.addNode(group.name, std::move(group.patches), pool_);
        }
    }

private:
    struct Group {
        std::string name;
        std::vector<Patch> patches;
    };

    void statement(std::string_view keyword, std::string_view rest) {
        if (keyword == "v") return addVertex(rest.substr(0, rest.find(" #")));
        if (keyword == "f") return addElement(Topology::Triangles, rest);
        if (keyword == "l") return addElement(Topology::Lines, rest);
        if (keyword == "p") return addElement(Topology::Points, rest);
        if (keyword == "vt") return addUv(trimmed(rest.substr(0, rest.find('#'))));
        if (keyword == "vn") {
            pool_.normals.emplace_back(takeVector(rest));
        } else if (keyword == "s") {
            const std::string word = lowercase(takeWord(rest));
            smoothing_ = word == "off" || word == "0" ? 0 : 1 + (std::hash<std::string>()(word) % (absent - 1));
        } else if (keyword == "mtllib") {
            libraries_.emplace_back(rest);
        } else if (keyword == "o" || keyword == "g" || keyword == "usemtl") {
            (keyword == "o" ? object_ : keyword == "g" ? group_ : material_) = rest;
            if (keyword == "o") group_.clear();
            patch_ = nullptr;
        } else if (keyword == "curv" || keyword == "surf" || keyword == "curv2") {
            builder_.warn("free-form curves and surfaces (NURBS) cannot be shown");
            hasFreeForms_ = true;
        } else if (keyword.starts_with("v") && keyword != "vp" && keyword != "vw" && keyword != "vc") {
            // To skip a vertex would shift all the later ones.
            reject("\"{}\" is no OBJ statement", printable(keyword.substr(0, 40)));
        }
    }

    void addUv(std::string_view rest) {
        const Vec2 uv{takeNumber(rest), rest.empty() ? 0 : takeNumber(rest)};
        pool_.uvs.emplace_back(uv, uv);
    }

    void addVertex(std::string_view rest) {
        limits::require(pool_.positions.size() + 1, limits::meshElements, "vertices");
        pool_.positions.push_back(takeVector(rest));
        std::size_t count = 0;
        Vec3 color(0);
        for (; count < 3 && !trimmed(rest).empty(); ++count) color[static_cast<int>(count)] = takeNumber(rest);
        if (count < 3) return;
        colors_.resize(pool_.positions.size(), glm::vec3(-1));
        colors_.back() = color;
        brightest_ = glm::max(brightest_, largest(color));
    }

    Corner cornerIn(std::string_view word) const {
        const auto take = [&] {
            const std::string_view part = word.substr(0, word.find('/'));
            word.remove_prefix(std::min(part.size() + 1, word.size()));
            return part;
        };
        Corner corner{indexIn(take(), pool_.positions.size(), "vertex")};
        if (const auto uv = take(); !uv.empty() && uv != "0") corner.uv = indexIn(uv, pool_.uvs.size(), "UV");
        if (!word.empty() && word != "0") corner.normal = indexIn(word, pool_.normals.size(), "normal");
        return corner;
    }

    /// A face may name vertices that come later, so until triangulate() a patch holds whole outlines: each after a
    /// corner whose `position` is their count and whose `normal` is their smoothing group.
    void addElement(Topology topology, std::string_view rest) {
        if (patch_ == nullptr || patch_->topology != topology) patch_ = &patchFor(topology);
        std::vector<Corner>& corners = patch_->corners;
        const std::size_t head = corners.size();
        corners.push_back({0, smoothing_});
        for (auto word = takeWord(rest); !word.empty() && !word.starts_with('#'); word = takeWord(rest))
            corners.push_back(cornerIn(word));
        const std::size_t count = corners[head].position = static_cast<std::uint32_t>(corners.size() - head - 1);
        endsRaggedly_ = count < patch_->cornersPerElement();
        if (endsRaggedly_) return builder_.warn("faces and lines with too few corners are left out");
        const Corner &first = corners[head + 1], &last = corners.back();
        endsRaggedly_ =
            (first.uv == absent) != (last.uv == absent) || (first.normal == absent) != (last.normal == absent);
        for (std::size_t i = head + 1; i < corners.size(); ++i)
            used_ = std::max<std::size_t>(used_, corners[i].position + 1);
    }

    Patch& patchFor(Topology topology) {
        const std::string name = group_.empty() || (group_ == "default" && !object_.empty()) ? object_ : group_;
        const auto [group, isNew] = groupNumbers_.try_emplace({object_, name}, groups_.size());
        if (isNew) groups_.push_back({name, {}});
        limits::require(groups_.size(), limits::instances, "groups");
        const std::size_t material = materialNumbers_.try_emplace(material_, materialNumbers_.size()).first->second;
        std::vector<Patch>& patches = groups_[group->second].patches;
        for (Patch& patch : patches) {
            if (patch.topology == topology && patch.material == material) return patch;
        }
        return patches.emplace_back(topology, material);
    }

    /// The format has neither counts nor an end mark, so a cut shows only by what it leaves hanging.
    void checkWhole(bool endsItsLine) {
        if (pool_.positions.empty()) reject("it holds no vertices, so it is cut short or is no OBJ file");
        const std::size_t unused = pool_.positions.size() - std::min(used_, pool_.positions.size());
        const bool inVertices = lastKeyword_.starts_with('v');
        const bool lacksFaces = groups_.empty() && !hasFreeForms_ && (!pool_.uvs.empty() || !material_.empty());
        if (lacksFaces) reject("it is cut short before its faces");
        if (endsRaggedly_ && (lastKeyword_ == "f" || lastKeyword_ == "l")) reject("it is cut short in its last face");
        if (!endsItsLine && (inVertices || unused > 8)) {
            throw Failure({.message = "it is cut short in the middle of a line",
                           .remedy = "If it is whole after all, end its last line"});
        }
        if (inVertices && !groups_.empty() && unused > 0)
            builder_.warn("no face uses its last vertices, so it may be cut short");
    }

    void addCloud() {
        if (hasFreeForms_) return;
        builder_.warn("it has no faces, so its vertices are shown as points");
        std::vector<Corner>& corners = patchFor(Topology::Points).corners;
        const auto count = static_cast<std::uint32_t>(pool_.positions.size());
        corners.push_back({count});
        for (std::uint32_t i = 0; i < count; ++i) corners.push_back({i, pool_.normals.size() == count ? i : absent});
    }

    void triangulate(Patch& patch) const {
        patch.material = foundMaterials_[patch.material.value_or(0)];
        std::vector<Corner> outlines = std::exchange(patch.corners, {});
        for (std::size_t head = 0; head < outlines.size(); head += outlines[head].position + 1) {
            const std::span outline = std::span(outlines).subspan(head + 1, outlines[head].position);
            for (Corner& corner : outline) resolve(corner);
            patch.add(outline, pool_);
            if (patch.topology == Topology::Triangles)
                patch.smoothing.resize(patch.corners.size() / 3, outlines[head].normal);
        }
    }

    void resolve(Corner& corner) const {
        const auto check = [](std::uint32_t index, std::size_t count, std::string_view what) {
            if (index != absent && index >= count)
                reject("a face uses {} {}, but the file has {}", what, index + 1, count);
        };
        // Writers that were told to leave these out often keep their indices.
        if (pool_.uvs.empty()) corner.uv = absent;
        if (pool_.normals.empty()) corner.normal = absent;
        check(corner.position, pool_.positions.size(), "vertex");
        check(corner.uv, pool_.uvs.size(), "UV");
        check(corner.normal, pool_.normals.size(), "normal");
        if (corner.position < colors_.size() && colors_[corner.position].r >= 0)
            corner.color = packColor(Vec3(colors_[corner.position]) / (brightest_ > 2 ? 255.0 : 1.0));
    }

    /// "a.mtl" for "a.obj", or "a.obj.mtl" as MeshLab names it.
    std::optional<fs::path> twinLibrary() const {
        const auto plain = findNamed(builder_.file.stem().string() + ".mtl", {}, builder_.file);
        return plain ? plain : findNamed(builder_.file.filename().string() + ".mtl", {}, builder_.file);
    }

    std::vector<fs::path> libraryFiles() {
        std::erase(libraries_, "");
        std::vector<fs::path> files;
        std::set<std::string> seen;
        for (const std::string& names : libraries_) {
            if (seen.insert(names).second) std::ranges::copy(filesOf(names), std::back_inserter(files));
        }
        if (const auto twin = libraries_.empty() ? twinLibrary() : std::nullopt) files.push_back(*twin);
        return files;
    }

    /// One statement holds one name with spaces, or several names.
    std::vector<fs::path> filesOf(std::string names) {
        const auto find = [&](const std::string& name) { return findNamed(name, {}, builder_.file); };
        std::erase(names, '"');
        if (const auto whole = find(names)) return {*whole};
        std::vector<fs::path> files;
        std::vector<std::string> missing;
        for (std::string_view rest = names; !rest.empty();) {
            const std::size_t end = lowercase(rest).find(".mtl ");
            const std::string name(trimmed(rest.substr(0, end == std::string::npos ? end : end + 4)));
            rest = end == std::string::npos ? "" : rest.substr(end + 5);
            const auto file = find(name);
            file ? files.push_back(*file) : missing.push_back(name);
        }
        // The pair was renamed after export.
        const auto twin = files.empty() ? twinLibrary() : std::nullopt;
        if (twin) files.push_back(*twin);
        for (const std::string& name : missing) {
            builder_.warn(fmt::format("its material library \"{}\" is missing{}", name,
                                      twin ? fmt::format(", so \"{}\" is used", twin->filename().string()) : ""));
        }
        lacksLibrary_ = lacksLibrary_ || !missing.empty();
        return files;
    }

    void loadMaterials() {
        std::map<std::string, MaterialSource> known;
        std::map<std::string, std::string> byLowercase;
        for (const fs::path& file : libraryFiles()) {
            for (const MaterialSource& material : readMtl(file)) {
                known.emplace(material.name, material);
                byLowercase.emplace(lowercase(material.name), material.name);
            }
        }
        // A file that never chooses a material means its library's only one.
        if (known.size() == 1 && materialNumbers_.size() == 1 && colors_.empty())
            byLowercase.emplace("", known.begin()->first);
        std::vector<MaterialSource> used;
        foundMaterials_.resize(materialNumbers_.size());
        for (const auto& [name, number] : materialNumbers_) {
            if (const auto alike = byLowercase.find(lowercase(name)); alike != byLowercase.end()) {
                foundMaterials_[number] = used.size();
                used.push_back(known.at(known.contains(name) ? name : alike->second));
            } else if (!lacksLibrary_ && !name.empty() && name != "(null)" && name != "None" &&
                       lowercase(name) != "default") {
                builder_.warn(fmt::format("material \"{}\" is in no material library", name));
            }
        }
        builder_.setMaterials(used);
    }

    ModelBuilder& builder_;
    VertexPool pool_;
    std::vector<glm::vec3> colors_;
    std::vector<Group> groups_;
    std::map<std::pair<std::string, std::string>, std::size_t> groupNumbers_;
    std::map<std::string, std::size_t> materialNumbers_;
    std::vector<std::optional<std::size_t>> foundMaterials_;
    std::vector<std::string> libraries_;
    std::string object_, group_, material_, lastKeyword_;
    Patch* patch_ = nullptr;
    std::uint32_t smoothing_ = absent;
    std::size_t used_ = 0;
    double brightest_ = 0;
    bool endsRaggedly_ = false, hasFreeForms_ = false, lacksLibrary_ = false;
};

}  // namespace

void readObj(ModelBuilder& builder) {
    ObjReader(builder).read(withoutBom(readFile(builder.file, limits::assetFileBytes)));
}

}  // namespace airlight::imported
