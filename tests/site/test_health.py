def test_a_working_site_is_healthy(server):
    reply = server.get("/healthz")

    assert (reply.status, reply.body) == (200, b"ok\n")
    assert "no-store" in reply.headers["Cache-Control"]


def test_a_site_whose_database_is_damaged_says_so(own_server):
    for file in own_server.data_dir.glob("site.sqlite3*"):
        file.unlink()
    (own_server.data_dir / "site.sqlite3").write_text("not a database " * 100)

    reply = own_server.get("/healthz")

    assert (reply.status, reply.body) == (503, b"database unavailable\n")
    assert "file is not a database" in own_server.log
