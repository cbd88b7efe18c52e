import django.db.models.deletion
from django.db import migrations, models

import games.models.fields
import games.rules.chips


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=20, unique=True)),
                ("version", models.PositiveBigIntegerField(default=0)),
                ("chat_sequence", models.PositiveBigIntegerField(default=0)),
                ("rules", models.CharField(max_length=20)),
                ("turn_seconds", models.PositiveSmallIntegerField()),
                ("bet_seconds", models.PositiveSmallIntegerField()),
                ("starting_chips", games.models.fields.ChipsField()),
                ("min_bet", games.models.fields.ChipsField()),
                ("max_bet", games.models.fields.ChipsField()),
                ("listed", models.BooleanField()),
                ("coach", models.BooleanField()),
                ("host", models.CharField(db_index=True, max_length=32)),
                ("host_has_sat", models.BooleanField(default=False)),
                ("departures", models.PositiveIntegerField(default=0)),
                ("last_removed", models.CharField(blank=True, max_length=32)),
                ("awaited", models.CharField(blank=True, max_length=40)),
                ("deadline", models.DateTimeField(blank=True, null=True)),
                ("stalled", models.BooleanField(default=False)),
                ("wake_at", models.DateTimeField(blank=True, null=True)),
                ("opened_at", models.DateTimeField()),
                ("active_at", models.DateTimeField()),
                ("closed_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("wake_at__isnull", False)),
                        fields=["wake_at"],
                        name="table_waking",
                    ),
                    models.Index(
                        condition=models.Q(("closed_at", None), ("listed", True)),
                        fields=["id"],
                        name="table_listed",
                    ),
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("min_bet__gt", 0),
                            ("min_bet__lte", models.F("max_bet")),
                            ("min_bet__lte", models.F("starting_chips")),
                        ),
                        name="table_limits_allow_a_bet",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("rules", models.CharField(max_length=20)),
                ("server_seed", models.CharField(editable=False, max_length=64)),
                ("bet_clock_restarted", models.BooleanField(default=False)),
                ("entries", models.JSONField(default=list)),
                ("moves", models.JSONField(default=list)),
                ("dealer_profit", games.models.fields.ChipsField(default=games.rules.chips.Chips)),
                ("dealt_at", models.DateTimeField(blank=True, null=True)),
                ("settled_at", models.DateTimeField(blank=True, null=True)),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="games.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Participant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=20)),
                ("name_key", models.TextField()),
                ("guest", models.CharField(db_index=True, max_length=32)),
                ("handover_key", models.CharField(max_length=32)),
                ("chips", games.models.fields.ChipsField()),
                ("handed_out", games.models.fields.ChipsField()),
                ("rebuys", models.PositiveIntegerField(default=0)),
                ("last_bet", games.models.fields.ChipsField(default=games.rules.chips.Chips)),
                ("departure", models.PositiveIntegerField(default=0)),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="participants",
                        to="games.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ChatLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sequence", models.PositiveBigIntegerField()),
                ("name", models.CharField(blank=True, max_length=20)),
                ("text", models.TextField()),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chat_lines",
                        to="games.table",
                    ),
                ),
            ],
            options={
                "ordering": ["sequence"],
            },
        ),
        migrations.CreateModel(
            name="Hand",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField()),
                ("cards", models.CharField(max_length=100)),
                ("score", models.PositiveSmallIntegerField()),
                ("stake", games.models.fields.ChipsField()),
                ("outcome", models.CharField(max_length=10)),
                ("profit", games.models.fields.ChipsField()),
                (
                    "participant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hands",
                        to="games.participant",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hands",
                        to="games.round",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("round", "participant", "position"), name="hand_settled_once"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("bet", games.models.fields.ChipsField(default=games.rules.chips.Chips)),
                ("client_seed", models.CharField(blank=True, max_length=64)),
                ("bets_placed", models.PositiveIntegerField(default=0)),
                ("away_since", models.DateTimeField(blank=True, null=True)),
                (
                    "participant",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seat",
                        to="games.participant",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="games.table",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "constraints": [
                    models.UniqueConstraint(fields=("table", "number"), name="one_holder_per_seat"),
                    models.CheckConstraint(
                        condition=models.Q(("number__range", (1, 7))), name="seat_exists"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("bet__gte", 0)), name="bet_never_negative"
                    ),
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                fields=("table", "number"), name="one_round_per_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="participant",
            constraint=models.UniqueConstraint(
                fields=("table", "name_key"), name="one_name_per_table"
            ),
        ),
        migrations.AddConstraint(
            model_name="participant",
            constraint=models.CheckConstraint(
                condition=models.Q(("chips__gte", 0)), name="chips_never_negative"
            ),
        ),
        migrations.AddConstraint(
            model_name="chatline",
            constraint=models.UniqueConstraint(fields=("table", "sequence"), name="chat_in_order"),
        ),
    ]
