"""Settings. Whatever differs between sites comes from the environment."""

import os
import re
from pathlib import Path
from typing import Any

from csp.constants import NONE, SELF

from cassino_site import environment

# Mina's matrices are small, and extra threads would only fight the other workers.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# A wheel keeps the templates and static files inside this package; a checkout, beside it.
PACKAGE_DIR = Path(__file__).resolve().parent
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent

DATA_DIR = environment.data_dir()

SITE_NAME = environment.site_name()
DEBUG = environment.switch("DEBUG")
SECRET_KEY_FILE = DATA_DIR / "secret-key"
SECRET_KEY = environment.secret_key(fallback=SECRET_KEY_FILE)
ALLOWED_HOSTS = KNOWN_HOSTS = environment.allowed_hosts()

SUB_PATH = environment.script_name()
FORCE_SCRIPT_NAME = SUB_PATH or None

COOKIE_PREFIX = environment.cookie_prefix()
SESSION_COOKIE_NAME = f"{COOKIE_PREFIX}sessionid"
CSRF_COOKIE_NAME = f"{COOKIE_PREFIX}csrftoken"
LANGUAGE_COOKIE_NAME = f"{COOKIE_PREFIX}django_language"
SESSION_COOKIE_PATH = CSRF_COOKIE_PATH = LANGUAGE_COOKIE_PATH = SUB_PATH or "/"
MESSAGE_STORAGE = "cassino_site.cookies.MessageStorage"
CSRF_FAILURE_VIEW = "cassino_site.csrf.failure"

# Each proxy adds to X-Forwarded-For, so their number says which address is the visitor's own.
ALLAUTH_TRUSTED_PROXY_COUNT = environment.proxy_count()
if ALLAUTH_TRUSTED_PROXY_COUNT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")

if environment.switch("CASSINO_HTTPS"):
    if not ALLAUTH_TRUSTED_PROXY_COUNT:
        raise environment.WrongSetting(
            "CASSINO_HTTPS needs a reverse proxy that speaks HTTPS: set CASSINO_PROXIES as well."
        )
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^" + re.escape(f"{SUB_PATH}/healthz".lstrip("/")) + "$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # Subdomains and browsers' preload lists are for the domain's owner to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "cassino_site",
    "accounts",
    "game",
    "cassino_site.admin.config.StaffAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "django_htmx",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "cassino_site.public_pages.NoIndexMiddleware",
    "accounts.preferences.languages.LanguageMiddleware",
    "cassino_site.middleware.RequestSizeMiddleware",
    "cassino_site.double_clicks.DoubleClickMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "accounts.signin.suspension.SuspensionMiddleware",
    "game.web.time_zones.TimeZoneMiddleware",
    "game.web.middleware.visitor_middleware",
    "game.web.damage.DamageMiddleware",
    "game.web.middleware.RefusalMiddleware",
]
if environment.switch("CASSINO_ANY_IP"):
    # This middleware then refuses every name that is not in KNOWN_HOSTS.
    ALLOWED_HOSTS = ["*"]
    MIDDLEWARE.insert(
        MIDDLEWARE.index("django.middleware.common.CommonMiddleware"),
        "cassino_site.hosts.AnyIPAddressMiddleware",
    )
if SUB_PATH:
    MIDDLEWARE.insert(1, "cassino_site.cookies.SubPathCookiesMiddleware")

DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 300

ROOT_URLCONF = "cassino_site.urls"
WSGI_APPLICATION = "cassino_site.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.preferences.choices.context",
                "cassino_site.public_pages.context",
            ],
        },
    },
]
FORM_RENDERER = "cassino_site.rendering.FormRenderer"

SQLITE_FILE = DATA_DIR / "cassino.sqlite3"
SQLITE_DATABASE: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": SQLITE_FILE,
    "CONN_MAX_AGE": None,
    "OPTIONS": {
        # Writers queue for the lock at the start, instead of failing halfway through.
        "transaction_mode": "IMMEDIATE",
        "timeout": 5,
        # On macOS, only fullfsync gets a commit past the disk's own cache.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
    },
}
DATABASES = {"default": SQLITE_DATABASE}
if postgresql := environment.postgresql():
    DATABASES["default"] = postgresql | {
        "CONN_MAX_AGE": None,
        # A kept connection is tried before each request, so a restart of PostgreSQL heals.
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": {"connect_timeout": 5, **postgresql.get("OPTIONS", {})},
    }
# For requests only. A page gives up on an answer after eight seconds.
POSTGRESQL_TIMEOUTS = {"lock_timeout": "3s", "statement_timeout": "6s"}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Limits on guessing must hold across workers, so they are counted in the database.
CACHES = {
    "default": {
        "BACKEND": "cassino_site.cache.ExpiringDatabaseCache",
        "KEY_FUNCTION": "cassino_site.cache.digest_of_key",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
PASSWORD_HASHERS = ["accounts.signin.hashers.Argon2PasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "profile"
LOGOUT_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 365 * 24 * 3600

ACCOUNT_ADAPTER = "accounts.signin.adapter.AccountAdapter"
ACCOUNT_USER_DISPLAY = "accounts.signin.adapter.user_display"
ACCOUNT_FORMS = {
    "change_password": "accounts.signin.forms.PasswordChangeForm",
    "login": "accounts.signin.forms.SignInForm",
    "reset_password": "accounts.signin.forms.PasswordResetForm",
    "signup": "accounts.signin.forms.SignUpForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
# An address joins its account only once it is confirmed, so `accounts` sends the link itself.
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_CONFIRMATION_AUTHENTICATED_REDIRECT_URL = "manage-account"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = f"{SITE_NAME}: "
ACCOUNT_SESSION_REMEMBER = True
# Five guesses at an account in five minutes. An address gets more, as it may be a classroom's.
ACCOUNT_RATE_LIMITS = {
    "login_failed": "60/m/ip,5/5m/key",
    "login": "120/m/ip",
    "signup": "60/m/ip",
    # A right password costs as much to check as a wrong one.
    "reauthenticate": "10/m/user,120/m/ip",
    "change_password": "10/m/user,60/m/ip",
    # Anyone can type anyone's address.
    "confirm_email": "20/m/ip,3/h/key",
    "reset_password": "20/m/ip,3/h/key",
}

LOBBY = environment.switch("CASSINO_LOBBY", default=True)
SIGNUP = environment.switch("CASSINO_SIGNUP", default=True)

CONTACT = environment.contact()
DEFAULT_FROM_EMAIL = environment.sender()
_mail = environment.email(debug=DEBUG)
SENDS_MAIL = bool(_mail)
vars().update(_mail or {"EMAIL_BACKEND": "django.core.mail.backends.dummy.EmailBackend"})
EMAIL_TIMEOUT = 10

LANGUAGE_CODE = "en"
# Each is named in itself. docs/translating.md says how to add one.
LANGUAGES = [
    ("en", "English"),
    ("es", "Español"),
]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
FORMAT_MODULE_PATH = "cassino_site.formats"
TIME_ZONE = "UTC"

STATIC_URL = f"{SUB_PATH}/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "cassino_site.storage.StaticStorage"}}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

# With debug off, Django would otherwise send tracebacks nowhere.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "discreet": {
            "class": "cassino_site.logs.DiscreetFormatter",
            "format": "{asctime} {levelname} {message}",
            "style": "{",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "gunicorn.error": {"handlers": ["console"], "propagate": False},
    },
}
