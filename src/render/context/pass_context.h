// One sample of a picture, while its passes are being declared.
#pragma once

#include "gpu/graph.h"
#include "render/context/frame_data.h"
#include "render/context/frame_params.h"
#include "render/shaderlib/constants.h"

namespace airlight {

struct PassContext {
    /// `earlier` samples, of other lights, are in the running mean already. A moving picture counts its frames, so that
    /// each draws other samples.
    PassContext(gpu::Graph& into, const FrameParams& of, int sampleIndex, int earlier = 0, int frame = 0);

    /// With the view.
    void compute(const gpu::Shader& shader, const gpu::Args& args, gpu::Threads threads) const {
        graph.compute(shader, view + args, threads);
    }

    bool renewsSmoothLight() const { return sample % params.quality.samplesPerLighting == 0; }
    int lighting() const { return sample / params.quality.samplesPerLighting; }

    gpu::Threads pixels() const { return {params.size.width, params.size.height}; }

    gpu::Graph& graph;
    const FrameParams& params;
    int sample;
    int frameNumber;
    glm::dvec2 jitter;     ///< From the pixel's centre, rightward and downward.
    gpu::Args view;        ///< For view.glsl.
    gpu::Args steadyView;  ///< That of the first sample, for a result that all samples share.
};

/// The view of a first sample, with positions measured from `origin` and not from the camera.
gpu::Args viewFrom(const FrameParams& params, Vec3 origin);

/// Which pixel of a block stands for it. Over the turns, each has its own.
glm::ivec2 pickInBlock(int side, int turn);

/// For a shader that counts its threads with linearThread().
gpu::Threads linearThreads(std::size_t count);

}  // namespace airlight
