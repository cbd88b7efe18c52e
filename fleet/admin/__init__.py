"""Where staff manage bookings, cars and models. Importing the modules registers them."""

from django.contrib import admin

from fleet.admin import bookings, cars

__all__ = ["bookings", "cars"]

# Staff come to the admin from the morning sheet, so "View site" leads back to it.
admin.site.site_url = "/fleet/"
