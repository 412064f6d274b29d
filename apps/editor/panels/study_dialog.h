// Asks what to study, saves it, and shows it.
#pragma once

#include "document/clock.h"
#include "panels/long_work.h"

namespace airlight::editor {

/// Returns what to tell the user.
Result<QString> runStudy(const Job& job, const std::optional<LocalTime>& clock, QWidget& window);

}  // namespace airlight::editor
