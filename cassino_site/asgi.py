"""What `cassino` serves: the WSGI site, behind a front that does its waiting."""

from cassino_site import wsgi
from cassino_site.server.front import Front

application = Front(wsgi.application)
