#include "photo/folder.h"

#include <algorithm>

#include "core/failure.h"
#include "files/files.h"
#include "photo/manifest.h"
#include "photo/plan.h"
#include "photo/thread_farm.h"
#include "photo/worker.h"
#include "platform.h"

namespace airlight {
namespace {

Farm localPhotoFarm(const PhotoBatch& batch, const Assets& assets) {
    // A scene's device already keeps the cores or the GPU busy, and each thread would need one of its own.
    const std::size_t usual = batch.fog.scene ? 1 : platform::usableCores();
    return threadFarm(batch.threads > 0 ? batch.threads : usual, [&]() -> TaskRunner {
        return [worker = std::make_shared<PhotoWorker>(assets, batch.device)](const std::string& task) {
            return textOf(worker->run(parsePhotoJob(task)));
        };
    });
}

std::string andOthers(const std::vector<std::filesystem::path>& files) {
    return files.size() > 1 ? fmt::format(", nor {} more in that folder", files.size() - 1) : "";
}

class PhotoRun {
public:
    PhotoRun(const PhotoPlan& plan, const Progress& progress)
        : plan_(plan), progress_(progress), outputs_({}, plan.runId()) {
        claimOutputs();
        for (const PhotoPair& pair : plan.pairs()) {
            consider(pair);
            report(progress_, 0, "fog");
        }
        if (!foreign_.empty()) {
            throw Failure({.message = "it is there already, and no run of fog made it" + andOthers(foreign_),
                           .remedy = "Give -o another folder, or --overwrite",
                           .file = foreign_.front()});
        }
        for (const std::filesystem::path& file : edited_) {
            report_.warnings.push_back({.message = "it was changed after it was made, so it is kept",
                                        .remedy = "Delete it or give --overwrite to make it again",
                                        .file = file});
        }
        for (const Pending& pending : unpaired_) {
            take(pending,
                 {.failure = Diagnostic{.message = pending.pair->problem, .file = jobOf(pending).sources.picture}});
        }
    }

    PhotoBatchReport finish(const Farm& farm) {
        const Result<void> done = capture([&] {
            if (pending_.empty()) return;
            farm({pending_.size(), [&](std::size_t index) { return begin(pending_[index]); },
                  [&](std::size_t index, const std::string& answer) {
                      take(pending_[index], parsePhotoAnswer(answer));
                      ++answered_;
                      tellProgress();
                  },
                  [&] { tellProgress(); }});
        });
        outputs_.finish([&] {
            if (!manifest_) return;
            outputs_.write(report_.manifest, manifest_->tidyText());
            outputs_.commit();
        });
        unwrap(done);
        std::ranges::stable_sort(report_.failures, {}, &Diagnostic::file);
        return report_;
    }

private:
    /// A picture's outputs that are still to be made. Stamps are taken before its files are read.
    struct Pending {
        const PhotoPair* pair;
        std::vector<std::size_t> outputs;
        std::vector<std::string> stamps;
    };

    void claimOutputs() {
        if (plan_.isFolder()) {
            outputs_.claimFolder(plan_.batch().output);
            manifest_.emplace(report_.manifest = plan_.batch().output / photoManifestName);
            return outputs_.check(report_.manifest);
        }
        const PhotoJob job = plan_.jobOf(plan_.pairs().front());
        for (const PhotoOutput& output : job.outputs) {
            if (job.makesFolders) makeFolder(output.file.parent_path());
            outputs_.claim(output.file);
            if (job.options.layers) outputs_.claim(layersFileOf(output.file));
        }
    }

    void consider(const PhotoPair& pair) {
        const PhotoJob job = plan_.jobOf(pair);
        Pending pending{&pair};
        for (std::size_t i = 0; i < job.outputs.size(); ++i) {
            std::string stamp = plan_.stampOf(job, job.outputs[i]);
            const auto [state, file] =
                manifest_ ? manifest_->statusOf(job.outputs[i], stamp, job.options.layers) : OutputStatus();
            const bool spares = !plan_.batch().overwrite && pair.problem.empty();
            if (spares && state == OutputState::Foreign) foreign_.push_back(file);
            if (spares && state == OutputState::Edited) edited_.push_back(file);
            if (state == OutputState::Current || (spares && state == OutputState::Edited)) {
                ++report_.kept;
            } else {
                pending.outputs.push_back(i);
                pending.stamps.push_back(std::move(stamp));
            }
        }
        if (!pair.problem.empty()) {
            unpaired_.push_back(std::move(pending));
        } else if (!pending.outputs.empty()) {
            pending_.push_back(std::move(pending));
        }
    }

    std::string begin(const Pending& pending) {
        const PhotoJob job = jobOf(pending);
        for (const PhotoOutput& output : job.outputs) {
            if (manifest_) manifest_->begin(output);
        }
        return textOf(job);
    }

    PhotoJob jobOf(const Pending& pending) const {
        PhotoJob job = plan_.jobOf(*pending.pair);
        const std::vector<PhotoOutput> all = std::exchange(job.outputs, {});
        for (const std::size_t index : pending.outputs) job.outputs.push_back(all[index]);
        return job;
    }

    void take(const Pending& pending, const PhotoAnswer& answer) {
        // Without a device, no other picture would fare better.
        if (answer.failure && (!manifest_ || answer.failure->code == ErrorCode::Device)) throw Failure(*answer.failure);
        if (answer.failure) report_.failures.push_back(*answer.failure);
        const PhotoJob job = jobOf(pending);
        for (std::size_t i = 0; i < job.outputs.size(); ++i) {
            if (manifest_) {
                manifest_->add(job, i, answer, pending.stamps[i]);
            } else {
                report_.files.push_back(job.outputs[i].file);
                report_.airlight = answer.made.at(i).airlight;
            }
        }
        report_.written += static_cast<int>(answer.made.size());
        for (const auto& [stage, seconds] : answer.cpuSeconds) report_.cpuSeconds[stage] += seconds;
        for (const Diagnostic& warning : answer.warnings) {
            if (std::ranges::count(report_.warnings, warning.message, &Diagnostic::message) == 0) {
                report_.warnings.push_back(warning);
            }
        }
    }

    void tellProgress() const { report(progress_, 1.0 * answered_ / pending_.size(), "fog"); }

    const PhotoPlan& plan_;
    const Progress& progress_;
    Outputs outputs_;
    std::optional<PhotoManifest> manifest_;
    std::vector<Pending> pending_, unpaired_;
    std::vector<std::filesystem::path> foreign_, edited_;
    std::size_t answered_ = 0;
    PhotoBatchReport report_;
};

}  // namespace

PhotoBatchReport fogPhotoFilesOn(const Farm& farm, const PhotoBatch& batch, const Assets& assets,
                                 const Progress& progress, Inputs inputs) {
    const PhotoPlan plan(batch, assets, std::move(inputs));
    return PhotoRun(plan, progress).finish(farm ? farm : localPhotoFarm(batch, assets));
}

Result<PhotoBatchReport> fogPhotoFiles(const PhotoBatch& batch, const Assets& assets, const Progress& progress) {
    return capture([&] {
        Inputs inputs;
        for (const std::filesystem::path& file : batch.inputs) inputs.add(file);
        return fogPhotoFilesOn(farmOf(batch.scheduler), batch, assets, progress, inputs);
    });
}

Result<std::string> answerPhotoTask(const std::string& task) {
    return capture([&] { return runPhotoTask(task); });
}

}  // namespace airlight
