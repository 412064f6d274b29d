#include "panels/study_dialog.h"

#include <airlight/study.h>
#include <airlight/values.h>

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QScreen>

#include "errors.h"
#include "qt_text.h"

namespace airlight::editor {
namespace {

enum Kind : std::uint8_t { Shadows, HoursOnSurfaces, HoursOnPlane };

std::optional<std::pair<Kind, StudyOptions>> ask(const LocalTime& clock, QWidget& window) {
    QDialog dialog(&window);
    dialog.setWindowTitle(QObject::tr("Study"));
    dialog.setMinimumWidth(460);
    QComboBox kind;
    QComboBox view;
    QLineEdit dates(qt(clock.isoDate()));
    QLineEdit times;
    QLineEdit plane("1 m");
    QLabel fault;
    QDialogButtonBox buttons(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    kind.addItems(
        {QObject::tr("Sheet of shadows"), QObject::tr("Sun hours on surfaces"), QObject::tr("Sun hours on a plane")});
    view.addItems({QObject::tr("Plan"), QObject::tr("The scene's camera")});
    dates.setToolTip("2026-03-21, 2026-06-21, or 2026-03-01..2026-03-31");
    plane.setObjectName("plane");
    auto* form = new QFormLayout(&dialog);
    form->addRow(QObject::tr("Study"), &kind);
    form->addRow(QObject::tr("View"), &view);
    form->addRow(QObject::tr("Dates"), &dates);
    form->addRow(QObject::tr("Times"), &times);
    form->addRow(QObject::tr("Plane at y"), &plane);
    fault.setTextFormat(Qt::PlainText);
    fault.setWordWrap(true);
    form->addRow(&fault);
    form->addRow(&buttons);
    const auto follow = [&](int chosen) {
        plane.setEnabled(chosen == HoursOnPlane);
        times.setPlaceholderText(chosen == Shadows ? "09:00, 12:00, 15:00"
                                                   : QObject::tr("All day, or as in 09:00..15:00"));
    };
    follow(Shadows);
    QObject::connect(&kind, &QComboBox::currentIndexChanged, follow);
    std::optional<double> height;
    QObject::connect(&buttons, &QDialogButtonBox::accepted, &dialog, [&] {
        const Result<void> read = capture([&] {
            if (plane.isEnabled()) height = unwrap(readQuantity(plane.text().toStdString(), "m"));
        });
        read ? dialog.accept() : fault.setText(qt(describe(read.error())));
    });
    QObject::connect(&buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    if (dialog.exec() != QDialog::Accepted) return std::nullopt;
    return std::pair(static_cast<Kind>(kind.currentIndex()),
                     StudyOptions{.dates = itemsOf(dates.text().toStdString()),
                                  .times = itemsOf(times.text().toStdString()),
                                  .view = static_cast<StudyView>(view.currentIndex()),
                                  .plane = height});
}

/// Returns the picture to show.
Result<Picture> saveStudy(const Job& job, Kind kind, const StudyOptions& options, const std::filesystem::path& file,
                          const Progress& progress) {
    const Result<PictureContent> content = airlight::contentFor(file);
    if (kind == Shadows && content != PictureContent::Display)
        return tl::unexpected(Diagnostic{.message = "a shadow sheet is a PNG or JPEG"});
    if (!content && !qt(file).endsWith(".csv", Qt::CaseInsensitive)) return tl::unexpected(content.error());
    Picture shown;
    const auto study = [&] {
        if (kind == Shadows) {
            return shadowSheet(job.scene, options, job.assets, progress).and_then([&](Picture sheet) {
                return savePicture(shown = std::move(sheet), file);
            });
        }
        return sunHours(job.scene, options, job.assets, progress).and_then([&](const SunHours& hours) {
            shown = hours.chart;
            return saveSunHours(hours, file);
        });
    };
    return job.claiming(file, study).map([&] { return std::move(shown); });
}

void present(const Picture& picture, const std::filesystem::path& file, QWidget& window) {
    const QImage image(picture.display.data(), picture.size.width, picture.size.height, QImage::Format_RGBA8888);
    auto* sheet = new QLabel(&window, Qt::Dialog);
    sheet->setWindowTitle(plainInTitle(qt(file.filename())));
    sheet->setAttribute(Qt::WA_DeleteOnClose);
    sheet->setPixmap(
        QPixmap::fromImage(image.copy().scaled(image.size().boundedTo(window.screen()->availableSize() * 0.9),
                                               Qt::KeepAspectRatio, Qt::SmoothTransformation)));
    sheet->show();
}

}  // namespace

Result<QString> runStudy(const Job& job, const std::optional<LocalTime>& clock, QWidget& window) {
    if (!clock) {
        return tl::unexpected(Diagnostic{.message = "a study needs a place and its zone",
                                         .remedy = "Choose a city in View > Place and time"});
    }
    const auto request = ask(*clock, window);
    if (!request) return QString();
    const bool isSheet = request->first == Shadows;
    const std::filesystem::path file =
        chooseOutput(window, QObject::tr("Save the study"), job.suggest(isSheet ? "-shadows.png" : "-sun-hours.png"),
                     isSheet ? QObject::tr("Pictures (*.png *.jpg)")
                             : QObject::tr("Pictures and numbers (*.png *.jpg *.exr *.csv)"));
    if (file.empty()) return QString();
    Picture shown;
    Result<QString> outcome = waitFor(window, QObject::tr("Following the sun"), [&](const Progress& progress) {
        return saveStudy(job, request->first, request->second, file, progress).map([&](Picture picture) {
            shown = std::move(picture);
            return QObject::tr("Saved %1").arg(qt(file));
        });
    });
    if (!shown.display.empty()) present(shown, file, window);
    return outcome;
}

}  // namespace airlight::editor
