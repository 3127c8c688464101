"""The staff's pages for accounts, credit and ratings. Changes go through the services."""

from allauth.account.admin import EmailAddress
from django.contrib import admin

from accounts.admin import groups, ledger, matches, ratings, users

__all__ = ["groups", "ledger", "matches", "ratings", "users"]

# Whoever can edit an account's address can reset its password.
admin.site.unregister(EmailAddress)
