from django.urls import path

from fleet.views import sheet

app_name = "fleet"
urlpatterns = [
    path("", sheet.report_page, name="report"),
    path("report.txt", sheet.report_text, name="report_text"),
    path("examples/add/", sheet.add_examples, name="add_examples"),
    path("examples/remove/", sheet.remove_examples, name="remove_examples"),
]
