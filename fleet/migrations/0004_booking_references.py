"""Bookings made before there were numbers and private links each get their own."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

import fleet.references


def name_the_bookings(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    bookings = apps.get_model("fleet", "Booking").objects.using(schema_editor.connection.alias)
    for pk in list(bookings.values_list("pk", flat=True)):
        bookings.filter(pk=pk).update(
            reference=fleet.references.new_reference(), secret=fleet.references.new_secret()
        )


class Migration(migrations.Migration):
    dependencies = [("fleet", "0003_customers_and_fuellings")]
    operations = [
        migrations.RunPython(name_the_bookings, migrations.RunPython.noop),
        migrations.AlterField(
            model_name="booking",
            name="reference",
            field=models.CharField(
                default=fleet.references.new_reference,
                editable=False,
                max_length=20,
                unique=True,
                verbose_name="booking number",
            ),
        ),
        migrations.AlterField(
            model_name="booking",
            name="secret",
            field=models.CharField(
                default=fleet.references.new_secret, editable=False, max_length=32, unique=True
            ),
        ),
    ]
