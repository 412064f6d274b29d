// Which files a batch reads and writes.
#pragma once

#include "files/output.h"
#include "photo/pairing.h"

namespace airlight {

class PhotoPlan {
public:
    /// Fails if the options are invalid, if there are no pictures, or if an output would replace an input.
    /// `inputs` are any that the batch does not name.
    PhotoPlan(const PhotoBatch& batch, const Assets& assets, Inputs inputs);

    bool isFolder() const { return isFolder_; }
    const std::vector<PhotoPair>& pairs() const { return pairs_; }

    /// Its paths are absolute.
    const PhotoBatch& batch() const { return batch_; }

    /// The same for runs that would make the same files.
    const std::string& runId() const { return common_.runId; }

    PhotoJob jobOf(const PhotoPair& pair) const;

    /// Changes with the version, the options, and the size and time of any file that the output is made from.
    std::string stampOf(const PhotoJob& job, const PhotoOutput& output) const;

private:
    std::vector<PhotoOutput> outputsOf(const std::string& name) const;
    void requireValidThickness() const;
    void requireSeparateOutput() const;
    void requireInputsSafe(const Inputs& inputs) const;

    PhotoBatch batch_;
    bool isFolder_;
    PhotoJob common_;
    std::string sceneStamp_;
    std::vector<PhotoPair> pairs_;
};

constexpr const char* photoManifestName = "manifest.jsonl";

}  // namespace airlight
