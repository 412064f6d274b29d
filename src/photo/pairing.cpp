#include "photo/pairing.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/failure.h"
#include "core/text.h"
#include "files/files.h"

namespace airlight {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string_view>;

/// A kind of file, and the words by which data sets mark it at the end of a name or as a folder.
struct FileRole {
    std::string_view noun;
    Words marks, extensions;
};

const Words mapExtensions{".png", ".tif", ".tiff", ".exr", ".pfm", ".npy", ".jpg", ".jpeg"};
const FileRole pictureRole{"picture",
                           {"leftimg8bit", "leftimg16bit", "rgb", "color", "colour", "image", "images", "img"},
                           {".png", ".jpg", ".jpeg", ".tif", ".tiff", ".exr"}};
const FileRole depthRole{"depth map", {"disparity", "disp", "depth", "depths"}, mapExtensions};
const FileRole cameraRole{"camera", {"camera", "cameras"}, {".json"}};
const FileRole maskRole{"sky mask", {"sky_mask", "skymask", "sky", "mask", "masks"}, mapExtensions};

bool isAmong(std::string_view word, const Words& words) { return std::ranges::count(words, word) > 0; }

/// The relative path without its extension, and without the role's marks.
std::string unmarked(const fs::path& name, const FileRole& role) {
    fs::path folders;
    for (const fs::path& part : name.parent_path()) {
        if (!isAmong(lowercase(part.string()), role.marks)) folders /= part;
    }
    const std::string stem = name.stem();
    for (const std::string_view mark : role.marks) {
        if (!lowercase(stem).ends_with(mark)) continue;
        const std::size_t rest = stem.size() - mark.size();
        if (rest == 0) return folders / "";
        if (std::string_view("_-.").find(stem[rest - 1]) != std::string_view::npos) {
            return folders / stem.substr(0, rest - 1);
        }
    }
    return folders / stem;
}

std::string withoutExtension(fs::path name) { return name.replace_extension(); }

bool bearsMark(const fs::path& name, const FileRole& role) { return unmarked(name, role) != withoutExtension(name); }

/// Follows links to folders, except back to one that it is in. `around` holds those, and the output folder.
void walk(const fs::path& root, const fs::path& under, const FileRole& role, std::vector<fs::path>& around,
          std::vector<std::string>& names) {
    std::error_code error;
    const fs::path real = fs::canonical(root / under, error);
    if (std::ranges::count(around, real) > 0) return;
    around.push_back(real);
    for (fs::directory_iterator entry(root / under, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        const std::string name = entry->path().filename();
        if (name.starts_with('.') || name.ends_with(".layers.exr")) continue;
        if (std::error_code brokenLink; entry->is_directory(brokenLink)) {
            walk(root, under / name, role, around, names);
        } else if (isAmong(extensionOf(name), role.extensions)) {
            names.push_back(under / name);
        }
    }
    if (error) throw Failure({.message = "cannot list it: " + error.message(), .file = root / under});
    around.pop_back();
}

std::vector<std::string> namesUnder(const fs::path& root, const FileRole& role, const fs::path& output) {
    std::vector<fs::path> around{fs::weakly_canonical(output)};
    std::vector<std::string> names;
    walk(root, {}, role, around, names);
    std::ranges::sort(names);
    return names;
}

/// The files of one role: none, one for all pictures, or a folder.
class Companions {
public:
    Companions(const fs::path& place, const FileRole& role, const PhotoBatch& batch)
        : place_(place), role_(role), isFolder_(fs::is_directory(place)) {
        if (!isFolder_) {
            if (!place.empty()) requireReadable(place, std::numeric_limits<std::size_t>::max());
            return;
        }
        if (liesWithin(place, batch.input)) withinPictures_ = fs::relative(place, batch.input);
        const fs::path pictures = fs::is_directory(batch.input) ? batch.input : batch.input.parent_path();
        if (liesWithin(pictures, place)) picturesWithin_ = fs::relative(pictures, place);
    }

    /// Whether a file in the folder of pictures is really one of these.
    bool claims(const fs::path& name, const fs::path& file) const {
        if (!isFolder_) return !place_.empty() && name.filename() == place_.filename() && fs::equivalent(file, place_);
        if (!picturesWithin_.empty()) return bearsMark(name, role_);
        return !withinPictures_.empty() && name.string().starts_with(withinPictures_.string() + "/");
    }

    void index(const PhotoBatch& batch, const std::vector<std::string>& pictures, std::vector<std::string>& allFiles) {
        if (!place_.empty() && !isFolder_) allFiles.push_back(place_);
        if (!isFolder_) return;
        for (const std::string& name : namesUnder(place_, role_, batch.output)) {
            if (!picturesWithin_.empty() &&
                std::ranges::binary_search(pictures, fs::path(name).lexically_relative(picturesWithin_).string())) {
                continue;
            }
            byKey_.emplace(unmarked(name, role_), name);
            if (bearsMark(name, role_)) byKey_.emplace(withoutExtension(name), name);
            allFiles.push_back(place_ / name);
        }
    }

    /// A whole name wins over one whose marks are set aside.
    std::string of(PhotoPair& pair) const {
        if (!isFolder_) return place_;
        std::vector<std::string> found;
        for (const std::string& key : {withoutExtension(pair.name), unmarked(pair.name, pictureRole)}) {
            if (!found.empty()) break;
            for (auto [at, end] = byKey_.equal_range(key); at != end; ++at) found.push_back(at->second);
        }
        if (found.size() == 1) return place_ / found.front();
        if (pair.problem.empty()) {
            pair.problem = found.empty() ? fmt::format("no {} in {} matches its name", role_.noun, place_.string())
                                         : fmt::format("its {} could be {}", role_.noun, fmt::join(found, " or "));
        }
        return {};
    }

private:
    fs::path place_;
    const FileRole& role_;
    bool isFolder_;
    fs::path withinPictures_, picturesWithin_;  ///< Where one of the two folders lies in the other.
    std::multimap<std::string, std::string> byKey_;
};

}  // namespace

bool liesWithin(const fs::path& inner, const fs::path& outer) {
    const fs::path way = fs::relative(fs::absolute(inner), fs::absolute(outer));
    return !way.empty() && *way.begin() != "..";
}

PhotoListing listPhotos(const PhotoBatch& batch) {
    std::array companions{Companions(batch.depth, depthRole, batch), Companions(batch.camera, cameraRole, batch),
                          Companions(batch.skyMask, maskRole, batch)};
    auto& [depths, cameras, masks] = companions;
    PhotoListing listing;
    std::vector<std::string> pictures{batch.input.filename()};
    if (fs::is_directory(batch.input)) {
        pictures = namesUnder(batch.input, pictureRole, batch.output);
        for (const std::string& name : pictures) listing.allFiles.push_back(batch.input / name);
        std::erase_if(pictures, [&](const std::string& name) {
            return companions[0].claims(name, batch.input / name) || companions[2].claims(name, batch.input / name);
        });
    } else {
        listing.allFiles.push_back(batch.input);
    }
    for (Companions& each : companions) each.index(batch, pictures, listing.allFiles);
    for (const std::string& name : pictures) {
        PhotoPair& pair = listing.pairs.emplace_back(PhotoPair{name});
        pair.depth = depths.of(pair);
        pair.camera = cameras.of(pair);
        pair.skyMask = masks.of(pair);
    }
    return listing;
}

}  // namespace airlight
