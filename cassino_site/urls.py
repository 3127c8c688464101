from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.contrib.sitemaps.views import sitemap
from django.http import Http404
from django.urls import include, path, re_path
from django.views.defaults import page_not_found
from django.views.generic import RedirectView

from cassino_site import views
from cassino_site.public_pages import PublicSitemap

# Staff sign in on the site's own page, where guessing is throttled.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

# No staff page uses these two, which would ask the database for whatever they were given.
closed_look_ups = re_path(r"^(?:autocomplete|r)/", page_not_found, {"exception": Http404()})

handler400 = views.bad_request
handler500 = "cassino_site.middleware.server_error"

urlpatterns = [
    path("", include("game.pages.urls")),
    path("", include("accounts.urls")),
    path("admin/password_change/", RedirectView.as_view(pattern_name="account_change_password")),
    path("admin/", include([closed_look_ups])),
    path("admin/", admin.site.urls),
    path("healthz", views.health, name="health"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("service-worker.js", views.service_worker, name="service-worker"),
    path("favicon.ico", views.favicon),
    path("robots.txt", views.robots),
    path("sitemap.xml", sitemap, {"sitemaps": {"pages": PublicSitemap}}, name="sitemap"),
]
