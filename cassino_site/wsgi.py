import os
import sys

from django.core.wsgi import get_wsgi_application

from cassino_site.environment import WrongSetting

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cassino_site.settings")

try:
    application = get_wsgi_application()
except WrongSetting as error:
    sys.exit(f"Cassino can't start. {error}")
