from django.urls import path

from fleet import views

app_name = "fleet"
urlpatterns = [
    path("", views.report_page, name="report"),
    path("report.txt", views.report_text, name="report_text"),
    path("examples/add/", views.add_examples, name="add_examples"),
    path("examples/remove/", views.remove_examples, name="remove_examples"),
]
