// The elements of a Collada file by kind and by id, checked for what would crash or hang assimp.
#pragma once

#include <map>
#include <pugixml.hpp>
#include <set>
#include <string>
#include <vector>

namespace airlight::imported {

using Element = pugi::xml_node;

/// Its name, or else its id.
std::string nameOf(Element element);

class ColladaIndex {
public:
    /// Fails if the file is damaged.
    explicit ColladaIndex(Element root);

    const std::vector<Element>& all(std::string_view kind) { return byKind_[kind]; }

    /// Ids should be unique, but often are only so within a kind.
    Element target(std::string_view url, std::string_view kind) const;

private:
    void gather(Element element, std::size_t depth);
    void makeIdUnique(Element array);
    void checkNumbers();
    void checkAccessor(Element accessor) const;
    void checkInputs(Element mesh) const;

    std::map<std::string_view, std::vector<Element>> byKind_;
    std::multimap<std::string_view, Element> byId_;
    std::set<std::string> arrayIds_;
};

}  // namespace airlight::imported
