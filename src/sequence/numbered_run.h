// What sequences and sweeps share: numbered pictures, of which those that an earlier run made are kept.
#pragma once

#include "sequence/batches.h"
#include "sequence/frame_store.h"

namespace airlight {

class NumberedRun {
public:
    /// Checks the outputs' formats, before any long work.
    static void checkFormats(const SequenceOptions& options, const BatchFiles& files);

    /// Claims the outputs. `print` is a digest of all that the pictures are made from. `numbers` is sorted.
    NumberedRun(SequenceOptions options, const BatchFiles& files, const std::string& print, std::vector<int> numbers);

    /// One for each output.
    const std::vector<FrameStore>& stores() const { return stores_; }
    Outputs& outputs() { return outputs_; }

    /// Adds a file that describes the pictures, and so appears with the first of them. If it replaces another, they all
    /// wait for finish(), so that neither file ever describes the other's pictures.
    void setManifest(std::filesystem::path file, std::string text);

    /// Each picture replaces an older one as it is made.
    void render(const std::function<Scene(int)>& sceneAt, const Assets& assets, const Progress& progress,
                const Farm& farm);

    /// Commits what is left, and sets aside the older pictures that were not asked for again.
    SequenceReport finish();

private:
    struct Frame {
        int number;
        std::string print;
        std::vector<bool> needed;  ///< By each store.
    };

    Frame survey(int number, std::string print);
    void save(const Frame& frame, const std::vector<std::string>& files);
    void writeManifest();

    SequenceOptions options_;
    std::vector<int> numbers_;
    std::vector<FrameStore> stores_;
    Outputs outputs_;
    std::vector<Frame> frames_;
    std::optional<std::pair<std::filesystem::path, std::string>> manifest_;  ///< Until it is written.
    bool allAtOnce_ = false, replacesOlder_ = false;
    SequenceReport done_;
};

}  // namespace airlight
