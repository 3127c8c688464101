from accounts.models import User
from game.web.visitors import Request


class UserRequest(Request):
    """A request that has passed `login_required`, for type annotations."""

    user: User
