"""The company's first five cars. The plates are invented, and the K5's tank size is assumed."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

# Name, km per litre, tank in litres, plates.
MODELS = [
    ("Sonata", 10, 60, ["101허1001", "101허1002"]),
    ("Avante", 15, 47, ["102허2001"]),
    ("K5", 13, 60, ["103허3001", "103허3002"]),
]


def add_five_cars(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    car_models = apps.get_model("fleet", "CarModel").objects.using(database)
    vehicles = apps.get_model("fleet", "Vehicle").objects.using(database)
    if car_models.exists():
        return  # Migrating back keeps the cars, because bookings may point to them.
    for name, km_per_liter, tank, plates in MODELS:
        model = car_models.create(name=name, km_per_liter=km_per_liter, default_tank_liters=tank)
        for plate in plates:
            vehicles.create(model=model, plate=plate, tank_liters=tank)


class Migration(migrations.Migration):
    dependencies = [("fleet", "0001_initial")]
    operations = [migrations.RunPython(add_five_cars, migrations.RunPython.noop)]
