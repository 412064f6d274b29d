// Declaring passes. graph_execution.cpp runs them.
#include "gpu/graph.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bitset>

#include "core/failure.h"

namespace airlight::gpu {
namespace {

std::span<Resource::Part> partsOf(const ResourceId& id) {
    const std::span all(id.resource->parts);
    return id.layer < 0 ? all : all.subspan(id.layer, 1);
}

/// The last argument for each slot and each constant.
class ArgIndex {
public:
    explicit ArgIndex(const Args& args) : end_(args.data() + args.size()) {
        for (const Arg& arg : args) {
            if (arg.binding.element == 0)
                (arg.kind == Arg::Kind::Constant ? constants_ : descriptors_).at(arg.binding.slot) = &arg;
        }
    }

    std::int32_t constant(std::uint32_t id) const { return constants_.at(id) != nullptr ? constants_[id]->value : 0; }

    /// With the rest of its array. Empty if there is none.
    std::span<const Arg> descriptors(int slot) const {
        const Arg* first = descriptors_.at(slot);
        if (first == nullptr) return {};
        return {first, std::find_if(first + 1, end_, [](const Arg& arg) { return arg.binding.element == 0; })};
    }

    static constexpr std::size_t slots = 128;

private:
    const Arg* end_;
    std::array<const Arg*, slots> descriptors_{}, constants_{};
};

bool isUniform(const Arg& arg) {
    return arg.kind == Arg::Kind::Descriptor && arg.binding.type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
}

Version membersRead(const Shader& shader, const Arg& block) {
    Version version = 0;
    for (const auto& [slot, offset, size] : shader.uniforms) {
        if (slot != block.binding.slot) continue;
        if (offset + size > block.blob->bytes.size())
            fail(ErrorCode::Internal, "{} reads past the end of block {}", shader.name, slot);
        version = versionOf(version, versionOfBytes(std::span(block.blob->bytes).subspan(offset, size)));
    }
    return version;
}

}  // namespace

Version uniqueVersion() {
    static std::atomic<std::uint64_t> count = 0;
    return versionOf(++count, &count);
}

std::shared_ptr<Resource>& Graph::keep(const std::string& name) {
    return name.empty() ? unnamed_.emplace_back() : named_[name];
}

ImageId Graph::image(const std::string& name, const ImageSpec& spec) {
    std::shared_ptr<Resource>& kept = keep(name);
    if (!kept || kept->spec != spec) {
        if (kept) unnamed_.push_back(kept);
        kept = std::make_shared<Resource>(Resource{spec});
        if (spec.layersApart()) kept->parts.resize(spec.depth);
    }
    kept->named = true;
    return {{kept}};
}

ImageId Graph::imageBeside(const std::string& name, const ImageSpec& spec, const ImageId& other, bool alternate) {
    // Both are asked for, or the one that rests would be freed and made again in every frame.
    const ImageId first = image(name, spec), second = image(name + " again", spec);
    if (alternate) {
        Pass making{.runs = true};
        for (const ImageId& id : {first, second}) use(making, id, false, false);
        push(std::move(making));
    }
    return first.resource == other.resource ? second : first;
}

BufferId Graph::buffer(const std::string& name, std::size_t size, Memory memory) {
    size = std::max<std::size_t>(size, 16);
    std::shared_ptr<Resource>& kept = keep(name);
    if (!kept || kept->capacity < size || kept->capacity > 4 * size || kept->memory != memory) {
        if (kept) unnamed_.push_back(kept);
        kept = std::make_shared<Resource>(Resource{.capacity = size, .memory = memory});
    }
    kept->named = true;
    return {{kept}, size};
}

ImageId Graph::blank(ImageShape shape, VkFormat format) {
    return image(fmt::format("blank {} {}", static_cast<int>(shape), static_cast<int>(format)),
                 {.shape = shape,
                  .format = format,
                  .usage = format == depthFormat ? 0U : VkImageUsageFlags{VK_IMAGE_USAGE_STORAGE_BIT}});
}

Version Graph::identify(const std::shared_ptr<const void>& object) {
    if (!object) return 0;
    Version& version = identities_[object];
    if (version == 0) version = uniqueVersion();
    return version;
}

void Graph::use(Pass& pass, const ResourceId& id, bool reads, bool writes) {
    for (Resource::Part& part : partsOf(id)) {
        pass.uses.push_back({id.resource.get(), &part, reads, writes, part.current, 0, part.writer});
        pass.inputs = versionOf(pass.inputs, reads ? part.current : 0);
    }
    if (const std::optional<ImageSpec>& spec = id.resource->spec) pass.inputs = versionOf(pass.inputs, *spec);
}

void Graph::use(Pass& pass, const Arg& arg, bool reads, bool writes) {
    if (arg.source) return use(pass, arg.source, reads || arg.keepsRest, writes);
    pass.inputs = versionOf(pass.inputs, arg.blob ? arg.blob->version : uniqueVersion());
    pass.runs = pass.runs || (writes && !arg.blob);
}

void Graph::use(Pass& pass, const Shader& shader, const Arg& arg, bool reads, bool writes) {
    const auto& [filter, wrapU, wrapV, mipmaps] = arg.binding.sampling;
    pass.inputs = versionOf(pass.inputs, filter, wrapU, wrapV, mipmaps);
    if (isUniform(arg) && arg.blob) {
        pass.inputs = versionOf(pass.inputs, membersRead(shader, arg));
    } else {
        use(pass, arg, reads, writes);
    }
}

Graph::Selection Graph::select(Pass& pass, std::initializer_list<const Shader*> shaders, const Args& args) {
    Selection selection;
    const ArgIndex index(args);
    std::bitset<ArgIndex::slots> taken;
    const auto take = [&](std::span<const Arg> array) {
        if (!taken[array.front().binding.slot])
            selection.descriptors.insert(selection.descriptors.end(), array.begin(), array.end());
        taken.set(array.front().binding.slot);
    };
    std::size_t bindings = 0;
    for (const Shader* shader : shaders) bindings += shader != nullptr ? shader->bindings.size() : 0;
    selection.descriptors.reserve(bindings + 8);
    pass.uses.reserve(pass.uses.size() + bindings + 8);
    // Even a block that is not read keeps its place in the layout: frame_data.h says why.
    for (const Arg& arg : args) {
        if (isUniform(arg)) take(index.descriptors(arg.binding.slot));
    }
    for (const Shader* shader : shaders) {
        if (shader == nullptr) continue;
        pass.inputs = versionOf(pass.inputs, shader);
        for (const auto& [slot, reads, writes] : shader->bindings) {
            const std::span<const Arg> array = index.descriptors(slot);
            if (array.empty()) fail(ErrorCode::Internal, "{} is given nothing for binding {}", shader->name, slot);
            take(array);
            for (const Arg& arg : array) use(pass, *shader, arg, reads, writes);
        }
        for (const std::uint32_t id : shader->constants) {
            selection.constants.resize(std::max<std::size_t>(selection.constants.size(), id + 1));
            selection.constants[id] = index.constant(id);
            pass.inputs = versionOf(pass.inputs, selection.constants[id]);
        }
    }
    // A buffer that only keeps its place must exist, though nothing waits for it.
    for (const Arg& arg : selection.descriptors) {
        if (isUniform(arg) && arg.source) use(pass, arg.source, false, false);
    }
    return selection;
}

void Graph::push(Pass pass) {
    pass.label = label_;
    for (std::size_t i = 0; i < pass.uses.size(); ++i) {
        Use& use = pass.uses[i];
        if (!use.writes) continue;
        use.part->current = use.after = versionOf(pass.inputs, i);
        use.part->writer = static_cast<int>(passes_.size());
    }
    passes_.push_back(std::move(pass));
}

void Graph::compute(const Shader& shader, const Args& args, Threads threads) {
    Pass pass{.shader = shader.name, .stages = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, .inputs = versionOf(threads)};
    pass.record = [this, &shader, threads, taken = select(pass, {&shader}, args)](Recorder& recorder) {
        recorder.dispatch(shader, taken.constants, bindingsOf(taken.descriptors, recorder), threads);
    };
    push(std::move(pass));
}

void Graph::compute(const Shader& shader, const Args& args, const BufferId& groups, std::size_t offset) {
    Pass pass{.shader = shader.name,
              .stages = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT,
              .inputs = offset};
    use(pass, groups, true, false);
    pass.record = [this, &shader, groups, offset, taken = select(pass, {&shader}, args)](Recorder& recorder) {
        recorder.dispatch(shader, taken.constants, bindingsOf(taken.descriptors, recorder),
                          BufferRange{groups.range().buffer, offset});
    };
    push(std::move(pass));
}

void Graph::traceRays(const RayProgram& program, const Args& args, std::uint32_t invocations) {
    Pass pass{.shader = program.generation->name,
              .stages = VK_PIPELINE_STAGE_RAY_TRACING_SHADER_BIT_KHR,
              .inputs = invocations};
    Selection taken = select(pass, {program.generation, program.miss, program.closestHit, program.anyHit}, args);
    pass.record = [this, &program, invocations, descriptors = std::move(taken.descriptors)](Recorder& recorder) {
        recorder.traceRays(program, bindingsOf(descriptors, recorder), invocations);
    };
    push(std::move(pass));
}

void Graph::record(const Draw& draw, const std::vector<std::int32_t>& constants, Recorder& recorder) const {
    const auto rangeOf = [&](const std::optional<Arg>& arg) {
        return arg ? bindingOf(*arg, recorder).buffer : BufferRange{};
    };
    if (draw.viewport) recorder.setViewport(*draw.viewport);
    recorder.bind(*draw.program, constants, bindingsOf(draw.args, recorder));
    DrawCall call{{},        rangeOf(draw.indices), rangeOf(draw.commands), draw.first, draw.count,
                  draw.cull, draw.clockwise,        draw.mostAtOnce};
    for (const Arg& stream : draw.streams) call.streams.push_back(rangeOf(stream));
    recorder.draw(call);
}

void Graph::raster(const Attachments& attachments, const std::vector<Draw>& draws) {
    Pass pass{
        .shader = "raster", .stages = VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT, .inputs = versionOf(attachments.clearDepth)};
    std::vector<std::pair<Draw, std::vector<std::int32_t>>> selected;
    for (const Draw& draw : draws) {
        const RasterProgram& program = *draw.program;
        Selection taken =
            select(pass, {program.vertex, program.control, program.evaluation, program.fragment}, draw.args);
        for (const Arg& stream : draw.streams) use(pass, stream, true, false);
        if (draw.indices) use(pass, *draw.indices, true, false);
        if (draw.commands) use(pass, *draw.commands, true, false);
        pass.inputs = versionOf(pass.inputs, draw.program, draw.first, draw.count, draw.cull, draw.clockwise,
                                draw.viewport.value_or(VkRect2D{}));
        selected.emplace_back(draw, std::move(taken.constants)).first.args = std::move(taken.descriptors);
    }
    for (const ImageId& color : attachments.colors) use(pass, color, false, true);
    if (attachments.depth) use(pass, attachments.depth, false, true);
    pass.record = [this, attachments, selected = std::move(selected)](Recorder& recorder) {
        RenderTarget target{.depth = attachments.depth ? &attachments.depth.resource->image : nullptr,
                            .layer = std::max((attachments.depth ? attachments.depth : attachments.colors[0]).layer, 0),
                            .clearDepth = attachments.clearDepth};
        for (const ImageId& color : attachments.colors) target.colors.push_back(&color.resource->image);
        recorder.beginRendering(target);
        for (const auto& [draw, constants] : selected) record(draw, constants, recorder);
        recorder.endRendering();
    };
    push(std::move(pass));
}

void Graph::add(const Accesses& accesses, Version inputs, std::function<void(Recorder&)> record) {
    Pass pass{.stages = accesses.stages, .inputs = inputs, .record = std::move(record)};
    for (const ResourceId& id : accesses.reads) use(pass, id, true, false);
    for (const ResourceId& id : accesses.writes) use(pass, id, false, true);
    push(std::move(pass));
}

void Graph::upload(const ResourceId& to, Version version, std::size_t bytes, Filler fill) {
    if (bytes == 0) return;
    add({.writes = {to}}, version, [to, bytes, fill = std::move(fill)](Recorder& recorder) {
        const Staging staging = recorder.stage(bytes);
        fill(staging.bytes);
        if (to.resource->spec) {
            recorder.copy(staging.range, to.resource->image);
            recorder.generateMipmaps(to.resource->image);
        } else {
            recorder.copy(staging.range, to.resource->buffer.range());
        }
        recorder.limitStaging();
    });
}

void Graph::upload(const ResourceId& to, const std::shared_ptr<Blob>& blob) {
    upload(to, blob->version, blob->bytes.size(),
           [blob](std::span<std::byte> bytes) { std::ranges::copy(blob->bytes, bytes.begin()); });
}

BufferId Graph::keptBuffer(const std::string& name, const std::shared_ptr<Blob>& blob) {
    const BufferId made = buffer(name, blob->bytes.size());
    upload(made, blob);
    require(made);
    return made;
}

void Graph::copy(const BufferId& from, const BufferId& to, VkBufferCopy region) {
    Accesses accesses{{from}, {to}};
    if (region.size < to.size) accesses.reads.push_back(to);
    add(accesses, versionOf(region), [=](Recorder& recorder) {
        recorder.copy({from.range().buffer, region.srcOffset, region.size},
                      BufferRange{to.range().buffer, region.dstOffset});
    });
}

void Graph::host(Accesses accesses, Version inputs, std::function<void()> work) {
    accesses.stages = 0;
    add(accesses, inputs, [work = std::move(work)](Recorder& recorder) {
        recorder.submit(Recorder::Wait::Yes);
        work();
    });
}

void Graph::submit() {
    // The device may then wait, which is no pass's time.
    passes_.push_back({.runs = true, .record = [](Recorder& recorder) { recorder.submit(Recorder::Wait::No); }});
}

void Graph::require(const ResourceId& result) {
    Pass pass{.runs = true};
    use(pass, result, true, false);
    push(std::move(pass));
}

void Graph::cached(const std::vector<ResourceId>& outputs, Version key, const std::function<void()>& declare) {
    std::vector<Resource::Part*> parts;
    for (const ResourceId& output : outputs) {
        for (Resource::Part& part : partsOf(output)) parts.push_back(&part);
    }
    if (std::ranges::all_of(parts, [&](const Resource::Part* part) { return part->current == key; })) return;
    const auto first = std::ssize(passes_);
    declare();
    for (auto pass = passes_.begin() + first; pass != passes_.end(); ++pass) {
        for (Use& use : pass->uses) {
            if (std::ranges::count(parts, use.part) == 0) continue;
            if (use.before == use.part->current) use.before = key;
            if (use.after == use.part->current) use.after = key;
        }
    }
    for (Resource::Part* part : parts) part->current = key;
}

}  // namespace airlight::gpu
