from django.contrib import admin
from django.contrib.auth.views import LogoutView
from django.urls import include, path

from blackjack_site import views
from blackjack_site.staff.views import SignInView, create_first_account

urlpatterns = [
    path("", include("games.urls")),
    path("fleet/", include("fleet.urls")),
    path("accounts/login/", SignInView.as_view(), name="login"),
    path("accounts/logout/", LogoutView.as_view(), name="logout"),
    path("accounts/setup/", create_first_account, name="first_account"),
    path("admin/", admin.site.urls),
    path("i18n/", include("django.conf.urls.i18n")),
    path("healthz", views.health, name="health"),
]

handler500 = views.server_error
