// Stanford PLY: meshes, edges and point clouds.
#include <algorithm>

#include "assets/import/builder.h"
#include "assets/import/ply_table.h"
#include "assets/import/words.h"
#include "core/limits.h"
#include "files/files.h"

namespace airlight::imported {
namespace {

using Column = std::optional<std::size_t>;

struct Triple {
    std::array<Column, 3> columns;

    explicit operator bool() const { return columns[0] && columns[1] && columns[2]; }
    Vec3 of(const PlyRow& row) const { return {row[*columns[0]][0], row[*columns[1]][0], row[*columns[2]][0]}; }
};

/// The colours of an element's rows. How large their codes run is known only once all are read.
class Colors {
public:
    explicit Colors(const PlyElement& element)
        : rgb_{{element.find({"red", "r", "diffuse_red"}), element.find({"green", "g", "diffuse_green"}),
                element.find({"blue", "b", "diffuse_blue"})}},
          harmonic_{{element.find({"f_dc_0"}), element.find({"f_dc_1"}), element.find({"f_dc_2"})}},
          full_(rgb_ && element.properties[*rgb_.columns[0]].type < PlyType::Float ? 255 : 1) {}

    void read(const PlyRow& row) {
        if (!rgb_ && !harmonic_) return;
        codes_.emplace_back(rgb_ ? rgb_.of(row) : 0.5 + 0.28209479 * harmonic_.of(row));
        const double brightest = rgb_ ? largest(codes_.back()) : 0;
        if (brightest > 2) full_ = glm::max(full_, brightest > 255 ? 65535.0 : 255.0);
    }

    std::uint32_t at(std::size_t i) const { return codes_.empty() ? absent : packColor(Vec3(codes_[i]) / full_); }
    bool areOfSplats() const { return static_cast<bool>(harmonic_); }

private:
    Triple rgb_, harmonic_;
    double full_;
    std::vector<glm::vec3> codes_;
};

class PlyReader {
public:
    PlyReader(std::string_view bytes, ModelBuilder& builder) : table_(bytes), builder_(builder) {}

    void read() {
        // Faces need their vertices, which a file may put after them.
        const PlyTable start = table_;
        const auto vertices = std::ranges::find(start.elements, "vertex", &PlyElement::name);
        if (vertices == start.elements.end()) reject("it has no \"vertex\" element");
        for (auto element = start.elements.begin(); element != vertices; ++element) skip(*element);
        readVertices(*vertices);
        const PlyTable afterVertices = std::exchange(table_, start);
        for (const PlyElement& element : start.elements) {
            if (&element == &*vertices) {
                table_ = afterVertices;
            } else if (element.count > 0) {
                readOther(element);
            }
        }
        if (table_.hasMore()) builder_.warn("it holds more data than its header declares, and that is ignored");
        if (std::ranges::all_of(patches_, [](const Patch& patch) { return patch.corners.empty(); }))
            patches_.push_back({.topology = Topology::Points, .corners = std::move(vertices_)});
        addTextures();
        builder_.addNode(builder_.file.stem(), std::move(patches_), pool_);
    }

private:
    void skip(const PlyElement& element) {
        for (std::size_t i = 0; i < element.count && !element.properties.empty(); ++i) table_.readRow(element, row_);
    }

    void readOther(const PlyElement& element) {
        if (element.name == "face" || element.name == "tristrips") return readFaces(element);
        if (element.name == "edge") return readEdges(element);
        builder_.warn(fmt::format("its \"{}\" elements cannot be shown", element.name));
        skip(element);
    }

    void readVertices(const PlyElement& element) {
        const Triple position{{element.find({"x"}), element.find({"y"}), element.find({"z"})}};
        const Triple normal{
            {element.find({"nx", "normal_x"}), element.find({"ny", "normal_y"}), element.find({"nz", "normal_z"})}};
        const Column u = element.find({"s", "u", "texture_u", "texture_s"});
        const Column v = element.find({"t", "v", "texture_v", "texture_t"});
        if (!position) reject("its vertices lack x, y or z");
        Colors colors(element);
        if (colors.areOfSplats()) builder_.warn("Gaussian splats are shown as points");
        for (std::uint32_t i = 0; i < element.count; ++i) {
            table_.readRow(element, row_);
            pool_.positions.push_back(position.of(row_));
            if (normal) pool_.normals.emplace_back(normal.of(row_));
            if (u && v) pool_.uvs.emplace_back(row_[*u][0], row_[*v][0], row_[*u][0], row_[*v][0]);
            vertices_.push_back({i, normal && normal.of(row_) != Vec3(0) ? i : absent, u && v ? i : absent});
            colors.read(row_);
        }
        for (Corner& vertex : vertices_) vertex.color = colors.at(vertex.position);
        if (!table_.isText() && element.properties[*position.columns[0]].type == PlyType::Float)
            builder_.checkFloats(pool_);
    }

    Corner vertex(double index) const {
        if (!(index >= 0 && index < static_cast<double>(vertices_.size())))
            reject("it uses vertex {}, but has {} of them", index, vertices_.size());
        return vertices_[static_cast<std::size_t>(index)];
    }

    void readFaces(const PlyElement& element) {
        const Column indices = element.find({"vertex_indices", "vertex_index"}, true);
        const Column uvs = element.find({"texcoord"}, true), texture = element.find({"texnumber"});
        if (!indices) reject("its faces lack \"vertex_indices\"");
        const std::size_t textures = table_.textures.size(), first = patches_.size();
        for (std::size_t i = 0; i < textures; ++i) patches_.push_back({.material = i});
        patches_.emplace_back();
        Colors colors(element);
        std::vector<std::pair<std::size_t, std::size_t>> ends;  // Of each row: its patch, and that patch's size.
        for (std::size_t i = 0; i < element.count; ++i) {
            table_.readRow(element, row_);
            const double number = texture ? row_[*texture][0] : 0;
            const bool textured = number >= 0 && number < static_cast<double>(textures);
            const std::size_t patch = first + (textured ? static_cast<std::size_t>(number) : textures);
            element.name == "face" ? addFace(row_[*indices], uvs, patches_[patch])
                                   : addStrips(row_[*indices], patches_[patch]);
            colors.read(row_);
            if (colors.at(i) != absent) ends.emplace_back(patch, patches_[patch].corners.size());
        }
        std::vector<std::size_t> done(patches_.size());
        for (std::size_t i = 0; i < ends.size(); ++i) {
            const auto [patch, end] = ends[i];
            for (std::size_t& k = done[patch]; k < end; ++k) {
                if (std::uint32_t& color = patches_[patch].corners[k].color; color == absent) color = colors.at(i);
            }
        }
    }

    void addFace(const std::vector<double>& indices, Column uvs, Patch& patch) {
        outline_.clear();
        for (const double index : indices) outline_.push_back(vertex(index));
        if (indices.size() < 3) builder_.warn("faces with too few corners are left out");
        for (std::size_t k = 0; uvs && row_[*uvs].size() == 2 * indices.size() && k < indices.size(); ++k) {
            const Vec2 uv(row_[*uvs][2 * k], row_[*uvs][(2 * k) + 1]);
            outline_[k].uv = static_cast<std::uint32_t>(pool_.uvs.size());
            pool_.uvs.emplace_back(uv, uv);
        }
        patch.add(outline_, pool_);
    }

    /// An index of -1 starts a new strip.
    void addStrips(const std::vector<double>& indices, Patch& patch) const {
        std::size_t length = 0;
        for (std::size_t k = 0; k < indices.size(); ++k) {
            length = indices[k] == -1 ? 0 : length + 1;
            if (length < 3) continue;
            const std::size_t odd = length % 2;
            patch.add(std::array{vertex(indices[k - 1 - odd]), vertex(indices[k - 2 + odd]), vertex(indices[k])},
                      pool_);
        }
    }

    void readEdges(const PlyElement& element) {
        const Column from = element.find({"vertex1"}), to = element.find({"vertex2"});
        if (!from || !to) reject("its edges lack \"vertex1\" or \"vertex2\"");
        Patch& patch = patches_.emplace_back(Topology::Lines);
        Colors colors(element);
        for (std::size_t i = 0; i < element.count; ++i) {
            table_.readRow(element, row_);
            patch.add(std::array{vertex(row_[*from][0]), vertex(row_[*to][0])}, pool_);
            colors.read(row_);
        }
        for (std::size_t k = 0; k < patch.corners.size() && colors.at(0) != absent; ++k)
            patch.corners[k].color = colors.at(k / 2);
    }

    void addTextures() {
        std::vector<MaterialSource> materials;
        for (const std::string& name : table_.textures) {
            materials.push_back({.name = name, .shading = Shading::Lambert});
            materials.back().maps[Diffuse].name = name;
        }
        builder_.setMaterials(materials);
    }

    PlyTable table_;
    ModelBuilder& builder_;
    VertexPool pool_;
    std::vector<Corner> vertices_, outline_;
    std::vector<Patch> patches_;
    PlyRow row_;
};

}  // namespace

void readPly(ModelBuilder& builder) {
    const std::string bytes = withoutBom(readFile(builder.file, limits::assetFileBytes));
    PlyReader(bytes, builder).read();
}

}  // namespace airlight::imported
