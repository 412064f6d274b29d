// Chooses which of the declared passes run, and records them with their barriers.
#include <algorithm>
#include <unordered_map>

#include "core/failure.h"
#include "gpu/graph.h"

namespace airlight::gpu {
namespace {

void allocate(Resource& resource, const Recorder& recorder) {
    if (resource.spec && !resource.image.exists()) resource.image = recorder.createImage(*resource.spec);
    if (!resource.spec && resource.buffer.size() == 0)
        resource.buffer = Buffer(recorder.device, resource.capacity, resource.memory);
}

}  // namespace

Binding Graph::bindingOf(const Arg& arg, Recorder& recorder) const {
    Binding binding = arg.binding;
    if (arg.blob) {
        if (std::exchange(arg.blob->uploadedIn, execution_) != execution_)
            arg.blob->uploaded = recorder.uploadBytes(arg.blob->bytes);
        binding.buffer = arg.blob->uploaded;
    } else if (arg.source) {
        binding.buffer.buffer = arg.source.resource->buffer.range().buffer;
        binding.image = arg.source.resource->image.view();
        if (binding.type == VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR)
            binding.structure = arg.source.resource->structure;
    }
    return binding;
}

Bindings Graph::bindingsOf(const Args& args, Recorder& recorder) const {
    Bindings bindings;
    bindings.reserve(args.size());
    for (const Arg& arg : args) bindings.push_back(bindingOf(arg, recorder));
    return bindings;
}

void Graph::enable(Pass& pass) {
    pass.runs = true;
    for (const Use& use : pass.uses) {
        if (use.reads && use.producer >= 0 && use.before != use.part->stored && !passes_[use.producer].runs)
            enable(passes_[use.producer]);
    }
}

/// A pass that runs may overwrite what a later one would have found ready, so this goes on until nothing is missing.
void Graph::schedule() {
    for (Pass& pass : passes_) {
        if (pass.runs) enable(pass);
    }
    for (bool missing = true; missing;) {
        missing = false;
        std::unordered_map<const Resource::Part*, Version> written;
        for (const Pass& pass : passes_) {
            for (const Use& use : pass.runs ? pass.uses : std::span<const Use>()) {
                const auto found = written.find(use.part);
                const bool overwritten = found != written.end() && found->second != use.before;
                if (use.reads && overwritten && !passes_[use.producer].runs) {
                    enable(passes_[use.producer]);
                    missing = true;
                }
                if (use.writes) written[use.part] = use.after;
            }
        }
    }
}

/// A barrier holds back only the stages of the passes up to the next one, which in turn waits for those.
void Graph::placeBarriers() {
    ++barriers_;
    VkPipelineStageFlags stages = 0;
    Pass* first = nullptr;
    for (Pass& pass : passes_) {
        if (!pass.runs || !pass.record) continue;
        const bool conflicts = std::ranges::any_of(pass.uses, [&](const Use& use) {
            return ((use.reads || use.writes) && use.part->writtenAt == barriers_) ||
                   (use.writes && use.part->readAt == barriers_);
        });
        if (conflicts && stages != 0) {
            pass.waitsFor = std::exchange(stages, 0);
            first = &pass;
            ++barriers_;
        }
        stages |= pass.stages;
        if (first != nullptr)
            first->holdsBack = stages != 0 ? stages : VkPipelineStageFlags{VK_PIPELINE_STAGE_ALL_COMMANDS_BIT};
        for (const Use& use : pass.uses) {
            if (use.reads) use.part->readAt = barriers_;
            if (use.writes) use.part->writtenAt = barriers_;
        }
    }
}

void Graph::execute(Recorder& recorder) {
    schedule();
    placeBarriers();
    execution_ = uniqueVersion();
    shadersRun_.clear();
    // Earlier frames, and a host engine's own passes.
    recorder.barrier();
    for (Pass& pass : passes_) {
        if (!pass.runs) continue;
        for (const Use& use : pass.uses) allocate(*use.resource, recorder);
        if (!pass.record) continue;
        // lavapipe takes a timestamp at the next barrier.
        recorder.label(pass.label);
        if (pass.waitsFor != 0) recorder.barrier(pass.waitsFor, pass.holdsBack);
        std::exchange(pass.record, {})(recorder);
        if (!pass.shader.empty()) shadersRun_.push_back(pass.shader);
        for (const Use& use : pass.uses) {
            if (use.writes) use.part->stored = use.after;
        }
    }
    for (const Pass& pass : passes_) {
        for (const Use& use : pass.uses) {
            use.part->current = use.part->stored;
            use.part->writer = -1;
        }
    }
    passes_.clear();
    label_ = {};
    std::erase_if(unnamed_, [&](const std::shared_ptr<Resource>& resource) {
        if (resource.use_count() > 1) return false;
        recorder.retire(resource);
        return true;
    });
}

void Graph::releaseUnused(Recorder& recorder) {
    std::erase_if(named_, [&](const auto& entry) {
        if (std::exchange(entry.second->named, false) || entry.second.use_count() > 1) return false;
        recorder.retire(entry.second);
        return true;
    });
    std::erase_if(identities_, [](const auto& entry) { return entry.first.expired(); });
}

}  // namespace airlight::gpu
