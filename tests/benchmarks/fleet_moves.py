"""Moves at four tables of the real server, while 20,000 rows are imported into its database.

python -m tests.benchmarks.fleet_moves
"""

import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from threading import Event

from django.core.files.base import ContentFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.benchmarks.fleet_depot import book_days, booking_file, depot
from tests.benchmarks.promises import verdict
from tests.support.guest import Guest

TABLES = 4
ROWS = 20_000
PAUSE_SECONDS = 0.1


def play(guest, is_over):
    """Bets and stays until it is over. Gives each move's seconds, or None if it was refused."""
    moves = []
    while not is_over.wait(PAUSE_SECONDS):
        form = guest.latest.form("stay") or guest.latest.form("bet") | {"amount": "1"}
        started = time.perf_counter()
        answer = guest.send(form)
        moves.append(None if answer.refusal else time.perf_counter() - started)
    return moves


def moves_during(guests, work):
    is_over = Event()
    with ThreadPoolExecutor(TABLES) as threads:
        players = [threads.submit(play, guest, is_over) for guest in guests]
        try:
            work()
        finally:
            is_over.set()
        return [move for player in players for move in player.result()]


def import_on_the_page(server, content):
    with closing(Guest(server)) as staff:
        staff.post("/accounts/login/", username="depot", password="a long password")
        token = staff.request("/fleet/import/").soup.select_one("[name=csrfmiddlewaretoken]")
        fields = {"csrfmiddlewaretoken": token["value"], "file": ContentFile(content, "a.xlsx")}
        headers = staff.headers | {"Content-Type": MULTIPART_CONTENT}
        with closing(HTTPConnection("127.0.0.1", server.port)) as site:
            site.request("POST", "/fleet/import/", encode_multipart(BOUNDARY, fields), headers)
            preview = site.getresponse().headers["Location"]
        assert f"Booked {ROWS} trips." in staff.post(preview).soup.text


def main():
    with depot() as server:
        from fleet.models import Booking

        book_days(0, 200)
        workbook = booking_file(ROWS, "xlsx", first_day=200)
        file = server.data_dir / "bookings.csv"
        # One early trip makes the import check all the bookings, which holds the lock longest.
        file.write_bytes(booking_file(1, first_day=-1) + booking_file(ROWS - 2, first_day=240))
        server.start().create_staff("depot", "a long password")
        guests = [Guest(server).open_table("pobi") for _ in range(TABLES)]
        phases = {
            "no import": lambda: time.sleep(5),
            "XLSX on the page": lambda: import_on_the_page(server, workbook),
            "CSV by fleet_import": lambda: server.manage("fleet_import", file),
        }
        promises = {}
        for phase, work in phases.items():
            moves = moves_during(guests, work)
            made = [seconds * 1000 for seconds in moves if seconds is not None]
            figures = f"median {statistics.median(made):.0f} ms, slowest {max(made):.0f} ms"
            promises[f"{phase}: {len(made)} of {len(moves)} moves, {figures}"] = None not in moves
        for guest in guests:
            guest.close()
        promises["every row was booked"] = Booking.objects.count() == 100_000 + 2 * ROWS - 1
        promises["the server logged no error"] = "ERROR" not in server.log
    return verdict(promises)


if __name__ == "__main__":
    sys.exit(main())
