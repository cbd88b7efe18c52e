import django.db.models.deletion
import django.db.models.functions.text
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="CarModel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40, verbose_name="model name")),
                (
                    "km_per_liter",
                    models.DecimalField(
                        decimal_places=1, max_digits=3, verbose_name="km per litre"
                    ),
                ),
                (
                    "default_tank_liters",
                    models.PositiveSmallIntegerField(verbose_name="usual tank size in litres"),
                ),
            ],
            options={
                "verbose_name": "car model",
                "verbose_name_plural": "car models",
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("name"),
                        name="car_model_name_is_unique",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("name", ""), _negated=True), name="car_model_has_a_name"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("km_per_liter__gt", 0)), name="car_model_has_a_rating"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("default_tank_liters__gt", 0)),
                        name="car_model_has_a_tank",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Vehicle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("plate", models.CharField(max_length=20, unique=True, verbose_name="plate")),
                (
                    "tank_liters",
                    models.PositiveSmallIntegerField(verbose_name="tank size in litres"),
                ),
                ("in_service", models.BooleanField(default=True, verbose_name="in service")),
                (
                    "model",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="vehicles",
                        to="fleet.carmodel",
                        verbose_name="car model",
                    ),
                ),
            ],
            options={
                "verbose_name": "vehicle",
                "verbose_name_plural": "vehicles",
            },
        ),
        migrations.CreateModel(
            name="Booking",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("pickup_at", models.DateTimeField(db_index=True, verbose_name="pickup time")),
                ("return_at", models.DateTimeField(verbose_name="return time")),
                (
                    "distance_km",
                    models.DecimalField(
                        decimal_places=1, max_digits=6, verbose_name="distance in km"
                    ),
                ),
                (
                    "is_example",
                    models.BooleanField(default=False, editable=False, verbose_name="example trip"),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="booked at")),
                (
                    "cancelled_at",
                    models.DateTimeField(blank=True, null=True, verbose_name="cancelled at"),
                ),
                ("plate", models.CharField(editable=False, max_length=20, verbose_name="plate")),
                (
                    "model_name",
                    models.CharField(editable=False, max_length=40, verbose_name="model name"),
                ),
                (
                    "km_per_liter",
                    models.DecimalField(
                        decimal_places=1, editable=False, max_digits=3, verbose_name="km per litre"
                    ),
                ),
                (
                    "tank_liters",
                    models.PositiveSmallIntegerField(
                        editable=False, verbose_name="tank size in litres"
                    ),
                ),
                (
                    "vehicle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="bookings",
                        to="fleet.vehicle",
                        verbose_name="vehicle",
                    ),
                ),
            ],
            options={
                "verbose_name": "booking",
                "verbose_name_plural": "bookings",
            },
        ),
        migrations.AddConstraint(
            model_name="vehicle",
            constraint=models.CheckConstraint(
                condition=models.Q(("plate", ""), _negated=True), name="vehicle_has_a_plate"
            ),
        ),
        migrations.AddConstraint(
            model_name="vehicle",
            constraint=models.CheckConstraint(
                condition=models.Q(("tank_liters__gt", 0)), name="vehicle_has_a_tank"
            ),
        ),
        migrations.AddIndex(
            model_name="booking",
            index=models.Index(fields=["vehicle", "return_at"], name="booking_vehicle_return"),
        ),
        migrations.AddIndex(
            model_name="booking",
            index=models.Index(
                condition=models.Q(("is_example", True)),
                fields=["pickup_at"],
                name="booking_examples",
            ),
        ),
        migrations.AddConstraint(
            model_name="booking",
            constraint=models.CheckConstraint(
                condition=models.Q(("return_at__gt", models.F("pickup_at"))),
                name="booking_returns_after_pickup",
                violation_error_message="The return must be later than the pickup.",
            ),
        ),
        migrations.AddConstraint(
            model_name="booking",
            constraint=models.CheckConstraint(
                condition=models.Q(("distance_km__gt", 0), ("distance_km__lte", 10000)),
                name="booking_distance_is_in_range",
                violation_error_message="The distance must be above 0 and at most 10,000 km.",
            ),
        ),
        migrations.AddConstraint(
            model_name="booking",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("km_per_liter__gt", 0),
                    ("tank_liters__gt", 0),
                    models.Q(("plate", ""), _negated=True),
                    models.Q(("model_name", ""), _negated=True),
                ),
                name="booking_has_its_cars_figures",
            ),
        ),
    ]
