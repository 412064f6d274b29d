// STL, as text or binary. Its facet normals are often wrong or zero, and only ever flat, so they are not read.
#include "assets/import/builder.h"
#include "assets/import/bytes.h"
#include "assets/import/words.h"
#include "core/limits.h"
#include "core/text.h"
#include "files/files.h"

namespace airlight::imported {
namespace {

constexpr std::size_t stlHeaderBytes = 80, facetBytes = 50;

/// Binary files may start with "solid" too. But the top byte of their count is a control character.
bool isText(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return true;
    const std::string start = lowercase(bytes.substr(0, 512));
    if (start.find("solid") == std::string::npos) return false;
    return bytes.size() <= stlHeaderBytes + 3 || static_cast<unsigned char>(bytes[stlHeaderBytes + 3]) >= '\t';
}

/// Five bits a channel. Materialise marks its header, clears the top bit and puts red lowest; VisCAM does the reverse.
std::uint32_t colorOf(unsigned bits, std::optional<std::uint32_t> materialiseDefault) {
    const Vec3 color = Vec3(bits & 31U, (bits >> 5U) & 31U, (bits >> 10U) & 31U) / 31.0;
    const bool top = (bits & 0x8000U) != 0;
    if (materialiseDefault) return top || bits == 0 ? *materialiseDefault : packColor(color);
    return top ? packColor({color.b, color.g, color.r}) : absent;
}

void readBinary(std::string_view bytes, ModelBuilder& builder) {
    std::string_view header = takeBytes(bytes, stlHeaderBytes);
    std::size_t count = take<std::uint32_t>(bytes);
    // A writer that streams cannot go back to fill in the count.
    if (count == 0) count = bytes.size() / facetBytes;
    if (count > bytes.size() / facetBytes)
        reject("it is cut short: it promises {} triangles, but holds {}", count, bytes.size() / facetBytes);
    if (bytes.size() >= (count + 1) * facetBytes)
        builder.warn(fmt::format("the bytes after its {} triangles are ignored", count));
    std::optional<std::uint32_t> overall;
    if (const std::size_t mark = header.find("COLOR="); mark <= stlHeaderBytes - 10) {
        header.remove_prefix(mark + 6);
        overall = take<std::uint32_t>(header) & 0xFFFFFFU;
    }
    VertexPool pool;
    std::vector<Patch> patches(1);
    for (std::uint32_t first = 0; first < 3 * count; first += 3) {
        takeBytes(bytes, 12);
        for (int k = 0; k < 3; ++k) pool.positions.emplace_back(take<glm::vec3>(bytes));
        const std::uint32_t color = colorOf(take<std::uint16_t>(bytes), overall);
        for (std::uint32_t k = 0; k < 3; ++k) patches[0].corners.push_back({.position = first + k, .color = color});
    }
    builder.checkFloats(pool);
    builder.addNode(builder.file.stem(), std::move(patches), pool);
}

void readText(std::string_view text, ModelBuilder& builder) {
    VertexPool pool;
    std::vector<Patch> patches(1);
    std::vector<Corner> outline;
    std::string name;
    bool ended = false;
    forEachStatement(text, [&](std::string_view first, std::string_view rest) {
        if (first == "solid") {
            name = rest;
            ended = false;
            return;
        }
        for (std::string word(first); !word.empty(); word = lowercase(takeWord(rest))) {
            if (word == "vertex") {
                outline.push_back({static_cast<std::uint32_t>(pool.positions.size())});
                pool.positions.push_back(takeVector(rest));
                ended = false;
            } else if (word == "endloop" || (word == "endfacet" && !outline.empty())) {
                if (outline.size() < 3) reject("a facet has {} vertices", outline.size());
                patches[0].add(std::exchange(outline, {}), pool);
            } else if (word == "endsolid" || (word == "end" && lowercase(takeWord(rest)) == "solid")) {
                builder.addNode(name, std::exchange(patches, std::vector<Patch>(1)), pool);
                ended = outline.empty();
                return;
            }
        }
    });
    if (!ended) reject("it is cut short before \"endsolid\"");
}

}  // namespace

void readStl(ModelBuilder& builder) {
    std::string bytes = readFile(builder.file, limits::assetFileBytes);
    isText(bytes) ? readText(withoutBom(std::move(bytes)), builder) : readBinary(bytes, builder);
}

}  // namespace airlight::imported
