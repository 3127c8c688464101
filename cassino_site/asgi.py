"""What `cassino` serves: the WSGI site, behind a front that does its waiting."""

import sys

from cassino_site import wsgi
from cassino_site.server.front import Front

# After each query, a move must win the interpreter back from any slow request. The default is 5 ms.
sys.setswitchinterval(0.00025)

application = Front(wsgi.application)
