import pytest
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from fleet.models import Booking
from tests.fleet.booking_files import CLEAN, FILES
from tests.fleet.trips import book

pytestmark = pytest.mark.django_db


def upload(browser, content=None):
    file = SimpleUploadedFile("3월.csv", CLEAN.encode() if content is None else content)
    return browser.post("/fleet/import/", {"file": file}, follow=True)


def address_of(page):
    return page.request["PATH_INFO"]


@pytest.mark.parametrize(
    "path", ["report.csv", "report.xlsx", "import/", "import/template.csv", "import/abcdefgh/"]
)
def test_files_are_for_staff_only(client, path):
    assert client.get(f"/fleet/{path}").url.startswith("/accounts/login/")


def test_the_preview_saves_nothing_and_two_confirmations_book_once(staff):
    preview = upload(staff)
    assert "Book 5 trips" in preview.text
    assert "김하나" in preview.text
    assert not Booking.objects.exists()
    for _click in range(2):
        receipt = staff.post(address_of(preview), follow=True)
        assert "Booked 5 trips." in receipt.text
        assert 'href="/fleet/?date=2030-03-04"' in receipt.text
    assert Booking.objects.count() == 5
    assert not any("content" in kept.get_decoded() for kept in Session.objects.all())


def test_confirming_checks_again_and_keeps_the_file(staff):
    preview = upload(staff)
    rival = book("Avante", 1, "2030-03-05 09:00")
    refusal = staff.post(address_of(preview))
    assert refusal.status_code == 409
    assert "Row 5, model, “Avante”: No Avante is free" in refusal.text
    assert list(Booking.objects.all()) == [rival]
    rival.delete()
    assert "Booked 5 trips." in staff.post(address_of(preview), follow=True).text


def test_a_bad_file_shows_its_faults_as_text_and_offers_no_booking(staff):
    page = upload(staff, (FILES / "bad-rows.csv").read_bytes().replace(b"Tico", b"<b>"))
    assert "3 rows need correcting" in page.text
    assert "There is no model “&lt;b&gt;”" in page.text
    assert staff.post(address_of(page)).status_code == 409
    assert not Booking.objects.exists()


@pytest.mark.parametrize(("content", "cause"), [(b"", "is empty"), (b"a,b", "No header row")])
def test_an_unreadable_file_is_refused_at_the_form(staff, content, cause):
    page = upload(staff, content)
    assert page.status_code == 400
    assert cause in page.text


def test_an_upload_is_its_senders_alone(staff, django_user_model):
    address = address_of(upload(staff))
    staff.force_login(django_user_model.objects.create_user("other", is_staff=True))
    assert staff.post(address).url == "/fleet/import/"
    assert not Booking.objects.exists()


def test_an_old_upload_is_asked_for_again_and_then_deleted(staff):
    address = address_of(upload(staff))
    kept = Session.objects.exclude(pk=staff.session.session_key)
    kept.update(expire_date=timezone.now())
    assert "Choose it again." in staff.post(address, follow=True).text
    upload(staff)
    assert kept.count() == 1
