import json
import re
import tomllib
import zipfile

from tests.support.guest import deal_until_playing
from tests.support.server import PROJECT


def files_in(*folders, moved_to=""):
    return {
        moved_to + path.relative_to(PROJECT).as_posix()
        for folder in folders
        for path in (PROJECT / folder).rglob("[!.]*")
        if path.is_file() and "__pycache__" not in path.parts
    }


def test_the_wheel_holds_every_file_of_the_site_and_nothing_else(wheel):
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    apps = files_in("blackjack_site", "games", "fleet")
    assert packed == apps | files_in("templates", "static", moved_to="blackjack_site/bundled/")
    assert {"mo", "bin", "jinja"} <= {name.rpartition(".")[2] for name in packed}
    assert "blackjack_site/bundled/static/vendor/idiomorph/LICENSE" in packed


def test_the_installed_command_serves_the_whole_site(installed, environment, tmp_path, new_guest):
    installed.start()

    guest = new_guest(installed, language="ko").open_table("하나", coach="on")
    deal_until_playing(guest)
    table = guest.act("stay")
    assert table.phase == "betting"
    assert "딜러" in table.dealer.text
    record = installed.get(f"/t/{guest.code}/rounds/{table.round}.json").body.decode()
    [player] = json.loads(installed.manage("replay", "-", input=record).stdout)["players"]
    assert player["profit"] == float(table.seat("하나")["data-profit"])

    assert "직원" in guest.request("/accounts/login/").soup.h1.text
    assert "예약" in guest.request("/fleet/book/").soup.h1.text
    stylesheet = guest.request("/").soup.select_one("link[rel=stylesheet]")["href"]
    assert re.search(r"\.[0-9a-f]{12}\.css$", stylesheet)
    assert "immutable" in installed.get(stylesheet).headers["Cache-Control"]
    assert installed.get("/favicon.ico").body == (PROJECT / "static/root/favicon.ico").read_bytes()

    [database] = tmp_path.rglob("site.sqlite3")
    assert database.parent.name == "blackjack-site"
    assert list(environment.rglob("*.sqlite3")) == []
    assert "ERROR" not in installed.log


def test_the_installed_command_has_its_odds_tables(installed):
    odds = installed.manage(
        "odds", "--rules", "casino", "--hand", "10H 6S", "--up", "10D", "--json"
    )
    assert json.loads(odds.stdout)["best"] == "surrender"


def test_the_installed_command_tells_the_sites_version(installed):
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for spelling in ("--version", "version"):
        assert installed.manage(spelling).stdout.strip() == project["version"]


def test_a_chosen_data_folder_replaces_the_users_own(installed, tmp_path):
    installed.manage("check", env={"BLACKJACK_DATA_DIR": "chosen"})
    assert list(tmp_path.rglob("secret_key")) == [tmp_path / "chosen" / "secret_key"]


def test_an_installed_copy_does_not_rewrite_its_translations(installed):
    result = installed.manage("compilemessages", check=False)
    assert result.returncode == 1
    assert "in a checkout" in result.stderr
