// IFC 2x3: checks a file, and prepares it for assimp.
#include "assets/import/assimp_scene.h"
#include "assets/import/words.h"
#include "core/limits.h"
#include "core/text.h"
#include "files/files.h"

namespace airlight::imported {

namespace {

std::string schemaOf(std::string_view text) {
    const std::size_t key = text.find("FILE_SCHEMA");
    const std::size_t open = text.find('\'', key);
    if (key == std::string_view::npos || open == std::string_view::npos) reject("its header names no schema");
    return printable(text.substr(open + 1, std::min<std::size_t>(text.find('\'', open + 1) - open - 1, 40)));
}

/// assimp needs each statement to start a line, and the file's first line to be the format's name alone.
std::string statementsOf(std::string_view text) {
    std::string lines;
    bool quoted = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (!quoted && text.substr(i).starts_with("/*")) {
            i = std::min(text.find("*/", i + 2), text.size()) + 1;
            continue;
        }
        quoted = quoted != (text[i] == '\'');
        if (text[i] == '\r' || text[i] == '\n' || (!quoted && (text[i] == ' ' || text[i] == '\t'))) continue;
        lines += text[i];
        if (!quoted && text[i] == ';') lines += '\n';
    }
    return lines;
}

}  // namespace

void readIfc(ModelBuilder& builder) {
    const std::string text = statementsOf(withoutBom(readFile(builder.file, limits::assetFileBytes)));
    if (!text.starts_with("ISO-10303-21;")) reject("it is no IFC file: it does not start with ISO-10303-21");
    if (const std::string schema = schemaOf(text); !lowercase(schema).starts_with("ifc2x3")) {
        throw Failure({.code = ErrorCode::Unsupported,
                       .message = fmt::format("its schema is {}, and only IFC2X3 can be read", schema),
                       .remedy = "Export it as IFC 2x3 Coordination View, or as glTF"});
    }
    if (text.find("END-ISO-10303-21") == std::string::npos) reject("it is cut short");
    builder.asset.metresPerUnit = 1;
    readThroughAssimp(text, Format::Ifc, {}, builder);

    // assimp ends each name with the element's GUID.
    constexpr std::size_t guidLetters = 22;
    for (ModelNode& node : builder.asset.nodes) {
        if (node.name.size() > guidLetters && node.name[node.name.size() - guidLetters - 1] == '_')
            node.name.resize(node.name.size() - guidLetters - 1);
    }

    const auto isWindow = [&](const Instance& instance) {
        return builder.asset.nodes[instance.node].name.starts_with("IfcWindow");
    };
    const auto isGlass = [&](const Instance& instance) {
        return builder.asset.surfaces[instance.surface].material.transmission > 0;
    };
    if (std::ranges::any_of(builder.asset.instances, isWindow) &&
        std::ranges::none_of(builder.asset.instances, isGlass)) {
        builder.warn(
            "none of its windows has a clear material, so they let no light in; give their glass a transmission in a "
            "[[model.material]]");
    }
}

}  // namespace airlight::imported
