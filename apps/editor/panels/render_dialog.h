// Rendering the scene's camera to a picture, or its animation to a sequence.
#pragma once

#include "panels/long_work.h"

namespace airlight::editor {

/// Each returns what to tell the user.
Result<QString> renderToFile(const Job& job, QWidget& window);
Result<QString> renderAnimation(const Job& job, const QString& frames, QWidget& window);

}  // namespace airlight::editor
