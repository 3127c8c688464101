from django.urls import include, path

from accounts.views import languages, leaderboard, pages, preferences, profile, signing_in

urlpatterns = [
    path("accounts/profile/", profile.profile, name="profile"),
    path("accounts/ledger/", profile.ledger, name="ledger"),
    path("accounts/manage/", profile.account, name="manage-account"),
    path("accounts/data.json", profile.download, name="download-data"),
    path("accounts/delete/", profile.delete, name="delete-account"),
    # One address to an account is enough, so this replaces allauth's page for several.
    path("accounts/email/", profile.email),
    path("accounts/signup/", signing_in.sign_up),
    path("accounts/login/", signing_in.sign_in),
    path("accounts/inactive/", signing_in.suspended),
    path("accounts/password/reset/", signing_in.reset_password),
    path("accounts/password/reset/done/", signing_in.reset_link_sent),
    path("accounts/", include("allauth.account.urls")),
    path("settings/", preferences.preferences, name="preferences"),
    path("language/", languages.choose_language, name="language"),
    path("leaderboard/", leaderboard.leaderboard, name="leaderboard"),
    path("leaderboard/listing/", leaderboard.listing, name="leaderboard-listing"),
    path("credit/", pages.about_credit, name="credit"),
    path("privacy/", pages.privacy, name="privacy"),
]
