// Collada 1.4 and 1.5: prepares a file for assimp.
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "assets/import/assimp_scene.h"
#include "assets/import/collada_index.h"
#include "assets/import/units.h"
#include "assets/import/words.h"
#include "core/limits.h"
#include "files/files.h"

namespace airlight::imported {
namespace {

std::vector<double> numbersIn(Element element) {
    std::vector<double> numbers;
    for (std::string_view rest = trimmed(element.child_value()); !rest.empty();) numbers.push_back(takeNumber(rest));
    return numbers;
}

void setNumbers(Element element, const std::vector<double>& numbers) {
    element.text().set(fmt::format("{:.9f}", fmt::join(numbers, " ")).c_str());
}

void rename(Element element, const std::string& name) {
    element.remove_attribute("name");
    element.append_attribute("name").set_value(name.c_str());
}

ModelCamera cameraOf(Element camera) {
    const Element lens = camera.child("optics").child("technique_common").first_child();
    const auto number = [&](const char* name, double unset) {
        const double value = lens.child(name).text().as_double();
        return std::isnormal(value) ? std::abs(value) : unset;
    };
    const double aspect = number("aspect_ratio", 1);
    if (std::string_view(lens.name()) == "orthographic")
        return {.projection = Projection::Orthographic, .height = 2 * number("ymag", number("xmag", 1) / aspect)};
    const double fromWidth = glm::degrees(2 * std::atan(std::tan(glm::radians(number("xfov", 40)) / 2) / aspect));
    return {.fov = glm::clamp(number("yfov", fromWidth), 0.01, 175.0)};
}

class ColladaPreparer {
public:
    ColladaPreparer(Element root, ModelBuilder& builder) : root_(root), index_(root), builder_(builder) {}

    Notes prepare() {
        readAsset();
        const std::vector<Element> broken = checkNodes();
        for (const Element geometry : index_.all("geometry")) noteGeometry(geometry);
        for (const Element node : index_.all("node")) noteNode(node);
        if (!index_.all("channel").empty()) builder_.warn("animations are not played");
        // assimp shows the scene that this names, and no other.
        if (!root_.child("scene").child("instance_visual_scene") && !index_.all("visual_scene").empty()) {
            const std::string url = std::string("#") + index_.all("visual_scene")[0].attribute("id").value();
            root_.append_child("scene").append_child("instance_visual_scene").append_attribute("url") = url.c_str();
        }
        // The index points into what is removed, so this comes last, and inner links before outer ones.
        for (const Element link : broken) link.parent().remove_child(link);
        while (root_.remove_child("library_animations") || root_.remove_child("library_animation_clips")) continue;
        return std::move(notes_);
    }

private:
    void readAsset() {
        const Element asset = root_.child("asset");
        std::string unit = asset.child("unit").attribute("meter").as_string("1");
        std::ranges::replace(unit, ',', '.');
        const double metres = numberIn(trimmed(unit)).value_or(0);
        if (!(metres > 0 && metres < 1e10)) reject("its unit of \"{}\" metres is no length", printable(unit));
        builder_.asset.metresPerUnit = metres;
        const std::string_view up = trimmed(asset.child_value("up_axis"));
        builder_.asset.uprighting = uprighting(up == "Z_UP" ? UpAxis::Z : up == "X_UP" ? UpAxis::X : UpAxis::Y);
        root_.child("asset").child("unit").remove_attributes();
    }

    /// Returns the links that lead nowhere, from the end of the file.
    std::vector<Element> checkNodes() {
        std::vector<Element> nodes = index_.all("node");
        std::ranges::copy(index_.all("visual_scene"), std::back_inserter(nodes));
        std::map<Element, std::size_t> numbers;
        for (const Element node : nodes) numbers.emplace(node, numbers.size());
        std::vector<std::vector<std::size_t>> children(nodes.size());
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            for (const Element child : nodes[i].children("node")) children[i].push_back(numbers.at(child));
            for (const Element link : nodes[i].children("instance_node")) {
                if (const Element other = linkedBy(link)) children[i].push_back(numbers.at(other));
            }
        }
        checkTree(children, [&](std::size_t i) { return nameOf(nodes[i]); });
        std::vector<Element> broken = index_.all("instance_node");
        std::erase_if(broken, [&](Element link) { return !linkedBy(link).empty(); });
        for (const Element link : broken) {
            builder_.warn(
                fmt::format("node \"{}\" is not in this file, and is left out", link.attribute("url").value()));
        }
        return {broken.rbegin(), broken.rend()};
    }

    Element linkedBy(Element link) const {
        const std::string_view url = link.attribute("url").value();
        const Element node = index_.target(url, "node");
        return node ? node : index_.target(url, "visual_scene");
    }

    void noteGeometry(Element geometry) {
        const Element mesh = geometry.child("mesh");
        if (!mesh) builder_.warn(fmt::format("geometry \"{}\" is no mesh, and cannot be shown", nameOf(geometry)));
        if (mesh.child("polygons").child("ph")) builder_.warn("polygons with holes cannot be shown");
        const Element input = mesh.child("vertices").find_child_by_attribute("input", "semantic", "POSITION");
        const std::string url = input.attribute("source").value();
        // Meshes may repeat each other's ids, and then each means its own.
        const Element own =
            mesh.find_child([&](Element child) { return url == std::string("#") + child.attribute("id").value(); });
        const Element accessor = (own ? own : index_.target(url, "source")).child("technique_common").child("accessor");
        const Element array = index_.target(accessor.attribute("source").value(), "float_array");
        const std::size_t stride = accessor.attribute("stride").as_uint(),
                          first = accessor.attribute("offset").as_uint();
        // Several meshes may share one array.
        const auto [offset, isNew] = offsets_.try_emplace(array, 0.0);
        if (std::vector<double> numbers = isNew ? numbersIn(array) : std::vector<double>();
            stride >= 3 && first < numbers.size()) {
            offset->second = offsetFor(std::span(numbers).subspan(first), stride);
            for (std::size_t i = first; i + 2 < numbers.size(); i += stride) {
                for (int k = 0; k < 3; ++k) numbers[i + k] -= offset->second[k];
            }
            if (offset->second != Vec3(0)) setNumbers(array, numbers);
        }
        rename(geometry, notes_.add({.offset = offset->second}));
    }

    /// Only the outermost transform moves a node within its parent.
    static Vec3 takeOffset(Element node) {
        static const std::set<std::string_view> transforms{"lookat", "matrix", "rotate", "scale", "skew", "translate"};
        const Element first = node.find_child([](Element child) { return transforms.contains(child.name()); });
        const std::string_view kind = first.name();
        std::vector<double> numbers = numbersIn(first);
        const bool matrix = kind == "matrix" && numbers.size() == 16;
        if (!matrix && (kind != "translate" || numbers.size() != 3)) return Vec3(0);
        const auto along = [&](int axis) -> double& { return numbers[matrix ? (4 * axis) + 3 : axis]; };
        const Vec3 offset = offsetFor(std::array{along(0), along(1), along(2)});
        for (int k = 0; k < 3; ++k) along(k) -= offset[k];
        if (offset != Vec3(0)) setNumbers(first, numbers);
        return offset;
    }

    void noteNode(Element node) {
        Note note{.name = nameOf(node), .offset = takeOffset(node)};
        if (const Element camera = index_.target(node.child("instance_camera").attribute("url").value(), "camera"))
            note.camera = cameraOf(camera);
        // assimp ties a light to its node by name, so each further one gets a node of its own.
        while (const Element further = node.child("instance_light").next_sibling("instance_light")) {
            Element holder = node.append_child("node");
            rename(holder, notes_.add({.name = note.name}));
            holder.append_move(further);
        }
        for (const Element link : node.children("instance_geometry")) {
            if (const char* url = link.attribute("url").value(); !index_.target(url, "geometry"))
                builder_.warn(fmt::format("geometry \"{}\" is not in this file, and is left out", url));
        }
        rename(node, notes_.add(std::move(note)));
    }

    Element root_;
    ColladaIndex index_;
    ModelBuilder& builder_;
    Notes notes_;
    std::map<Element, Vec3> offsets_;
};

std::pair<std::string, Notes> prepared(ModelBuilder& builder, std::string bytes) {
    pugi::xml_document document;
    if (const pugi::xml_parse_result parsed =
            document.load_buffer_inplace(bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_trim_pcdata);
        !parsed) {
        if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
        reject("its XML is damaged or cut short at byte {}: {}", parsed.offset, parsed.description());
    }
    if (!document.child("COLLADA")) reject("it is no Collada file");
    Notes notes = ColladaPreparer(document.child("COLLADA"), builder).prepare();
    std::ostringstream out;
    // A stream would hide a failed allocation, and give half of the text.
    out.exceptions(std::ios::badbit);
    document.save(out, "", pugi::format_raw);
    return {std::move(out).str(), std::move(notes)};
}

}  // namespace

void readCollada(ModelBuilder& builder) { readCollada(builder, readFile(builder.file, limits::assetFileBytes)); }

void readCollada(ModelBuilder& builder, std::string text) {
    const auto [bytes, notes] = prepared(builder, std::move(text));
    readThroughAssimp(bytes, Format::Collada, notes, builder);
}

}  // namespace airlight::imported
