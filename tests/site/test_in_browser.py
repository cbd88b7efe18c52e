import json

from tests.support.browsers import Visitors, expect

PASSWORD = "a long pass phrase"


def test_the_printed_link_creates_an_account_that_can_sign_in(own_server, new_page):
    owner = new_page()
    owner.goto(own_server.setup_link)
    owner.get_by_label("Username").fill("boss")
    owner.get_by_label("Password", exact=True).fill(PASSWORD)
    owner.get_by_label("Password confirmation").fill(PASSWORD)
    owner.get_by_role("button", name="Create the account").click()
    expect(owner).to_have_url(f"{own_server.url}/fleet/")

    phone = new_page(phone=True, locale="ko-KR")
    phone.goto(own_server.setup_link)
    expect(phone.get_by_role("heading")).to_have_text("사용할 수 없는 설정 링크입니다")
    phone.get_by_role("link", name="로그인").click()
    phone.get_by_label("사용자 이름").fill("boss")
    phone.get_by_label("비밀번호").fill(PASSWORD)
    phone.get_by_role("button", name="로그인").click()
    expect(phone).to_have_url(f"{own_server.url}/fleet/")


def test_modules_import_each_other_by_their_hashed_names(new_server, project, new_page):
    scripts = project / "static" / "js" / "probe"
    scripts.mkdir(parents=True)
    (scripts / "a.js").write_text('export { address } from "./b.js";')
    (scripts / "b.js").write_text('import { url } from "./c.js";\nexport const address = url;')
    (scripts / "c.js").write_text("export const url = import.meta.url;")
    site = new_server(project=project)
    manifest = json.loads((site.data_dir / "collected-static" / "staticfiles.json").read_text())
    hashed = {name: f"{site.url}/static/{path}" for name, path in manifest["paths"].items()}
    page = new_page()
    page.goto(f"{site.url}/accounts/login/")

    address = page.evaluate("async url => (await import(url)).address", hashed["js/probe/a.js"])

    assert address == hashed["js/probe/c.js"]


def test_the_browser_fixtures_notice_an_uncaught_error(browser):
    visitors = Visitors(browser)
    page = visitors.new_page()

    with page.expect_event("pageerror"):
        page.set_content("<script>throw new Error('boom')</script>")
    visitors.close()

    [error] = visitors.uncaught_errors
    assert "boom" in error
