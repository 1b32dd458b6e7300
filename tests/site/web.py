"""A plain HTTP client with cookies, for sites that run as real processes."""

import re
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener


class Browser:
    def __init__(self, address):
        self.address = address
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def get(self, path, data=None):
        with self.opener.open(self.address + path, data, timeout=30) as response:
            return response.read().decode()

    def submit(self, path, **fields):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get(path))[1]
        return self.get(path, urlencode(fields | {"csrfmiddlewaretoken": token}).encode())


def logins(site):
    """The demo's printed logins, as role: (email, password)."""
    return {role: tuple(login) for role, *login in re.findall(r"^  (\w+) +(\S+@\S+) +(\S+)$", site.output, re.M)}


def signed_in(site, role):
    browser, (email, password) = Browser(site.address), logins(site)[role]
    assert "Sign out" in browser.submit("/accounts/login/", login=email, password=password)
    return browser
