from django.urls import path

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
    *booking.urlpatterns,
    *files.urlpatterns,
]
