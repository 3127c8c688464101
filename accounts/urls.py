from django.urls import include, path
from django.views.decorators.cache import never_cache
from django.views.generic import TemplateView

from accounts.credit import views as credit
from accounts.preferences import views as preferences
from accounts.profile import views as profile
from accounts.ratings import views as ratings
from accounts.signin import views as signin

urlpatterns = [
    path("you/", never_cache(TemplateView.as_view(template_name="site/you.html")), name="you"),
    path("accounts/profile/", profile.profile, name="profile"),
    path("accounts/manage/", profile.account, name="manage-account"),
    path("accounts/data.json", profile.download, name="download-data"),
    path("accounts/delete/", profile.delete, name="delete-account"),
    path("privacy/", profile.privacy, name="privacy"),
    path("accounts/ledger/", credit.ledger, name="ledger"),
    path("credit/", credit.about_credit, name="credit"),
    path("leaderboard/", ratings.leaderboard, name="leaderboard"),
    path("leaderboard/listing/", ratings.listing, name="leaderboard-listing"),
    path("settings/", preferences.preferences, name="preferences"),
    path("language/", preferences.choose_language, name="language"),
    # These stand in front of allauth's own.
    path("accounts/email/", signin.email),
    path("accounts/signup/", signin.sign_up),
    path("accounts/login/", signin.sign_in),
    path("accounts/inactive/", signin.suspended),
    path("accounts/reauthenticate/", signin.reauthenticate),
    path("accounts/password/change/", signin.change_password),
    path("accounts/password/reset/", signin.reset_password),
    path("accounts/password/reset/done/", signin.reset_link_sent),
    path("accounts/", include("allauth.account.urls")),
]
