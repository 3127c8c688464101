"""The staff's pages for accounts, credit and ratings. Changes go through the services."""

from allauth.account.admin import EmailAddress
from django.conf import settings
from django.contrib import admin

from accounts.admin import groups, ledger, matches, ratings, users

__all__ = ["groups", "ledger", "matches", "ratings", "users"]

admin.site.site_header = admin.site.site_title = f"{settings.SITE_NAME} staff"
admin.site.index_title = "Matches, accounts and credit"
admin.site.enable_nav_sidebar = False
# Whoever can edit an account's address can reset its password.
admin.site.unregister(EmailAddress)
