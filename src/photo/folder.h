// Photographs that other processes fog. Workers read and write the shared file system; the caller keeps the manifest.
#pragma once

#include <airlight/photo.h>

#include "core/farm.h"
#include "files/output.h"

namespace airlight {

/// fogPhotoFiles() with one task for each picture that is not yet done. An empty `farm` is this process's threads.
/// It fails by throwing a Failure. `inputs` are any that the batch does not name, such as its scene's file.
PhotoBatchReport fogPhotoFilesOn(const Farm& farm, const PhotoBatch& batch, const Assets& assets,
                                 const Progress& progress, Inputs inputs = {});

/// A task is self-contained JSON whose "kind" is "photo". A picture's error is part of the answer, and is not thrown.
/// Any thread may call this. Each keeps its buffers, and its device, for its next task.
std::string runPhotoTask(const std::string& task);

}  // namespace airlight
