#include "panels/measure_dialog.h"
#include <airlight/measure.h>
#include <airlight/values.h>
#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include "errors.h"
#include "qt_text.h"

namespace airlight::editor {

namespace {

std::optional<MeasureOptions> askWhatToMeasure(std::optional<double> height, QWidget& window) {
    QDialog dialog(&window);
    dialog.setWindowTitle(QObject::tr("Measure"));
    dialog.setMinimumWidth(460);
    QComboBox metric;
    QCheckBox onPlane(QObject::tr("A work plane")), windows(QObject::tr("Each window"));
    QLineEdit plane(height ? QString("%1 m").arg(*height) : QString()), grid;
    QLabel fault;
    QDialogButtonBox buttons(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    metric.addItems({QObject::tr("Lux, as the scene is lit"), QObject::tr("Daylight factor"),
                     QObject::tr("A year of the weather file: sDA, ASE, UDI"), QObject::tr("Glare from the camera"),
                     QObject::tr("Hours of direct sun")});
    onPlane.setChecked(true);
    plane.setPlaceholderText(QObject::tr("0.8 m over the floor"));
    grid.setPlaceholderText("0.5 m");
    fault.setTextFormat(Qt::PlainText);
    fault.setWordWrap(true);

    auto* form = new QFormLayout(&dialog);
    form->addRow(QObject::tr("Measure"), &metric);
    form->addRow(QObject::tr("At the points, and on"), &onPlane);
    form->addRow("", &windows);
    form->addRow(QObject::tr("Plane at y"), &plane);
    form->addRow(QObject::tr("Grid"), &grid);
    form->addRow(&fault);
    form->addRow(&buttons);
    for (QLineEdit* box : {&plane, &grid}) QObject::connect(&onPlane, &QCheckBox::toggled, box, &QWidget::setEnabled);

    MeasureOptions options;
    const auto metresIn = [](const QLineEdit& box) {
        return box.isEnabled() && !box.text().trimmed().isEmpty()
                   ? std::optional(unwrap(readQuantity(box.text().toStdString(), "m")))
                   : std::nullopt;
    };
    QObject::connect(&buttons, &QDialogButtonBox::accepted, &dialog, [&] {
        const Result<void> read =
            capture([&] { std::tie(options.plane, options.grid) = std::pair(metresIn(plane), metresIn(grid)); });
        read ? dialog.accept() : fault.setText(qt(describe(read.error())));
    });
    QObject::connect(&buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    if (dialog.exec() != QDialog::Accepted) return std::nullopt;
    options.metric = static_cast<Metric>(metric.currentIndex());
    options.workPlane = onPlane.isChecked();
    options.windows = windows.isChecked();
    return options;
}

}  // namespace

Result<void> measureToFile(const Job& job, std::optional<double> plane, RenderQueue& queue, QWidget& window) {
    std::optional<MeasureOptions> options = askWhatToMeasure(plane, window);
    if (!options) return {};
    options->title = job.file.stem().string();
    const std::string ending = "-" + std::string(metricNames.at(static_cast<std::size_t>(options->metric))) + ".pdf";
    const std::filesystem::path file = chooseOutput(window, QObject::tr("Save the measurement"), job.suggest(ending),
                                                    QObject::tr("Sheets and numbers (*.pdf *.png *.csv *.exr)"));
    if (file.empty()) return {};
    return checkMeasurementFile(file).map([&] {
        queue.add(qt(file.filename()), [=](const Progress& progress) {
            const auto write = [&] {
                return measure(job.scene, *options, job.assets, progress).and_then([&](const Measurement& found) {
                    return saveMeasurement(found, file);
                });
            };
            return job.claiming(file, write).map([&] { return QObject::tr("Saved %1").arg(qt(file)); });
        });
    });
}

}  // namespace airlight::editor
