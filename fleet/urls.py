from django.urls import path

from fleet.spreadsheets.exporting import CSV, XLSX
from fleet.views import booking, files, pump, sheet

app_name = "fleet"
urlpatterns = [
    path("", sheet.report_page, name="report"),
    path("trips/<int:booking_id>/fuellings/", pump.record, name="record_fuelling"),
    path(
        "trips/<int:booking_id>/fuellings/<int:fuelling_id>/undo/", pump.undo, name="undo_fuelling"
    ),
    path("examples/add/", sheet.add_examples, name="add_examples"),
    path("examples/remove/", sheet.remove_examples, name="remove_examples"),
    path("book/", booking.book, name="book"),
    path("book/<slug:secret>/", booking.own_booking, name="booking"),
    path("report.txt", files.report_file, name="report_text"),
    path("report.csv", files.report_file, {"file_format": CSV}, name="report_csv"),
    path("report.xlsx", files.report_file, {"file_format": XLSX}, name="report_xlsx"),
    path("import/", files.choose_file, name="import"),
    path("import/template.csv", files.template_file, {"file_format": CSV}, name="template_csv"),
    path("import/template.xlsx", files.template_file, {"file_format": XLSX}, name="template_xlsx"),
    path("import/<slug:key>/", files.preview, name="import_preview"),
]
