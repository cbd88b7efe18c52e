import gzip
import re


def stylesheet_path(site):
    page = site.get("/accounts/login/").body.decode()
    return re.search(r"/static/css/site\.[0-9a-f]{12}\.css", page)[0]


def test_static_files_are_compressed_and_cached_for_good(server):
    reply = server.get(stylesheet_path(server), {"Accept-Encoding": "gzip"})

    assert "immutable" in reply.headers["Cache-Control"]
    assert reply.headers["Content-Type"].startswith("text/css")
    assert b"--accent" in gzip.decompress(reply.body)


def test_an_edited_file_gets_a_new_address_at_the_next_start(new_server, project):
    site = new_server(project=project)
    before = stylesheet_path(site)
    (project / "static/css/site.css").write_text("body { color: red }")

    site.restart()

    assert stylesheet_path(site) != before
    assert site.get(stylesheet_path(site)).body == b"body { color: red }"


def test_a_start_with_nothing_edited_collects_nothing(own_server):
    manifest = own_server.data_dir / "collected-static" / "staticfiles.json"
    written = manifest.stat().st_mtime_ns

    own_server.restart()

    assert manifest.stat().st_mtime_ns == written


def test_pages_render_in_tests_with_nothing_collected(client):
    assert 'href="/static/css/site.css"' in client.get("/no-such-page/").text
