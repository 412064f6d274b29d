#include "assets/import/collada_index.h"

#include <algorithm>
#include <cstring>
#include <glm/common.hpp>

#include "assets/import/words.h"
#include "core/limits.h"

namespace airlight::imported {
namespace {

/// A sampler names a surface, and that an image. assimp follows such names for as long as they go on.
void checkSamplers(Element effect) {
    std::map<std::string_view, std::string_view> sources;
    for (const pugi::xpath_node& found : effect.select_nodes(".//newparam")) {
        const Element source = found.node().select_node(".//source|.//init_from").node();
        sources[found.node().attribute("sid").value()] = source.child_value();
    }
    for (auto [name, source] : sources) {
        for (std::size_t steps = 0; sources.contains(source); ++steps, source = sources.at(source)) {
            if (steps > sources.size()) reject("the samplers of effect \"{}\" form a loop", printable(nameOf(effect)));
        }
    }
}

/// assimp takes a mesh's parts from any depth, and copies a position for each corner whether there is one or not.
void checkLayout(Element mesh) {
    static const pugi::xpath_query misplaced(
        "*//*[self::mesh or self::vertices or self::source or self::triangles or self::polylist or self::polygons or "
        "self::lines or self::linestrips or self::tristrips or self::trifans] | mesh | vertices[2]");
    static const pugi::xpath_query unplaced(
        "*[p[normalize-space()]][count(.//input[@semantic='VERTEX']) != 1 or "
        "count(preceding-sibling::vertices/input[@semantic='POSITION']) != 1]");
    const std::string name = printable(nameOf(mesh.parent()));
    if (mesh.select_node(misplaced)) reject("it is damaged: geometry \"{}\" has a part out of place", name);
    if (mesh.select_node(unplaced)) reject("it is damaged: geometry \"{}\" has faces without positions", name);
}

/// assimp allocates by these counts, and asserts that the indices are there.
void checkCounts(Element mesh) {
    for (const Element list : mesh.children()) {
        const double count = list.attribute("count").as_double();
        std::size_t held = 0;
        for (const Element indices : list.children()) {
            const std::string_view kind = indices.name();
            held += kind == "ph" ? 1 : kind == "p" ? std::string_view(indices.child_value()).size() : 0;
        }
        if (count < 0 || count > static_cast<double>(held)) {
            reject("it is damaged: geometry \"{}\" lacks some of its {}", printable(nameOf(mesh.parent())),
                   list.name());
        }
    }
}

}  // namespace

std::string nameOf(Element element) { return element.attribute("name").as_string(element.attribute("id").value()); }

ColladaIndex::ColladaIndex(Element root) {
    gather(root, 0);
    checkNumbers();
    for (const Element effect : all("effect")) checkSamplers(effect);
    for (const Element accessor : all("accessor")) checkAccessor(accessor);
    for (const Element mesh : all("mesh")) {
        checkLayout(mesh);
        checkCounts(mesh);
        checkInputs(mesh);
    }
}

void ColladaIndex::gather(Element element, std::size_t depth) {
    limits::require(depth, limits::nodeDepth + 16, "levels of elements");
    byKind_[element.name()].push_back(element);
    if (std::string_view(element.name()).ends_with("_array")) makeIdUnique(element);
    if (const pugi::xml_attribute id = element.attribute("id")) byId_.emplace(id.value(), element);
    for (const Element child : element.children()) {
        if (child.type() == pugi::node_element) gather(child, depth + 1);
    }
}

/// assimp reads the latest array of an id, which need not be the one that was checked.
void ColladaIndex::makeIdUnique(Element array) {
    const std::string given = array.attribute("id").value();
    std::string id = given;
    while (!arrayIds_.insert(id).second) id += "-" + std::to_string(arrayIds_.size());
    if (id == given) return;
    array.remove_attribute("id");
    array.append_attribute("id") = id.c_str();
    pugi::xml_attribute source = array.parent().child("technique_common").child("accessor").attribute("source");
    if (source.value() == "#" + given) source = ("#" + id).c_str();
}

Element ColladaIndex::target(std::string_view url, std::string_view kind) const {
    if (url.starts_with('#')) url.remove_prefix(1);
    for (auto [entry, end] = byId_.equal_range(url); entry != end; ++entry) {
        if (entry->second.name() == kind) return entry->second;
    }
    return {};
}

void ColladaIndex::checkNumbers() {
    // 3ds Max writes decimal commas where the system does.
    for (const char* kind : {"float_array", "matrix", "translate", "rotate", "scale", "xfov", "yfov", "aspect_ratio"}) {
        for (const Element element : byKind_[kind]) {
            if (std::strchr(element.child_value(), ',') == nullptr) continue;
            std::string text = element.child_value();
            std::ranges::replace(text, ',', '.');
            element.text().set(text.c_str());
        }
    }
    // assimp never gets past anything else among indices.
    for (const char* kind : {"p", "v", "vcount"}) {
        for (const Element element : byKind_[kind]) {
            const char* text = element.child_value();
            if (element.parent().attribute("count") && text[std::strspn(text, "0123456789+- \t\r\n")] != '\0')
                reject("it is damaged: a <{}> holds more than whole numbers", kind);
        }
    }
}

/// assimp would read numbers from an array of names.
void ColladaIndex::checkInputs(Element mesh) const {
    for (const pugi::xpath_node& input : mesh.select_nodes(".//input")) {
        std::string_view url = input.node().attribute("source").value();
        if (url.starts_with('#')) url.remove_prefix(1);
        for (auto [entry, end] = byId_.equal_range(url); entry != end; ++entry) {
            const char* array = entry->second.child("technique_common").child("accessor").attribute("source").value();
            if (target(array, "Name_array") || target(array, "IDREF_array"))
                reject("it is damaged: geometry \"{}\" has names for numbers", printable(nameOf(mesh.parent())));
        }
    }
}

/// assimp trusts these counts, and would read past the array.
void ColladaIndex::checkAccessor(Element accessor) const {
    const Element array = target(accessor.attribute("source").value(), "float_array");
    if (!array) return;
    std::size_t held = 0;
    for (std::string_view rest = array.child_value(); !takeWord(rest).empty();) ++held;
    const double stride = accessor.attribute("stride").as_double(1), count = accessor.attribute("count").as_double();
    const auto width = static_cast<double>(std::ranges::distance(accessor.children("param")));
    const double offset = accessor.attribute("offset").as_double(), declared = array.attribute("count").as_double();
    const bool fits = count == 0 || offset + ((count - 1) * stride) + glm::max(width, 1.0) <= declared;
    if (declared > static_cast<double>(held) || glm::min(glm::min(count, offset), glm::min(stride, declared)) < 0 ||
        !fits)
        reject("it is damaged: array \"{}\" holds too few numbers", printable(array.attribute("id").value()));
}

}  // namespace airlight::imported
