import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("fleet", "0002_five_cars"),
    ]

    operations = [
        migrations.AddField(
            model_name="booking",
            name="name",
            field=models.CharField(blank=True, max_length=100, verbose_name="customer"),
        ),
        migrations.AddField(
            model_name="booking",
            name="phone",
            field=models.CharField(blank=True, max_length=30, verbose_name="phone"),
        ),
        migrations.AddField(
            model_name="booking",
            name="reference",
            field=models.CharField(default="", max_length=20),
        ),
        migrations.AddField(
            model_name="booking", name="secret", field=models.CharField(default="", max_length=32)
        ),
        migrations.AddField(
            model_name="booking",
            name="submission",
            field=models.CharField(blank=True, editable=False, max_length=64),
        ),
        migrations.CreateModel(
            name="Fuelling",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sequence", models.PositiveSmallIntegerField(editable=False)),
                (
                    "liters",
                    models.DecimalField(
                        decimal_places=2, max_digits=7, verbose_name="litres pumped"
                    ),
                ),
                ("pumped_by", models.CharField(max_length=150, verbose_name="pumped by")),
                (
                    "pumped_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="pumped at"
                    ),
                ),
                ("plate", models.CharField(editable=False, max_length=20, verbose_name="plate")),
                (
                    "model_name",
                    models.CharField(editable=False, max_length=40, verbose_name="model name"),
                ),
                (
                    "booking",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="fuellings",
                        to="fleet.booking",
                        verbose_name="booking",
                    ),
                ),
                (
                    "vehicle",
                    models.ForeignKey(
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="fuellings",
                        to="fleet.vehicle",
                        verbose_name="vehicle",
                    ),
                ),
            ],
            options={
                "verbose_name": "fuelling",
                "verbose_name_plural": "fuellings",
                "ordering": ["sequence"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("booking", "sequence"), name="fuelling_is_made_once"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("liters__gt", 0)), name="fuelling_has_liters"
                    ),
                ],
            },
        ),
    ]
