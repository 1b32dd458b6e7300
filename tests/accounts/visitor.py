"""What a person does on the account pages."""

import re
from concurrent.futures import ThreadPoolExecutor

from django.db import connection
from django.test import Client
from django.urls import reverse

PASSWORD = "a long password"
NEW_PASSWORD = "tulips in october"
ADA = {"name": "Ada Lovelace", "email": "ada@example.org", "password1": PASSWORD}


def sign_in(client, email="learner@example.org", password=PASSWORD, **extra):
    return client.post(reverse("account_login"), {"login": email, "password": password, **extra})


def is_signed_in(client):
    return client.get(reverse("profile")).status_code == 200


def can_sign_in(email="learner@example.org", password=PASSWORD):
    client = Client()
    sign_in(client, email, password)
    return is_signed_in(client)


def link_in(text):
    return re.search(r"http://[^\s<]+/accounts/[^\s<]+", text)[0]


def use_reset_link(link):
    client = Client()
    form = client.get(link, follow=True)
    return client.post(form.wsgi_request.path, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}, follow=True)


def post_at_once(path, *forms):
    def post(form):
        try:
            return Client().post(path, form)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(forms)) as pool:
        return list(pool.map(post, forms))
